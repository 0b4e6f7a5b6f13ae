// One order to many agents is served by one search, outward from the goal.
import type { Planner, SharedSearch } from '../../components/planner.js';
import type { CrowdState } from '../../components/world.js';
import { beginField, createGoalField } from '../../geometry/paths/goal-field.js';
import type { RouteRequest } from '../../geometry/paths/route-search.js';
import { agentsBoundFor } from './queue.js';

/** A shared search covers more of the mesh than a single one, so it pays only for this many agents. */
const MIN_GROUP = 24;
/** Orders and kinds of unit that can be served side by side. */
const MAX_SHARED = 4;
/** A shared search that this many requests have passed by may give up its place. */
const IDLE_REQUESTS = 64;

/** Points the planner at a shared search for its request, if one exists or is worth starting. */
export function joinSharedSearch(crowd: CrowdState, id: number): boolean {
  const { planner } = crowd;
  if (agentsBoundFor(crowd, id) < MIN_GROUP) return false;
  // The requests must not pile up behind a queue that never empties.
  if (planner.shared.some(({ requests }) => requests.length > crowd.capacity)) retireSharedSearches(planner);
  let index = planner.shared.findIndex(
    ({ requests }) => requests.length > 0 && isSameOrder(requests[0], planner.request),
  );
  if (index < 0 && planner.waiting >= MIN_GROUP - 1) index = startSharedSearch(crowd);
  if (index < 0) return false;
  planner.shared[index].requests.push({ ...planner.request, steps: 0 });
  planner.shared[index].usedAt = planner.served;
  planner.sharedIndex = index;
  return true;
}

function isSameOrder(a: RouteRequest, b: RouteRequest): boolean {
  const isSameGoal = a.goalX === b.goalX && a.goalY === b.goalY && Object.is(a.goalZ, b.goalZ);
  return isSameGoal && a.radius === b.radius && a.costs === b.costs;
}

function startSharedSearch({ planner, mesh, stats }: CrowdState): number {
  const isFree = ({ requests, usedAt }: SharedSearch) =>
    requests.length === 0 || planner.served - usedAt > IDLE_REQUESTS;
  let index = planner.shared.findIndex(isFree);
  if (index < 0 && planner.shared.length < MAX_SHARED) index = planner.shared.length;
  if (index < 0) return index;
  const field = createGoalField(mesh, planner.shared[index]?.field);
  planner.shared[index] = { field, requests: [], usedAt: planner.served };
  beginField(field, planner.request);
  stats.searches++;
  return index;
}

export function retireSharedSearches({ shared }: Planner): void {
  for (let i = 0; i < shared.length; i++) shared[i].requests.length = 0;
}
