// A search that can be paused. Its result depends neither on where it was paused nor on earlier searches.
import type { NavMesh } from '../navmesh/mesh.js';
import type { Tolls } from '../navmesh/passages/tolls.js';
import type { Costs } from '../primitives/costs.js';
import { growTree, isGrowing } from './funnel/grow.js';
import { beginSearch, finishSearch } from './funnel/search.js';
import { createTree, type Tree } from './funnel/tree.js';
import { wholeGraphOf } from './graphs.js';
import { aimForNearest, createTrip, findTargets, settleStart, setWalker, type Trip } from './places/trip.js';
import { addSpot, createRoute, type Route } from './route.js';
import { createPricedSearch, type PricedSearch } from './terrain/connect.js';
import { createPrices, type Prices, setPrices } from './terrain/prices.js';
import { findCheapWay } from './terrain/quick/cheap-way.js';

export interface RouteRequest {
  startX: number;
  startY: number;
  /** NaN if no height is given. */
  startZ: number;
  /** The navmesh's triangle under the start, or -1 if unknown. */
  startTriangle: number;
  goalX: number;
  goalY: number;
  goalZ: number;
  radius: number;
  /** Read while the search runs, so it must not change meanwhile. */
  costs: Costs | null;
  /** Likewise. A shared search ignores them. */
  tolls?: Tolls | null;
}

export interface RouteSearch {
  readonly trip: Trip;
  readonly tree: Tree;
  /** Valid once `done`, until the next search begins. */
  readonly route: Route;
  done: boolean;
  radius: number;
  costs: Costs | null;
  optimal: boolean;
  hasStarted: boolean;
  readonly prices: Prices;
  /** Runs a search over unequal prices. Only `findPath` knows the fine one, so a crowd does not bundle it. */
  runPriced: (search: PricedSearch) => Iterator<void>;
  /** Null where all that is not forbidden has one price. Each `next()` of `work` does a little, and adds to `steps`. */
  priced: { terrain: PricedSearch; work: Iterator<void> } | null;
}

/** A step is about 80 ns of work. These are charged whatever is cached, so that a replay counts the same. */
export const enum Steps {
  Settle = 16,
  MoveToFit = 200,
}

/** Takes over the buffers of `previous`, which must not be used again. */
export function createRouteSearch(mesh: NavMesh, previous?: RouteSearch): RouteSearch {
  const trip = previous?.trip ?? createTrip(mesh);
  trip.mesh = mesh;
  trip.graph = wholeGraphOf(mesh);
  const tree = previous?.tree ?? createTree(trip);
  const route = previous?.route ?? createRoute();
  const prices = previous?.prices ?? createPrices();
  return {
    trip,
    tree,
    route,
    done: true,
    radius: NaN,
    costs: null,
    optimal: false,
    hasStarted: false,
    prices,
    runPriced: findCheapWay,
    priced: null,
  };
}

/** Copies the request, unchecked. The work is all done in `continueRoute`. */
export function beginRoute(search: RouteSearch, request: RouteRequest): void {
  setStart(search.trip, request);
  setGoal(search.trip, request);
  search.radius = request.radius;
  search.costs = request.costs;
  search.tree.tolls = request.tolls ?? null;
  search.done = false;
  search.hasStarted = false;
}

export function setStart({ start }: Trip, request: RouteRequest): void {
  start.x = request.startX;
  start.y = request.startY;
  start.z = request.startZ;
  start.triangle = request.startTriangle;
}

export function setGoal({ goals }: Trip, request: RouteRequest): void {
  const goal = goals[0];
  goal.x = request.goalX;
  goal.y = request.goalY;
  goal.z = request.goalZ;
  goal.triangle = -1;
}

/** Works for about `maxSteps`, and returns the steps used. When it is finished it sets `done` and fills `route`. */
export function continueRoute(search: RouteSearch, maxSteps: number): number {
  if (search.done || maxSteps <= 0) return 0;
  let steps = search.hasStarted ? 0 : startSearch(search);
  if (search.done) return steps;
  const { tree, route, priced } = search;
  if (priced !== null) {
    const { terrain, work } = priced;
    terrain.steps = steps;
    while (!search.done && terrain.steps < maxSteps) search.done = work.next().done === true;
    return terrain.steps;
  }
  steps += growTree(tree, maxSteps - steps);
  search.done = !isGrowing(tree);
  return search.done ? steps + finishSearch(tree, route) : steps;
}

/** Settles both ends, and sets the route's status. Returns the steps used. */
function startSearch(search: RouteSearch): number {
  const { tree, trip, route, prices, optimal } = search;
  search.hasStarted = true;
  search.priced = null;
  route.count = 0;
  route.goal = 0;
  setWalker(trip, search);
  setPrices(prices, trip.mesh, search.costs);
  if (!settleStart(trip)) {
    route.status = 'none';
    search.done = true;
    return Steps.MoveToFit;
  }
  addSpot(route, trip.start);
  const isInReach = findTargets(trip);
  if (!isInReach) aimForNearest(trip);
  route.status = isInReach ? 'found' : 'partial';
  tree.lengthPerCost = 1 / prices.least;
  const steps = Steps.Settle + (+trip.startMoved + +!isInReach) * Steps.MoveToFit + beginSearch(tree, optimal);
  if (!prices.isUniform) {
    const terrain = createPricedSearch(tree, prices, route, optimal);
    search.priced = { terrain, work: search.runPriced(terrain) };
  }
  return steps;
}
