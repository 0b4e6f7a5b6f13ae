// The search over unequal prices: explore the roadmap, relax the way found, and tighten it round its corners.
import { tollBetween } from '../../navmesh/passages/tolls.js';
import { copySpot, createGraphSpot, type Spot } from '../../navmesh/spot.js';
import { leaveGraph } from '../places/enter.js';
import { fitsAt, moveToFitOnOwnSide } from '../places/fit.js';
import { addRoute, type Route } from '../route.js';
import type { RouteSearch } from '../route-search.js';
import { spend, type Work } from '../work.js';
import {
  type Arrival,
  addArrival,
  createExploration,
  type Exploration,
  explore,
  plantRoots,
  Steps,
  stopAt,
  type Walk,
  walksTo,
} from './explore.js';
import { findRates, Rates } from './rates.js';
import { relax } from './relax.js';
import { FINE, QUICK, roadmapOf } from './roadmap.js';
import { keepToRoads } from './roads.js';
import type { Stop } from './stops.js';
import { surveyRoute } from './survey.js';
import { tighten } from './tighten.js';

/** A chain of hops may cost this much more than the route that it becomes. */
const ROUGHNESS = 1.05;
/** No need to explore for a route that is this near to the shortest at the lowest price. */
const NEAR_ENOUGH = 1.005;

/** The search's route is the shortest. Replaces it with a cheaper one, if there is any. */
export function* findCheaperRoute(routeSearch: RouteSearch, optimal: boolean): Work {
  const { trip, tree, prices, route, labels } = routeSearch;
  const roadmap = roadmapOf(trip, prices, optimal ? FINE : QUICK);
  const tolls = tree.tolls?.charges.size ? tree.tolls : null;
  const { points, length, cost } = surveyRoute(trip, prices, route, { terrain: roadmap.terrain });
  const toll = tolls ? points.reduce((sum, point, i) => sum + tollBetween(tolls, points[i - 1] ?? point, point), 0) : 0;
  if (spend(trip, Steps.FreshPrice * points.length)) yield;
  if (trip.linkCount === 0 && cost <= NEAR_ENOUGH * prices.least * length) return;

  const hasOneGoal = trip.targetCount === 1;
  const rates = hasOneGoal
    ? findRates(roadmap.terrain, leaveGraph(trip, trip.targets[0].spot), prices.least)
    : [{ base: 0, price: prices.least }];
  trip.steps += Rates.MaxTriangles / 2;
  const ceiling = (ROUGHNESS + roadmap.detail.haste) * (cost + toll);
  const search = createExploration({ trip, roadmap, labels, aim: tree, rates, tolls, ceiling });
  yield* plantRoots(search, [yield* stopClearOfWalls(search, trip.start)]);
  const goals = trip.targets.slice(trip.linkCount, trip.targetCount);
  const arrivals: Arrival[] = [];
  for (const { spot } of goals) {
    arrivals.push(addArrival(search, stopAt(search, spot)));
    if (spend(trip, 0)) yield;
  }
  yield* explore(search, () => Math.min(ceiling, search.best?.cost ?? Infinity));
  if (search.best === null) return;
  const found = yield* finishWalks(search, walksTo(search, search.best));
  if (!(found.cost < cost + toll)) return;
  route.goal = goals[arrivals.indexOf(search.best)].index;
  route.count = 1;
  route.link[0] = found.route.link[0];
  addRoute(route, found.route, 1);
}

/** An agent may rest a hair inside a wall, where no hop could start. */
export function* stopClearOfWalls(search: Exploration, spot: Spot<'graph'>): Work<Stop> {
  const { trip } = search;
  const clear = copySpot(createGraphSpot(), spot);
  if (!fitsAt(trip, clear, false)) yield* moveToFitOnOwnSide(trip, clear, trip.disc.radius);
  return stopAt(search, clear);
}

/** Makes one route of the walks and the links between them. */
export function* finishWalks(search: Exploration, walks: readonly Walk[]): Work<{ route: Route; cost: number }> {
  const whole = yield* finishWalk(search, walks[0]);
  for (let i = 1; i < walks.length; i++) {
    const { link } = walks[i - 1];
    const { route, cost } = yield* finishWalk(search, walks[i]);
    whole.route.link[whole.route.count - 1] = link;
    whole.cost += search.trip.mesh.links.costs[link] + cost;
    addRoute(whole.route, route, 0);
  }
  return whole;
}

function* finishWalk(search: Exploration, { stops }: Walk): Work<{ route: Route; cost: number }> {
  const way = yield* relax(search, stops);
  return yield* tighten(search, search.trip.isAgent ? yield* keepToRoads(search, way) : way);
}
