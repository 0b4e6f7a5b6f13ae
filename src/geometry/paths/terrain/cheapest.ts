// The search over unequal prices: explore the roadmap, relax the way found, and tighten it round its corners.
import { indexTolls, tollBetween } from '../../navmesh/passages/tolls.js';
import { copySpot, createGraphSpot, type Spot } from '../../navmesh/spot.js';
import { leaveGraph } from '../places/enter.js';
import { fitsAt, moveToFitOnOwnSide } from '../places/fit.js';
import type { Target } from '../places/trip.js';
import { addRoute, createRoute, type Route } from '../route.js';
import type { RouteSearch } from '../route-search.js';
import { spend, type Work } from '../work.js';
import { leastOfClass } from './classes.js';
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
import { costOfWay, priceWay, relax } from './relax.js';
import { createRoadmap, FINE, QUICK, roadmapOf } from './roadmap.js';
import { keepToRoads } from './roads.js';
import type { Stop } from './stops.js';
import { surveyRoute } from './survey.js';
import { swell } from './swell.js';
import { tighten } from './tighten.js';

/** A chain of hops may cost this much more than the route that it becomes. */
const ROUGHNESS = 1.05;
/** No need to explore for a route that is this near to the shortest at the lowest price. */
const NEAR_ENOUGH = 1.005;
/** What it takes to index a toll. */
const TOLL_STEPS = 1;
/** The way of its class will do if it costs the walker no more than this many times as much. */
const SWELLING = 1.03;

/** The search's route is the shortest. Replaces it with a cheaper one, if there is any. */
export function* findCheaperRoute(routeSearch: RouteSearch, optimal: boolean): Work {
  const { trip, tree, prices, route, labels } = routeSearch;
  const detail = optimal ? FINE : QUICK;
  const own = createRoadmap(trip, prices, detail);
  const tolls = tree.tolls?.charges.size ? indexTolls(tree.tolls) : null;
  trip.steps += TOLL_STEPS * (tree.tolls?.charges.size ?? 0);
  const { points, length, cost } = surveyRoute(trip, prices, route, { terrain: own.terrain });
  const toll = tolls ? points.reduce((sum, point, i) => sum + tollBetween(tolls, points[i - 1] ?? point, point), 0) : 0;
  if (spend(trip, Steps.FreshPrice * points.length)) yield;
  if (trip.linkCount === 0 && cost <= NEAR_ENOUGH * prices.least * length) return;

  const ceiling = (ROUGHNESS + detail.haste) * (cost + toll);
  const goals = trip.targets.slice(trip.linkCount, trip.targetCount);
  const exact = { disc: trip.disc, prices };
  for (const walker of optimal ? [exact] : [leastOfClass(trip, prices), exact]) {
    const roadmap = roadmapOf(trip, walker.prices, detail, walker.disc);
    const rates =
      trip.targetCount === 1
        ? findRates(roadmap.terrain, leaveGraph(trip, trip.targets[0].spot), prices.least)
        : [{ base: 0, price: prices.least }];
    trip.steps += Rates.MaxTriangles / 2;
    const search = createExploration({ trip, roadmap, labels, aim: tree, rates, tolls, ceiling });
    const goal = yield* findCheapestGoal(search, goals);
    if (search.best === null) return;
    const walks = walksTo(search, search.best);
    search.roadmap = own;
    const found = yield* finishWalks(search, walks, walker !== exact);
    if (walker !== exact && Math.min(found?.relaxedCost ?? Infinity, cost + toll) > SWELLING * search.best.cost)
      continue;
    if (found === null || !(found.cost < cost + toll)) return;
    route.goal = goal;
    route.count = 1;
    route.link[0] = found.route.link[0];
    addRoute(route, found.route, 1);
    return;
  }
}

/** Explores until `search.best` is known, and returns the index of its goal. */
function* findCheapestGoal(search: Exploration, goals: readonly Target[]): Work<number> {
  const { trip, ceiling } = search;
  yield* plantRoots(search, [yield* stopClearOfWalls(search, trip.start)]);
  const arrivals: Arrival[] = [];
  for (const { spot } of goals) {
    arrivals.push(addArrival(search, stopAt(search, spot)));
    if (spend(trip, 0)) yield;
  }
  yield* explore(search, () => Math.min(ceiling, search.best?.cost ?? Infinity));
  return search.best === null ? -1 : goals[arrivals.indexOf(search.best)].index;
}

/** An agent may rest a hair inside a wall, where no hop could start. */
export function* stopClearOfWalls(search: Exploration, spot: Spot<'graph'>): Work<Stop> {
  const { trip } = search;
  const clear = copySpot(createGraphSpot(), spot);
  if (!fitsAt(trip, clear, false)) yield* moveToFitOnOwnSide(trip, clear, trip.disc.radius);
  return stopAt(search, clear);
}

/** Makes one route of the walks and the links between them. Null if the disc does not fit along them. */
export function* finishWalks(search: Exploration, walks: readonly Walk[], isSwollen = false): Work<Finished | null> {
  const { mesh, isAgent } = search.trip;
  const whole = { route: createRoute(), cost: 0, relaxedCost: 0 };
  for (const { stops, link } of walks) {
    const way = isSwollen ? yield* swell(search, stops) : priceWay(search, stops);
    if (way === null) return null;
    yield* relax(search, way);
    const linkCost = link < 0 ? 0 : mesh.links.costs[link];
    whole.relaxedCost += costOfWay(way) + linkCost;
    const { route, cost } = yield* tighten(search, isAgent ? yield* keepToRoads(search, way) : way);
    whole.cost += cost + linkCost;
    addRoute(whole.route, route, 0);
    whole.route.link[whole.route.count - 1] = link;
  }
  return whole;
}

interface Finished {
  readonly route: Route;
  readonly cost: number;
  /** Before an agent's way was moved into its roads. */
  readonly relaxedCost: number;
}
