// Standing still, and going back after making way.
import { Ending, Mode } from '../../components/agent-table.js';
import { hasCorridor } from '../../components/corridor-pool.js';
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { arriveRadiusOf, groupRadiusOf } from './arrival.js';
import { distanceToWaypoint, startCorridor } from './corridor.js';
import { distanceToGoal, driftOf } from './goals.js';
import { enterMode, hasGoal, returningMode, standingMode } from './modes.js';
import { isAwaitingRoute, requestRoute } from './search/queue.js';
import { seesWaypoint } from './sight.js';

/** In radii: how far a standing agent may be shoved before it walks back. */
const MIN_PLAY = 0.04;
const MAX_PLAY = 0.5;
/** Past this many returns with no walker to blame, every second one doubles the play, so that jostling dies out. */
export const FREE_RETURNS = 2;
export const MAX_RETURNS = 12;

/** Slows to a stop, in a standing mode. It has no home meanwhile; an idle agent's is where it comes to rest. */
export function stop(crowd: CrowdState, id: number, mode: Mode): void {
  const row = rowOf(crowd.mover, id);
  enterMode(crowd, id, mode);
  row.flags &= ~(Flag.Watched | Flag.LastLeg);
  row.turnRadius = row.exitX = row.exitY = row.exitSpeed = row.stopDistance = row.stall = 0;
  row.alarm = Infinity;
  row.reviewIn = mode === Mode.Idle ? -1 : 0;
}

/** Stands, with its home at its waypoint: the end of its corridor, or for an idle agent the place that it last had. */
export function standHere(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  if (hasCorridor(agents, id)) {
    row.waypointX = corridors.x[agents.end[id] - 1];
    row.waypointY = corridors.y[agents.end[id] - 1];
  } else if (agents.mode[id] !== Mode.Returning) {
    row.waypointX = row.x;
    row.waypointY = row.y;
    agents.returns[id] = FREE_RETURNS;
  }
  stop(crowd, id, standingMode(crowd, id));
  row.flags &= ~Flag.MetWalker;
  row.reviewIn = agents.presses[id] = 0;
  row.alarm = leashOf(crowd, id);
  watchRange(crowd, id);
}

/** One that stands in range of a goal, away from its middle, is looked at again before it can be out of range. */
function watchRange(crowd: CrowdState, id: number): boolean {
  const row = rowOf(crowd.mover, id);
  if (crowd.agents.order[id] !== 0 || !crowd.claims.has(id) || crowd.agents.returns[id] >= MAX_RETURNS) return false;
  const room = arriveRadiusOf(crowd, id) - distanceToGoal(crowd, id);
  if (room < 0 || !seesWaypoint(crowd, id, crowd.agents.end[id] - 1)) return false;
  row.waypointX = row.x;
  row.waypointY = row.y;
  row.alarm = room;
  return true;
}

/** How far from home it may be before it walks back. */
function leashOf(crowd: CrowdState, id: number): number {
  const row = rowOf(crowd.mover, id);
  const returns = crowd.agents.returns[id];
  const distance = distanceToWaypoint(row);
  const reach = arriveRadiusOf(crowd, id);
  const isBesideGoal = crowd.agents.ending[id] === Ending.NearGoal && hasGoal(crowd, id);
  const room = reach - (isBesideGoal ? distanceToGoal(crowd, id) : distance);
  // Anywhere in a wide goal, or among a group, will do. A narrow goal is a spot to go back to.
  if (room >= 0 && reach > 2 * row.radius && returns < MAX_RETURNS) return distance + room + MIN_PLAY * row.radius;
  const inside = Math.max(MIN_PLAY * row.radius, Math.min(MAX_PLAY * row.radius, room));
  const play = (room > 0 ? inside : MAX_PLAY * row.radius) * (1 << (Math.max(0, returns - FREE_RETURNS + 1) >> 1));
  if (crowd.claims.has(id)) return distance + play;
  // However it has been jostled, it does not rest outside a goal of its own that it has reached.
  if (room > 0 && returns < MAX_RETURNS && groupRadiusOf(crowd, id) === 0)
    return distance + Math.min(play, room + MIN_PLAY * row.radius);
  return Math.max(distance + play, groupRadiusOf(crowd, id) - 2 * row.radius);
}

export function reviewStander(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const row = rowOf(crowd.mover, id);
  const isThrown = crowd.pushes.has(id);
  if (hasGoal(crowd, id) && driftOf(crowd, id) > 0 && !isAwaitingRoute(crowd, id) && agents.mode[id] !== Mode.Arrived) {
    // The least move may have brought a goal into reach.
    requestRoute(crowd, id);
  }
  if (row.alarm === Infinity) {
    if (agents.mode[id] !== Mode.Idle) return;
    const speed = Math.abs(row.velocityX) + Math.abs(row.velocityY);
    if (speed > TUNING.gripSpeed * row.maxSpeed || isThrown) row.reviewIn = -1;
    else standHere(crowd, id);
    return;
  }
  if (distanceToWaypoint(row) <= row.alarm || watchRange(crowd, id)) return;
  if (row.flags & Flag.MetWalker) agents.returns[id] = 0;
  // An idle agent goes back only after making way for a walker. Other standers needed the room.
  if (agents.mode[id] === Mode.Idle && agents.returns[id] >= FREE_RETURNS) stop(crowd, id, Mode.Idle);
  else {
    agents.returns[id] = Math.min(MAX_RETURNS, agents.returns[id] + 1);
    enterMode(crowd, id, returningMode(crowd, id));
    startCorridor(crowd, id);
  }
}
