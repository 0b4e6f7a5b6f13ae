// A disc's way bends at every corner where a point's does, and also at corners that the point passes too closely. So
// each straight leg of the point's way is widened by itself: of the corners that intrude on the tangent between its
// ends, the deepest is certainly touched, and splits the leg in two.
import { floodAlong } from '../../navmesh/flood.js';
import { VertexKind } from '../../navmesh/graph/graph.js';
import { createGraphSpot } from '../../navmesh/spot.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { addCorner, type Route } from '../route.js';
import { solveTangent } from '../tangent.js';
import { Int, Kind, Node, Real, type Tree } from './tree.js';

/** The corners beside a straight leg. */
export interface Beside {
  /** The leg's start, and its unit direction. */
  x: number;
  y: number;
  dx: number;
  dy: number;
  /** A half-edge that leaves each corner, and its side, which is 0 once it is used. */
  readonly edges: number[];
  readonly sides: number[];
  count: number;
  /** Corners that are known to be touched but not yet added, the nearest last: half-edge, side. */
  readonly pending: number[];
}

/**
 * Adds the corners that a disc touches between the nodes `from`, which is the route's last point, and `to`, which it
 * passes on `toSide`. `lastPortal` is the last one on the way that has `to` at an end or in its triangle. Returns how many
 * times it looked at a corner.
 */
export function widenLeg(
  tree: Tree,
  route: Route,
  from: number,
  to: number,
  toSide: number,
  lastPortal: number,
): number {
  let looks = findCornersBeside(tree, from, to, lastPortal);
  const { tangent } = tree;
  const { edges, sides, count, pending } = tree.beside;
  if (count === 0) return looks;
  const { graph, disc } = tree.trip;
  for (let size = 0; ; looks += count) {
    const last = route.count - 1;
    tangent.fromX = route.x[last];
    tangent.fromY = route.y[last];
    tangent.fromRadius = route.side[last] * disc.radius;
    tangent.toX = size > 0 ? graph.vertices[2 * graph.triangles[pending[size - 2]]] : tree.reals[to + Real.X];
    tangent.toY = size > 0 ? graph.vertices[2 * graph.triangles[pending[size - 2]] + 1] : tree.reals[to + Real.Y];
    tangent.toRadius = (size > 0 ? pending[size - 1] : toSide) * disc.radius;
    solveTangent(tangent);
    const deepest = findDeepest(tree);
    if (deepest >= 0) {
      pending[size++] = edges[deepest];
      pending[size++] = sides[deepest];
      sides[deepest] = 0;
    } else if (size > 0) {
      size -= 2;
      addCorner(route, graph, pending[size], pending[size + 1]);
    } else return looks;
  }
}

function findDeepest({ trip: { graph, disc }, tangent, beside: { edges, sides, count } }: Tree): number {
  const { vertices, triangles } = graph;
  const { fromX, fromY, fromRadius, dx, dy, length } = tangent;
  let deepest = -1;
  let least = disc.radius - disc.slack;
  for (let i = 0; i < count; i++) {
    const x = vertices[2 * triangles[edges[i]]] - fromX;
    const y = vertices[2 * triangles[edges[i]] + 1] - fromY;
    const along = x * dx + y * dy;
    const clearance = sides[i] * (y * dx - x * dy + fromRadius);
    if (sides[i] === 0 || along <= 0 || along >= length || clearance >= least || clearance < -2 * disc.radius) continue;
    deepest = i;
    least = clearance;
  }
  return deepest;
}

/**
 * Only the ends of the portals can be in the way, and at either end of the walk, the triangles under the disc. Returns
 * the number of portals.
 */
function findCornersBeside(tree: Tree, from: number, to: number, lastPortal: number): number {
  const { ints, reals, beside: leg } = tree;
  leg.x = reals[from + Real.X];
  leg.y = reals[from + Real.Y];
  const spanX = reals[to + Real.X] - leg.x;
  const spanY = reals[to + Real.Y] - leg.y;
  const length = Math.sqrt(spanX * spanX + spanY * spanY);
  leg.dx = spanX / length;
  leg.dy = spanY / length;
  leg.count = 0;
  let portalCount = 0;
  let left = to;
  let right = to;
  for (let portal = lastPortal; portal > from && ints[portal + Int.Edge] >= 0; portal = ints[portal + Int.Previous]) {
    portalCount++;
    // The floor round an end may wind on, over or under the leg. Only its first half turn is beside the leg.
    if (windsPastLeg(tree, portal, from)) break;
    if (windsPastLeg(tree, portal, to)) {
      leg.count = 0;
      continue;
    }
    if (ints[portal + Int.Left] !== left) {
      left = ints[portal + Int.Left];
      if (left !== from && left !== to) consider(tree, ints[left + Int.Corner], 1);
    }
    if (ints[portal + Int.Right] !== right) {
      right = ints[portal + Int.Right];
      if (right !== from && right !== to) consider(tree, ints[right + Int.Corner], -1);
    }
  }
  if (ints[from + Int.Edge] === Kind.Root) considerUnderDisc(tree, from, from);
  if (ints[to + Int.Edge] === Kind.Arrival) considerUnderDisc(tree, to, ints[to + Int.Previous]);
  return portalCount;
}

/** Whether the portal has `pivot` at one end, and has swung round it to the wrong side of the leg. */
function windsPastLeg({ ints, reals, trip, beside: leg }: Tree, portal: number, pivot: number): boolean {
  const left = ints[portal + Int.Left];
  const right = ints[portal + Int.Right];
  if (left !== pivot && right !== pivot) return false;
  const spanX = reals[left + Real.X] - reals[right + Real.X];
  const spanY = reals[left + Real.Y] - reals[right + Real.Y];
  return spanY * leg.dx - spanX * leg.dy < -trip.disc.slack;
}

/** `holder` is a portal into the triangle that holds the node, or a root in it. */
function considerUnderDisc(tree: Tree, node: number, holder: number): void {
  const { ints, reals } = tree;
  const edge = ints[holder + Int.Edge];
  const { graph, disc, flood } = tree.trip;
  const end = createGraphSpot();
  end.x = reals[node + Real.X];
  end.y = reals[node + Real.Y];
  end.triangle = triangleOf(edge >= 0 ? edge : ints[holder + Node.Size + Int.Corner]);
  floodAlong(flood, graph, end, end, disc.radius);
  for (let i = 0; i < 3 * flood.count; i++) consider(tree, 3 * flood.triangles[(i / 3) | 0] + (i % 3), 0);
}

/** `knownSide` settles it for a corner that lies on the leg itself; it is 0 if not known. */
function consider({ trip: { graph, disc }, beside: leg }: Tree, edge: number, knownSide: number): void {
  const vertex = graph.triangles[edge];
  if (graph.kinds[vertex] !== VertexKind.Corner) return;
  const x = graph.vertices[2 * vertex] - leg.x;
  const y = graph.vertices[2 * vertex + 1] - leg.y;
  const across = y * leg.dx - x * leg.dy;
  if (!(Math.abs(across) < 2 * disc.radius)) return;
  const side = across > disc.slack ? 1 : across < -disc.slack ? -1 : knownSide;
  if (side === -knownSide) return;
  leg.edges[leg.count] = edge;
  leg.sides[leg.count++] = side;
}
