// Hops keep a disc clear only roughly. So the places where the price changes are joined again by exact searches, each
// on the graph in which everything dearer than that stretch is solid.

import { groupOf } from '../../navmesh/graph/groups.js';
import type { Spot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { distanceBetween } from '../../primitives/between.js';
import { growTree, isGrowing } from '../funnel/grow.js';
import { beginSearch, finishSearch } from '../funnel/search.js';
import type { Tree } from '../funnel/tree.js';
import { copySpot, enterGraph } from '../places/enter.js';
import { fitsAt } from '../places/fit.js';
import { addTarget } from '../places/trip.js';
import { addSpot, createRoute, type Route } from '../route.js';
import { priceHop, type Stop, splitAtPrices, TIE } from './hops.js';
import { groundAt, type LevelTerrain, nudge } from './levels.js';
import { surveyRoute } from './survey.js';

/** A stop where the disc fits, and the highest price that it may touch on the way to the next. */
interface Waypoint {
  stop: Stop;
  ceiling: number;
}

export interface Stretch {
  route: Route;
  cost: number;
}

export interface JoinTerrain extends LevelTerrain {
  /** A tree to spare, with a trip for the same disc. */
  readonly spare: Tree;
}

/** The stretches of a way through the stops, or null if the disc cannot go that way after all. */
export function* joinStops(terrain: JoinTerrain, stops: Stop[]): Generator<void, Stretch[] | null> {
  const waypoints = findWaypoints(terrain, stops);
  const stretches: Stretch[] = [];
  let from = waypoints[0];
  for (let i = 1; i < waypoints.length; i++) {
    const via = waypoints[i - 1];
    const { stop } = waypoints[i];
    // A point can walk the hops as they are.
    if (via.stop.link >= 0 || terrain.disc.radius === 0) {
      const route = createRoute();
      for (const end of [via.stop, stop]) addSpot(route, end);
      route.link[0] = via.stop.link;
      stretches.push({ route, cost: terrain.mesh.links.costs[via.stop.link] ?? priceHop(terrain, via.stop, stop) });
      from = waypoints[i];
      continue;
    }
    let next: Stretch | null = null;
    for (const level of terrain.ceilings) {
      // A higher level can only help if the way so far costs more than a straight line would there.
      const least: number = next?.cost ?? Infinity;
      if (level < via.ceiling || least <= level * distanceBetween(via.stop, stop)) continue;
      const trial = yield* connect(terrain, via.stop, stop, level);
      if (trial !== null && trial.cost < least) next = trial;
    }
    if (next === null) return null;
    const ceiling = Math.min(from.ceiling, via.ceiling);
    const merged = from === via ? null : yield* connect(terrain, from.stop, stop, ceiling);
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
function findWaypoints(terrain: JoinTerrain, stops: Stop[]): Waypoint[] {
  const { mesh, disc, prices } = terrain;
  return (disc.radius > 0 ? splitAtPrices(terrain, stops) : stops).flatMap((stop, i, all) => {
    const ceiling = Math.max(prices.plain, stop.price || 0);
    const before = all[i - 1]?.price || 0;
    setHeight(mesh, stop);
    if (stop.isFixed || disc.radius === 0) return { stop, ceiling };
    if (stop.price === before && before >= prices.plain) return [];
    return nudge(terrain, stop, Math.min(before, ceiling)) < Infinity ? { stop, ceiling } : [];
  });
}

/**
 * The shortest way on foot between two spots of the navmesh that touches nothing dearer than `ceiling`, if there is one.
 */
export function* connect(terrain: JoinTerrain, from: Spot, to: Spot, ceiling: number): Generator<void, Stretch | null> {
  const { mesh, disc, spare } = terrain;
  const { trip } = spare;
  const { graph } = groundAt(terrain, ceiling);
  const { start } = trip;
  const [goal] = trip.goals;
  trip.graph = graph;
  enterGraph(mesh, graph, copySpot(start, from));
  enterGraph(mesh, graph, copySpot(goal, to));
  if (!fitsAt(trip, start, trip.isAgent) || !fitsAt(trip, goal, false)) return null;
  if (groupOf(graph.groups, start.triangle, disc) !== groupOf(graph.groups, goal.triangle, disc)) return null;
  trip.targetCount = 0;
  addTarget(trip, goal, 0, null);
  terrain.steps += beginSearch(spare, true);
  yield* growInSlices(terrain, spare);
  const route = createRoute();
  addSpot(route, start);
  terrain.steps += 10 * finishSearch(spare, route);
  copySpot(start, from);
  enterGraph(mesh, terrain.graph, start);
  return route.count < 2 ? null : { route, cost: surveyRoute(terrain, route, start).cost };
}

export function* growInSlices(terrain: LevelTerrain, tree: Tree): Generator<void> {
  while (isGrowing(tree)) {
    terrain.steps += growTree(tree, 64);
    yield;
  }
}
