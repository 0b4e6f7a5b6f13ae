// The shortest way for a disc is not always the one that is shortest for a point. So when a corner becomes an apex, the
// disc's way to it is measured, and compared with the other ways that turn there.
import { withRoom } from '../../primitives/arrays.js';
import { nextEdge } from '../../primitives/half-edges.js';
import { addPoint } from '../route.js';
import { solveLeg } from '../tangent.js';
import { Int, Kind, Mode, Node, Real, type Tree } from './tree.js';
import { widenLeg } from './widen.js';

/**
 * A way must beat its rivals by this share of its last leg. The losses add up to no more than that share of the whole,
 * and without it near ties multiply from corner to corner.
 */
const LEAST_GAIN = 0.002;

/**
 * Measures the corners on the way to a crossed portal's vertex or to an arrival. False if one is better reached
 * otherwise.
 */
export function measureUpTo(tree: Tree, node: number): boolean {
  const { ints, reals } = tree;
  const lastPortal = ints[node + Int.Edge] >= 0 ? node : ints[node + Int.Previous];
  const unmeasured: number[] = [];
  let size = 0;
  let corner = node;
  do {
    unmeasured[size++] = corner;
    corner = ints[corner + Int.Parent];
  } while (Number.isNaN(reals[corner + Real.Excess]));

  while (size > 1 && reals[corner + Real.Excess] < Infinity) {
    corner = unmeasured[--size];
    const next = unmeasured[size - 1];
    const isLeft = reals[corner + Real.DX] * reals[next + Real.DY] > reals[corner + Real.DY] * reals[next + Real.DX];
    measureLeg(tree, corner, isLeft ? 1 : -1, lastPortal);
    if (tree.mode === Mode.ShortestForDisc && !joinRivals(tree, corner)) reals[corner + Real.Excess] = Infinity;
  }
  return reals[corner + Real.Excess] < Infinity;
}

/** How much longer the disc's walk to an arrival is than a point's. `Infinity` if it is better reached otherwise. */
export function measureExcess(tree: Tree, arrival: number): number {
  if (!measureUpTo(tree, arrival)) return Infinity;
  measureLeg(tree, arrival, 0, tree.ints[arrival + Int.Previous]);
  return tree.reals[arrival + Real.Excess];
}

/** Of two portals on one edge: how much longer the first one's way is, if it goes round the end on that side. */
export function lagAtEnd(tree: Tree, one: number, other: number, side: number): number {
  // There is always room beyond the last node.
  return lagOf(tree, measureEnd(tree, one, side, tree.end), measureEnd(tree, other, side, tree.end + Node.Size));
}

/** Measures the end of a portal as a corner, which it may never be, so the result goes in a spare node. */
function measureEnd(tree: Tree, portal: number, side: number, copy: number): number {
  const { ints, reals } = tree;
  const end = ints[portal + (side > 0 ? Int.Left : Int.Right)];
  measureLeg(tree, end, side, portal, copy);
  reals[copy + Real.Length] = reals[end + Real.Length];
  return copy;
}

function measureLeg(tree: Tree, node: number, side: number, lastPortal: number, into = node): void {
  const { reals, trip, leg, tangent } = tree;
  const from = tree.ints[node + Int.Parent];
  tree.sides = withRoom(tree.sides, tree.ints.length / Node.Size);
  tree.sides[into / Node.Size] = side;
  leg.count = 0;
  addNodeToLeg(tree, from);
  tree.patience -= widenLeg(tree, leg, from, node, side, lastPortal);
  addNodeToLeg(tree, node);
  leg.side[leg.count - 1] = side;
  // The length of an arrival at a link includes the link, so the excess is worked out from the legs alone.
  const straight = Math.sqrt(
    reals[node + Real.DX] * reals[node + Real.DX] + reals[node + Real.DY] * reals[node + Real.DY],
  );
  let length = reals[from + Real.Excess];
  tangent.dx = reals[from + Real.HeadingX];
  tangent.dy = reals[from + Real.HeadingY];
  for (let i = 0; i + 1 < leg.count; i++) {
    const { dx, dy } = tangent;
    solveLeg(tangent, leg, i, trip.disc);
    length += tangent.length + (leg.side[i] === 0 ? 0 : trip.disc.radius * angleOf(dx * tangent.dx + dy * tangent.dy));
  }
  reals[into + Real.Excess] = length - straight;
  reals[into + Real.HeadingX] = tangent.dx;
  reals[into + Real.HeadingY] = tangent.dy;
}

function addNodeToLeg({ ints, reals, sides, leg }: Tree, node: number): void {
  const i = addPoint(leg);
  leg.x[i] = reals[node + Real.X];
  leg.y[i] = reals[node + Real.Y];
  leg.side[i] = ints[node + Int.Edge] === Kind.Root ? 0 : sides[node / Node.Size];
}

/** The arc cosine to 0.1%, by Huygens's rule on the chords of a half and a quarter of the angle. */
function angleOf(cos: number): number {
  const halfCos = Math.sqrt(Math.max(0, Math.min(1, (1 + cos) / 2)));
  const quarterCos = Math.sqrt((1 + halfCos) / 2);
  return (2 * (8 * Math.sqrt(2 - 2 * quarterCos) - Math.sqrt(2 - 2 * halfCos))) / 3;
}

/** Adds a corner to the ways that turn at its vertex, unless one can take its place. Ends those that it beats. */
function joinRivals(tree: Tree, node: number): boolean {
  const { ints, reals, leaders } = tree;
  const { graph } = tree.trip;
  const vertex = graph.triangles[ints[node + Int.Corner]];
  const last = leaders[vertex];
  const corner = last < tree.end && last !== node ? ints[last + Int.Corner] : -1;
  const first =
    corner >= 0 && graph.triangles[corner] === vertex && reals[last + Real.Excess] < Infinity ? last : Node.None;
  const gain = LEAST_GAIN * (reals[node + Real.Length] - reals[ints[node + Int.Parent] + Real.Length]);
  const sector = sectorOf(tree, ints[node + Int.Corner]);
  for (let rival = first; rival !== Node.None; rival = ints[rival + Int.Rival]) {
    if (sectorOf(tree, ints[rival + Int.Corner]) === sector && lagOf(tree, rival, node) <= gain) return false;
  }
  for (let rival = first; rival !== Node.None; rival = ints[rival + Int.Rival]) {
    if (sectorOf(tree, ints[rival + Int.Corner]) === sector && lagOf(tree, node, rival) < 0)
      reals[rival + Real.Excess] = Infinity;
  }
  ints[node + Int.Rival] = first;
  leaders[vertex] = node;
  return true;
}

/** How much longer one way is than another at the same corner, once it has gone round to where the other arrives. */
function lagOf({ reals, sides, trip }: Tree, one: number, other: number): number {
  const side = sides[other / Node.Size];
  const oneX = reals[one + Real.HeadingX];
  const oneY = reals[one + Real.HeadingY];
  const dx = reals[other + Real.HeadingX];
  const dy = reals[other + Real.HeadingY];
  const turn = side * (oneX * dy - oneY * dx) > 0 ? angleOf(oneX * dx + oneY * dy) : 0;
  const lead =
    reals[other + Real.Length] + reals[other + Real.Excess] - reals[one + Real.Length] - reals[one + Real.Excess];
  return trip.disc.radius * (sides[one / Node.Size] === side ? turn : Math.PI) - lead;
}

/** Walls and narrow edges cut the floor round a vertex into sectors. This is the half-edge that starts one. */
function sectorOf({ trip: { graph, disc } }: Tree, corner: number): number {
  const { vertices, triangles, twins } = graph;
  let edge = corner;
  while (twins[edge] >= 0 && nextEdge(twins[edge]) !== corner) {
    const dx = vertices[2 * triangles[edge]] - vertices[2 * triangles[twins[edge]]];
    const dy = vertices[2 * triangles[edge] + 1] - vertices[2 * triangles[twins[edge]] + 1];
    if (dx * dx + dy * dy < disc.widthSq) break;
    edge = nextEdge(twins[edge]);
  }
  return edge;
}
