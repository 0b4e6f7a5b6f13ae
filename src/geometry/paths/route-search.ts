// A search that can be paused. Its result depends neither on where it was paused nor on earlier searches.
import type { NavMesh } from '../navmesh/mesh.js';
import type { Tolls } from '../navmesh/passages/tolls.js';
import { createSpot, type Spot } from '../navmesh/spot.js';
import type { Costs } from '../primitives/costs.js';
import { growTree, isGrowing } from './funnel/grow.js';
import { beginSearch, finishSearch } from './funnel/search.js';
import { createTree, type Tree } from './funnel/tree.js';
import { setMesh, setWalker } from './places/ground.js';
import {
  aimForNearest,
  createTrip,
  enterGoals,
  enterStart,
  findTargets,
  findTargetsAcross,
  moveStart,
  type Trip,
} from './places/trip.js';
import { addSpot, createRoute, type Route } from './route.js';
import { findCheaperRoute } from './terrain/cheapest.js';
import { createLabels, type Labels } from './terrain/explore.js';
import { createPrices, type Prices, setPrices } from './terrain/prices.js';
import { resume, type Work } from './work.js';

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
  /** What is asked. */
  readonly start: Spot;
  goals: Spot[];
  radius: number;
  costs: Costs | null;
  /** Null leaves it to the prices: true if they are unequal. */
  optimal: boolean | null;
  /** Valid once `done`, until the next search begins. */
  readonly route: Route;
  done: boolean;
  work: Work | null;
  readonly trip: Trip;
  readonly prices: Prices;
  readonly tree: Tree;
  readonly labels: Labels;
}

export const enum Steps {
  /** Finding both ends in the graph. */
  Settle = 16,
}

/** Takes over the buffers of `previous`, which must not be used again. */
export function createRouteSearch(mesh: NavMesh, previous?: RouteSearch): RouteSearch {
  const trip = previous?.trip ?? createTrip(mesh);
  setMesh(trip, mesh);
  return {
    start: createSpot(),
    goals: [createSpot()],
    radius: NaN,
    costs: null,
    optimal: false,
    route: createRoute(),
    done: true,
    work: null,
    trip,
    prices: createPrices(),
    tree: previous?.tree ?? createTree(trip),
    labels: previous?.labels ?? createLabels(),
  };
}

/** Copies the request, unchecked. The work is all done in `continueRoute`. */
export function beginRoute(search: RouteSearch, request: RouteRequest): void {
  startOf(request, search.start);
  goalOf(request, search.goals[0]);
  search.radius = request.radius;
  search.costs = request.costs;
  search.tree.tolls = request.tolls ?? null;
  search.done = false;
  search.work = searchRoute(search);
}

export function startOf(request: RouteRequest, start: Spot): Spot {
  start.x = request.startX;
  start.y = request.startY;
  start.z = request.startZ;
  start.triangle = request.startTriangle;
  return start;
}

export function goalOf(request: RouteRequest, goal: Spot): Spot {
  goal.x = request.goalX;
  goal.y = request.goalY;
  goal.z = request.goalZ;
  goal.triangle = -1;
  return goal;
}

/** Works for about `maxSteps`, and returns the steps used. When it is finished it sets `done` and fills `route`. */
export function continueRoute(search: RouteSearch, maxSteps: number): number {
  if (search.done || search.work === null || maxSteps <= 0) return 0;
  search.done = resume(search.work, search.trip, maxSteps);
  return search.trip.steps;
}

/** The shortest way comes first. Over unequal prices it is the one to beat. */
export function* searchRoute(search: RouteSearch): Work {
  const { trip, tree, route, prices } = search;
  route.count = 0;
  route.goal = 0;
  route.status = 'none';
  setWalker(trip, search);
  setPrices(prices, trip.mesh, search.costs);
  trip.steps += Steps.Settle;
  if (!enterStart(trip, search.start) && !(yield* moveStart(trip))) return;
  enterGoals(trip, search.goals);
  route.status = findTargets(trip) || (yield* findTargetsAcross(trip)) ? 'found' : 'partial';
  if (route.status === 'partial') yield* aimForNearest(trip);

  const optimal = search.optimal ?? !prices.isUniform;
  tree.lengthPerCost = 1 / prices.least;
  addSpot(route, trip.start);
  beginSearch(tree, optimal);
  for (growTree(tree); isGrowing(tree); growTree(tree)) yield;
  finishSearch(tree, route);
  if (!prices.isUniform) yield* findCheaperRoute(search, optimal);
}
