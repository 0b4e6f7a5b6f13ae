// Exploring bends a way only at stops. Here the bends slide along their borders, as Snell's law would have them, and those
// that gain nothing are dropped. A change is kept only if the exact cost falls.
import { tollBetween } from '../../navmesh/passages/tolls.js';
import { createSpot, setSpot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { distanceBetween } from '../../primitives/between.js';
import type { Point } from '../../primitives/point.js';
import { spend, type Work } from '../work.js';
import { alongLine, type Curve, pointOnLine } from './curves.js';
import { type Exploration, Steps } from './explore.js';
import { priceLeg } from './spans.js';
import { createStop, type Stop } from './stops.js';

/** A stretch on foot. `costs[i]` is that of the hop from `stops[i]`. */
export interface Way {
  readonly stops: Stop[];
  readonly costs: number[];
}

/** Costs that differ by less than this share are equal. */
export const TIE = 1 + 1e-9;
/** A bend stays where it is unless moving it promises this share of the whole cost. */
const LEAST_GAIN = 3e-4;

export function priceWay(search: Exploration, stops: Stop[]): Way {
  return { stops, costs: stops.slice(1).map((stop, i) => priceHop(search, stops[i], stop)) };
}

export function costOfWay({ costs }: Way): number {
  return costs.reduce((sum, cost) => sum + cost, 0);
}

export function* relax(search: Exploration, way: Way): Work {
  const { trip, roadmap } = search;
  const leastGain = LEAST_GAIN * costOfWay(way);
  // At first only bends at one price go, since a crossing that is not yet in its place may seem to gain nothing.
  yield* dropBends(search, way, true);
  for (let round = 0, hasMoved = true; round < roadmap.detail.rounds && hasMoved; round++) {
    hasMoved = false;
    for (let i = 1; i + 1 < way.stops.length; i++) {
      for (const curve of way.stops[i].curves) hasMoved = slideBend(search, way, i, curve, leastGain) || hasMoved;
      if (spend(trip, 4)) yield;
    }
  }
  yield* dropBends(search, way, false);
}

export function priceHop({ trip, roadmap, tolls }: Exploration, from: Stop, to: Stop): number {
  trip.steps += Steps.FreshPrice;
  return priceLeg(roadmap.terrain, from, to) + (tolls ? tollBetween(tolls, from, to) : 0);
}

/** The average on the hop from stop i. */
export function priceOfHop({ stops, costs }: Way, i: number): number {
  return costs[i] / distanceBetween(stops[i], stops[i + 1]);
}

function* dropBends(search: Exploration, way: Way, needsOnePrice: boolean): Work {
  const { stops, costs } = way;
  for (let i = 1; i + 1 < stops.length; i++) {
    if (needsOnePrice && Math.abs(priceOfHop(way, i - 1) / priceOfHop(way, i) - 1) > 1e-6) continue;
    if (isCornered(stops[i - 1], stops[i], stops[i + 1])) continue;
    const direct = priceHop(search, stops[i - 1], stops[i + 1]);
    if (direct <= TIE * (costs[i - 1] + costs[i])) {
      stops.splice(i, 1);
      costs.splice(--i, 2, direct);
    }
    if (spend(search.trip, 0)) yield;
  }
}

/** Whether the straight line past a bend would plainly meet the wall that it goes round. */
function isCornered(before: Point, { rounds }: Stop, after: Point): boolean {
  if (rounds?.level !== Infinity || rounds.offset === 0) return false;
  const [dx, dy] = [after.x - before.x, after.y - before.y];
  const along = (rounds.x - before.x) * dx + (rounds.y - before.y) * dy;
  const across = (rounds.y - before.y) * dx - (rounds.x - before.x) * dy;
  const lengthSq = dx * dx + dy * dy;
  return along > 0 && along < lengthSq && across * across < 0.99 * rounds.offset * rounds.offset * lengthSq;
}

/** Moves bend i along a curve, to where it would be best if both its hops kept their prices, or part of the way. */
function slideBend(search: Exploration, way: Way, i: number, curve: Curve, leastGain: number): boolean {
  if (curve.isArc) return false;
  const { stops, costs } = way;
  const [before, stop, after] = [stops[i - 1], stops[i], stops[i + 1]];
  const [inward, outward] = [priceOfHop(way, i - 1), priceOfHop(way, i)];
  const now = alongLine(curve, stop);
  let along = findBestAlong(curve, before, inward, after, outward);
  for (let attempt = 0; attempt < 3; attempt++, along = (along + now) / 2) {
    const point = pointOnLine(curve, along);
    const hoped = inward * distanceBetween(before, point) + outward * distanceBetween(point, after);
    if (!(hoped < costs[i - 1] + costs[i] - leastGain)) return false;
    const trial = createStop(setSpot(createSpot(), point), stop.price, [curve], null);
    const first = priceHop(search, before, trial);
    if (first === Infinity) continue;
    setHeight(search.trip.mesh, trial);
    const second = priceHop(search, trial, after);
    if (!(first + second < costs[i - 1] + costs[i])) continue;
    stops[i] = trial;
    costs.splice(i - 1, 2, first, second);
    return true;
  }
  return false;
}

/** The distance along a line at which a way between two points, at a price on either side, is the cheapest. */
function findBestAlong(line: Curve, before: Point, inward: number, after: Point, outward: number): number {
  const [beforeAlong, afterAlong] = [alongLine(line, before), alongLine(line, after)];
  const beforeAcross = (before.y - line.y) * line.dx - (before.x - line.x) * line.dy;
  const afterAcross = (after.y - line.y) * line.dx - (after.x - line.x) * line.dy;
  let low = Math.min(beforeAlong, afterAlong);
  let high = Math.max(beforeAlong, afterAlong);
  for (let halving = 0; halving < 12; halving++) {
    const middle = (low + high) / 2;
    const [first, second] = [middle - beforeAlong, middle - afterAlong];
    const slope =
      inward * first * Math.sqrt(second * second + afterAcross * afterAcross) +
      outward * second * Math.sqrt(first * first + beforeAcross * beforeAcross);
    if (slope > 0) high = middle;
    else low = middle;
  }
  return Math.max(0, Math.min(line.length, (low + high) / 2));
}
