import { checkNavMesh } from '../navmesh/check.js';
import type { NavMesh } from '../navmesh/mesh.js';
import { createSpot, setSpot } from '../navmesh/spot.js';
import { checkArray, checkPoint, refuse } from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import { type PathOptions, readPathOptions, type WalkerOptions } from './path-options.js';
import { enterGraph } from './places/enter.js';
import { fitsAt } from './places/fit.js';
import { findTargets, setWalker } from './places/trip.js';
import type { PathPoint } from './round.js';
import type { PathStatus } from './route.js';
import { continueRoute, createRouteSearch, type RouteSearch } from './route-search.js';
import { findCheapest } from './terrain/fine/cheapest.js';
import { setPrices } from './terrain/prices.js';
import { surveyRoute } from './terrain/survey.js';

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

const enum Slice {
  Steps = 1 << 24,
}

/** Kept between calls for its buffers. */
let lastSearch: RouteSearch | undefined;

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
  return runSearch(prepareSearch(mesh, start, [goal], settings), settings.slopeTolerance);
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
  checkArray(goals, 'goals');
  if (goals.length === 0) refuse('goals', goals, 'an array of one point or more');
  for (let i = 0; i < goals.length; i++) checkPoint(goals[i], `goals[${i}]`);
  const settings = readPathOptions(options);
  const search = prepareSearch(mesh, start, goals, settings);
  const path = runSearch(search, settings.slopeTolerance);
  return { ...path, goalIndex: path.status === 'none' ? -1 : search.route.goal };
}

/**
 * Whether a point or a disc fits at `start` and can get from there to `goal`, on foot or by links. It runs no search.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function isReachable(mesh: NavMesh, start: Point, goal: Point, options?: WalkerOptions): boolean {
  checkNavMesh(mesh, 'mesh');
  checkPoint(start, 'start');
  checkPoint(goal, 'goal');
  const search = prepareSearch(mesh, start, [goal], readPathOptions(options));
  const { trip } = search;
  setWalker(trip, search);
  enterGraph(mesh, trip.graph, trip.start);
  return fitsAt(trip, trip.start, false) && findTargets(trip);
}

function prepareSearch(
  mesh: NavMesh,
  start: Point,
  goals: readonly Point[],
  settings: ReturnType<typeof readPathOptions>,
): RouteSearch {
  const search = createRouteSearch(mesh, lastSearch);
  lastSearch = search;
  search.trip.isAgent = false;
  setSpot(search.trip.start, start);
  search.trip.goals = goals.map((goal) => setSpot(createSpot(), goal));
  search.radius = settings.radius;
  search.costs = settings.costs;
  search.optimal = settings.optimal ?? !setPrices(search.prices, mesh, settings.costs).isUniform;
  if (search.optimal) search.runPriced = findCheapest;
  search.done = false;
  return search;
}

function runSearch(search: RouteSearch, slopeTolerance: number): Path {
  while (!search.done) continueRoute(search, Slice.Steps);
  const { route, trip, prices } = search;
  const { mesh, graph, disc, start } = trip;
  const { points, length, cost } = surveyRoute({ mesh, graph, disc, prices }, route, start, slopeTolerance);
  return { status: route.status, points, length, cost, startMoved: trip.startMoved && route.status !== 'none' };
}
