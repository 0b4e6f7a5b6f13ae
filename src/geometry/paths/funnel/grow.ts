import type { Spot } from '../../navmesh/spot.js';
import { withRoom } from '../../primitives/arrays.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { popHeap, pushHeap } from '../../primitives/heap.js';
import { clearMarks, mark } from '../marks.js';
import { measureArrival, measureUpTo } from './disc-length.js';
import { queuePortal } from './estimate.js';
import { admit, compete } from './prune.js';
import { aimAtTargets } from './targets.js';
import { addNode, attach, findCorner, findParent, Int, Kind, Mode, Node, Real, type Tree } from './tree.js';

/** What a portal that goes through the heap costs, beside the one step of crossing it. */
const enum Steps {
  Queue = 1,
}

/** Starts a search from the trip's start for its targets. Returns the steps used. */
export function plantTree(tree: Tree): number {
  const { graph, start, targetCount } = tree.trip;
  tree.end = 0;
  tree.heap.size = 0;
  tree.rootCount = 0;
  tree.current = Node.None;
  tree.arrival = Node.None;
  tree.crossings = withRoom(tree.crossings, graph.twins.length);
  if (tree.mode !== Mode.Fast) tree.leaders = withRoom(tree.leaders, graph.kinds.length);
  clearMarks(tree.linksTaken, targetCount);
  const steps = aimAtTargets(tree);
  addRoot(tree, start, Node.None);
  return steps;
}

export function isGrowing({ arrival, current, heap }: Tree): boolean {
  return arrival === Node.None && (current !== Node.None || heap.size > 0);
}

/** Searches until the goal is reached, nothing is left, or the steps are used up. Returns the steps used. */
export function growTree(tree: Tree, maxSteps: number): number {
  let steps = 0;
  let node = tree.current;
  for (; steps < maxSteps && tree.arrival === Node.None; steps++) {
    if (node === Node.None) {
      if (tree.heap.size === 0) break;
      node = popHeap(tree.heap);
      steps += Steps.Queue;
    }
    node = tree.ints[node + Int.Edge] === Kind.Arrival ? arrive(tree, node) : cross(tree, node);
  }
  tree.current = node;
  return steps;
}

/** Enters the triangle behind a portal. Returns the next portal if there is only one; two go to the heap. */
function cross(tree: Tree, portal: number): number {
  if (!admit(tree, portal)) return Node.None;
  const { ints, wanted } = tree;
  const edge = ints[portal + Int.Edge];
  const left = ints[portal + Int.Left];
  const right = ints[portal + Int.Right];
  const apex = ints[portal + Int.Apex];
  const leftExit = previousEdge(edge);
  const rightExit = nextEdge(edge);

  lookAtVertex(tree, portal, leftExit);
  const leftApex = findCorner(tree, left, apex, 1);
  const rightApex = leftApex === apex ? findCorner(tree, right, apex, -1) : apex;
  attach(tree, portal, leftApex === apex ? rightApex : leftApex);
  if (tree.mode === Mode.ShortestForPoint) compete(tree, portal);
  if (wanted.stamps[triangleOf(edge)] === wanted.stamp && reachTargets(tree, triangleOf(edge), portal))
    return Node.None;

  let toLeft = addPortal(tree, leftExit, portal, left, portal, leftApex);
  let toRight = addPortal(tree, rightExit, portal, portal, right, rightApex);
  if (tree.mode === Mode.ShortestForDisc) {
    if (toLeft !== Node.None && leftApex !== apex && !measureUpTo(tree, portal)) toLeft = Node.None;
    if (toRight !== Node.None && rightApex !== apex && !measureUpTo(tree, portal)) toRight = Node.None;
  }
  if (toLeft === Node.None) return toRight;
  if (toRight === Node.None) return toLeft;
  queuePortal(tree, toLeft);
  queuePortal(tree, toRight);
  return Node.None;
}

function lookAtVertex(tree: Tree, node: number, corner: number): void {
  const { vertices, triangles } = tree.trip.graph;
  tree.ints[node + Int.Corner] = corner;
  tree.x = vertices[2 * triangles[corner]];
  tree.y = vertices[2 * triangles[corner] + 1];
}

/** Makes a node for leaving by a half-edge, unless that is a wall, too narrow, or a dead end with no target in it. */
function addPortal(tree: Tree, exit: number, previous: number, left: number, right: number, apex: number): number {
  const { graph, disc } = tree.trip;
  const edge = graph.twins[exit];
  if (edge < 0) return Node.None;
  const { wanted, reals } = tree;
  const tri = triangleOf(edge);
  if (graph.waysOut[tri] === edge && wanted.stamps[tri] !== wanted.stamp && tree.mode !== Mode.Field) return Node.None;
  const dx = reals[left + Real.X] - reals[right + Real.X];
  const dy = reals[left + Real.Y] - reals[right + Real.Y];
  if (dx * dx + dy * dy < disc.widthSq) return Node.None;
  const portal = addNode(tree, edge, previous);
  const { ints } = tree;
  ints[portal + Int.Left] = left;
  ints[portal + Int.Right] = right;
  ints[portal + Int.Apex] = apex;
  return portal;
}

function addRoot(tree: Tree, { x, y, triangle }: Spot, arrival: number): void {
  const root = addNode(tree, Kind.Root, arrival);
  const { ints, reals, wanted } = tree;
  tree.rootCount++;
  ints[root + Int.Parent] = Node.None;
  reals[root + Real.X] = x;
  reals[root + Real.Y] = y;
  reals[root + Real.Length] = arrival === Node.None ? 0 : reals[arrival + Real.Length];
  reals[root + Real.Excess] = 0;
  reals[root + Real.Side] = 0;
  const first = tree.end;
  for (let i = 0; i < 3; i++) {
    const node = addNode(tree, Kind.Vertex, root);
    lookAtVertex(tree, node, 3 * triangle + i);
    attach(tree, node, root);
    if (tree.mode === Mode.ShortestForPoint) compete(tree, node);
  }
  if (wanted.stamps[triangle] === wanted.stamp && reachTargets(tree, triangle, root)) return;
  for (let i = 0; i < 3; i++) {
    const portal = addPortal(
      tree,
      3 * triangle + i,
      root,
      first + ((i + 1) % 3) * Node.Size,
      first + i * Node.Size,
      root,
    );
    if (portal !== Node.None) queuePortal(tree, portal);
  }
}

/** Queues an arrival at each target in the triangle. Returns true if there is no reason to go further. */
function reachTargets(tree: Tree, tri: number, from: number): boolean {
  const { targets, targetCount, mesh } = tree.trip;
  for (let target = tree.firstTargets[tri]; target >= 0; target = tree.nextTargets[target]) {
    const { spot, exit, index } = targets[target];
    const arrival = addArrival(tree, spot, from);
    const { ints, reals } = tree;
    ints[arrival + Int.Target] = target;
    if (tree.mode === Mode.ShortestForDisc && !measureArrival(tree, arrival)) continue;
    if (exit !== null) reals[arrival + Real.Length] += tree.linkScale * mesh.links.costs[index >> 1];
    pushHeap(tree.heap, arrival, reals[arrival + Real.Length]);
  }
  return targetCount === 1 && tree.firstTargets[tri] >= 0;
}

/** A node at a spot in the triangle of `from`, which is a crossed portal or a root. */
export function addArrival(tree: Tree, { x, y }: Spot, from: number): number {
  const arrival = addNode(tree, Kind.Arrival, from);
  tree.x = x;
  tree.y = y;
  attach(tree, arrival, tree.ints[from + Int.Edge] === Kind.Root ? from : findParent(tree, from));
  return arrival;
}

function arrive(tree: Tree, arrival: number): number {
  const target = tree.ints[arrival + Int.Target];
  const { exit } = tree.trip.targets[target];
  if (exit === null) tree.arrival = arrival;
  else if (mark(tree.linksTaken, target)) addRoot(tree, exit, arrival);
  return Node.None;
}
