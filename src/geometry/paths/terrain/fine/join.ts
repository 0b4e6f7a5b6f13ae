// Hops keep a disc clear only roughly. So the places where the price changes are joined again by exact searches.
import type { Spot } from '../../../navmesh/spot.js';
import { setHeight } from '../../../navmesh/triangle.js';
import { distanceBetween } from '../../../primitives/between.js';
import { copySpot, enterGraph } from '../../places/enter.js';
import type { Route } from '../../route.js';
import { connect, createLeg, type PricedSearch } from '../connect.js';
import { nudge } from '../levels.js';
import { surveyRoute } from '../survey.js';
import { priceHop, type Stop, splitAtPrices, TIE } from './hops.js';

/** A stop where the disc fits, and the highest price that it may touch on the way to the next. */
interface Waypoint {
  stop: Stop;
  ceiling: number;
}

export interface Stretch {
  route: Route;
  cost: number;
}

/** The stretches of a way through the stops, or null if the disc cannot go that way after all. */
export function* joinStops(search: PricedSearch, stops: Stop[]): Generator<void, Stretch[] | null> {
  const waypoints = findWaypoints(search, stops);
  const stretches: Stretch[] = [];
  let from = waypoints[0];
  for (let i = 1; i < waypoints.length; i++) {
    const via = waypoints[i - 1];
    const { stop } = waypoints[i];
    // A point can walk the hops as they are.
    if (via.stop.link >= 0 || search.disc.radius === 0) {
      const route = createLeg(via.stop, stop, via.stop.link);
      stretches.push({ route, cost: search.mesh.links.costs[via.stop.link] ?? priceHop(search, via.stop, stop) });
      from = waypoints[i];
      continue;
    }
    let next: Stretch | null = null;
    for (const level of search.ceilings) {
      // A higher level can only help if the way so far costs more than a straight line would there.
      const least: number = next?.cost ?? Infinity;
      if (level < via.ceiling || least <= level * distanceBetween(via.stop, stop)) continue;
      const trial = yield* findStretch(search, via.stop, stop, level);
      if (trial !== null && trial.cost < least) next = trial;
    }
    if (next === null) return null;
    const ceiling = Math.min(from.ceiling, via.ceiling);
    const merged = from === via ? null : yield* findStretch(search, from.stop, stop, ceiling);
    if (merged !== null && merged.cost <= TIE * (stretches[stretches.length - 1].cost + next.cost)) {
      stretches[stretches.length - 1] = merged;
      from = { stop: from.stop, ceiling };
    } else {
      stretches.push(next);
      from = via;
    }
  }
  return stretches;
}

/** The fixed stops, the changes of price, and the bends of roads. Other bends come back by themselves. */
function findWaypoints(search: PricedSearch, stops: Stop[]): Waypoint[] {
  const { mesh, disc, prices } = search;
  return (disc.radius > 0 ? splitAtPrices(search, stops) : stops).flatMap((stop, i, all) => {
    const ceiling = Math.max(prices.plain, stop.price || 0);
    const before = all[i - 1]?.price || 0;
    setHeight(mesh, stop);
    if (stop.isFixed || disc.radius === 0) return { stop, ceiling };
    if (stop.price === before && before >= prices.plain) return [];
    return nudge(search, stop, Math.min(before, ceiling)) < Infinity ? { stop, ceiling } : [];
  });
}

/** `connect`, with the cost. */
export function* findStretch(
  search: PricedSearch,
  from: Spot,
  to: Spot,
  ceiling: number,
): Generator<void, Stretch | null> {
  const route = yield* connect(search, from, to, ceiling);
  if (route === null) return null;
  const { start } = search.spare.trip;
  enterGraph(search.mesh, search.graph, copySpot(start, from));
  return { route, cost: surveyRoute(search, route, start).cost };
}
