// A* over a few points on each edge sketches a cheap way. A disc is a point that keeps a radius from the edges' ends,
// and pays tolls for what its width touches.
import type { Spot } from '../../../navmesh/spot.js';
import { triangleOf } from '../../../primitives/half-edges.js';
import { popHeap, pushHeap } from '../../../primitives/heap.js';
import { listOf } from '../../../primitives/lists.js';
import { restFrom } from '../../funnel/targets.js';
import type { PricedSearch } from '../connect.js';
import { priceOf } from '../prices.js';
import { onMesh } from '../survey.js';
import { endHop, hop, hopToEdge, leaveFrom, type QuickSearch, reach } from './cross.js';
import { priceOfGap } from './gaps.js';
import { addNode, Int, Kind, makeRoom, Node, Real, resetNodes, Slots } from './nodes.js';

/** A bend of the way, on the navmesh. */
export interface Bend extends Spot {
  /** What the line from the last bend pays. NaN at the start, and at the far end of a link. */
  price: number;
  /** The half-edge that it lies on, if that is 0 or more. */
  edge: number;
  /** The link that leads to the next bend, or -1. */
  link: number;
}

export interface Sketch {
  bends: Bend[];
  /** Which of the goals it leads to. */
  goal: number;
}

interface SketchSearch extends QuickSearch {
  /** Target -> its spot on the navmesh, and triangle -> the targets in it. */
  readonly spots: Spot[];
  readonly targetsIn: Map<number, number[]>;
}

/** Slots need be no closer than this many to the length of the whole way. */
const SLOTS_PER_WAY = 16;
const STEPS_PER_NODE = 5;
const NODES_PER_SLICE = 32;

/** Returns the cheapest way that it finds, unless every way costs more than `ceiling`. `length` sets the scale. */
export function* sketchWay(terrain: PricedSearch, ceiling: number, length: number): Generator<void, Sketch | null> {
  const { mesh, prices, disc, tree } = terrain;
  const { start, targets, targetCount } = tree.trip;
  const nodes = resetNodes(tree);
  const spots = targets.slice(0, targetCount).map(({ spot }) => onMesh(terrain, spot));
  const targetsIn = new Map<number, number[]>();
  spots.forEach(({ triangle }, target) => {
    listOf(targetsIn, triangle).push(target);
  });
  terrain.steps += 10 * targetCount;
  const goalPrice = Math.max(prices.plain, priceOf(prices, mesh, spots[targetCount - 1].triangle));
  const spacing = Math.max(length / SLOTS_PER_WAY, disc.radius, mesh.tolerance);
  const search = { terrain, nodes, spacing, goalPrice, spots, targetsIn };
  const linksTaken = new Set<number>();
  addRoot(search, start, Node.None);
  for (let count = 1; nodes.heap.size > 0 && nodes.heap.keys[0] < ceiling; count++) {
    if (count % NODES_PER_SLICE === 0) yield;
    const node = popHeap(nodes.heap);
    if (nodes.ints[node + Int.IsExpanded]) continue;
    nodes.ints[node + Int.IsExpanded] = 1;
    terrain.steps += STEPS_PER_NODE;
    if (nodes.ints[node + Int.Edge] !== Kind.Arrival) {
      expand(search, node);
      continue;
    }
    const { exit, index } = targets[nodes.ints[node + Int.Slot]];
    if (exit === null) return { bends: bendsTo(search, node), goal: index };
    if (!linksTaken.has(index)) addRoot(search, exit, node);
    linksTaken.add(index);
  }
  return null;
}

function addRoot(search: SketchSearch, spot: Spot, arrival: number): void {
  const { nodes, terrain } = search;
  makeRoom(nodes, 1);
  const { triangle } = onMesh(terrain, spot);
  const root = addNode(nodes, triangle);
  hop.x = spot.x;
  hop.y = spot.y;
  hop.price = NaN;
  hop.cost = arrival === Node.None ? 0 : nodes.reals[arrival + Real.Cost];
  endHop(nodes, root, Kind.Root, arrival);
  crossTriangle(search, root, triangle, -1);
}

function expand(search: SketchSearch, node: number): void {
  const { mesh, prices } = search.terrain;
  const edge = search.nodes.ints[node + Int.Edge];
  const twin = mesh.twins[edge];
  crossTriangle(search, node, triangleOf(twin), twin);
  // Only at a border can it pay to turn back, or to follow the edge.
  if (priceOf(prices, mesh, triangleOf(edge)) < priceOf(prices, mesh, triangleOf(twin)))
    crossTriangle(search, node, triangleOf(edge), edge);
}

/** `entry` is the triangle's half-edge on which the node lies, or -1. */
function crossTriangle(search: SketchSearch, node: number, tri: number, entry: number): void {
  const { terrain, nodes } = search;
  const { mesh, graph, prices } = terrain;
  const targets = search.targetsIn.get(tri);
  makeRoom(nodes, 3 * Slots.PerEdge + (targets?.length ?? 0));
  const price = priceOf(prices, mesh, tri);
  const goesOn = entry !== nodes.ints[node + Int.Edge];
  const isAlongBorder = entry >= 0 && price < priceOf(prices, mesh, triangleOf(mesh.twins[entry]));
  for (let exit = 3 * tri; exit < 3 * tri + 3; exit++) {
    const twin = mesh.twins[exit];
    if (twin < 0 || graph.homes[triangleOf(twin)] < 0 || (exit === entry && !isAlongBorder)) continue;
    const gapPrice = entry < 0 || exit === entry ? 0 : priceOfGap(terrain, entry, exit);
    if (gapPrice === Infinity) continue;
    hop.price = gapPrice > Math.max(price, prices.plain) ? gapPrice : price;
    leaveFrom(search, node, goesOn && exit !== entry);
    hopToEdge(search, node, exit);
  }
  if (targets === undefined) return;
  hop.price = price;
  leaveFrom(search, node, goesOn);
  for (const target of targets) addArrival(search, node, target);
}

function addArrival({ terrain, nodes, spots }: SketchSearch, node: number, target: number): void {
  const { mesh, prices, tree } = terrain;
  const { exit, index } = tree.trip.targets[target];
  hop.x = spots[target].x;
  hop.y = spots[target].y;
  const bend = reach(nodes, node);
  if (exit !== null) hop.cost += mesh.links.costs[index >> 1];
  const arrival = addNode(nodes, target);
  endHop(nodes, arrival, Kind.Arrival, bend);
  pushHeap(nodes.heap, arrival, hop.cost + (exit === null ? 0 : prices.least * restFrom(tree, exit)));
}

function bendsTo({ terrain, nodes: { ints, reals }, spots }: SketchSearch, arrival: number): Bend[] {
  const bends: Bend[] = [];
  for (let node = arrival; node !== Node.None; node = ints[node + Int.Bend]) {
    const edge = ints[node + Int.Edge];
    const slot = ints[node + Int.Slot];
    const triangle = edge >= 0 ? triangleOf(edge) : edge === Kind.Root ? slot : spots[slot].triangle;
    const link = edge === Kind.Arrival && node !== arrival ? terrain.tree.trip.targets[slot].index >> 1 : -1;
    const price = reals[node + Real.Price];
    bends.push({
      x: reals[node + Real.X],
      y: reals[node + Real.Y],
      z: NaN,
      triangle,
      distance: NaN,
      price,
      edge,
      link,
    });
  }
  return bends.reverse();
}
