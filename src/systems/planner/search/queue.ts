// Who waits for a route, and how many are bound for each place.
import { takenOf } from '../../../components/mirror.js';
import type { CrowdState } from '../../../components/world.js';

const place = /* @__PURE__ */ new Float64Array(2);
const placeBits = /* @__PURE__ */ new Int32Array(place.buffer);

/** A hash of the planned goal, small enough to need no box. Distinct goals that collide are only counted together. */
function goalKey({ agents }: CrowdState, id: number): number {
  place[0] = agents.plannedX[id] + 0; // -0 becomes 0
  place[1] = agents.plannedY[id] + 0;
  let key = 0;
  for (let i = 0; i < placeBits.length; i++) {
    key = Math.imul(key ^ placeBits[i], 0x9e3779b1);
    key ^= key >>> 15;
  }
  return key >> 1;
}

/** Makes the agent's present goal the planned one. */
export function planGoal(crowd: CrowdState, id: number): void {
  const { goalX, goalY, goalZ } = takenOf(crowd);
  crowd.agents.plannedX[id] = goalX[id];
  crowd.agents.plannedY[id] = goalY[id];
  crowd.agents.plannedZ[id] = crowd.mesh.heights === null ? 0 : goalZ[id];
}

/** Counts the agent among those bound for its planned goal. */
export function countGoal(crowd: CrowdState, id: number): void {
  crowd.agents.goalKey[id] = goalKey(crowd, id);
  crowd.searches.goalCounts.set(crowd.agents.goalKey[id], agentsBoundFor(crowd, id) + 1);
}

export function uncountGoal(crowd: CrowdState, id: number): void {
  const others = agentsBoundFor(crowd, id) - 1;
  if (others > 0) crowd.searches.goalCounts.set(crowd.agents.goalKey[id], others);
  else crowd.searches.goalCounts.delete(crowd.agents.goalKey[id]);
}

/** How many agents have this one's goal, itself included. */
export function agentsBoundFor({ searches, agents }: CrowdState, id: number): number {
  return searches.goalCounts.get(agents.goalKey[id]) ?? 0;
}

/** Queues a search for the agent's present goal. It keeps any corridor that it has until the new one is ready. */
export function requestRoute(crowd: CrowdState, id: number): void {
  const { searches, agents } = crowd;
  planGoal(crowd, id);
  if (agents.goalKey[id] !== goalKey(crowd, id)) {
    uncountGoal(crowd, id);
    countGoal(crowd, id);
  }
  agents.queued[id] = 1;
  if (searches.inQueue[id]) return;
  searches.inQueue[id] = 1;
  searches.queue[(searches.head + searches.waiting++) % searches.queue.length] = id;
}

export function isAwaitingRoute({ searches, agents }: CrowdState, id: number): boolean {
  return agents.queued[id] !== 0 || searches.current === id;
}

export function cancelRoute({ searches, agents }: CrowdState, id: number): void {
  agents.queued[id] = 0;
  if (searches.current === id) searches.current = -1;
}

/** Takes the next id from the ring. It may have been cancelled since. */
export function popQueue({ searches }: CrowdState): number {
  const id = searches.queue[searches.head];
  searches.head = (searches.head + 1) % searches.queue.length;
  searches.waiting--;
  searches.inQueue[id] = 0;
  return id;
}
