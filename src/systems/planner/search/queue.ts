// Who waits for a route, and how many are bound for each place.
import { takenOf } from '../../../components/mirror.js';
import { Need, type Ring, type Searches } from '../../../components/searches.js';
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
  queueSearch(crowd, id, Need.Route);
}

/** The same for a new goal, which has just been planned and counted. Its search goes before all others. */
export function requestFirstRoute({ agents, searches }: CrowdState, id: number): void {
  agents.queued[id] = Need.Order;
  joinRing(searches, id, Need.Order, false);
}

/** The same for an agent that can do without. Its search gives way to all others. */
export function requestBetterRoute(crowd: CrowdState, id: number): void {
  queueSearch(crowd, id, Need.BetterRoute);
}

function queueSearch(crowd: CrowdState, id: number, need: Need): void {
  const { searches, agents } = crowd;
  planGoal(crowd, id);
  if (agents.goalKey[id] !== goalKey(crowd, id)) {
    uncountGoal(crowd, id);
    countGoal(crowd, id);
  }
  agents.queued[id] = Math.min(need, agents.queued[id] || need);
  joinRing(searches, id, agents.queued[id], false);
}

/** Puts the agent whose search is under way back at the head of its ring. */
export function interruptSearch({ searches, agents }: CrowdState): void {
  const { current: id, need } = searches;
  if (id < 0) return;
  searches.current = -1;
  agents.queued[id] = Math.min(need, agents.queued[id] || need);
  joinRing(searches, id, agents.queued[id], true);
}

export function joinRing({ rings, inQueue }: Searches, id: number, need: Need, isFirst: boolean): void {
  if (inQueue[id] & (1 << need)) return;
  inQueue[id] |= 1 << need;
  const ring = rings[need - 1];
  if (ring.size === ring.ids.length) {
    const ids = new Int32Array(Math.max(16, 2 * ring.size));
    ids.set(listRing(ring));
    ring.ids = ids;
    ring.head = 0;
  }
  const { length } = ring.ids;
  if (isFirst) ring.head = (ring.head + length - 1) % length;
  ring.ids[(ring.head + (isFirst ? 0 : ring.size)) % length] = id;
  ring.size++;
}

export function listRing({ ids, head, size }: Ring): Int32Array {
  const list = new Int32Array(size);
  const untilWrap = ids.subarray(head, head + size);
  list.set(untilWrap);
  list.set(ids.subarray(0, size - untilWrap.length), untilWrap.length);
  return list;
}

/** The most pressing that is not empty. */
export function firstRing({ rings }: Searches): Ring | undefined {
  return rings.find(isInUse);
}

function isInUse({ size }: Ring): boolean {
  return size > 0;
}

export function countWaiting({ rings }: Searches): number {
  return rings[0].size + rings[1].size + rings[2].size;
}

export function isAwaitingRoute({ searches, agents }: CrowdState, id: number): boolean {
  return agents.queued[id] !== 0 || searches.current === id;
}

export function cancelRoute({ searches, agents }: CrowdState, id: number): void {
  agents.queued[id] = 0;
  if (searches.current === id) searches.current = -1;
}

/** Takes the next id from a ring that is not empty. Its need may have changed since. */
export function leaveRing({ inQueue }: Searches, ring: Ring): number {
  const id = ring.ids[ring.head];
  ring.head = (ring.head + 1) % ring.ids.length;
  ring.size--;
  inQueue[id] &= ~(1 << ring.need);
  return id;
}
