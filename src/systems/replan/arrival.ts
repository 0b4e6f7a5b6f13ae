// Arriving, coming to rest, and going back after a push.
import {
  Company,
  distanceFromGoal,
  distanceFromHome,
  Gait,
  hasGoal,
  State,
  wake,
} from '../../components/agent-table.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { isStill } from '../motion.js';
import { TUNING } from '../tuning.js';
import { agentsBoundFor } from './queue.js';

/** In radii: this near its stop, an agent is there. */
const STOP_TOLERANCE = 0.01;
/** In radii: how far a standing agent may be pushed before it walks back. */
const MIN_LEASH = 0.1;
const MAX_LEASH = 0.5;
/** Returns home that cost no extra leash. */
const FREE_RETURNS = 2;
/** A goal in reach as the crow flies counts only if the way there is at most this much longer. */
const MAX_DETOUR = 1.5;
/** The share of a circle that jostling discs can be counted on to fill. */
const LOOSE_PACKING = 0.7;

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

export function noteArrival(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const reach = agents.arriveRadius[id];
  if (agents.state[id] !== State.Moving || distanceFromGoal(agents, id) > reach) return;
  if (remainingLength(crowd, id) > MAX_DETOUR * reach) return;
  agents.stall[id] = 0;
  arrive(crowd, id);
}

function arrive({ agents, pendingEvents }: CrowdState, id: number): void {
  agents.state[id] = State.Arrived;
  pendingEvents.push(['arrived', { eid: agents.eid[id] }]);
}

/** How far from home the agent stops: just inside a wide goal, unless it must make room for others there. */
export function stopDistance(crowd: CrowdState, id: number): number {
  const { agents } = crowd;
  if (agents.fallsShort[id]) return 0;
  if (agents.target[id] !== 0) return Math.max(0, agents.arriveRadius[id] - 0.25 * agents.radius[id]);
  const inside = agents.arriveRadius[id] - agents.radius[id];
  if (inside <= 0) return 0;
  const isGathering = agents.state[id] === State.Arrived && agents.gait[id] === Gait.Walk;
  return isGathering && agentsBoundFor(crowd, id) > 1 ? 0 : inside;
}

/** Whether the agent is home, or as near as it will get. */
export function isDone(crowd: CrowdState, id: number): boolean {
  const { agents } = crowd;
  const { cursor, length } = crowd.components.Corridor;
  const distance = distanceFromHome(agents, id);
  const isHomeStretch = cursor[id] >= length[id] - 1;
  if (isHomeStretch && distance <= stopDistance(crowd, id) + STOP_TOLERANCE * agents.radius[id]) return true;

  const stall = agents.stall[id];
  const isReturning = agents.gait[id] === Gait.Return;
  if (agents.state[id] === State.Arrived && distance <= agents.arriveRadius[id]) return stall > TUNING.settleSeconds;
  if (!(agents.company[id] & Company.HomeTaken)) return isReturning && stall >= TUNING.maxStallSeconds;
  if (!hasGoal(agents, id)) return true;
  return stall > TUNING.settleSeconds && (stall >= TUNING.maxStallSeconds || !holdsEverybody(crowd, id));
}

/** Whether the goal's circle has room for all who are bound there, if they are of this agent's size. */
function holdsEverybody(crowd: CrowdState, id: number): boolean {
  const across = crowd.agents.arriveRadius[id] / crowd.agents.radius[id] + 1;
  return agentsBoundFor(crowd, id) <= LOOSE_PACKING * across * across;
}

export function settle(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  // With a search pending, this is only the end of a corridor to where the goal used to be.
  if (agents.state[id] === State.Moving && !agents.queued[id]) arrive(crowd, id);
  agents.gait[id] = Gait.Stand;
  agents.stall[id] = 0;
  fitLeash(crowd, id);
  wake(agents, id);
}

function fitLeash({ agents }: CrowdState, id: number): void {
  const radius = agents.radius[id];
  const distance = distanceFromHome(agents, id);
  const room = agents.arriveRadius[id] - distance;
  // Anywhere in a wide goal will do. A narrow one is a spot to go back to.
  const isWide = agents.arriveRadius[id] > 2 * radius;
  const spare = isWide ? room : Math.min(MAX_LEASH * radius, room);
  const play = room > 0 ? Math.max(MIN_LEASH * radius, spare) : MAX_LEASH * radius;
  agents.leash[id] = distance + play * Math.max(1, agents.returns[id] - FREE_RETURNS + 1);
}

export function stand(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { Velocity } = crowd.components;
  if (isCarried(crowd, id)) {
    agents.homeX[id] = NaN;
    agents.alert[id] -= crowd.dt;
    return;
  }
  if (agents.company[id] & Company.Walker) agents.returns[id] = 0;
  if (agents.triangle[id] >= 0 && distanceFromHome(agents, id) > agents.leash[id]) {
    agents.gait[id] = Gait.Return;
    agents.returns[id] = Math.min(255, agents.returns[id] + 1);
    wake(agents, id);
  } else if (isStill(crowd, id) || agents.triangle[id] < 0) {
    if (Number.isNaN(agents.homeX[id]) && !hasGoal(agents, id)) {
      agents.homeX[id] = agents.x[id];
      agents.homeY[id] = agents.y[id];
      fitLeash(crowd, id);
    }
    Velocity.x[id] = Velocity.y[id] = 0;
    agents.alert[id] -= crowd.dt;
  } else {
    wake(agents, id);
  }
}
