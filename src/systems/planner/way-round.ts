// The way to a place that passes behind those who have theirs, so that nobody is shoved out of range.
import type { Place } from '../../components/orders.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { hasLineOfSight } from '../../geometry/paths/queries/line-of-sight.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { nearestOnSegment, rowAround, type Zone } from './zone.js';

export type Disc = Place & { radius: number };

/** In radii: how far outside the zone the way runs, and from point to point of it. */
const OFFSET = 2.15;
const STRIDE = 1.5;
/** The share of two radii at which it may brush past another. */
const BRUSH = 0.9;

/** Whether a disc that walks from `from` to `to` would run into one of the others. */
export function meetsAny(others: readonly Disc[], from: Point, to: Point, radius: number): boolean {
  return others.some((disc) => {
    const distance = distanceBetween(nearestOnSegment(from, to, disc), disc);
    return distance < BRUSH * (radius + disc.radius) && distance < distanceBetween(from, disc);
  });
}

/** The points after `from`, the shorter way round. Null if walls shut both. */
export function findWayRound(
  mesh: NavMesh,
  zone: Zone,
  others: readonly Disc[],
  from: Disc,
  to: Place,
): Place[] | null {
  const { radius } = from;
  const ring = rowAround(zone.outline, zone.outer + OFFSET * radius, STRIDE * radius).map(({ x, y }) => ({
    x: zone.x + x,
    y: zone.y + y,
    z: to.z,
  }));
  const nearestTo = (point: Point) =>
    ring.reduce((best, at, i) => (distanceBetween(at, point) < distanceBetween(ring[best], point) ? i : best), 0);
  const [first, last, { length }] = [nearestTo(from), nearestTo(to), ring];
  const arcs = [1, length - 1].map((turn) => {
    const arc = [ring[first]];
    for (let i = first; i !== last; arc.push(ring[i])) i = (i + turn) % length;
    return arc;
  });
  for (const arc of arcs.sort((a, b) => a.length - b.length)) {
    const way = pullTaut(mesh, others, [from, ...arc, to], radius);
    if (way) return way;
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
