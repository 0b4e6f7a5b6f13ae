import { checkNavMesh } from '../navmesh/check.js';
import type { NavMesh } from '../navmesh/mesh.js';
import { setSpot } from '../navmesh/spot.js';
import { checkPoint } from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import { type PathPoint, roundRoute } from './round.js';
import type { PathStatus } from './route.js';
import { continueRoute, createRouteSearch, type RouteSearch } from './route-search.js';

export interface PathOptions {
  radius?: number;
  optimal?: boolean;
  costs?: ArrayLike<number>;
}

export interface Path {
  status: PathStatus;
  points: PathPoint[];
  length: number;
  cost: number;
}

let search: RouteSearch | undefined;

export function findPath(mesh: NavMesh, start: Point, goal: Point, options: PathOptions = {}): Path {
  checkNavMesh(mesh, 'mesh');
  checkPoint(start, 'start');
  checkPoint(goal, 'goal');
  search = createRouteSearch(mesh, search);
  search.trip.isAgent = false;
  setSpot(search.trip.start, start);
  setSpot(search.trip.goals[0], goal);
  search.radius = options.radius ?? 0;
  search.costs = options.costs ?? null;
  search.optimal = options.optimal ?? false;
  search.done = false;
  while (!search.done) continueRoute(search, 1 << 24);
  const points = roundRoute(search.route, search.trip.disc);
  let length = 0;
  for (let i = 1; i < points.length; i++) {
    const dx = points[i].x - points[i - 1].x;
    const dy = points[i].y - points[i - 1].y;
    if (points[i - 1].link === undefined) length += Math.sqrt(dx * dx + dy * dy);
  }
  return { status: search.route.status, points, length, cost: length };
}
