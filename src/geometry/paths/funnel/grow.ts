import { tollAt } from '../../navmesh/passages/tolls.js';
import type { Spot } from '../../navmesh/spot.js';
import { withRoom } from '../../primitives/arrays.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { popHeap, pushHeap } from '../../primitives/heap.js';
import { listOf } from '../../primitives/lists.js';
import { clearMarks, mark } from '../marks.js';
import { crossCorridor } from './corridor.js';
import { measureExcess, measureUpTo } from './disc-length.js';
import { queuePortal } from './estimate.js';
import { admit, compete, enlist, meetsBetter } from './prune.js';
import { admitScout, advanceScout, scoutFrom, suitsScout } from './scout.js';
import { aimAtTargets, restFrom } from './targets.js';
import {
  addNode,
  attach,
  findParent,
  Int,
  isField,
  Kind,
  Mode,
  measuresDisc,
  Node,
  Real,
  recordToll,
  type Tree,
  tollPaidAt,
} from './tree.js';

const enum Steps {
  /** What a node costs that goes through the heap. */
  Queue = 2,
}

/** Starts a search from the trip's start for its targets. */
export function plantTree(tree: Tree): void {
  clearTree(tree);
  addRoot(tree, tree.trip.start, Node.None);
}

export function plantField(tree: Tree, sources: readonly Spot<'graph'>[]): void {
  clearTree(tree);
  tree.rootsIn.clear();
  sources.forEach((spot, source) => {
    const root = tree.end;
    addRoot(tree, spot, Node.None);
    tree.ints[root + Int.Source] = source;
  });
}

function clearTree(tree: Tree): void {
  const { tolls, mode } = tree;
  const { graph, targetCount } = tree.trip;
  tree.tollWidthSq = mode === Mode.Fast && tolls?.charges.size ? tolls.width * tolls.width : 0;
  tree.end = 0;
  tree.heap.size = 0;
  tree.rootCount = 0;
  tree.current = Node.None;
  tree.arrival = Node.None;
  tree.crossings = withRoom(tree.crossings, graph.twins.length);
  tree.leaders = withRoom(tree.leaders, mode === Mode.Fast ? graph.waysOut.length : graph.kinds.length);
  if (tree.followed.length > 0) tree.followed.length = 0;
  clearMarks(tree.linksTaken, targetCount);
  aimAtTargets(tree);
}

export function isGrowing({ arrival, current, heap }: Tree): boolean {
  return arrival === Node.None && (current !== Node.None || heap.size > 0);
}

/** Searches until the goal is reached, nothing is left, or the trip has used `maxSteps`. */
export function growTree(tree: Tree, maxSteps = tree.trip.maxSteps): void {
  while (tree.trip.steps < maxSteps && isGrowing(tree)) {
    if (tree.mode === Mode.ShortestForDisc && tree.patience < 0) {
      tree.mode = Mode.Fast;
      plantTree(tree);
    } else if (tree.current === Node.None) {
      const node = popHeap(tree.heap);
      tree.trip.steps += Steps.Queue;
      if (tree.ints[node + Int.Edge] === Kind.Arrival) arrive(tree, node);
      else if (tree.ints[node + Int.Edge] === Kind.Scout) sendScout(tree, node);
      else follow(tree, node);
    } else {
      const junction = crossCorridor(tree, maxSteps);
      if (junction !== Node.None) leaveCorridor(tree, junction);
    }
  }
}

function leaveCorridor(tree: Tree, portal: number): void {
  const { ints, followed } = tree;
  const scout = followed.pop();
  if (scout !== undefined) ints[scout + Int.Portal] = portal;
  if (followed.length > 0) followScout(tree);
  else if (suitsScout(tree, ints[portal + Int.Edge])) sendScout(tree, scoutFrom(tree, portal));
  else branch(tree, portal);
}

/** Where it must stop, a funnel sets out after it from the last junction on its way that one has reached. */
function sendScout(tree: Tree, scout: number): void {
  if (!admitScout(tree, scout)) return;
  const { ints, followed } = tree;
  if (suitsScout(tree, ints[scout + Int.Entry])) {
    advanceScout(tree, scout);
    return;
  }
  for (let node = scout; ints[node + Int.Portal] === Node.None; node = ints[node + Int.Previous]) followed.push(node);
  followScout(tree);
}

function followScout(tree: Tree): void {
  const { ints, followed } = tree;
  const scout = followed[followed.length - 1];
  tree.current = addExit(tree, ints[ints[scout + Int.Previous] + Int.Portal], ints[scout + Int.WentLeft] === 1);
}

/** A way out of a crossed portal's triangle. The corner that hides the new vertex becomes the apex on its side. */
function addExit(tree: Tree, portal: number, isLeft: boolean): number {
  const { ints, reals } = tree;
  const edge = ints[portal + Int.Edge];
  const parent = ints[portal + Int.Parent];
  const turnsLeft =
    reals[parent + Real.DX] * reals[portal + Real.DY] > reals[parent + Real.DY] * reals[portal + Real.DX];
  const apex = turnsLeft === isLeft ? parent : ints[portal + Int.Apex];
  return isLeft
    ? addPortal(tree, previousEdge(edge), portal, ints[portal + Int.Left], portal, apex)
    : addPortal(tree, nextEdge(edge), portal, portal, ints[portal + Int.Right], apex);
}

/** Goes on from a crossed portal by both ways out of its triangle. If only one is open, it needs no heap. */
function branch(tree: Tree, portal: number): void {
  const { ints, wanted } = tree;
  const edge = ints[portal + Int.Edge];
  if (wanted.stamps[triangleOf(edge)] === wanted.stamp && reachTargets(tree, triangleOf(edge), portal)) return;
  if (tree.tollWidthSq > 0) recordToll(tree, portal, tree.toll);
  if (tree.mode === Mode.EvenField && measuresDisc(tree)) measureUpTo(tree, portal);
  if (ints[portal + Int.Rival] === Node.Unlisted && tree.mode !== Mode.ShortestForDisc) {
    if (meetsBetter(tree, portal)) return;
    enlist(tree, portal);
  }
  const toLeft = addExit(tree, portal, true);
  const toRight = addExit(tree, portal, false);
  if (toLeft !== Node.None && toRight !== Node.None) {
    queuePortal(tree, toLeft);
    queuePortal(tree, toRight);
    return;
  }
  const only = toLeft === Node.None ? toRight : toLeft;
  if (only === Node.None) return;
  if (tollPaidAt(tree, only) > tree.toll) queuePortal(tree, only);
  else follow(tree, only);
}

function follow(tree: Tree, portal: number): void {
  if (!admit(tree, portal)) return;
  tree.current = portal;
  tree.toll = tollPaidAt(tree, portal);
}

/** Makes a node for leaving by a half-edge, unless that is a wall, too narrow, or a dead end with no target in it. */
function addPortal(tree: Tree, exit: number, previous: number, left: number, right: number, apex: number): number {
  const { graph, disc } = tree.trip;
  const edge = graph.twins[exit];
  const { wanted, reals, mode } = tree;
  if (edge < 0) return Node.None;
  if (graph.throughWays[exit] < 0 && wanted.stamps[triangleOf(edge)] !== wanted.stamp && !isField(mode))
    return Node.None;
  const dx = reals[left + Real.X] - reals[right + Real.X];
  const dy = reals[left + Real.Y] - reals[right + Real.Y];
  if (dx * dx + dy * dy < disc.widthSq) return Node.None;
  if (mode === Mode.ShortestForDisc && !(reals[apex + Real.Excess] < Infinity) && !measureUpTo(tree, previous))
    return Node.None;
  const portal = addNode(tree, edge, previous);
  const { ints } = tree;
  ints[portal + Int.Left] = left;
  ints[portal + Int.Right] = right;
  ints[portal + Int.Apex] = apex;
  if (tree.tolls !== null && tree.tollWidthSq > 0) {
    const toll = dx * dx + dy * dy < tree.tollWidthSq ? tollAt(tree.tolls, graph, edge) : 0;
    recordToll(tree, portal, tree.toll + tree.lengthPerCost * toll);
  }
  return portal;
}

function addRoot(tree: Tree, { x, y, triangle }: Spot<'graph'>, arrival: number): void {
  const root = addNode(tree, Kind.Root, arrival);
  const { ints, reals, wanted } = tree;
  const { vertices, triangles } = tree.trip.graph;
  tree.rootCount++;
  tree.toll = 0;
  if (isField(tree.mode)) listOf(tree.rootsIn, triangle).push(root);
  ints[root + Int.Parent] = Node.None;
  reals[root + Real.X] = x;
  reals[root + Real.Y] = y;
  reals[root + Real.Length] = arrival === Node.None ? 0 : reals[arrival + Real.Length];
  reals[root + Real.Excess] = 0;
  const first = tree.end;
  for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
    const node = addNode(tree, Kind.Vertex, root);
    tree.ints[node + Int.Corner] = edge;
    attach(tree.ints, tree.reals, node, root, vertices[2 * triangles[edge]], vertices[2 * triangles[edge] + 1]);
    if (tree.mode === Mode.ShortestForPoint) compete(tree, node);
  }
  if (wanted.stamps[triangle] === wanted.stamp && reachTargets(tree, triangle, root)) return;
  for (let i = 0; i < 3; i++) {
    const left = first + ((i + 1) % 3) * Node.Size;
    const portal = addPortal(tree, 3 * triangle + i, root, left, first + i * Node.Size, root);
    if (portal !== Node.None) queuePortal(tree, portal);
  }
}

/** Queues an arrival at each target in the triangle. Returns true if there is no reason to go further. */
function reachTargets(tree: Tree, tri: number, from: number): boolean {
  const { targets, mesh } = tree.trip;
  for (let target = tree.firstTargets[tri]; target >= 0; target = tree.nextTargets[target]) {
    const { spot, exit, index } = targets[target];
    const arrival = addArrival(tree, spot, from);
    const { ints, reals } = tree;
    ints[arrival + Int.Target] = target;
    const extra = measuresDisc(tree) ? measureExcess(tree, arrival) : tree.toll;
    if (extra === Infinity) continue;
    reals[arrival + Real.Length] += extra;
    if (exit !== null) reals[arrival + Real.Length] += tree.lengthPerCost * mesh.links.costs[index >> 1];
    pushHeap(tree.heap, arrival, reals[arrival + Real.Length] + (exit === null ? 0 : restFrom(tree, exit)));
  }
  return tree.hasOneGoal && tree.firstTargets[tri] >= 0;
}

/** A node at a spot in the triangle of `from`, which is a crossed portal or a root. */
export function addArrival(tree: Tree, { x, y }: Spot<'graph'>, from: number): number {
  const arrival = addNode(tree, Kind.Arrival, from);
  const parent = tree.ints[from + Int.Edge] === Kind.Root ? from : findParent(tree, from, x, y);
  attach(tree.ints, tree.reals, arrival, parent, x, y);
  return arrival;
}

function arrive(tree: Tree, arrival: number): void {
  const target = tree.ints[arrival + Int.Target];
  const { exit } = tree.trip.targets[target];
  if (exit === null) tree.arrival = arrival;
  else if (mark(tree.linksTaken, target)) addRoot(tree, exit, arrival);
}
