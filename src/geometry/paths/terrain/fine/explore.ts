// A* over points on the navmesh's edges (Lanthier, Maheshwari and Sack, 1997) finds which way is the cheapest.
import type { Spot } from '../../../navmesh/spot.js';
import { distanceBetween } from '../../../primitives/between.js';
import { triangleOf } from '../../../primitives/half-edges.js';
import { createHeap, popHeap } from '../../../primitives/heap.js';
import { listOf } from '../../../primitives/lists.js';
import type { Tree } from '../../funnel/tree.js';
import type { LevelTerrain } from '../levels.js';
import { priceOf } from '../prices.js';
import { trianglesUnder } from '../spans.js';
import { onMesh } from '../survey.js';
import { createStop, type Stop } from './hops.js';
import { findPorches } from './places.js';
import { hopToEdge } from './slots.js';
import { addVisit, aimAtStop, type Exploration, straighten, tryHop, type Visit } from './visits.js';

/** Slots need be no closer than this many to the length of the whole way. */
const SLOTS_PER_WAY = 50;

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
    spacing: Math.max(length / SLOTS_PER_WAY, terrain.disc.radius),
    visits: [],
    heap,
    slots: new Map(),
    aims: new Map(),
    places: new Map(),
    goal: targets[targetCount - 1].spot,
  };
  for (const target of targets.slice(0, targetCount)) {
    const stop = createStop(onMesh(terrain, target.spot), true);
    for (const aim of [aimAtStop(stop, target), ...findPorches(terrain, stop).map((porch) => aimAtStop(porch))]) {
      for (const tri of trianglesUnder(terrain, aim.stop)) listOf(search.aims, tri).push(aim);
    }
    yield;
  }
  addRoot(search, start, 0);
  while (heap.size > 0 && heap.keys[0] < ceiling) {
    const visit = search.visits[popHeap(heap)];
    const { target } = visit;
    if (visit.bound < 0) continue;
    visit.bound = -1;
    straighten(terrain, visit);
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
  const root = addVisit(search, aimAtStop(stop), linkCost, parent);
  for (const porch of findPorches(search.terrain, stop)) tryHop(search, root, aimAtStop(porch));
}

function expand(search: Exploration, visit: Visit): void {
  const { mesh, prices } = search.terrain;
  const { edge, tri, stop } = visit;
  const { targets, linkCount, targetCount } = search.tree.trip;
  for (let i = linkCount; i < targetCount; i++) {
    if (distanceBetween(stop, targets[i].spot) < distanceBetween(stop, search.goal)) search.goal = targets[i].spot;
  }
  if (edge < 0) {
    for (const under of trianglesUnder(search.terrain, stop)) hopAcross(search, visit, under, -1);
    return;
  }
  const beyond = triangleOf(edge) + triangleOf(mesh.twins[edge]) - tri;
  // Only along a border can it pay to follow the edge, or to turn back.
  const isBorder = priceOf(prices, mesh, tri) !== priceOf(prices, mesh, beyond);
  hopAcross(search, visit, beyond, isBorder ? -1 : edge);
  if (isBorder) hopAcross(search, visit, tri, -1);
}

function hopAcross(search: Exploration, visit: Visit, tri: number, skippedEdge: number): void {
  const { mesh, graph } = search.terrain;
  for (const aim of search.aims.get(tri) ?? []) {
    tryHop(search, visit, aim);
    // An aim has one slot, so a way must be straight before it competes for that.
    if (visit.parent && !visit.stop.isFixed) tryHop(search, visit.parent, aim);
  }
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const lower = Math.min(edge, mesh.twins[edge]);
    if (lower >= 0 && lower !== skippedEdge && graph.homes[triangleOf(mesh.twins[edge])] >= 0)
      hopToEdge(search, visit, tri, lower);
  }
}

function stopsTo(last: Visit): Stop[] {
  const stops: Stop[] = [];
  for (let visit: Visit | undefined = last; visit; visit = visit.parent) stops.push({ ...visit.stop });
  return stops.reverse();
}
