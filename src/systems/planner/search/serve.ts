// Serves the queue under a budget of search steps. A search that outlasts the budget goes on in the next tick.
import { Mode } from '../../../components/agent-table.js';
import { Need, type Searches } from '../../../components/searches.js';
import type { CrowdState } from '../../../components/world.js';
import { isLive, type NavMesh } from '../../../geometry/navmesh/mesh.js';
import { continueField } from '../../../geometry/paths/goal-field.js';
import { graphOf } from '../../../geometry/paths/graphs.js';
import { beginRoute, continueRoute, createRouteSearch } from '../../../geometry/paths/route-search.js';
import { rowOf } from '../../../kernel/mover.js';
import { needsTolls, tollsFor } from '../../traffic/tolls.js';
import { ASLEEP, placeAgent } from '../footing.js';
import { adoptRoute } from './adopt-route.js';
import { countWaiting, firstRing, interruptSearch, leaveRing } from './queue.js';
import { createRequest, fillRequest } from './request.js';
import { joinSharedSearch, retireSharedSearches } from './shared.js';

/** The default budget. It makes a tick of solid planning cost about six ordinary ones. */
const STEPS_PER_AGENT = 6;
const MIN_STEPS = 10_000;
/** Threads shorten the rest of a great crowd's tick, but not its searches. */
const MOST_STEPS = 60_000;
/** What it costs to take in a new goal. */
const STEPS_PER_ORDER = 6;
/** After an order to everybody it starts here, and grows in each tick, since in a new process the search is slow. */
const FIRST_STEPS = 1000;
const GROWTH = 1.55;
/** What a route costs beside its search. */
const STEPS_PER_ROUTE = 25;

export function createSearches(mesh: NavMesh, capacity: number, budget: number | null): Searches {
  return {
    budget,
    rings: [Need.Order, Need.Route, Need.BetterRoute].map((need) => ({
      need,
      ids: new Int32Array(0),
      head: 0,
      size: 0,
    })),
    inQueue: new Uint8Array(capacity),
    served: 0,
    owed: 0,
    ceiling: Infinity,
    newOrders: 0,
    deferredOrders: 0,
    current: -1,
    need: Need.None,
    request: createRequest(),
    sharedIndex: -1,
    stepsTaken: 0,
    search: createRouteSearch(mesh),
    shared: [],
    goalCounts: new Map(),
  };
}

/** After a change of mesh: the search under way goes back in the queue, and the shared ones are void. */
export function restartSearches(crowd: CrowdState): void {
  const { searches } = crowd;
  interruptSearch(crowd);
  searches.search = createRouteSearch(crowd.mesh, searches.search);
  if (!isLive(crowd.mesh)) for (const { costs } of crowd.profiles.list) graphOf(crowd.mesh, costs);
  retireSharedSearches(searches);
}

/**
 * Restarts the searches, calls `react`, and then gives the search that was under way as many steps as it had had. So it
 * still ends if the mesh changes in every tick.
 */
export function interruptSearches<Result>(crowd: CrowdState, react: () => Result): Result {
  const { current, stepsTaken, shared, sharedIndex } = crowd.searches;
  const requests = shared[sharedIndex]?.requests;
  const spent = requests ? requests.reduce((sum, { steps }) => sum + steps, 0) : stepsTaken;
  restartSearches(crowd);
  const result = react();
  if (current >= 0 && beginSearch(crowd, current)) continueCurrent(crowd, spent);
  return result;
}

export function budgetOf({ searches, stats }: CrowdState): number {
  if (searches.budget !== null) return searches.budget;
  const earned = Math.min(STEPS_PER_AGENT * stats.agents, MOST_STEPS);
  const left = Math.max(MIN_STEPS, earned) - STEPS_PER_ORDER * searches.newOrders;
  const wasIdle = searches.ceiling === Infinity;
  if (wasIdle) return searches.deferredOrders > 0 ? 0 : Math.max(0, left);
  return Math.max(FIRST_STEPS, Math.min(left, searches.ceiling));
}

function payOwed({ searches, stats }: CrowdState, budget: number): void {
  const paid = Math.max(0, Math.min(searches.owed, budget - stats.searchSteps));
  searches.owed -= paid;
  stats.searchSteps += paid;
}

export function serveQueue(crowd: CrowdState): void {
  const { searches, stats } = crowd;
  const budget = budgetOf(crowd);
  const mostPressing = firstRing(searches)?.need ?? Need.BetterRoute;
  if (searches.need === Need.BetterRoute && mostPressing !== Need.BetterRoute) interruptSearch(crowd);
  stats.searches = stats.routes = stats.searchSteps = 0;
  payOwed(crowd, budget);
  while (stats.searchSteps < budget && (searches.current >= 0 || beginNext(crowd))) {
    stats.searchSteps += continueCurrent(crowd, budget - stats.searchSteps);
    payOwed(crowd, budget);
  }
  stats.queued = countWaiting(searches) + searches.deferredOrders + (searches.current >= 0 ? 1 : 0);
  searches.ceiling = stats.queued > 0 ? Math.ceil(GROWTH * budget) : Infinity;
  if (stats.queued === 0) retireSharedSearches(searches);
}

function beginNext(crowd: CrowdState): boolean {
  const { searches, agents } = crowd;
  for (let ring = firstRing(searches); ring !== undefined; ring = firstRing(searches)) {
    const id = leaveRing(searches, ring);
    if (agents.queued[id] === ring.need && beginSearch(crowd, id)) return true;
  }
  return false;
}

/** Returns false if the agent has no use for a search now. */
function beginSearch(crowd: CrowdState, id: number): boolean {
  const { searches, agents } = crowd;
  // One that is on a link asks again when it lands.
  if (!agents.queued[id] || agents.mode[id] === Mode.Crossing) return false;
  searches.need = agents.queued[id];
  agents.queued[id] = Need.None;
  if (rowOf(crowd.mover, id).triangle < 0) placeAgent(crowd, id);
  // It asks again when it wakes.
  if (rowOf(crowd.mover, id).triangle === ASLEEP) return false;
  searches.current = id;
  searches.served++;
  fillRequest(crowd, id, searches.request);
  searches.request.tolls = null;
  if (needsTolls(crowd, id) || !joinSharedSearch(crowd, id)) beginOwnSearch(crowd);
  return true;
}

function beginOwnSearch(crowd: CrowdState): void {
  const { searches, stats } = crowd;
  searches.request.tolls = tollsFor(crowd, searches.current);
  searches.sharedIndex = -1;
  searches.stepsTaken = 0;
  stats.searches++;
  beginRoute(searches.search, searches.request);
}

function continueCurrent(crowd: CrowdState, maxSteps: number): number {
  const { searches } = crowd;
  const shared = searches.sharedIndex < 0 ? null : searches.shared[searches.sharedIndex];
  const field = shared?.field;
  const steps = field ? continueField(field, searches.request, maxSteps) : continueRoute(searches.search, maxSteps);
  if (shared) shared.requests[shared.requests.length - 1].steps += steps;
  else searches.stepsTaken += steps;
  const { done, route } = field ?? searches.search;
  if (!done) return steps;
  if (field && route.status === 'none') {
    beginOwnSearch(crowd);
    return steps;
  }
  const id = searches.current;
  searches.current = -1;
  crowd.stats.routes++;
  adoptRoute(crowd, id, route);
  return steps + STEPS_PER_ROUTE;
}
