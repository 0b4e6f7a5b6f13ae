// Two questions that `findPath` and `isReachable` would answer, at the price of much code that a crowd has no use for.
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { setWalker } from '../../geometry/paths/places/ground.js';
import { createTrip, enterGoals, enterStart, findTargets } from '../../geometry/paths/places/trip.js';
import { beginRoute, continueRoute, type RouteRequest, type RouteSearch } from '../../geometry/paths/route-search.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';

const MAX_STEPS = 1 << 24;

/** The length of the route from the request's start to a place, from corner to corner; or Infinity if there is none. */
export function measureWalk(search: RouteSearch, request: RouteRequest, to: Required<Point>): number {
  beginRoute(search, { ...request, startTriangle: -1, goalX: to.x, goalY: to.y, goalZ: to.z });
  while (!search.done) continueRoute(search, MAX_STEPS);
  const { status, count, x, y } = search.route;
  if (status !== 'found') return Infinity;
  let length = 0;
  for (let i = 1; i < count; i++) length += distanceBetween({ x: x[i - 1], y: y[i - 1] }, { x: x[i], y: y[i] });
  return length;
}

export function canWalk(mesh: NavMesh, walker: RouteRequest, from: Point, to: Point): boolean {
  const trip = setWalker(createTrip(mesh), walker);
  if (!enterStart(trip, setSpot(createSpot(), from))) return false;
  enterGoals(trip, [setSpot(createSpot(), to)]);
  return findTargets(trip);
}
