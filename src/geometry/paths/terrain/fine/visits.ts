// The nodes of an exploration, and the rules by which one takes another's slot.
import { distanceBetween } from '../../../primitives/between.js';
import { type Heap, pushHeap } from '../../../primitives/heap.js';
import type { Point } from '../../../primitives/point.js';
import { restFrom } from '../../funnel/targets.js';
import type { Tree } from '../../funnel/tree.js';
import type { Target } from '../../places/trip.js';
import { groundAt, type LevelTerrain, swerveOf } from '../levels.js';
import { priceOf } from '../prices.js';
import { createStop, priceHop, type Stop, TIE } from './hops.js';
import { type Places, standsIn } from './places.js';

/** Where a hop leads: across `tri` to a stop that stands for a point on `edge`. Off the edges, `edge` is -1. */
export interface Aim {
  stop: Stop;
  readonly tri: number;
  readonly edge: number;
  readonly target: Target | undefined;
  /** The best visit in each slot. */
  readonly slots: Visit[];
}

export interface Visit extends Omit<Aim, 'slots'> {
  cost: number;
  parent: Visit | undefined;
  /** The cost with the least that can remain; -1 once it has been expanded or bettered. */
  bound: number;
}

export interface Exploration {
  readonly terrain: LevelTerrain;
  /** For its targets, and its estimate of what remains. */
  readonly tree: Tree;
  /** How far apart slots should be. */
  readonly spacing: number;
  readonly visits: Visit[];
  readonly heap: Heap;
  /** The lower half-edge of an edge -> its slots. */
  readonly slots: Map<number, Visit[]>;
  /** Triangle -> the targets and porches that a disc in it can be at. */
  readonly aims: Map<number, Aim[]>;
  readonly places: Places;
  /** The goal that is nearest to the visit being expanded. */
  goal: Point;
}

export function aimAtStop(stop: Stop, target?: Target): Aim {
  return { stop, tri: stop.triangle, edge: -1, target, slots: [] };
}

export function addVisit(
  search: Exploration,
  { stop, tri, edge, target }: Aim,
  hopCost: number,
  parent?: Visit,
): Visit {
  const { terrain } = search;
  const cost = hopCost + (parent?.cost ?? 0);
  const bound = cost + terrain.prices.least * restFrom(search.tree, stop);
  // A point's stop on an edge is scratch.
  const kept = edge >= 0 && terrain.disc.radius === 0 ? createStop(stop, false) : stop;
  const visit = { stop: kept, tri, edge, target, cost, parent, bound };
  pushHeap(search.heap, search.visits.push(visit) - 1, bound);
  terrain.steps += 2;
  return visit;
}

export function tryHop(search: Exploration, parent: Visit, aim: Aim, slot = 0): void {
  const { terrain } = search;
  const { mesh, disc, prices } = terrain;
  const { stop: to, tri, edge, slots } = aim;
  const from = parent.stop;
  const rival = slots[slot];
  const limit = (rival?.bound ?? Infinity) - parent.cost - prices.least * restFrom(search.tree, to);
  const price = priceOf(prices, mesh, tri);
  // A target may lie on a border, and be reached along it at the other side's price.
  let cost = edge < 0 ? priceHop(terrain, from, to) : price * distanceBetween(from, to);
  if (cost < limit && disc.radius > 0 && edge >= 0) {
    const level = Math.max(price, prices.plain);
    const isEven = standsIn(from, tri, level) && standsIn(to, tri, level);
    const swerve = isEven ? swerveOf(groundAt(terrain, level), from, to) : Infinity;
    cost = swerve < Infinity ? cost + price * swerve : priceHop(terrain, from, to);
  }
  if (cost >= limit) return;
  if (rival) rival.bound = -1;
  slots[slot] = addVisit(search, aim, cost, parent);
}

/**
 * Cuts past a bend that is not at a border, if that is no dearer, so that zigzags from slot to slot do not add up
 * (Nash, Koenig and Tovey, 2010).
 */
export function straighten(terrain: LevelTerrain, visit: Visit): void {
  const { mesh, prices } = terrain;
  const bend = visit.parent;
  if (!bend?.parent || bend.stop.isFixed || priceOf(prices, mesh, bend.tri) !== priceOf(prices, mesh, visit.tri))
    return;
  const cost = bend.parent.cost + priceHop(terrain, bend.parent.stop, visit.stop);
  if (cost > TIE * visit.cost) return;
  visit.cost = cost;
  visit.parent = bend.parent;
}
