// What happens when a goal is given, moved or taken away.

import { Ending, Mode } from '../../components/agent-table.js';
import { hasCorridor } from '../../components/corridor-pool.js';
import { accept, takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import type { Point } from '../../geometry/primitives/point.js';
import { Flag, Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { endDelay } from '../traffic/delays.js';
import { profileOf } from './body.js';
import { distanceTo, dropCorridor, headForWaypoint, isOnLastLeg, publishCorridor } from './corridor.js';
import { setLeader } from './following.js';
import { handOver, takeOver } from './footing.js';
import { enterMode, hasGoal, isCarried, isUnderWay, leaveLink, modeOf, refreshRow, stateOfAgent } from './modes.js';
import { endOrder } from './orders/book.js';
import {
  cancelRoute,
  countGoal,
  isAwaitingRoute,
  planGoal,
  requestFirstRoute,
  requestRoute,
  uncountGoal,
} from './search/queue.js';
import { seesPoint } from './sight.js';
import { standHere, stop } from './standing.js';

export function distanceToGoal(crowd: CrowdState, id: number): number {
  const { goalX, goalY } = takenOf(crowd);
  return distanceTo(rowOf(crowd.mover, id), goalX[id], goalY[id]);
}

/** How far the goal has moved from the one that the corridor was planned for. */
export function driftOf(crowd: CrowdState, id: number): number {
  const { plannedX, plannedY, plannedZ } = crowd.agents;
  const { goalX, goalY, goalZ } = takenOf(crowd);
  const dx = goalX[id] - plannedX[id];
  const dy = goalY[id] - plannedY[id];
  return Math.sqrt(dx * dx + dy * dy) + (crowd.mesh.heights === null ? 0 : Math.abs(goalZ[id] - plannedZ[id]) || 0);
}

/** For a new `Goal` that has been taken in. */
export function beginOrder(crowd: CrowdState, id: number): void {
  if (isCarried(crowd, id)) takeOver(crowd, id);
  if (hasGoal(crowd, id)) uncountGoal(crowd, id);
  planGoal(crowd, id);
  countGoal(crowd, id);
  crowd.searches.newOrders++;
  dropRoute(crowd, id);
  endDelay(crowd, id);
  crowd.agents.orderedAt[id] = crowd.mover.settings.tick;
  crowd.agents.retreats[id] = crowd.agents.tolledAt[id] = 0;
  rowOf(crowd.mover, id).flags &= ~Flag.TurnedBack;
  stop(crowd, id, Mode.Planning);
  // An order decides for itself whether it needs the queue.
  if (crowd.agents.order[id] === 0) requestFirstRoute(crowd, id);
}

function putGoal(crowd: CrowdState, id: number, { x, y, z = NaN }: Point, arriveRadius: number): void {
  const { Goal } = crowd.components;
  Goal.x[id] = x;
  Goal.y[id] = y;
  Goal.z[id] = z;
  Goal.arriveRadius[id] = arriveRadius;
  accept(crowd, id, Written.Goal);
}

/** For an order that has chosen where its agent goes next, and will give it the route. */
export function moveGoal(crowd: CrowdState, id: number, goal: Point, arriveRadius: number): void {
  putGoal(crowd, id, goal, arriveRadius);
  uncountGoal(crowd, id);
  planGoal(crowd, id);
  countGoal(crowd, id);
}

/** For an order that keeps its agent's goal on a target, as `follow` does. */
export function steerGoal(crowd: CrowdState, id: number, goal: Point, arriveRadius: number): void {
  const { goalX, goalY } = takenOf(crowd);
  const isOnItsWay = crowd.agents.mode[id] === Mode.Walking || isAwaitingRoute(crowd, id);
  if (isOnItsWay && goalX[id] === goal.x && goalY[id] === goal.y) return;
  putGoal(crowd, id, goal, arriveRadius);
  if (isOnItsWay) trackGoal(crowd, id, false);
  else rerouteFromHere(crowd, id);
}

/** Ends whatever it was told to do. */
export function abandonOrder(crowd: CrowdState, id: number): void {
  if (hasGoal(crowd, id)) uncountGoal(crowd, id);
  const { agents } = crowd;
  agents.plannedX[id] = agents.plannedY[id] = agents.plannedZ[id] = agents.goalKey[id] = 0;
  endOrder(crowd, id);
  setLeader(crowd, id, 0);
  dropRoute(crowd, id);
  endDelay(crowd, id);
  stop(crowd, id, Mode.Idle);
  // An immovable one is the game's from here on.
  if (isCarried(crowd, id)) handOver(crowd, id);
}

function dropRoute(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  cancelRoute(crowd, id);
  dropCorridor(crowd, id);
  crowd.claims.delete(id);
  agents.ending[id] = agents.returns[id] = agents.presses[id] = 0;
}

/** For a corridor that is of no use. A blocked agent stays blocked until a search says otherwise. */
export function rerouteFromHere(crowd: CrowdState, id: number): void {
  dropRoute(crowd, id);
  stop(crowd, id, stateOfAgent(crowd, id) === 'blocked' ? Mode.Blocked : Mode.Planning);
  requestRoute(crowd, id);
}

/** For a goal that has moved a little. The agent keeps its corridor, and any search that it waits for. */
export function trackGoal(crowd: CrowdState, id: number, wantsSearch: boolean): void {
  const { agents, mover } = crowd;
  if (stateOfAgent(crowd, id) === 'arrived' && hasCorridor(agents, id)) {
    const { leader, arriveRadius } = takenOf(crowd);
    const play = agents.mode[id] === Mode.Arrived ? rowOf(mover, id).alarm : 0;
    const keepsUp = leader[id] > 0 && distanceToGoal(crowd, id) <= Math.max(arriveRadius[id], play);
    if (!keepsUp) enterMode(crowd, id, Mode.Walking);
  }
  const reaches = reachForGoal(crowd, id);
  if (!isAwaitingRoute(crowd, id) && ((wantsSearch && !reaches) || !hasCorridor(agents, id))) requestRoute(crowd, id);
  if (isUnderWay(crowd, id)) headForWaypoint(crowd, id);
  else if (!reaches) rowOf(mover, id).reviewIn = -1;
  if (isDriftTooFar(crowd, id)) requestRoute(crowd, id);
}

/** Moves the corridor's end onto a goal that has drifted, if that is in plain sight. Returns whether it did. */
export function reachForGoal(crowd: CrowdState, id: number): boolean {
  const { agents, corridors } = crowd;
  const { goalX, goalY, goalZ } = takenOf(crowd);
  if (!hasCorridor(agents, id) || agents.ending[id] !== Ending.AtGoal || !isOnLastLeg(crowd, id)) return false;
  const end = agents.end[id] - 1;
  const z = Number.isNaN(goalZ[id]) ? corridors.z[end] : goalZ[id];
  if (isAwaitingRoute(crowd, id) || !seesPoint(crowd, id, goalX[id], goalY[id], z)) return false;
  corridors.x[end] = goalX[id];
  corridors.y[end] = goalY[id];
  corridors.z[end] = z;
  publishCorridor(crowd, id);
  // Over unequal prices the straight way may be dear, so the drift still counts.
  if (profileOf(crowd, id).costs === null) planGoal(crowd, id);
  return true;
}

export function isDriftTooFar(crowd: CrowdState, id: number): boolean {
  const allowed = Math.max(TUNING.driftShare * distanceToGoal(crowd, id), 0.5 * takenOf(crowd).radius[id]);
  return driftOf(crowd, id) > allowed && !isAwaitingRoute(crowd, id);
}

/** An idle agent stays where it was put. One on its way keeps its corridor if the waypoint is still in sight. */
export function noteJump(crowd: CrowdState, id: number): void {
  const row = rowOf(crowd.mover, id);
  const wasWalking = crowd.agents.mode[id] === Mode.Walking;
  leaveLink(crowd, id);
  refreshRow(crowd, id);
  row.stall = 0;
  const mode = modeOf(crowd, id);
  if (wasWalking) {
    row.closest = Infinity;
    row.reviewIn = -1;
  } else if (hasGoal(crowd, id)) rerouteFromHere(crowd, id);
  else if (mode !== Mode.Steered && mode !== Mode.Holding) {
    enterMode(crowd, id, Mode.Idle);
    standHere(crowd, id);
  }
}
