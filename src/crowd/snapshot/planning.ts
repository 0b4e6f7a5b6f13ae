// The planner's part of a snapshot. A paused search is saved as its request and its count of steps, and replayed, so
// the format knows nothing of how searches work.
import { hasGoal } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { beginField, continueField, createGoalField } from '../../geometry/paths/goal-field.js';
import { beginRoute, continueRoute, type RouteRequest } from '../../geometry/paths/route-search.js';
import { createRequest } from '../../systems/ground/place.js';
import { agentsBoundFor } from '../../systems/replan/queue.js';
import { retireSharedSearches } from '../../systems/replan/shared-search.js';
import { type Column, type Columns, columnOf } from './container.js';

/** A request is these numbers, and then its cost profile. */
const REQUEST_FIELDS = ['startX', 'startY', 'startZ', 'startTriangle', 'goalX', 'goalY', 'goalZ', 'radius'] as const;

export function savePlanning({ planner, profiles }: CrowdState, columns: Columns): void {
  const { queue, head, waiting, served, current, sharedIndex, stepsTaken, shared } = planner;
  const numbersOf = (request: RouteRequest) => [
    ...REQUEST_FIELDS.map((field) => request[field]),
    profiles.indexOf(request.costs as number[] | null),
  ];
  columns.set(
    'queue',
    Int32Array.from({ length: waiting }, (_, i) => queue[(head + i) % queue.length]),
  );
  columns.set('planner', Float64Array.of(served, current, sharedIndex, stepsTaken));
  columns.set('request', Float64Array.from(current < 0 ? [] : numbersOf(planner.request)));
  shared.forEach(({ usedAt, requests }, i) => {
    columns.set(`shared.${i}`, Float64Array.from([usedAt, ...requests.flatMap(numbersOf)]));
    columns.set(`shared.${i}.steps`, Float64Array.from(requests.map(({ steps }) => steps)));
  });
  profiles.forEach((costs, i) => {
    if (costs) columns.set(`profile.${i}`, Float64Array.from(costs));
  });
}

/** Restores the queue and the cost profiles. The agents' rows must be in place. */
export function restoreQueue(crowd: CrowdState, columns: Columns): void {
  const { planner, profiles, members, agents } = crowd;
  profiles.length = 1;
  while (columns.has(`profile.${profiles.length}`)) profiles.push([...columnOf(columns, `profile.${profiles.length}`)]);

  const queue = columnOf(columns, 'queue');
  planner.queue.set(queue);
  planner.inQueue.fill(0);
  for (const id of queue) planner.inQueue[id] = 1;
  planner.head = 0;
  planner.waiting = queue.length;
  [planner.served, planner.current, planner.sharedIndex, planner.stepsTaken] = columnOf(columns, 'planner');

  planner.goalCounts.clear();
  for (const id of members.ids.subarray(0, members.count)) {
    if (hasGoal(agents, id)) planner.goalCounts.set(agents.goalKey[id], agentsBoundFor(crowd, id) + 1);
  }
  retireSharedSearches(planner);
}

/** Brings the searches that were under way back to the very step at which they were saved. */
export function replaySearches(crowd: CrowdState, columns: Columns): void {
  const { planner } = crowd;
  Object.assign(planner.request, requestsIn(crowd, columnOf(columns, 'request'))[0]);
  if (planner.current >= 0 && planner.sharedIndex < 0) {
    beginRoute(planner.search, planner.request);
    continueRoute(planner.search, planner.stepsTaken);
  }
  for (let index = 0; columns.has(`shared.${index}`); index++) replayShared(crowd, index, columns);
}

function replayShared(crowd: CrowdState, index: number, columns: Columns): void {
  const { planner } = crowd;
  const column = columnOf(columns, `shared.${index}`);
  const steps = columnOf(columns, `shared.${index}.steps`);
  const requests = requestsIn(crowd, column.subarray(1)).map((request, i) => ({ ...request, steps: steps[i] }));
  const field = createGoalField(crowd.mesh, planner.shared[index]?.field);
  planner.shared[index] = { field, requests, usedAt: column[0] };
  if (requests.length > 0) beginField(field, requests[0]);
  for (const request of requests) continueField(field, request, request.steps);
}

function requestsIn({ profiles }: CrowdState, numbers: Column): RouteRequest[] {
  const width = REQUEST_FIELDS.length + 1;
  return Array.from({ length: numbers.length / width }, (_, row) => {
    const request = createRequest();
    REQUEST_FIELDS.forEach((field, i) => {
      request[field] = numbers[row * width + i];
    });
    request.costs = profiles[numbers[row * width + REQUEST_FIELDS.length]];
    return request;
  });
}
