// Short searches that the planner needs at once. They cannot wait in the queue, so their steps are owed to its budget.
import { Ending, Mode } from '../../components/agent-table.js';
import { storeCorridor } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import type { Place } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import { createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { addPoint, createRoute, type Route } from '../../geometry/paths/route.js';
import { beginRoute, continueRoute, createRouteSearch, type RouteSearch } from '../../geometry/paths/route-search.js';
import type { Point } from '../../geometry/primitives/point.js';
import { rowOf } from '../../kernel/mover.js';
import { bookCorridor } from '../traffic/bookings.js';
import { tollsFor } from '../traffic/tolls.js';
import { startCorridor } from './corridor.js';
import { enterMode, stateOfAgent } from './modes.js';
import { cancelRoute } from './search/queue.js';
import { createRequest, fillRequest } from './search/request.js';

const line = /* @__PURE__ */ createRoute();
const errands = /* @__PURE__ */ new WeakMap<CrowdState, RouteSearch>();

export function placeOf(crowd: CrowdState, id: number): Place {
  const { x, y } = rowOf(crowd.mover, id);
  return { x, y, z: takenOf(crowd).elevation[id] };
}

/** The crowd's spare search, set to start from the agent. */
export function beginErrand(crowd: CrowdState, id: number): RouteSearch {
  let search = errands.get(crowd);
  if (search?.trip.mesh !== crowd.mesh) search = createRouteSearch(crowd.mesh, search);
  errands.set(crowd, search);
  beginRoute(search, fillRequest(crowd, id, createRequest()));
  return search;
}

/** The agent's way to the cheapest of some goals. It is valid until the next errand. */
export function findWay(crowd: CrowdState, id: number, goals: readonly Point[]): Route {
  const search = beginErrand(crowd, id);
  // The tolls may not change under a search that is paused.
  if (crowd.searches.current < 0) search.tree.tolls = tollsFor(crowd, id);
  search.goals = goals.map((goal) => setSpot(createSpot(), goal));
  crowd.searches.owed += continueRoute(search, Infinity);
  return search.route;
}

export function pointsOf(route: Route): Place[] {
  return Array.from({ length: route.count }, (_, i) => ({ x: route.x[i], y: route.y[i], z: route.z[i] }));
}

/** Walks straight from point to point, with no search. */
export function walkThrough(crowd: CrowdState, id: number, points: readonly Point[], ending = Ending.AtGoal): void {
  line.count = 0;
  for (const { x, y, z } of [placeOf(crowd, id), ...points]) {
    const i = addPoint(line);
    line.x[i] = x;
    line.y[i] = y;
    line.z[i] = z || 0;
  }
  walkRoute(crowd, id, line, ending);
}

/** Sets an agent that has a goal on a route of the planner's own. */
export function walkRoute(crowd: CrowdState, id: number, route: Route, ending: Ending): void {
  const { agents } = crowd;
  cancelRoute(crowd, id);
  agents.ending[id] = ending;
  agents.presses[id] = 0;
  storeCorridor(crowd.corridors, agents, id, route);
  const hasArrived = agents.order[id] === 0 && stateOfAgent(crowd, id) === 'arrived';
  enterMode(crowd, id, hasArrived ? Mode.Settling : Mode.Walking);
  startCorridor(crowd, id);
  bookCorridor(crowd, id);
}
