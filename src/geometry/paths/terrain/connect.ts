// Exact searches, each on the graph in which everything dearer than some ceiling is solid.
import { groupOf } from '../../navmesh/graph/groups.js';
import type { Spot } from '../../navmesh/spot.js';
import { growTree, isGrowing } from '../funnel/grow.js';
import { beginSearch, finishSearch } from '../funnel/search.js';
import type { Tree } from '../funnel/tree.js';
import { copySpot, enterGraph } from '../places/enter.js';
import { fitsAt } from '../places/fit.js';
import { addTarget, createTrip } from '../places/trip.js';
import { addRoute, addSpot, createRoute, type Route } from '../route.js';
import { ceilingsOf, groundAt, type LevelTerrain } from './levels.js';
import type { Prices } from './prices.js';
import { onMesh } from './survey.js';

/** All that a search over unequal prices works with. */
export interface PricedSearch extends LevelTerrain {
  /** Planted for the shortest way. */
  readonly tree: Tree;
  /** Holds the start, and then the best way so far. */
  readonly route: Route;
  /** A tree to spare, with a trip for the same disc. */
  readonly spare: Tree;
  readonly optimal: boolean;
}

/** What a connection costs beside its search. */
const STEPS_PER_CONNECTION = 40;

export function createPricedSearch(tree: Tree, prices: Prices, route: Route, optimal: boolean): PricedSearch {
  const { mesh, graph, disc, isAgent } = tree.trip;
  // The first search is over before the spare is used, so they can share all that is as large as the mesh.
  const spare = { ...tree, trip: { ...createTrip(mesh), disc, isAgent } };
  const ceilings = ceilingsOf(graph, prices);
  return { mesh, graph, disc, prices, ceilings, grounds: new Map(), steps: 0, tree, route, spare, optimal };
}

/** Makes the route the shortest way, whatever it costs. Returns its two ends, as spots of the navmesh. */
export function* findShortest(search: PricedSearch): Generator<void, Spot[]> {
  const { tree, route } = search;
  const { start, targets, linkCount, targetCount } = tree.trip;
  yield* growInSlices(search, tree, route);
  const end = targets.slice(linkCount, targetCount).find(({ index }) => index === route.goal)?.spot ?? start;
  return [onMesh(search, start), onMesh(search, end)];
}

/** The way on foot between two spots of the navmesh that touches nothing dearer than `ceiling`, if there is one. */
export function* connect(search: PricedSearch, from: Spot, to: Spot, ceiling: number): Generator<void, Route | null> {
  const { mesh, disc, spare } = search;
  const { trip } = spare;
  const { graph } = groundAt(search, ceiling);
  const { start } = trip;
  const [goal] = trip.goals;
  search.steps += STEPS_PER_CONNECTION;
  trip.graph = graph;
  enterGraph(mesh, graph, copySpot(start, from));
  enterGraph(mesh, graph, copySpot(goal, to));
  if (!fitsAt(trip, start, trip.isAgent) || !fitsAt(trip, goal, false)) return null;
  if (groupOf(graph.groups, start.triangle, disc) !== groupOf(graph.groups, goal.triangle, disc)) return null;
  trip.targetCount = 0;
  addTarget(trip, goal, 0, null);
  search.steps += beginSearch(spare, search.optimal);
  const route = createRoute();
  addSpot(route, start);
  yield* growInSlices(search, spare, route);
  return route.count < 2 ? null : route;
}

function* growInSlices(search: PricedSearch, tree: Tree, route: Route): Generator<void> {
  while (isGrowing(tree)) {
    search.steps += growTree(tree, 64);
    yield;
  }
  search.steps += 10 * finishSearch(tree, route);
}

/** A straight piece, or with a `link` other than -1, that link. */
export function createLeg(from: Spot, to: Spot, link: number): Route {
  const leg = createRoute();
  addSpot(leg, from);
  addSpot(leg, to);
  leg.link[0] = link;
  return leg;
}

/** Replaces all of the route but its start. Each piece begins where the last one ends. */
export function replaceRoute(route: Route, pieces: Route[], goal: number): void {
  route.count = 1;
  route.goal = goal;
  for (const piece of pieces) {
    route.link[route.count - 1] = piece.link[0];
    addRoute(route, piece, 1);
  }
}
