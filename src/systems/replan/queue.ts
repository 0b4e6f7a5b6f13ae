// Who waits for a route, and how many are bound for each place.
import { hasGoal } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';

const place = /* @__PURE__ */ new Float64Array(2);
const placeBits = /* @__PURE__ */ new Int32Array(place.buffer);

/** A hash of the goal. Distinct goals that collide are only counted together, which is harmless. */
function goalKey({ agents }: CrowdState, id: number): number {
  place[0] = agents.goalX[id] + 0; // -0 becomes 0
  place[1] = agents.goalY[id] + 0;
  let key = 0;
  for (let i = 0; i < placeBits.length; i++) {
    key = Math.imul(key ^ placeBits[i], 0x9e3779b1);
    key ^= key >>> 15;
  }
  return key;
}

/** Counts the agent among those bound for its goal. */
export function countGoal(crowd: CrowdState, id: number): void {
  crowd.agents.goalKey[id] = goalKey(crowd, id);
  crowd.planner.goalCounts.set(crowd.agents.goalKey[id], agentsBoundFor(crowd, id) + 1);
}

export function uncountGoal(crowd: CrowdState, id: number): void {
  if (!hasGoal(crowd.agents, id)) return;
  const others = agentsBoundFor(crowd, id) - 1;
  if (others > 0) crowd.planner.goalCounts.set(crowd.agents.goalKey[id], others);
  else crowd.planner.goalCounts.delete(crowd.agents.goalKey[id]);
}

/** How many agents have this one's goal, itself included. */
export function agentsBoundFor({ planner, agents }: CrowdState, id: number): number {
  return planner.goalCounts.get(agents.goalKey[id]) ?? 0;
}

/** Queues a search. The agent keeps any corridor that it has until the new one is ready. */
export function requestRoute(crowd: CrowdState, id: number): void {
  const { planner, agents } = crowd;
  if (agents.goalKey[id] !== goalKey(crowd, id)) {
    uncountGoal(crowd, id);
    countGoal(crowd, id);
  }
  agents.queued[id] = 1;
  if (planner.inQueue[id]) return;
  planner.inQueue[id] = 1;
  planner.queue[(planner.head + planner.waiting++) % planner.queue.length] = id;
}

export function cancelRoute({ planner, agents }: CrowdState, id: number): void {
  agents.queued[id] = 0;
  if (planner.current === id) planner.current = -1;
}

/** Takes the next id from the ring. It may have been cancelled since. */
export function popQueue({ planner }: CrowdState): number {
  const id = planner.queue[planner.head];
  planner.head = (planner.head + 1) % planner.queue.length;
  planner.waiting--;
  planner.inQueue[id] = 0;
  return id;
}
