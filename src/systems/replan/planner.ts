// Serves the queue under a budget of search steps. A search that outlasts the budget goes on in the next tick.
import { Gait } from '../../components/agent-table.js';
import type { Planner } from '../../components/planner.js';
import type { CrowdState } from '../../components/world.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { continueField } from '../../geometry/paths/goal-field.js';
import { beginRoute, continueRoute, createRouteSearch } from '../../geometry/paths/route-search.js';
import { createRequest, fillRequest, placeAgent } from '../ground/place.js';
import { adoptRoute } from './adopt-route.js';
import { popQueue, requestRoute } from './queue.js';
import { joinSharedSearch, retireSharedSearches } from './shared-search.js';

/**
 * The default budget. It makes a tick of solid planning cost about twice an ordinary one. Taking in a new goal uses
 * up that agent's share.
 */
const STEPS_PER_AGENT = 4;
const MIN_STEPS = 10_000;
/** What a route costs beside its search. */
const STEPS_PER_ROUTE = 5;

export function createPlanner(mesh: NavMesh, capacity: number, budget: number | null): Planner {
  return {
    budget,
    queue: new Int32Array(capacity),
    inQueue: new Uint8Array(capacity),
    head: 0,
    waiting: 0,
    served: 0,
    newOrders: 0,
    current: -1,
    request: createRequest(),
    sharedIndex: -1,
    stepsTaken: 0,
    search: createRouteSearch(mesh),
    shared: [],
    goalCounts: new Map(),
  };
}

/** After a change of mesh: the search under way goes back in the queue, and the shared ones are void. */
export function restartPlanner(crowd: CrowdState): void {
  const { planner } = crowd;
  if (planner.current >= 0) requestRoute(crowd, planner.current);
  planner.current = -1;
  planner.search = createRouteSearch(crowd.mesh, planner.search);
  retireSharedSearches(planner);
}

export function serveQueue(crowd: CrowdState): void {
  const { planner, stats } = crowd;
  const budget = planner.budget ?? Math.max(MIN_STEPS, STEPS_PER_AGENT * (crowd.members.count - planner.newOrders));
  stats.searches = stats.routes = stats.searchSteps = 0;
  while (stats.searchSteps < budget && (planner.current >= 0 || beginNext(crowd))) {
    stats.searchSteps += continueCurrent(crowd, budget - stats.searchSteps);
  }
  stats.queued = planner.waiting + (planner.current >= 0 ? 1 : 0);
  if (stats.queued === 0) retireSharedSearches(planner);
}

function beginNext(crowd: CrowdState): boolean {
  const { planner, agents } = crowd;
  while (planner.waiting > 0) {
    const id = popQueue(crowd);
    // One that is on a link asks again when it lands.
    if (!agents.queued[id] || agents.gait[id] === Gait.Cross) continue;
    agents.queued[id] = agents.goalDrift[id] = 0;
    if (agents.triangle[id] < 0) placeAgent(crowd, id);
    planner.current = id;
    planner.served++;
    fillRequest(crowd, id, planner.request);
    if (!joinSharedSearch(crowd, id)) beginOwnSearch(crowd);
    return true;
  }
  return false;
}

function beginOwnSearch({ planner, stats }: CrowdState): void {
  planner.sharedIndex = -1;
  planner.stepsTaken = 0;
  stats.searches++;
  beginRoute(planner.search, planner.request);
}

function continueCurrent(crowd: CrowdState, maxSteps: number): number {
  const { planner } = crowd;
  const shared = planner.sharedIndex < 0 ? null : planner.shared[planner.sharedIndex];
  const field = shared?.field;
  const steps = field ? continueField(field, planner.request, maxSteps) : continueRoute(planner.search, maxSteps);
  if (shared) shared.requests[shared.requests.length - 1].steps += steps;
  else planner.stepsTaken += steps;
  const { done, route } = field ?? planner.search;
  if (!done) return steps;
  if (field && route.status === 'none') {
    beginOwnSearch(crowd);
    return steps;
  }
  const id = planner.current;
  planner.current = -1;
  crowd.stats.routes++;
  adoptRoute(crowd, id, route);
  return steps + STEPS_PER_ROUTE;
}
