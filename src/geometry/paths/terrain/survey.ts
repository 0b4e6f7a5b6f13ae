// A route as a line on the ground: rounded, laid on the surface, measured and priced.
import { addAllSides, beginFlood } from '../../navmesh/flood.js';
import { copySpot, createSpot, type Spot, setSpot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { distanceBetween, pointBetween } from '../../primitives/between.js';
import { leaveGraph } from '../places/enter.js';
import { linkEndsOf } from '../places/link-ends.js';
import type { Trip } from '../places/trip.js';
import { type PathPoint, roundRoute } from '../round.js';
import type { Route } from '../route.js';
import type { Prices } from './prices.js';
import { findSpans, priceLeg, type Span } from './spans.js';
import { createTerrain, type Terrain } from './terrain.js';

export interface Survey {
  points: PathPoint[];
  length: number;
  cost: number;
}

export interface SurveyOptions {
  /** With this, on a mesh with heights, points get their `z`, and are added where the slope changes. */
  slopeTolerance?: number;
  /** Spares making one. */
  terrain?: Terrain;
}

/** A change of slope that is only rounding. */
const FLAT = 1e-6;

/** The route must begin at the trip's start. */
export function surveyRoute(trip: Trip, prices: Prices, route: Route, options: SurveyOptions): Survey {
  const { mesh, disc } = trip;
  const points = roundRoute(route, disc);
  let length = 0;
  let linkCost = 0;
  for (let i = 1; i < points.length; i++) {
    const { link } = points[i - 1];
    if (link === undefined) length += distanceBetween(points[i - 1], points[i]);
    else linkCost += mesh.links.costs[link];
  }
  const survey = { points, length, cost: linkCost + prices.least * length };
  const slopeTolerance = mesh.heights === null ? undefined : options.slopeTolerance;
  if (points.length === 0 || (prices.isUniform && slopeTolerance === undefined)) return survey;

  const terrain = options.terrain ?? createTerrain(trip, prices);
  const draped: PathPoint[] = [];
  let from = leaveGraph(trip, trip.start);
  points.forEach((point, i) => {
    let to = setSpot(createSpot(), point);
    // A path with the route's own corners may pass where floors meet, and only the height tells them apart.
    if (disc.radius === 0 && points.length === route.count && mesh.heights !== null) to.z = route.z[i];
    const link = points[i - 1]?.link;
    if (link !== undefined) to = leaveGraph(trip, exitOf(trip, link, point, from));
    else if (i > 0) {
      const cost = prices.isUniform ? Infinity : priceFromAnySide(terrain, from, to);
      if (cost < Infinity) survey.cost += cost - prices.least * distanceBetween(from, to);
      if (slopeTolerance !== undefined) addSlopePoints(terrain, draped, from, to, slopeTolerance);
    }
    if (to.triangle < 0) to.triangle = from.triangle;
    setHeight(mesh, to);
    if (slopeTolerance !== undefined) draped.push(Object.assign(point, { z: to.z }));
    from = to;
  });
  if (slopeTolerance !== undefined) survey.points = draped;
  return survey;
}

/** After a leg along a thin wall, only the next leg shows which side of it a point was on. */
function priceFromAnySide(terrain: Terrain, from: Spot, to: Spot): number {
  const { mesh, flood } = terrain;
  let cost = priceLeg(terrain, from, to, true);
  if (cost < Infinity) return cost;
  beginFlood(flood, mesh, from.triangle);
  addAllSides(flood, mesh, from);
  for (const triangle of flood.triangles.slice(1, flood.count)) {
    if (cost === Infinity) cost = priceLeg(terrain, { ...from, triangle }, to, true);
  }
  return cost;
}

/**
 * The end of a link that is at `point`. A ladder has both there; it is then the one further from where it was entered.
 */
function exitOf(trip: Trip, link: number, point: PathPoint, entry: Spot): Spot<'graph'> {
  const [one, other] = linkEndsOf(trip).spots.slice(2 * link, 2 * link + 2);
  const lead =
    distanceBetween(one, point) - distanceBetween(other, point) ||
    Math.abs(other.z - entry.z) - Math.abs(one.z - entry.z);
  return lead < 0 ? one : other;
}

/**
 * Adds a point wherever the slope differs from that at the last point by more than the tolerance. Sets `to.triangle`.
 */
function addSlopePoints(terrain: Terrain, points: PathPoint[], from: Spot, to: Spot, tolerance: number): void {
  const { mesh } = terrain;
  const spans = findSpans(terrain, from, to);
  const length = distanceBetween(from, to);
  const noise = 1e6 * mesh.tolerance;
  let last = copySpot(createSpot(), from);
  last.distance = 0;
  let slope = NaN;
  for (let i = 0, span: Span | undefined = spans[0]; span !== undefined; ) {
    let next: Span | undefined;
    for (; i < spans.length && spans[i].from <= span.to; i++) if (spans[i].to > (next ?? span).to) next = spans[i];
    // Spans overlap by a hair on either side of the edge between them.
    const distance = next && span.to - next.from < noise ? (span.to + next.from) / 2 : span.to;
    const spot = setSpot(createSpot(), pointBetween(from, to, distance / length));
    spot.triangle = span.triangle;
    spot.distance = distance;
    setHeight(mesh, spot);
    span = next;
    if (distance - last.distance <= noise) continue;
    const slopeHere = (spot.z - last.z) / (distance - last.distance);
    if (Math.abs(slopeHere - slope) > tolerance + FLAT) points.push({ x: last.x, y: last.y, z: last.z });
    if (!(Math.abs(slopeHere - slope) <= tolerance + FLAT)) slope = slopeHere;
    last = spot;
  }
}
