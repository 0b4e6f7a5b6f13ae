// The way to a place that passes behind those who have theirs, so that nobody is shoved out of range, and wide of the
// target, so that nobody comes too near it.
import { takenOf } from '../../components/mirror.js';
import { DOT, type Place } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { hasLineOfSight } from '../../geometry/paths/queries/line-of-sight.js';
import type { Route } from '../../geometry/paths/route.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { placeOf, pointsOf } from './errands.js';
import { distanceToTarget, nearestOnSegment, placeInLine, rowAround, type Zone } from './zone.js';

export type Disc = Place & { radius: number };

/** In radii: how far outside the zone the way runs, and from point to point of it. */
const OFFSET = 2.15;
const STRIDE = 1.5;
/** The share of two radii at which it may brush past another. */
const BRUSH = 0.9;
/** In radii: the most that it keeps clear of the zone's inner edge, and the least when it has to squeeze by. */
const BERTH = 1.5;
const SQUEEZE = 0.25;
const STEPS_PER_DISC = 4;

/**
 * The points to walk through instead of a route to a place, without its two ends. Null if the route will do, or must;
 * `'barred'` if the target and the walls leave no way past.
 */
export function findDetour(
  crowd: CrowdState,
  id: number,
  zone: Zone,
  taken: readonly Disc[],
  route: Route,
): Place[] | 'barred' | null {
  const { mesh } = crowd;
  const radius = takenOf(crowd).radius[id];
  const from = { ...placeOf(crowd, id), radius };
  if (distanceToTarget(zone, from) < zone.inner) return null;
  const points = pointsOf(route);
  const to = points[points.length - 1];
  const meets = (discs: readonly Disc[]) => points.some((at, i) => i > 0 && meetsAny(discs, points[i - 1], at, radius));
  const berth = Math.min(BERTH * radius, (distanceToTarget(zone, to) - zone.inner) / 2);
  const others = [...taken, ...coreOf(zone, zone.inner + berth, radius)];
  if (!meets(others)) return null;
  crowd.searches.owed += STEPS_PER_DISC * others.length;
  const wide = findWayRound(mesh, ringOf(zone, zone.outer + OFFSET * radius, radius, to.z), others, from, to);
  const core = coreOf(zone, zone.inner, radius);
  if (wide || !meets(core)) return wide;
  const near = zone.inner + SQUEEZE * radius;
  // From behind a wall, or from another floor, there is no telling.
  if (!hasLineOfSight(mesh, from, placeInLine({ ...zone, z: to.z }, from, near))) return null;
  return findWayRound(mesh, ringOf(zone, near, radius, to.z), core, from, to) ?? 'barred';
}

/** Discs that an agent meets if its centre comes within `distance` of the target. */
function coreOf(zone: Zone, distance: number, radius: number): Disc[] {
  // An outline that it may touch is left to the walls.
  if (zone.inner <= (zone.outline === DOT ? 0 : radius)) return [];
  const centres = rowAround(zone.outline, 0, zone.inner / 2);
  return centres.map(({ x, y }) => ({ x: zone.x + x, y: zone.y + y, z: zone.z, radius: distance / BRUSH - radius }));
}

function ringOf(zone: Zone, distance: number, radius: number, z: number): Place[] {
  return rowAround(zone.outline, distance, STRIDE * radius).map(({ x, y }) => ({ x: zone.x + x, y: zone.y + y, z }));
}

/** Whether a disc that walks from `from` to `to` would run into one of the others. */
function meetsAny(others: readonly Disc[], from: Point, to: Point, radius: number): boolean {
  return others.some((disc) => {
    const distance = distanceBetween(nearestOnSegment(from, to, disc), disc);
    return distance < BRUSH * (radius + disc.radius) && distance < distanceBetween(from, disc);
  });
}

/** The points between `from` and `to`, the shorter way round a ring. Null if walls shut both. */
function findWayRound(
  mesh: NavMesh,
  ring: readonly Place[],
  others: readonly Disc[],
  from: Disc,
  to: Place,
): Place[] | null {
  const nearestTo = (point: Point) =>
    ring.reduce((best, at, i) => (distanceBetween(at, point) < distanceBetween(ring[best], point) ? i : best), 0);
  const [first, last, { length }] = [nearestTo(from), nearestTo(to), ring];
  const arcs = [1, length - 1].map((turn) => {
    const arc = [ring[first]];
    for (let i = first; i !== last; arc.push(ring[i])) i = (i + turn) % length;
    return arc;
  });
  for (const arc of arcs.sort((a, b) => a.length - b.length)) {
    const way = pullTaut(mesh, others, [from, ...arc, to], from.radius);
    if (way) return way.slice(0, -1);
  }
  return null;
}

/** Leaves out the points that it can do without, and those that walls are in the way of. */
function pullTaut(mesh: NavMesh, others: readonly Disc[], points: readonly Place[], radius: number): Place[] | null {
  const way: Place[] = [];
  const isOpen = (a: number, b: number) => hasLineOfSight(mesh, points[a], points[b], { radius: BRUSH * radius });
  for (let at = 0; at < points.length - 1; way.push(points[at])) {
    let next = at + 1;
    while (next < points.length - 1 && !meetsAny(others, points[at], points[next + 1], radius)) next++;
    while (next > at && !isOpen(at, next)) next--;
    if (next === at) return null;
    at = next;
  }
  return way;
}
