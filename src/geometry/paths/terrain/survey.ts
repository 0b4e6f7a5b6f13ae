// A route as a line on the ground: rounded, laid on the surface, measured and priced.
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { distanceBetween } from '../../primitives/between.js';
import { copySpot, leaveGraph } from '../places/enter.js';
import { linkEndsOf } from '../places/link-ends.js';
import { type PathPoint, roundRoute } from '../round.js';
import type { Route } from '../route.js';
import { findSpans, priceSpans, type Span, spotAlong, type Terrain } from './spans.js';

export interface Survey {
  points: PathPoint[];
  length: number;
  cost: number;
}

/** A change of slope that is only rounding. */
const FLAT = 1e-6;

/**
 * `start` is the route's first point, in the terrain's graph. On a mesh with heights, points get their `z` and are
 * added where the slope changes, if `slopeTolerance` is given.
 */
export function surveyRoute(terrain: Terrain, route: Route, start: Spot, slopeTolerance?: number): Survey {
  const { mesh, disc, prices } = terrain;
  const points = roundRoute(route, disc);
  let length = 0;
  let linkCost = 0;
  for (let i = 1; i < points.length; i++) {
    const { link } = points[i - 1];
    if (link === undefined) length += distanceBetween(points[i - 1], points[i]);
    else linkCost += mesh.links.costs[link];
  }
  const survey = { points, length, cost: linkCost + prices.least * length };
  const tolerance = mesh.heights === null ? undefined : slopeTolerance;
  if (points.length > 0 && (!prices.isUniform || tolerance !== undefined))
    followGround(terrain, route, survey, start, tolerance);
  return survey;
}

function followGround(terrain: Terrain, route: Route, survey: Survey, start: Spot, slopeTolerance?: number): void {
  const { mesh, disc, prices } = terrain;
  const { points } = survey;
  const draped: PathPoint[] = [];
  let from = onMesh(terrain, start);
  points.forEach((point, i) => {
    // A point's path has the route's own corners, where floors meet and only the height tells them apart.
    let to = { ...from, x: point.x, y: point.y, z: disc.radius === 0 ? route.z[i] : NaN };
    const link = points[i - 1]?.link;
    if (link !== undefined) to = onMesh(terrain, exitOf(terrain, link, point, from));
    else if (i > 0) {
      const surcharge = prices.isUniform
        ? 0
        : priceSpans(findSpans(terrain, from, to), to) - prices.least * distanceBetween(from, to);
      if (surcharge < Infinity) survey.cost += surcharge;
      if (slopeTolerance !== undefined) addSlopePoints(terrain, draped, from, to, slopeTolerance);
      if (to.triangle < 0) to.triangle = from.triangle;
    }
    setHeight(mesh, to);
    if (slopeTolerance !== undefined) draped.push({ ...point, z: to.z });
    from = to;
  });
  if (slopeTolerance !== undefined) survey.points = draped;
}

/** A copy of a spot of the graph, with the navmesh's triangle. */
export function onMesh({ mesh, graph }: Terrain, spot: Spot): Spot {
  const copy = copySpot(createSpot(), spot);
  copy.triangle = leaveGraph(mesh, graph, copy);
  return copy;
}

/**
 * The end of a link that is at `point`. A ladder has both there; it is then the one further from where it was entered.
 */
function exitOf(terrain: Terrain, link: number, point: PathPoint, entry: Spot): Spot {
  const [one, other] = linkEndsOf(terrain).spots.slice(2 * link, 2 * link + 2);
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
  const spans = findSpans(terrain, from, to).filter((span) => span.triangle >= 0);
  const noise = 1e6 * mesh.tolerance;
  let last = { ...from, distance: 0 };
  let slope = NaN;
  for (let i = 0, span: Span | undefined = spans[0]; span !== undefined; ) {
    let next: Span | undefined;
    for (; i < spans.length && spans[i].from <= span.to; i++) if (spans[i].to > (next ?? span).to) next = spans[i];
    // Spans overlap by a hair on either side of the edge between them.
    const distance = next && span.to - next.from < noise ? (span.to + next.from) / 2 : span.to;
    const spot = spotAlong(from, to, distance, span.triangle);
    setHeight(mesh, spot);
    span = next;
    if (distance - last.distance <= noise) continue;
    const slopeHere = (spot.z - last.z) / (distance - last.distance);
    if (Math.abs(slopeHere - slope) > tolerance + FLAT) points.push({ x: last.x, y: last.y, z: last.z });
    if (!(Math.abs(slopeHere - slope) <= tolerance + FLAT)) slope = slopeHere;
    last = spot;
  }
}
