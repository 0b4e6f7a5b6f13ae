// A* over the roadmap. It starts from roots, and meets the places where it may end by their approaches: the hops that
// lead there from the stops in sight.
import { type TollIndex, tollBetween } from '../../navmesh/passages/tolls.js';
import type { Spot } from '../../navmesh/spot.js';
import { withRoom } from '../../primitives/arrays.js';
import { distanceBetween } from '../../primitives/between.js';
import { createHeap, type Heap, popHeap, pushHeap } from '../../primitives/heap.js';
import { listOf } from '../../primitives/lists.js';
import type { Point } from '../../primitives/point.js';
import { restFrom } from '../funnel/targets.js';
import type { Aim } from '../funnel/tree.js';
import { leaveGraph } from '../places/enter.js';
import type { Trip } from '../places/trip.js';
import { spend, type Work } from '../work.js';
import { Hop, viewFrom } from './look.js';
import type { Rate } from './rates.js';
import { enrol, type Roadmap } from './roadmap.js';
import { priceAt, priceLeg } from './spans.js';
import { createStop, type Stop } from './stops.js';

/** What a search knows of each stop, by id. The buffers outlast a search. */
export interface Labels {
  /** `Infinity` until it is reached, and negated once it is settled. */
  costs: Float64Array;
  /** The id of the stop before, or -1 at a root or the far end of a link. */
  parents: Int32Array;
  readonly reached: number[];
  readonly heap: Heap;
}

/** A place where a way may end, and the cheapest way to it so far. */
export interface Arrival {
  readonly stop: Stop;
  cost: number;
  /** The last settled stop, and the stop or foot of the arrival that it hops to. */
  from: Stop | null;
  to: Stop;
  /** For the near end of a link: that link, and its far end. */
  readonly link: number;
  readonly exit: Stop | null;
}

interface Approach {
  readonly arrival: Arrival;
  readonly to: Stop;
  /** From `to` on to the arrival's stop. */
  readonly rest: number;
  readonly estimate: number;
}

export interface Exploration {
  readonly trip: Trip;
  /** A way that was found on the roadmap of a class is finished on the walker's own. */
  roadmap: Roadmap;
  readonly labels: Labels;
  readonly aim: Aim;
  /** They turn the length that must remain into a cost. */
  readonly rates: readonly Rate[];
  readonly tolls: TollIndex | null;
  /** No way is wanted that costs more. */
  readonly ceiling: number;
  /** The cheapest arrival so far, links aside. */
  best: Arrival | null;
  /** The stops with odd ids. */
  readonly guests: Stop[];
  /** Triangle -> the roots, far ends of links and their feet in it. No look sees these. */
  readonly starts: Map<number, Stop[]>;
  /** By the id of the stop that they leave. */
  readonly approaches: Map<number, Approach[]>;
  /** The id of a link's far end -> the arrival at its near end. */
  readonly crossings: Map<number, Arrival>;
}

/**
 * A search charges the same whether or not the roadmap knew a piece. These lie between the two costs, so the first search
 * over new ground runs over its budget, and later ones stay well under.
 */
export const enum Steps {
  Settle = 4,
  HopsPerStep = 8,
  Price = 1,
  /** Nothing is remembered of the ends of a way. */
  FreshLook = 40,
  FreshPrice = 12,
}

export function createLabels(): Labels {
  return { costs: new Float64Array(0), parents: new Int32Array(0), reached: [], heap: createHeap() };
}

export function createExploration(
  settings: Pick<Exploration, 'trip' | 'roadmap' | 'labels' | 'aim' | 'rates' | 'tolls' | 'ceiling'>,
): Exploration {
  const { trip, roadmap, labels, aim, rates, tolls, ceiling } = settings;
  for (const id of labels.reached.splice(0)) labels.costs[id] = Infinity;
  labels.heap.size = 0;
  const [starts, approaches, crossings] = [new Map(), new Map(), new Map()];
  return {
    trip,
    roadmap,
    labels,
    aim,
    rates,
    tolls,
    ceiling,
    best: null,
    guests: [],
    starts,
    approaches,
    crossings,
  };
}

export function stopAt({ trip, roadmap }: Exploration, spot: Spot<'graph'>): Stop {
  const onMesh = leaveGraph(trip, spot);
  return createStop(onMesh, priceAt(roadmap.terrain, onMesh), [], null);
}

export function stopOf({ roadmap, guests }: Exploration, id: number): Stop {
  return (id & 1 ? guests : roadmap.stops)[id >> 1];
}

/** Adds the roots, and then the trip's links. */
export function* plantRoots(search: Exploration, roots: readonly Stop[]): Work {
  const { trip, roadmap } = search;
  for (const root of roots) {
    addStart(search, root);
    reach(search, root, 0, -1);
    if (spend(trip, 0)) yield;
  }
  const endAt = (end: number, spot: Spot<'graph'>) => {
    const known = roadmap.atLinks.get(end);
    // Beside a wall, each radius of a class has its own place.
    if (known?.x === spot.x && known.y === spot.y) return known;
    if (known !== undefined) roadmap.droppedCount += 1 + (known.view?.feet.length ?? 0);
    const stop = enrol(roadmap, stopAt(search, spot));
    roadmap.atLinks.set(end, stop);
    return stop;
  };
  const links = trip.targets.slice(0, trip.linkCount);
  const exits = links.map(({ spot, index, exit }) => endAt(index ^ 1, exit ?? spot));
  for (const exit of exits) {
    addStart(search, exit);
    if (spend(trip, 0)) yield;
  }
  for (const [i, { spot, index }] of links.entries()) {
    addArrival(search, endAt(index, spot), index >> 1, exits[i]);
    if (spend(trip, 0)) yield;
  }
}

function addStart(search: Exploration, stop: Stop): void {
  if (stop.id < 0) stop.id = 2 * search.guests.push(stop) - 1;
  listOf(search.starts, stop.triangle).push(stop);
  search.trip.steps += Steps.FreshLook;
  for (const foot of viewFrom(search.roadmap, stop, true).feet) addStart(search, foot);
}

/** From now on `arrival.cost` is that of the cheapest way from any settled stop. */
export function addArrival(search: Exploration, stop: Stop, link = -1, exit: Stop | null = null): Arrival {
  const arrival = { stop, cost: Infinity, from: null, to: stop, link, exit };
  const settled: { from: Stop; approach: Approach; least: number }[] = [];
  listApproaches(search, arrival, stop, 0, (from, approach) => {
    const cost = search.labels.costs[from.id];
    if (isSettled(cost)) settled.push({ from, approach, least: approach.estimate + approach.rest - cost });
    else if (search.labels.heap.size > 0) listOf(search.approaches, from.id).push(approach);
  });
  settled.sort((one, other) => one.least - other.least);
  for (const { from, approach } of settled) tryApproach(search, from, approach);
  return arrival;
}

/** Forgets all arrivals but those at links. */
export function dropArrivals(search: Exploration): void {
  const { approaches } = search;
  search.best = null;
  for (const [id, list] of approaches) {
    const kept = list.filter(({ arrival }) => arrival.exit !== null);
    if (kept.length > 0) approaches.set(id, kept);
    else approaches.delete(id);
  }
}

function listApproaches(
  search: Exploration,
  arrival: Arrival,
  to: Stop,
  rest: number,
  visit: (from: Stop, approach: Approach) => void,
): void {
  const { hops, feet, triangles } = viewFrom(search.roadmap, to, true);
  search.trip.steps += Steps.FreshLook + hops.length / Hop.Size;
  for (let hop = 0; hop < hops.length; hop += Hop.Size) {
    visit(stopOf(search, hops[hop + Hop.Id]), { arrival, to, rest, estimate: hops[hop + Hop.Estimate] });
  }
  for (const tri of triangles) {
    for (const from of search.starts.get(tri) ?? []) {
      visit(from, { arrival, to, rest, estimate: Math.min(from.price, to.price) * distanceBetween(from, to) });
    }
  }
  for (const foot of feet) listApproaches(search, arrival, foot, rest + foot.innerCost, visit);
}

/** Settles stops for as long as one waits whose key is below `limit()`. */
export function* explore(search: Exploration, limit: () => number): Work {
  const { trip, labels } = search;
  while (labels.heap.size > 0 && labels.heap.keys[0] < limit()) {
    const id = popHeap(labels.heap);
    if (!isSettled(labels.costs[id])) settle(search, stopOf(search, id));
    if (spend(trip, 1)) yield;
  }
}

/** A root's cost is negated too, to -0. */
function isSettled(cost: number): boolean {
  return 1 / cost < 0;
}

function settle(search: Exploration, stop: Stop): void {
  const { roadmap, labels, trip, tolls } = search;
  const { hops, feet } = viewFrom(roadmap, stop, false);
  makeRoom(search);
  const { costs } = labels;
  const cost = costs[stop.id];
  costs[stop.id] = -cost;
  let steps = Steps.Settle + ((hops.length / (Hop.Size * Steps.HopsPerStep)) | 0);
  for (let hop = 0; hop < hops.length; hop += Hop.Size) {
    const id = hops[hop + Hop.Id] | 0;
    if (!(cost + hops[hop + Hop.Estimate] < costs[id])) continue;
    const next = roadmap.stops[id >> 1];
    if (cost + hops[hop + Hop.Estimate] + costFrom(search, next) > search.ceiling) continue;
    steps += stop.id & 1 ? Steps.FreshPrice : Steps.Price;
    if (Number.isNaN(hops[hop + Hop.Cost])) hops[hop + Hop.Cost] = priceLeg(roadmap.terrain, stop, next);
    const total = cost + hops[hop + Hop.Cost];
    if (total < costs[id]) reach(search, next, tolls ? total + tollBetween(tolls, stop, next) : total, stop.id);
  }
  trip.steps += steps;
  for (const foot of feet) reach(search, foot, cost + foot.innerCost + tollOn(search, stop, foot), stop.id);
  for (const approach of search.approaches.get(stop.id) ?? []) tryApproach(search, stop, approach);
}

/** Returns whether this is the cheapest way to the stop so far. */
function reach(search: Exploration, stop: Stop, cost: number, parent: number): boolean {
  const { labels } = search;
  if (stop.id >= labels.costs.length) makeRoom(search);
  if (!(cost < labels.costs[stop.id])) return false;
  if (labels.costs[stop.id] === Infinity) labels.reached.push(stop.id);
  labels.costs[stop.id] = cost;
  labels.parents[stop.id] = parent;
  pushHeap(labels.heap, stop.id, cost + costFrom(search, stop));
  return true;
}

/** What the rest of the way is expected to cost. */
export function costFrom({ aim, rates, roadmap }: Exploration, point: Point): number {
  const length = restFrom(aim, point);
  let least = Infinity;
  for (let i = 0; i < rates.length; i++) least = Math.min(least, rates[i].base + rates[i].price * length);
  return (1 + roadmap.detail.haste) * least;
}

function makeRoom({ roadmap, guests, labels }: Exploration): void {
  const { length } = labels.costs;
  const size = 2 * Math.max(roadmap.stops.length, guests.length);
  if (size <= length) return;
  labels.costs = withRoom(labels.costs, size).fill(Infinity, length);
  labels.parents = withRoom(labels.parents, size);
}

function tollOn({ tolls }: Exploration, from: Stop, to: Stop): number {
  return tolls ? tollBetween(tolls, from, to) : 0;
}

function tryApproach(search: Exploration, from: Stop, { arrival, to, rest, estimate }: Approach): void {
  const { trip, roadmap, labels } = search;
  const before = rest - labels.costs[from.id];
  const limit = Math.min(arrival.cost, search.best?.cost ?? Infinity);
  if (!(before + estimate < (arrival.exit === null ? limit : arrival.cost))) return;
  trip.steps += Steps.FreshPrice;
  let cost = before + priceLeg(roadmap.terrain, from, to) + tollOn(search, from, to);
  for (let foot = to; foot.inner !== null; foot = foot.inner) cost += tollOn(search, foot, foot.inner);
  if (!(cost < arrival.cost)) return;
  const { exit, link } = arrival;
  if (exit !== null && !reach(search, exit, cost + trip.mesh.links.costs[link], -1)) return;
  if (exit !== null) search.crossings.set(exit.id, arrival);
  else if (cost < limit) search.best = arrival;
  arrival.cost = cost;
  arrival.from = from;
  arrival.to = to;
}

/** A stretch on foot, and the link that follows it, or -1. */
export interface Walk {
  readonly stops: Stop[];
  readonly link: number;
}

/** The way to an arrival that has been reached, from its root on. */
export function walksTo(search: Exploration, last: Arrival): Walk[] {
  const walks: Walk[] = [];
  for (let arrival: Arrival | undefined = last; arrival?.from; arrival = search.crossings.get(walks[0].stops[0].id)) {
    const stops: Stop[] = [];
    for (let id = arrival.from.id; id >= 0; id = search.labels.parents[id]) stops.push(stopOf(search, id));
    stops.reverse();
    for (let stop: Stop | null = arrival.to; stop !== null; stop = stop.inner) stops.push(stop);
    walks.unshift({ stops, link: arrival.link });
  }
  return walks;
}
