import { findShortest, type PricedSearch, replaceRoute } from '../connect.js';
import { findSpans } from '../spans.js';
import { surveyRoute } from '../survey.js';
import { explore } from './explore.js';
import { TIE } from './hops.js';
import { findStretch, joinStops, type Stretch } from './join.js';
import { relax } from './relax.js';

/** A chain of hops may cost this much more than the way that it becomes. */
const ROUGHNESS = 1.15;
/** No need to explore for a way that is this near to the shortest at the lowest price. */
const NEAR_ENOUGH = 1.005;
/** A way that costs this much more than its chain of hops has gone wrong. */
const SETBACK = 1.02;

/** The cheapest of three ways: the shortest, the shortest on nothing dearer than its ends, and what exploring finds. */
export function* findCheapest(search: PricedSearch): Generator<void> {
  const { prices, tree, route } = search;
  const ends = yield* findShortest(search);
  const shortest = surveyRoute(search, route, tree.trip.start);
  const goodEnough = tree.trip.linkCount === 0 ? NEAR_ENOUGH * prices.least * shortest.length : 0;
  let least = shortest.cost;
  if (least <= goodEnough) return;

  const keepIfCheaper = (stretches: Stretch[] | null, goal: number) => {
    const cost = stretches?.reduce((sum, stretch) => sum + stretch.cost, 0) ?? Infinity;
    if (stretches === null || !(TIE * cost < least)) return;
    least = cost;
    const pieces = stretches.map((stretch) => stretch.route);
    replaceRoute(route, pieces, goal);
  };

  const touched = ends.flatMap((spot) => findSpans(search, spot, { ...spot }));
  const ceiling = touched.reduce((most, { price }) => Math.max(most, price), prices.plain);
  const dry = yield* findStretch(search, ends[0], ends[1], ceiling);
  keepIfCheaper(dry && [dry], route.goal);
  if (least <= goodEnough) return;

  const found = yield* explore(search, tree, ROUGHNESS * least, shortest.length);
  if (found === null) return;
  keepIfCheaper(yield* joinStops(search, yield* relax(search, found.stops)), found.goal);
  // Relaxing can pull a disc's hops into a gap that is dearer than it seemed.
  if (least > found.cost * SETBACK) keepIfCheaper(yield* joinStops(search, found.stops), found.goal);
}
