// A* over points on the navmesh's edges (Lanthier, Maheshwari and Sack, 1997) finds which way is the cheapest. Each edge
// has a slot at either end and a few between; a point takes the best place in its slot, so thin areas are met squarely.
import type { Spot } from '../../navmesh/spot.js';
import { withRoom } from '../../primitives/arrays.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import { createHeap, type Heap, popHeap, pushHeap } from '../../primitives/heap.js';
import type { Tree } from '../funnel/tree.js';
import { createStop, type HopTerrain, marginOf, placeStop, priceHop, type Stop } from './hops.js';
import { priceOf } from './prices.js';
import { onMesh } from './survey.js';

export const enum Slots {
  Inner = 6,
  PerEdge = Inner + 2,
}

/** A node's numbers. Node 0 is the start; target t has nodes 1 + 2t and, for a link's exit, 2 + 2t; slots follow. */
const enum Field {
  X,
  Y,
  Cost,
  /** The cost with the least that can remain; `Infinity` until reached, and `-Infinity` once expanded. */
  Bound,
  Parent,
  Triangle,
  Edge,
  Share,
  Size,
}

interface Exploration {
  readonly terrain: HopTerrain;
  /** For its targets, and its estimate of what remains. */
  readonly tree: Tree;
  nodes: Float64Array;
  nodeCount: number;
  readonly heap: Heap;
  /** The lower half-edge of an edge -> the node of its first slot. */
  readonly firstSlots: Map<number, number>;
  /** The start and the targets' ends, by node, on the navmesh. */
  readonly ends: Spot[];
  /** Triangle -> the nodes of the targets in it. */
  readonly targetsIn: Map<number, number[]>;
  /** The node being expanded, and the one being tried. */
  readonly from: Stop;
  readonly to: Stop;
}

/** Yields after each node. Returns the stops to a goal and which goal it is, unless every way costs more than `ceiling`. */
export function* explore(terrain: HopTerrain, tree: Tree, ceiling: number): Generator<void, [Stop[], number] | null> {
  const { targets } = tree.trip;
  const search = createExploration(terrain, tree);
  const { heap, ends } = search;
  offer(search, 0, -1, Object.assign(search.to, ends[0]), 0);
  while (heap.size > 0 && heap.keys[0] < ceiling) {
    const node = popHeap(heap);
    if (search.nodes[node * Field.Size + Field.Bound] === -Infinity) continue;
    search.nodes[node * Field.Size + Field.Bound] = -Infinity;
    if (node >= ends.length || node % 2 === 0) expand(search, node);
    else if (targets[node >> 1].exit === null) return [stopsTo(search, node), targets[node >> 1].index];
    else {
      const cost =
        search.nodes[node * Field.Size + Field.Cost] + terrain.mesh.links.costs[targets[node >> 1].index >> 1];
      offer(search, node + 1, node, createStop(ends[node + 1]), cost);
    }
    yield;
  }
  return null;
}

function createExploration(terrain: HopTerrain, tree: Tree): Exploration {
  const { start, targets, targetCount } = tree.trip;
  const spots = [start, ...targets.slice(0, targetCount).flatMap(({ spot, exit }) => [spot, exit ?? spot])];
  const ends = spots.map((spot) => onMesh(terrain, spot));
  const targetsIn = new Map<number, number[]>();
  for (let node = 1; node < ends.length; node += 2) {
    if (!targetsIn.get(ends[node].triangle)?.push(node)) targetsIn.set(ends[node].triangle, [node]);
  }
  const [from, to] = [createStop(start), createStop(start)];
  const nodes = new Float64Array(0);
  const search = {
    terrain,
    tree,
    nodes,
    nodeCount: 0,
    heap: createHeap(),
    firstSlots: new Map(),
    ends,
    targetsIn,
    from,
    to,
  };
  addNodes(search, ends.length);
  return search;
}

function addNodes(search: Exploration, count: number): number {
  const first = search.nodeCount;
  search.nodeCount += count;
  search.nodes = withRoom(search.nodes, search.nodeCount * Field.Size);
  for (let node = first; node < search.nodeCount; node++) search.nodes[node * Field.Size + Field.Bound] = Infinity;
  return first;
}

function expand(search: Exploration, node: number): void {
  const { mesh, prices } = search.terrain;
  const { edge, triangle } = readStop(search, node, search.from);
  if (edge < 0) {
    hopAcross(search, node, triangle, -1);
    return;
  }
  const back = triangleOf(edge) === triangle ? edge : mesh.twins[edge];
  const beyond = triangleOf(mesh.twins[back]);
  // Only along a border can it pay to follow the edge, or to turn back.
  const isBorder = priceOf(prices, mesh, triangle) !== priceOf(prices, mesh, beyond);
  hopAcross(search, node, beyond, isBorder ? -1 : mesh.twins[back]);
  if (isBorder) hopAcross(search, node, triangle, -1);
}

function hopAcross(search: Exploration, node: number, tri: number, skippedEdge: number): void {
  const { mesh, graph } = search.terrain;
  for (const target of search.targetsIn.get(tri) ?? []) tryHop(search, node, target, createStop(search.ends[target]));
  search.to.triangle = tri;
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const twin = mesh.twins[edge];
    if (edge !== skippedEdge && twin >= 0 && graph.homes[triangleOf(twin)] >= 0)
      hopToEdge(search, node, Math.min(edge, twin));
  }
}

function hopToEdge(search: Exploration, node: number, edge: number): void {
  const { terrain, firstSlots, to } = search;
  let first = firstSlots.get(edge);
  if (first === undefined) {
    first = addNodes(search, Slots.PerEdge);
    firstSlots.set(edge, first);
  }
  const margin = marginOf(terrain, edge);
  const width = (1 - 2 * margin) / Slots.Inner;
  const ideal = idealShare(search, edge);
  to.edge = edge;
  for (let slot = 0; slot < (width > 0 ? Slots.PerEdge : 1); slot++) {
    const share = Math.max(margin + (slot - 1) * width, Math.min(margin + slot * width, ideal));
    to.share = slot === Slots.PerEdge - 1 ? 1 - margin : Math.max(margin, share);
    placeStop(terrain, to);
    tryHop(search, node, first + slot, to);
  }
  terrain.steps += 4;
}

/** Where a ray towards the goal would meet the edge if it were bent by Snell's law from this price to the least. */
function idealShare({ terrain: { mesh, prices }, tree, from, to }: Exploration, edge: number): number {
  const a = 2 * mesh.triangles[edge];
  const b = 2 * mesh.triangles[nextEdge(edge)];
  const dx = mesh.vertices[b] - mesh.vertices[a];
  const dy = mesh.vertices[b + 1] - mesh.vertices[a + 1];
  const x = from.x - mesh.vertices[a];
  const y = from.y - mesh.vertices[a + 1];
  const goalX = tree.goalX - from.x;
  const goalY = tree.goalY - from.y;
  const lengthSq = dx * dx + dy * dy;
  const cos = (goalX * dx + goalY * dy) / Math.sqrt(lengthSq * (goalX * goalX + goalY * goalY));
  const sin = (0.999 * cos * prices.least) / priceOf(prices, mesh, to.triangle) || 0;
  return (x * dx + y * dy + (Math.abs(y * dx - x * dy) * sin) / Math.sqrt(1 - sin * sin)) / lengthSq;
}

function tryHop(search: Exploration, parent: number, node: number, to: Stop): void {
  const { nodes } = search;
  if (nodes[node * Field.Size + Field.Bound] === -Infinity) return;
  const soFar = nodes[parent * Field.Size + Field.Cost];
  const limit = nodes[node * Field.Size + Field.Bound] - soFar - restFrom(search, node, to);
  const cost = priceHop(search.terrain, search.from, to, limit);
  if (cost < limit) offer(search, node, parent, to, soFar + cost);
}

function restFrom({ tree, terrain, ends }: Exploration, node: number, { x, y }: Spot): number {
  if (node < ends.length) return 0;
  const straight = Math.sqrt((x - tree.goalX) * (x - tree.goalX) + (y - tree.goalY) * (y - tree.goalY));
  return terrain.prices.least * Math.max(0, Math.min(straight - tree.goalRadius, tree.shortcut));
}

function offer(search: Exploration, node: number, parent: number, stop: Stop, cost: number): void {
  const { nodes } = search;
  const at = node * Field.Size;
  nodes[at + Field.X] = stop.x;
  nodes[at + Field.Y] = stop.y;
  nodes[at + Field.Cost] = cost;
  nodes[at + Field.Bound] = cost + restFrom(search, node, stop);
  nodes[at + Field.Parent] = parent;
  nodes[at + Field.Triangle] = stop.triangle;
  nodes[at + Field.Edge] = stop.edge;
  nodes[at + Field.Share] = stop.share;
  pushHeap(search.heap, node, nodes[at + Field.Bound]);
  search.terrain.steps++;
}

function readStop({ nodes }: Exploration, node: number, stop: Stop): Stop {
  const at = node * Field.Size;
  stop.x = nodes[at + Field.X];
  stop.y = nodes[at + Field.Y];
  stop.triangle = nodes[at + Field.Triangle] | 0;
  stop.edge = nodes[at + Field.Edge] | 0;
  stop.share = nodes[at + Field.Share];
  return stop;
}

function stopsTo(search: Exploration, last: number): Stop[] {
  const stops: Stop[] = [];
  for (let node = last; node >= 0; node = search.nodes[node * Field.Size + Field.Parent]) {
    const stop = readStop(search, node, createStop(search.from));
    if (node !== last && node < search.ends.length && node % 2 === 1)
      stop.link = search.tree.trip.targets[node >> 1].index >> 1;
    stops.push(stop);
  }
  return stops.reverse();
}
