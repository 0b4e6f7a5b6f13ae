// A* over points on the navmesh's edges (Lanthier, Maheshwari and Sack, 1997) finds which way is the cheapest. Each
// edge has a slot at either end and a few between; a point takes the best place in its slot, so thin areas are met
// squarely.

import { distanceBetween } from '../../primitives/between.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import { createHeap, type Heap, popHeap, pushHeap } from '../../primitives/heap.js';
import { restFrom } from '../funnel/targets.js';
import type { Tree } from '../funnel/tree.js';
import { fitsAt } from '../places/fit.js';
import { aimAtTriangle, createNearby, gatherNearby } from '../places/nearby.js';
import type { Target } from '../places/trip.js';
import { createStop, type HopTerrain, isPinched, onGraph, priceHop, type Stop } from './hops.js';
import { priceOf } from './prices.js';
import { onMesh } from './survey.js';

const enum Slots {
  /** The most between the ends of one edge. */
  Inner = 6,
  /** A short edge has fewer: slots need be no closer than this many to the length of the whole way. */
  PerWay = 50,
}

/** A stop that has been reached, across `stop.triangle`. It lies on `edge`, or else is a start, a target or an exit. */
interface Visit {
  readonly stop: Stop;
  readonly edge: number;
  readonly target: Target | undefined;
  readonly cost: number;
  readonly parent: Visit | undefined;
  /** The cost with the least that can remain; -1 once it has been expanded or bettered. */
  bound: number;
}

interface Exploration {
  readonly terrain: HopTerrain;
  /** For its targets, and its estimate of what remains. */
  readonly tree: Tree;
  /** How far apart slots should be. */
  readonly spacing: number;
  readonly visits: Visit[];
  readonly heap: Heap;
  /** The lower half-edge of an edge, or a target -> the best visit in each slot. */
  readonly slots: Map<number | Target, Visit[]>;
  /** Triangle -> the targets in it. */
  readonly targetsIn: Map<number, Target[]>;
  /** Triangle -> whether a disc anywhere in it pays just its own price. */
  readonly evenTriangles: Map<number, boolean>;
}

interface RoughWay {
  stops: Stop[];
  /** Which of the goals it leads to. */
  goal: number;
}

const nearby = /* @__PURE__ */ createNearby();

/** Returns the cheapest way that it finds, unless every way costs more than `ceiling`. `length` sets the scale. */
export function* explore(
  terrain: HopTerrain,
  tree: Tree,
  ceiling: number,
  length: number,
): Generator<void, RoughWay | null> {
  const { start, targets, targetCount } = tree.trip;
  const heap = createHeap();
  const targetsIn = new Map<number, Target[]>();
  const search: Exploration = {
    terrain,
    tree,
    spacing: length / Slots.PerWay,
    visits: [],
    heap,
    slots: new Map(),
    targetsIn,
    evenTriangles: new Map(),
  };
  for (const target of targets.slice(0, targetCount)) {
    const { triangle } = onMesh(terrain, target.spot);
    if (!targetsIn.get(triangle)?.push(target)) targetsIn.set(triangle, [target]);
  }
  addVisit(search, createStop(onMesh(terrain, start), true), -1, 0);
  while (heap.size > 0 && heap.keys[0] < ceiling) {
    const visit = search.visits[popHeap(heap)];
    const { target } = visit;
    if (visit.bound < 0) continue;
    visit.bound = -1;
    if (target === undefined) expand(search, visit);
    else if (target.exit === null) return { stops: stopsTo(visit), goal: target.index };
    else {
      visit.stop.link = target.index >> 1;
      addVisit(
        search,
        createStop(onMesh(terrain, target.exit), true),
        -1,
        terrain.mesh.links.costs[visit.stop.link],
        visit,
      );
    }
    yield;
  }
  return null;
}

function addVisit(
  search: Exploration,
  stop: Stop,
  edge: number,
  hopCost: number,
  parent?: Visit,
  target?: Target,
): Visit {
  const cost = hopCost + (parent?.cost ?? 0);
  const bound = cost + search.terrain.prices.least * restFrom(search.tree, stop);
  const visit = { stop, edge, target, cost, parent, bound };
  pushHeap(search.heap, search.visits.push(visit) - 1, bound);
  search.terrain.steps += 2;
  return visit;
}

function expand(search: Exploration, visit: Visit): void {
  const { mesh, prices } = search.terrain;
  const { edge, stop } = visit;
  const beyond = edge < 0 ? stop.triangle : triangleOf(edge) + triangleOf(mesh.twins[edge]) - stop.triangle;
  // Only along a border can it pay to follow the edge, or to turn back.
  const isBorder = priceOf(prices, mesh, stop.triangle) !== priceOf(prices, mesh, beyond);
  hopAcross(search, visit, beyond, isBorder ? -1 : edge);
  if (isBorder) hopAcross(search, visit, stop.triangle, -1);
}

function hopAcross(search: Exploration, visit: Visit, tri: number, skippedEdge: number): void {
  const { mesh, graph } = search.terrain;
  for (const target of search.targetsIn.get(tri) ?? []) {
    const stop = createStop(target.spot, true);
    stop.triangle = tri;
    tryHop(search, visit, stop, slotsOf(search, target), 0, -1, target);
  }
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const lower = Math.min(edge, mesh.twins[edge]);
    if (lower >= 0 && lower !== skippedEdge && graph.homes[triangleOf(mesh.twins[edge])] >= 0)
      hopToEdge(search, visit, tri, lower);
  }
}

function slotsOf({ slots }: Exploration, owner: number | Target): Visit[] {
  const visits = slots.get(owner) ?? [];
  if (visits.length === 0) slots.set(owner, visits);
  return visits;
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
  const ideal = (along + (Math.abs(across) * sin) / Math.sqrt(1 - sin * sin)) / (length * length);

  const margin = Math.min(0.5, disc.radius / length);
  const inner = Math.min(Slots.Inner, Math.floor(length / search.spacing));
  const width = (1 - 2 * margin) / Math.max(1, inner);
  const slots = slotsOf(search, edge);
  const stop = createStop(visit.stop, false);
  stop.triangle = tri;
  // A disc keeps its radius from the ends, except to pass between roads that touch at a vertex.
  const extra = margin > 0 && priceOf(prices, mesh, tri) < prices.plain ? 1 : 0;
  for (let slot = -extra; slot < inner + 2 + extra; slot++) {
    if (slots[slot + 1]?.bound < 0) continue;
    const inSlot = Math.max(margin + (slot - 1) * width, Math.min(margin + slot * width, ideal));
    const share = slot < 0 ? 0 : slot > inner + 1 ? 1 : slot > inner ? 1 - margin : Math.max(margin, inSlot);
    stop.x = share === 1 ? vertices[b] : vertices[a] + share * dx;
    stop.y = share === 1 ? vertices[b + 1] : vertices[a + 1] + share * dy;
    if (margin > 0 && share % 1 === 0 && !fitsAt(terrain, onGraph(terrain, stop), false)) continue;
    tryHop(search, visit, stop, slots, slot + 1, edge);
  }
  terrain.steps += 4;
}

function tryHop(
  search: Exploration,
  parent: Visit,
  to: Stop,
  slots: Visit[],
  slot: number,
  edge: number,
  target?: Target,
): void {
  const { terrain } = search;
  const { mesh, disc, prices } = terrain;
  const rival = slots[slot];
  const limit = (rival?.bound ?? Infinity) - parent.cost - prices.least * restFrom(search.tree, to);
  let cost = priceOf(prices, mesh, to.triangle) * distanceBetween(parent.stop, to);
  if (cost >= limit) return;
  if (disc.radius > 0 && !isEven(search, to.triangle)) cost = priceHop(terrain, parent.stop, createStop(to, false));
  else if (isPinched(terrain, parent.stop, to)) return;
  if (cost >= limit) return;
  if (rival) rival.bound = -1;
  slots[slot] = addVisit(search, createStop(to, to.isFixed), edge, cost, parent, target);
}

function isEven({ terrain: { mesh, graph, disc, prices }, evenTriangles }: Exploration, tri: number): boolean {
  let even = evenTriangles.get(tri);
  if (even !== undefined) return even;
  aimAtTriangle(nearby, mesh, tri);
  nearby.reach = disc.radius;
  gatherNearby(nearby, mesh, tri, graph.homes);
  const own = priceOf(prices, mesh, tri);
  even = own >= prices.plain || nearby.wallCount === 0;
  for (let i = 0; i < nearby.triangleCount; i++)
    even &&= priceOf(prices, mesh, nearby.triangles[i]) <= Math.max(own, prices.plain);
  evenTriangles.set(tri, even);
  return even;
}

function stopsTo(last: Visit): Stop[] {
  const stops: Stop[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.parent) stops.push(visit.stop);
  return stops.reverse();
}
