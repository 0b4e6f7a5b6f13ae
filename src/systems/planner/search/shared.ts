// One order to many agents is served by one search, outward from the goal.

import { isSameFactors } from '../../../components/profiles.js';
import type { Searches, SharedSearch } from '../../../components/searches.js';
import type { CrowdState } from '../../../components/world.js';
import { beginField, createGoalField } from '../../../geometry/paths/goal-field.js';
import type { RouteRequest } from '../../../geometry/paths/route-search.js';
import { agentsBoundFor, countWaiting } from './queue.js';

/** A shared search covers more of the mesh than a single one, so it pays only for this many agents. */
const MIN_GROUP = 24;
/** Orders and kinds of unit that can be served side by side. */
const MAX_SHARED = 4;
/** A shared search that this many requests have passed by may give up its place. */
const IDLE_REQUESTS = 64;

/** Points the queue at a shared search for its request, if one exists or is worth starting. */
export function joinSharedSearch(crowd: CrowdState, id: number): boolean {
  const { searches } = crowd;
  if (agentsBoundFor(crowd, id) < MIN_GROUP) return false;
  // The requests must not pile up behind a queue that never empties.
  if (searches.shared.some(({ requests }) => requests.length > crowd.capacity)) retireSharedSearches(searches);
  let index = searches.shared.findIndex(
    ({ requests }) => requests.length > 0 && isSameOrder(requests[0], searches.request),
  );
  if (index < 0 && countWaiting(searches) >= MIN_GROUP - 1) index = startSharedSearch(crowd);
  if (index < 0) return false;
  searches.shared[index].requests.push({ steps: 0, ...searches.request });
  searches.shared[index].usedAt = searches.served;
  searches.sharedIndex = index;
  return true;
}

function isSameOrder(a: RouteRequest, b: RouteRequest): boolean {
  const isSameGoal = a.goalX === b.goalX && a.goalY === b.goalY && Object.is(a.goalZ, b.goalZ);
  return isSameGoal && a.radius === b.radius && isSameFactors(a.costs, b.costs);
}

function startSharedSearch({ searches, mesh, stats }: CrowdState): number {
  const isFree = ({ requests, usedAt }: SharedSearch) =>
    requests.length === 0 || searches.served - usedAt > IDLE_REQUESTS;
  let index = searches.shared.findIndex(isFree);
  if (index < 0 && searches.shared.length < MAX_SHARED) index = searches.shared.length;
  if (index < 0) return index;
  const field = createGoalField(mesh, searches.shared[index]?.field);
  searches.shared[index] = { field, requests: [], usedAt: searches.served };
  beginField(field, searches.request);
  stats.searches++;
  return index;
}

export function retireSharedSearches({ shared }: Searches): void {
  for (let i = 0; i < shared.length; i++) shared[i].requests.length = 0;
}
