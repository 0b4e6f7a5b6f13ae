// Reaching a goal, alone or in a group that has to share it.

import { Ending, Mode } from '../../components/agent-table.js';
import { linkAt } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { distanceToWaypoint, remainingLength } from './corridor.js';
import { distanceToGoal, driftOf } from './goals.js';
import { enterMode, hasGoal, standingMode, stateOfAgent } from './modes.js';
import { agentsBoundFor, isAwaitingRoute, requestRoute } from './search/queue.js';
import { standHere, stop } from './standing.js';
import { claimWhereStopped } from './wide-goals.js';

/** In radii: this near its stop, an agent is there. */
const STOP_TOLERANCE = 0.01;
/** A goal in reach as the crow flies counts only if the way there is at most this much longer. */
const MAX_DETOUR = 1.5;
/** A group comes from one side, so it leaves this many times its own area free inside the rim of a wide goal. */
const GROUP_AREAS = 3;

/** The radius of the circle that those bound for the agent's goal will fill if they are of its size; 0 if alone. */
export function groupRadiusOf(crowd: CrowdState, id: number): number {
  const count = hasGoal(crowd, id) && takenOf(crowd).leader[id] === 0 ? agentsBoundFor(crowd, id) : 1;
  return count > 1 ? takenOf(crowd).radius[id] * Math.sqrt(count / TUNING.packing) : 0;
}

export function arriveRadiusOf(crowd: CrowdState, id: number): number {
  return hasGoal(crowd, id) ? takenOf(crowd).arriveRadius[id] : 0;
}

/** How far from the corridor's end it stops: just inside a wide goal, unless it must make room for others there. */
export function stopDistanceOf(crowd: CrowdState, id: number): number {
  const { radius, leader } = takenOf(crowd);
  if (crowd.agents.ending[id] !== Ending.AtGoal) return 0;
  const rim = Math.max(0, arriveRadiusOf(crowd, id) - (leader[id] > 0 ? 0.25 : 1) * radius[id]);
  const group = rim > 0 ? groupRadiusOf(crowd, id) : 0;
  return Math.sqrt(Math.max(0, rim * rim - GROUP_AREAS * group * group));
}

/** Tells the mover how near to its waypoint the agent may come before there is something to decide. */
export function setAlarm(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  const isLast = (row.flags & Flag.LastLeg) !== 0;
  const isLink = !isLast && linkAt(corridors, agents.next[id]) >= 0;
  let alarm = isLast ? row.stopDistance + STOP_TOLERANCE * row.radius : (isLink ? 1 : 0.5) * row.radius;
  if (agents.mode[id] === Mode.Walking) {
    const reach = arriveRadiusOf(crowd, id);
    alarm = Math.max(alarm, isLast ? reach : MAX_DETOUR * reach - row.beyond);
    if (!isAwaitingRoute(crowd, id)) alarm = Math.max(alarm, driftOf(crowd, id) / TUNING.driftShare - row.beyond);
  }
  // Among others it would circle for ever, so it is watched even while it makes progress.
  const zone = Math.max(groupRadiusOf(crowd, id), arriveRadiusOf(crowd, id)) + 2 * row.radius - row.beyond;
  const isAmongOthers = distanceToWaypoint(row) <= zone * (1 + STOP_TOLERANCE) || agents.presses[id] > 0;
  row.flags = isAmongOthers ? row.flags | Flag.Watched : row.flags & ~Flag.Watched;
  row.alarm = isAmongOthers ? alarm : Math.max(alarm, zone);
}

export function noteArrival(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const reach = arriveRadiusOf(crowd, id);
  if (agents.mode[id] !== Mode.Walking || distanceToGoal(crowd, id) > reach) return;
  if (remainingLength(crowd, id) + driftOf(crowd, id) > MAX_DETOUR * reach) return;
  // Seen from above, a ladder has no length.
  const rise = corridors.z[agents.end[id] - 1] - takenOf(crowd).elevation[id];
  if (crowd.mesh.heights !== null && Math.abs(rise) > reach) return;
  rowOf(crowd.mover, id).stall = agents.presses[id] = 0;
  enterMode(crowd, id, Mode.Settling);
}

export function isAtStop(crowd: CrowdState, id: number): boolean {
  const row = rowOf(crowd.mover, id);
  // With room for the rounding of the mover's alarm.
  const tolerance = 2 * STOP_TOLERANCE * row.radius + 1e-6 * row.stopDistance;
  // An immovable one that walked on would drive through those before it.
  if (
    row.inverseMass === 0 &&
    (row.stopDistance > row.radius || crowd.claims.has(id)) &&
    crowd.agents.mode[id] === Mode.Settling
  ) {
    if (distanceToGoal(crowd, id) <= arriveRadiusOf(crowd, id) + tolerance) return true;
  }
  return (row.flags & Flag.LastLeg) !== 0 && distanceToWaypoint(row) <= row.stopDistance + tolerance;
}

/** Stands where it is. One that was still on its way has arrived, unless this is only where the goal used to be. */
export function settle(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const isOutdated = hasGoal(crowd, id) && (isAwaitingRoute(crowd, id) || driftOf(crowd, id) > 0);
  if (isOutdated && stateOfAgent(crowd, id) !== 'arrived' && isAtStop(crowd, id)) {
    stop(crowd, id, standingMode(crowd, id));
    if (!isAwaitingRoute(crowd, id)) requestRoute(crowd, id);
    return;
  }
  if (agents.mode[id] === Mode.Walking) enterMode(crowd, id, Mode.Settling);
  claimWhereStopped(crowd, id);
  standHere(crowd, id);
}
