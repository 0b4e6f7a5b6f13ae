// A* over points on the navmesh's edges (Lanthier, Maheshwari and Sack, 1997) finds which way is the cheapest. Each
// edge has a slot at either end and a few between; a point takes the best place in its slot, so thin areas are met
// squarely.

import type { Spot } from '../../navmesh/spot.js';
import { distanceBetween } from '../../primitives/between.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import { createHeap, type Heap, popHeap, pushHeap } from '../../primitives/heap.js';
import { restFrom } from '../funnel/targets.js';
import type { Tree } from '../funnel/tree.js';
import type { Target } from '../places/trip.js';
import { createStop, priceHop, type Stop } from './hops.js';
import { groundAt, isPinched, type LevelTerrain } from './levels.js';
import { findPorches, type Places, placeDisc, standsIn } from './places.js';
import { cheaperSideOf, priceOf } from './prices.js';
import { onMesh } from './survey.js';

const enum Slots {
  /** The most between the ends of one edge. */
  Inner = 6,
  /** A short edge has fewer: slots need be no closer than this many to the length of the whole way. */
  PerWay = 50,
}

/** A stop that has been reached across `tri`. It stands for a point on `edge`, or is a start, an aim or an exit. */
interface Visit {
  readonly stop: Stop;
  readonly tri: number;
  readonly edge: number;
  readonly target: Target | undefined;
  readonly cost: number;
  readonly parent: Visit | undefined;
  /** The cost with the least that can remain; -1 once it has been expanded or bettered. */
  bound: number;
}

/** A target, or a porch before one. `tri` holds the target. */
interface Aim {
  readonly stop: Stop;
  readonly tri: number;
  readonly target?: Target;
  /** One slot, for the best visit. */
  readonly slots: Visit[];
}

interface Exploration {
  readonly terrain: LevelTerrain;
  /** For its targets, and its estimate of what remains. */
  readonly tree: Tree;
  /** How far apart slots should be. */
  readonly spacing: number;
  readonly visits: Visit[];
  readonly heap: Heap;
  /** The lower half-edge of an edge -> the best visit in each slot. */
  readonly slots: Map<number, Visit[]>;
  /** Triangle -> the targets in it, and the porches. */
  readonly aims: Map<number, Aim[]>;
  readonly places: Places;
}

interface RoughWay {
  stops: Stop[];
  cost: number;
  /** Which of the goals it leads to. */
  goal: number;
}

/** Returns the cheapest way that it finds, unless every way costs more than `ceiling`. `length` sets the scale. */
export function* explore(
  terrain: LevelTerrain,
  tree: Tree,
  ceiling: number,
  length: number,
): Generator<void, RoughWay | null> {
  const { start, targets, targetCount } = tree.trip;
  const heap = createHeap();
  const search: Exploration = {
    terrain,
    tree,
    spacing: Math.max(length / Slots.PerWay, terrain.disc.radius),
    visits: [],
    heap,
    slots: new Map(),
    aims: new Map(),
    places: new Map(),
  };
  for (const target of targets.slice(0, targetCount)) {
    const stop = createStop(onMesh(terrain, target.spot), true);
    listOf(search.aims, stop.triangle).push({ stop, tri: stop.triangle, target, slots: [] });
    for (const porch of findPorches(terrain, stop))
      listOf(search.aims, porch.triangle).push({ stop: porch, tri: stop.triangle, slots: [] });
    yield;
  }
  addRoot(search, start, 0);
  while (heap.size > 0 && heap.keys[0] < ceiling) {
    const visit = search.visits[popHeap(heap)];
    const { target } = visit;
    if (visit.bound < 0) continue;
    visit.bound = -1;
    if (target === undefined) expand(search, visit);
    else if (target.exit === null) return { stops: stopsTo(visit), cost: visit.cost, goal: target.index };
    else {
      visit.stop.link = target.index >> 1;
      addRoot(search, target.exit, terrain.mesh.links.costs[visit.stop.link], visit);
    }
    yield;
  }
  return null;
}

function addRoot(search: Exploration, spot: Spot, linkCost: number, parent?: Visit): void {
  const stop = createStop(onMesh(search.terrain, spot), true);
  const root = addVisit(search, stop, stop.triangle, -1, linkCost, parent);
  for (const porch of findPorches(search.terrain, stop)) tryHop(search, root, porch, porch.triangle, [], 0, -1);
}

function addVisit(
  search: Exploration,
  stop: Stop,
  tri: number,
  edge: number,
  hopCost: number,
  parent?: Visit,
  target?: Target,
): Visit {
  const cost = hopCost + (parent?.cost ?? 0);
  const bound = cost + search.terrain.prices.least * restFrom(search.tree, stop);
  const visit = { stop, tri, edge, target, cost, parent, bound };
  pushHeap(search.heap, search.visits.push(visit) - 1, bound);
  search.terrain.steps += 2;
  return visit;
}

function expand(search: Exploration, visit: Visit): void {
  const { mesh, prices } = search.terrain;
  const { edge, tri } = visit;
  const beyond = edge < 0 ? tri : triangleOf(edge) + triangleOf(mesh.twins[edge]) - tri;
  // Only along a border can it pay to follow the edge, or to turn back.
  const isBorder = priceOf(prices, mesh, tri) !== priceOf(prices, mesh, beyond);
  hopAcross(search, visit, beyond, isBorder ? -1 : edge);
  if (isBorder) hopAcross(search, visit, tri, -1);
}

function hopAcross(search: Exploration, visit: Visit, tri: number, skippedEdge: number): void {
  const { mesh, graph } = search.terrain;
  for (const aim of search.aims.get(tri) ?? []) tryHop(search, visit, aim.stop, aim.tri, aim.slots, 0, -1, aim.target);
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const lower = Math.min(edge, mesh.twins[edge]);
    if (lower >= 0 && lower !== skippedEdge && graph.homes[triangleOf(mesh.twins[edge])] >= 0)
      hopToEdge(search, visit, tri, lower);
  }
}

function listOf<Item>(lists: Map<number, Item[]>, key: number): Item[] {
  const list = lists.get(key) ?? [];
  if (list.length === 0) lists.set(key, list);
  return list;
}

function hopToEdge(search: Exploration, visit: Visit, tri: number, edge: number): void {
  const { terrain, tree } = search;
  const { mesh, disc, prices } = terrain;
  const { vertices, triangles } = mesh;
  const { x, y } = visit.stop;
  const a = 2 * triangles[edge];
  const b = 2 * triangles[nextEdge(edge)];
  const dx = vertices[b] - vertices[a];
  const dy = vertices[b + 1] - vertices[a + 1];
  const length = Math.sqrt(dx * dx + dy * dy);
  // The ideal place is where a ray towards the goal would cross if Snell's law bent it from this price to the least.
  const goalX = tree.goalX - x;
  const goalY = tree.goalY - y;
  const goalCos = (goalX * dx + goalY * dy) / (length * Math.sqrt(goalX * goalX + goalY * goalY)) || 0;
  const sin = (0.999 * goalCos * prices.least) / priceOf(prices, mesh, tri);
  const along = (x - vertices[a]) * dx + (y - vertices[a + 1]) * dy;
  const across = (y - vertices[a + 1]) * dx - (x - vertices[a]) * dy;
  const exact = (along + (Math.abs(across) * sin) / Math.sqrt(1 - sin * sin)) / (length * length);

  const margin = Math.min(0.5, disc.radius / length);
  // A disc's places are whole radii apart, so that they can be used again.
  const ideal = margin > 0 ? margin * Math.round(exact / margin) : exact;
  const inner = Math.min(Slots.Inner, Math.floor(length / search.spacing));
  const width = (1 - 2 * margin) / Math.max(1, inner);
  const slots = listOf(search.slots, edge);
  const stop = createStop(visit.stop, false);
  stop.triangle = tri;
  // A disc keeps its radius from the ends, except to pass between roads that touch at a vertex.
  const extra = margin > 0 && cheaperSideOf(prices, mesh, edge) < prices.plain ? 1 : 0;
  for (let slot = -extra; slot < inner + 2 + extra; slot++) {
    if (slots[slot + 1]?.bound < 0) continue;
    const inSlot = Math.max(margin + (slot - 1) * width, Math.min(margin + slot * width, ideal));
    const share = slot < 0 ? 0 : slot > inner + 1 ? 1 : slot > inner ? 1 - margin : Math.max(margin, inSlot);
    stop.x = share === 1 ? vertices[b] : vertices[a] + share * dx;
    stop.y = share === 1 ? vertices[b + 1] : vertices[a + 1] + share * dy;
    const place = margin > 0 ? placeDisc(terrain, search.places, stop, edge, share) : stop;
    if (place !== null) tryHop(search, visit, place, tri, slots, slot + 1, edge);
  }
  terrain.steps += 4;
}

function tryHop(
  search: Exploration,
  parent: Visit,
  to: Stop,
  tri: number,
  slots: Visit[],
  slot: number,
  edge: number,
  target?: Target,
): void {
  const { terrain } = search;
  const { mesh, disc, prices } = terrain;
  const from = parent.stop;
  const rival = slots[slot];
  const limit = (rival?.bound ?? Infinity) - parent.cost - prices.least * restFrom(search.tree, to);
  const price = priceOf(prices, mesh, tri);
  // A target may lie on a border, and be reached along it at the other side's price.
  let cost = edge < 0 ? priceHop(terrain, from, to) : price * distanceBetween(from, to);
  if (cost >= limit) return;
  if (disc.radius > 0 && edge >= 0) {
    const level = Math.max(price, prices.plain);
    const isEven =
      standsIn(from, tri, level) && standsIn(to, tri, level) && !isPinched(groundAt(terrain, level), from, to);
    if (!isEven) cost = priceHop(terrain, from, to);
    if (cost >= limit) return;
  }
  if (rival) rival.bound = -1;
  slots[slot] = addVisit(search, disc.radius > 0 ? to : createStop(to, to.isFixed), tri, edge, cost, parent, target);
}

function stopsTo(last: Visit): Stop[] {
  const stops: Stop[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.parent) stops.push({ ...visit.stop });
  return stops.reverse();
}
