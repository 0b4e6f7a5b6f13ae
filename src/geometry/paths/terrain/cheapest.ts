import { finishSearch } from '../funnel/search.js';
import type { Tree } from '../funnel/tree.js';
import { createTrip } from '../places/trip.js';
import { addRoute, type Route } from '../route.js';
import { explore } from './explore.js';
import { TIE } from './hops.js';
import { connect, growInSlices, type JoinTerrain, joinStops, type Stretch } from './join.js';
import { ceilingsOf } from './levels.js';
import type { Prices } from './prices.js';
import { relax } from './relax.js';
import { findSpans } from './spans.js';
import { onMesh, surveyRoute } from './survey.js';

/** A search over unequal prices. Each `next()` of `work` does a little, and adds to `steps`. */
export interface CheapestSearch {
  readonly terrain: JoinTerrain;
  readonly work: Iterator<void>;
}

/** A chain of hops may cost this much more than the way that it becomes. */
const ROUGHNESS = 1.15;
/** No need to explore for a way that is this near to the shortest at the lowest price. */
const NEAR_ENOUGH = 1.005;
/** A way that costs this much more than its chain of hops has gone wrong. */
const SETBACK = 1.02;

/** Takes a tree that has been planted, and a route that holds its start. */
export function beginCheapest(tree: Tree, prices: Prices, route: Route): CheapestSearch {
  const { mesh, graph, disc, isAgent } = tree.trip;
  // The first search is over before the spare is used, so they can share all that is as large as the mesh.
  const spare = { ...tree, trip: { ...createTrip(mesh), disc, isAgent } };
  const ceilings = ceilingsOf(graph, prices);
  const terrain = { mesh, graph, disc, prices, ceilings, grounds: new Map(), steps: 0, spare };
  return { terrain, work: findCheapest(terrain, tree, route) };
}

/** The cheapest of three ways: the shortest, the shortest on nothing dearer than its ends, and what exploring finds. */
function* findCheapest(terrain: JoinTerrain, tree: Tree, route: Route): Generator<void> {
  const { prices } = terrain;
  const { start, targets, linkCount, targetCount } = tree.trip;
  yield* growInSlices(terrain, tree);
  terrain.steps += 10 * finishSearch(tree, route);
  const shortest = surveyRoute(terrain, route, start);
  const goodEnough = linkCount === 0 ? NEAR_ENOUGH * prices.least * shortest.length : 0;
  let least = shortest.cost;
  if (least <= goodEnough) return;

  const keepIfCheaper = (stretches: Stretch[] | null, goal: number) => {
    const cost = stretches?.reduce((sum, stretch) => sum + stretch.cost, 0) ?? Infinity;
    if (!(TIE * cost < least)) return;
    least = cost;
    route.count = 1;
    route.goal = goal;
    for (const stretch of stretches ?? []) {
      route.link[route.count - 1] = stretch.route.link[0];
      addRoute(route, stretch.route, 1);
    }
  };

  const end = targets.slice(linkCount, targetCount).find(({ index }) => index === route.goal)?.spot ?? start;
  const ends = [onMesh(terrain, start), onMesh(terrain, end)];
  const touched = ends.flatMap((spot) => findSpans(terrain, spot, { ...spot }));
  const ceiling = touched.reduce((most, { price }) => Math.max(most, price), prices.plain);
  const dry = yield* connect(terrain, ends[0], ends[1], ceiling);
  keepIfCheaper(dry && [dry], route.goal);
  if (least <= goodEnough) return;

  const found = yield* explore(terrain, tree, ROUGHNESS * least, shortest.length);
  if (found === null) return;
  keepIfCheaper(yield* joinStops(terrain, yield* relax(terrain, found.stops)), found.goal);
  // Relaxing can pull a disc's hops into a gap that is dearer than it seemed.
  if (least > found.cost * SETBACK) keepIfCheaper(yield* joinStops(terrain, found.stops), found.goal);
}
