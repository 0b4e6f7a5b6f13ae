// The searches' part of a snapshot. A paused search is saved as its request and its count of steps, and replayed, so
// the format knows nothing of how searches work.

import type { Factors } from '../../components/profiles.js';
import { Need, type Searches, type SharedRequest } from '../../components/searches.js';
import type { CrowdState } from '../../components/world.js';
import { beginField, continueField, createGoalField } from '../../geometry/paths/goal-field.js';
import { beginRoute, continueRoute } from '../../geometry/paths/route-search.js';
import { findLastIndex } from '../../geometry/primitives/lists.js';
import { hasGoal } from '../../systems/planner/modes.js';
import { joinRing, leaveRing, listRing } from '../../systems/planner/search/queue.js';
import { createRequest } from '../../systems/planner/search/request.js';
import { retireSharedSearches } from '../../systems/planner/search/shared.js';
import { namesOf, REQUEST, type Tables } from './schema.js';

export interface SavedRequest extends SharedRequest {
  shared: number;
}

export function listRequests({ current, request, stepsTaken, sharedIndex, shared }: Searches): SavedRequest[] {
  const own = current < 0 ? [] : [{ ...request, steps: sharedIndex < 0 ? stepsTaken : 0, shared: -1 }];
  return own.concat(shared.flatMap(({ requests }, index) => requests.map((each) => ({ ...each, shared: index }))));
}

/** Those that are not in use are as good as none. */
export function countSharedSearches({ shared }: Searches): number {
  return findLastIndex(shared, ({ requests }) => requests.length > 0) + 1;
}

export function saveSearches({ searches }: CrowdState, requests: readonly SavedRequest[], tables: Tables): void {
  const { rings, shared } = searches;
  let place = 0;
  for (const ring of rings) {
    tables.queue.id.set(listRing(ring), place);
    tables.queue.ring.fill(ring.need - 1, place, place + ring.size);
    place += ring.size;
  }
  tables.crowd.need[0] = searches.current < 0 ? Need.None : searches.need;
  tables.crowd.current[0] = searches.current;
  tables.crowd.ceiling[0] = searches.ceiling;
  tables.crowd.sharedIndex[0] = searches.current < 0 ? -1 : searches.sharedIndex;
  for (let i = 0; i < tables.sharedSearches.age.length; i++) {
    if (shared[i].requests.length > 0) tables.sharedSearches.age[i] = searches.served - shared[i].usedAt;
  }
  requests.forEach((request, row) => {
    for (const name of [...namesOf(REQUEST), 'shared', 'steps'] as const) tables.requests[name][row] = request[name];
    tables.requests.costCount[row] = request.costs?.length ?? 0;
  });
}

/** `present` maps a saved id to today's. */
export function restoreQueue({ searches }: CrowdState, tables: Tables, present: (id: number) => number): void {
  for (const ring of searches.rings) while (ring.size > 0) leaveRing(searches, ring);
  tables.queue.id.forEach((saved, place) => {
    const id = present(saved);
    const { need } = searches.rings[tables.queue.ring[place]] ?? searches.rings[0];
    if (id >= 0 && id < searches.inQueue.length) joinRing(searches, id, need, false);
  });
  searches.need = (searches.rings[tables.crowd.need[0] - 1] ?? searches.rings[0]).need;
  searches.current = tables.crowd.current[0] < 0 ? -1 : present(tables.crowd.current[0]);
  searches.ceiling = tables.crowd.ceiling[0];
  searches.sharedIndex = tables.crowd.sharedIndex[0];
  retireSharedSearches(searches);
}

/** Brings the searches that were under way back to the very step at which they were saved. */
export function replaySearches(crowd: CrowdState, tables: Tables, takeFactors: (count: number) => Factors): void {
  const { searches, mesh } = crowd;
  const { requests, sharedSearches } = tables;
  sharedSearches.age.forEach((age, index) => {
    const usedAt = searches.served - age;
    searches.shared[index] = { field: createGoalField(mesh, searches.shared[index]?.field), requests: [], usedAt };
  });
  requests.shared.forEach((index, row) => {
    const request = { ...createRequest(), steps: requests.steps[row], costs: takeFactors(requests.costCount[row]) };
    for (const name of namesOf(REQUEST)) request[name] = requests[name][row];
    if (index >= 0) {
      const { field, requests: served } = searches.shared[index];
      if (served.push(request) === 1) beginField(field, request);
      continueField(field, request, request.steps);
      return;
    }
    const { steps, ...current } = request;
    Object.assign(searches.request, current);
    searches.stepsTaken = steps;
    if (searches.sharedIndex >= 0) return;
    beginRoute(searches.search, searches.request);
    continueRoute(searches.search, steps);
  });
}

/** A goal's key has 31 bits. */
const NO_KEY = 0x7fff_ffff;

export function listGoalKeys(crowd: CrowdState, ids: Int32Array): Int32Array {
  const keys = new Int32Array(ids.length);
  for (let i = 0; i < ids.length; i++) keys[i] = hasGoal(crowd, ids[i]) ? crowd.agents.goalKey[ids[i]] : NO_KEY;
  return keys;
}

/** A rollback changes few goals, so this is quicker than counting afresh. */
export function recountGoals({ searches: { goalCounts } }: CrowdState, before: Int32Array, after: Int32Array): void {
  for (let i = 0; i < before.length; i++) {
    if (before[i] === after[i]) continue;
    const others = (goalCounts.get(before[i]) ?? 0) - 1;
    if (others > 0) goalCounts.set(before[i], others);
    else goalCounts.delete(before[i]);
    if (after[i] !== NO_KEY) goalCounts.set(after[i], (goalCounts.get(after[i]) ?? 0) + 1);
  }
}
