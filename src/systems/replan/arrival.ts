// Reaching a goal, alone or in a group that has to share it.
import {
  type AgentTable,
  Company,
  distanceFromGoal,
  distanceFromHome,
  Gait,
  hasGoal,
  State,
} from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';
import { agentsBoundFor } from './queue.js';
import { MAX_RETURNS, sharesNarrowGoal, standHere } from './standing.js';

/** In radii: this near its stop, an agent is there. */
const STOP_TOLERANCE = 0.01;
/** A goal in reach as the crow flies counts only if the way there is at most this much longer. */
const MAX_DETOUR = 1.5;
/** The share of a circle that jostling discs can be counted on to fill. */
const LOOSE_PACKING = 0.62;

/** The length of the corridor from the agent to its end, from corner to corner. */
export function remainingLength({ agents, corridors, components }: CrowdState, id: number): number {
  const { offset, cursor, length } = components.Corridor;
  let x = agents.x[id];
  let y = agents.y[id];
  let total = 0;
  for (let waypoint = offset[id] + cursor[id]; waypoint < offset[id] + length[id]; waypoint++) {
    const dx = corridors.x[waypoint] - x;
    const dy = corridors.y[waypoint] - y;
    total += Math.sqrt(dx * dx + dy * dy);
    x += dx;
    y += dy;
  }
  return total;
}

/** Notes how wide a circle those bound for the agent's goal will fill, if they are of its size. */
export function measureGroup(crowd: CrowdState, id: number): void {
  const count = agentsBoundFor(crowd, id);
  crowd.agents.groupRadius[id] = count > 1 ? crowd.agents.radius[id] * Math.sqrt(count / LOOSE_PACKING) : 0;
}

export function noteArrival(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const reach = agents.arriveRadius[id];
  if (agents.state[id] !== State.Moving || distanceFromGoal(agents, id) > reach) return;
  if (remainingLength(crowd, id) > MAX_DETOUR * reach) return;
  // Seen from above, a ladder has no length.
  const { offset, length } = crowd.components.Corridor;
  const rise = crowd.corridors.z[offset[id] + length[id] - 1] - agents.z[id];
  if (crowd.mesh.heights !== null && Math.abs(rise) > reach) return;
  agents.stall[id] = 0;
  measureGroup(crowd, id);
  arrive(crowd, id);
}

function arrive({ agents, pendingEvents }: CrowdState, id: number): void {
  agents.state[id] = State.Arrived;
  pendingEvents.push(['arrived', { eid: agents.eid[id] }]);
}

/** Whether it is walking on among its group, to make room for those behind or to find a place. */
export function isGathering({ agents }: CrowdState, id: number): boolean {
  if (agents.groupRadius[id] === 0 || agents.gait[id] !== Gait.Walk) return false;
  return distanceFromHome(agents, id) <= Math.max(agents.groupRadius[id] - agents.radius[id], agents.arriveRadius[id]);
}

/** Whether it is only looking for a place among others. Walls may spread those far beyond `groupRadius`. */
export function isJostling(crowd: CrowdState, id: number): boolean {
  const { agents } = crowd;
  const isBarred = (agents.company[id] & Company.HomeTaken) !== 0 && !isOnHomeStretch(crowd, id);
  const isLate = isBarred || agents.state[id] === State.Arrived || agents.gait[id] === Gait.Return;
  return (isLate && sharesNarrowGoal(agents, id)) || isGathering(crowd, id);
}

/** Whether it has been home before. */
export function isGoingBack({ gait, state }: AgentTable, id: number): boolean {
  return gait[id] === Gait.Return || state[id] === State.Arrived;
}

/** Whether it heads straight for home, with no corner to round. */
export function isOnHomeStretch({ agents, components: { Corridor } }: CrowdState, id: number): boolean {
  return agents.gait[id] === Gait.Return || Corridor.cursor[id] >= Corridor.length[id] - 1;
}

/** How far from home the agent stops: just inside a wide goal, unless it must make room for others there. */
export function stopDistance(crowd: CrowdState, id: number): number {
  const { agents } = crowd;
  if (agents.fallsShort[id]) return 0;
  if (agents.target[id] !== 0) return Math.max(0, agents.arriveRadius[id] - 0.25 * agents.radius[id]);
  if (agents.groupRadius[id] > 0 && agents.gait[id] === Gait.Walk) return 0;
  return Math.max(0, agents.arriveRadius[id] - agents.radius[id]);
}

/** Whether the agent is home, or as near as it will get. */
export function isDone(crowd: CrowdState, id: number): boolean {
  const { agents } = crowd;
  const distance = distanceFromHome(agents, id);
  const isAtStop = distance <= stopDistance(crowd, id) + STOP_TOLERANCE * agents.radius[id];
  if (isAtStop && isOnHomeStretch(crowd, id)) return true;

  const stall = agents.stall[id];
  const isReturning = agents.gait[id] === Gait.Return;
  const isOutOfPatience = stall >= TUNING.maxStallSeconds;
  if (agents.state[id] === State.Arrived && distance <= agents.arriveRadius[id] && stall > TUNING.settleSeconds)
    return true;
  if (!(agents.company[id] & Company.HomeTaken))
    return isOutOfPatience && isGoingBack(agents, id) && !(agents.company[id] & Company.Walker);

  // Where the goal's circle holds the whole group, it is worth pressing on to get inside.
  const hasRoom = agents.groupRadius[id] > 0 && !sharesNarrowGoal(agents, id);
  if (hasRoom && hasGoal(agents, id) && distance > agents.arriveRadius[id] && agents.returns[id] < MAX_RETURNS) {
    return isOutOfPatience;
  }
  if (agents.groupRadius[id] > 0 && distance > agents.groupRadius[id]) return isOutOfPatience;
  // At first, one with a goal of its own is most likely only held up by a neighbour, which is on its way back too.
  const hasOwnGoal = hasGoal(agents, id) && agents.groupRadius[id] === 0 && agents.target[id] === 0;
  const isPatient = hasOwnGoal && agents.returns[id] < MAX_RETURNS / 2;
  return (isReturning && !isPatient) || stall > (isGathering(crowd, id) ? 1 : 2) * TUNING.settleSeconds;
}

export function settle(crowd: CrowdState, id: number): void {
  // With a search pending, this is only the end of a corridor to where the goal used to be.
  if (crowd.agents.state[id] === State.Moving && !crowd.agents.queued[id]) arrive(crowd, id);
  standHere(crowd, id);
}
