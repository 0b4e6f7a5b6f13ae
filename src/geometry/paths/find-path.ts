import { checkNavMesh } from '../navmesh/check.js';
import type { NavMesh } from '../navmesh/mesh.js';
import { createSpot, setSpot } from '../navmesh/spot.js';
import { checkPoint } from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import { addMargin } from './margin.js';
import {
  checkGoals,
  type PathOptions,
  type PathSettings,
  readPathOptions,
  type WalkerOptions,
} from './path-options.js';
import { setWalker } from './places/ground.js';
import { enterGoals, enterStart, findTargets, findTargetsAcross } from './places/trip.js';
import type { PathPoint } from './round.js';
import type { PathStatus } from './route.js';
import { createRouteSearch, type RouteSearch, searchRoute } from './route-search.js';
import { surveyRoute } from './terrain/survey.js';
import { finish } from './work.js';

/** A way over the floor. */
export interface Path {
  status: PathStatus;
  /** The line to walk along, with both its ends. Empty if the status is `none`. */
  points: PathPoint[];
  /** The distance on foot, seen from above, in the game's units. Links do not count. */
  length: number;
  /** Each unit of length at its price, plus the cost of each link taken. */
  cost: number;
  /** Whether the disc did not fit at the start, so that the path begins at the nearest place where it does. */
  startMoved: boolean;
}

/** A way to one of several goals. */
export interface NearestPath extends Path {
  /** The index of the goal that the path leads to or towards; -1 if the status is `none`. */
  goalIndex: number;
}

/** Kept between calls for their buffers, which go when the mesh does. */
const searches = /* @__PURE__ */ new WeakMap<NavMesh, RouteSearch>();

/**
 * A path for a point or a disc. Every point of it is at least `radius` from every wall, and it is `found` exactly when
 * the disc can get there. Otherwise it is `partial`, and ends at the reachable place nearest to the goal; or `none`, if
 * the disc fits nowhere.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function findPath(mesh: NavMesh, start: Point, goal: Point, options?: PathOptions): Path {
  checkNavMesh(mesh, 'mesh');
  checkPoint(start, 'start');
  checkPoint(goal, 'goal');
  const settings = readPathOptions(options);
  return runSearch(prepareSearch(mesh, start, [goal], settings), settings);
}

/**
 * The path to whichever goal is the cheapest to reach, in one search. If none can be reached, it is `partial`, and ends
 * as near as it can to any of them.
 * @throws NavError `INVALID_ARGUMENT`, also if `goals` is empty
 */
export function findPathToNearest(
  mesh: NavMesh,
  start: Point,
  goals: readonly Point[],
  options?: PathOptions,
): NearestPath {
  checkNavMesh(mesh, 'mesh');
  checkPoint(start, 'start');
  checkGoals(goals);
  const settings = readPathOptions(options);
  const search = prepareSearch(mesh, start, goals, settings);
  const path = runSearch(search, settings);
  return Object.assign(path, { goalIndex: path.status === 'none' ? -1 : search.route.goal });
}

/**
 * Whether a point or a disc fits at `start` and can get from there to `goal`, on foot or by links. At `start` the disc
 * may rest against a wall as an agent of a crowd does, a hair inside it. It runs no search.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function isReachable(mesh: NavMesh, start: Point, goal: Point, options?: WalkerOptions): boolean {
  checkNavMesh(mesh, 'mesh');
  checkPoint(start, 'start');
  checkPoint(goal, 'goal');
  const search = prepareSearch(mesh, start, [goal], readPathOptions(options));
  const trip = setWalker(search.trip, search);
  if (!enterStart(trip, search.start, true)) return false;
  enterGoals(trip, search.goals);
  return findTargets(trip) || finish(findTargetsAcross(trip), trip);
}

function prepareSearch(mesh: NavMesh, start: Point, goals: readonly Point[], settings: PathSettings): RouteSearch {
  let search = searches.get(mesh);
  if (search === undefined) {
    search = createRouteSearch(mesh);
    search.trip.isAgent = false;
    searches.set(mesh, search);
  }
  setSpot(search.start, start);
  if (search.goals.length !== goals.length) search.goals = goals.map(createSpot);
  for (let i = 0; i < goals.length; i++) setSpot(search.goals[i], goals[i]);
  search.radius = settings.radius;
  search.costs = settings.costs;
  search.optimal = settings.optimal;
  return search;
}

function runSearch(search: RouteSearch, settings: PathSettings): Path {
  const { route, trip, prices } = search;
  finish(searchRoute(search), trip);
  const walked = settings.margin > 0 && route.count > 0 ? addMargin(trip, route, settings.margin) : route;
  const { points, length, cost } = surveyRoute(trip, prices, walked, settings);
  return { status: route.status, points, length, cost, startMoved: trip.startMoved && route.status !== 'none' };
}
