// What a game tells its agents to do. A goal is only written to `Goal` here: the next tick takes them in, in order of
// id, so the order of the calls never matters.

import { addComponent, hasComponent, removeComponent } from 'bitecs';
import { Has, isAdmitted, Mode } from '../components/agent-table.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../components/world.js';
import {
  checkBoolean,
  checkNonNegative,
  checkObject,
  checkPoint,
  checkPositive,
} from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';
import { Written } from '../kernel/constants.js';
import { rowOf } from '../kernel/mover.js';
import { setLeader } from '../systems/planner/following.js';
import { takeOver } from '../systems/planner/footing.js';
import { abandonOrder } from '../systems/planner/goals.js';
import { land, turnBack } from '../systems/planner/links.js';
import { enterMode, hasGoal, isCarried, modeOf, stateOfAgent } from '../systems/planner/modes.js';
import { endOrder } from '../systems/planner/orders/book.js';
import { addPush } from '../systems/planner/pushes.js';
import { isAgent } from '../systems/sync/membership.js';
import { matchComponents } from '../systems/sync/outbox.js';
import { admit } from '../systems/sync/take-writes.js';
import { findLanding } from '../systems/traffic/landing.js';
import { agentState } from './inspect.js';
import { agentId, changeableAgentId, entityId } from './lookup.js';

/** A place to go, for {@link setGoal}. */
export interface GoalOptions extends Point {
  /** The agent has arrived within this distance. Default: its radius. */
  arriveRadius?: number;
  /** Ends in `arrived` or `blocked` again, even if the agent has already reported that of this goal. Default false. */
  renew?: boolean;
}

/** Options of {@link follow}. */
export interface FollowOptions {
  /** The distance to keep, from centre to centre. Default: the two radii and half of the follower's more. */
  arriveRadius?: number;
}

/** Options of {@link pushAgent}. */
export interface PushOptions {
  /** The time in which the push dies away. Default: it dies away at the agent's acceleration. */
  seconds?: number;
}

/**
 * Sends an agent to a point. Giving the same goal again changes nothing, and one that has moved a little needs no
 * search, so this may be called in every tick.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function setGoal(world: CrowdWorld, eid: number, goal: GoalOptions): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  checkPoint(goal, 'goal');
  if (goal.arriveRadius !== undefined) checkNonNegative(goal.arriveRadius, 'goal.arriveRadius');
  if (goal.renew !== undefined) checkBoolean(goal.renew, 'goal.renew');
  const hasReported = goal.renew && ['arrived', 'blocked'].includes(stateOfAgent(crowd, id));
  if (hasReported) abandonOrder(crowd, id);
  dropOrder(crowd, id);
  setLeader(crowd, id, 0);
  writeGoal(crowd, id, goal);
}

/** Ends `approach`, `moveGroup` or `flee`, so that the next goal is a new one. */
function dropOrder(crowd: CrowdState, id: number): void {
  if (crowd.agents.order[id] === 0) return;
  if (isAdmitted(crowd.agents, id)) abandonOrder(crowd, id);
  else endOrder(crowd, id);
}

export function writeGoal(crowd: CrowdState, id: number, goal: GoalOptions): void {
  const { world, agents, components } = crowd;
  const { Goal, Radius } = components;
  Goal.x[id] = goal.x;
  Goal.y[id] = goal.y;
  Goal.z[id] = goal.z ?? NaN;
  Goal.arriveRadius[id] = goal.arriveRadius ?? Radius.value[id];
  if (!(agents.has[id] & Has.Goal)) addComponent(world, agents.eid[id], Goal);
  // The values may be those of the order that has just ended.
  else if (!hasGoal(crowd, id)) crowd.mover.kernel.markWritten(id, Written.Goal);
  untag(crowd, id);
}

/** A query for `Arrived` or `Blocked` must not find an agent again that has just been given an order. */
function untag(crowd: CrowdState, id: number): void {
  if (!(crowd.agents.has[id] & ~(Has.Goal | Has.Basics)) && crowd.agents.order[id] === 0) return;
  if (!isAdmitted(crowd.agents, id)) return;
  matchComponents(crowd, id, agentState(crowd.world, crowd.agents.eid[id]));
  crowd.outbox.untagged.push(id);
}

/** An agent that was made from its components is taken in early, if an order needs its row. */
function hasRow(crowd: CrowdState, id: number): boolean {
  return isAdmitted(crowd.agents, id) || admit(crowd, id);
}

/**
 * Ends an agent's order, whichever it is. It slows to a stop and is idle.
 * @throws NavError `INVALID_STATE` if the entity is no agent.
 */
export function clearGoal(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  dropOrder(crowd, id);
  const mode = modeOf(crowd, id);
  if (hasGoal(crowd, id) || mode === Mode.Steered || mode === Mode.Holding) abandonOrder(crowd, id);
  setLeader(crowd, id, 0);
  removeComponent(world, eid, crowd.components.Goal);
  untag(crowd, id);
}

/**
 * Makes an agent chase an entity that has the crowd's `Position`, until another order or the `targetLost` event.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if `eid` is no agent, or `target` has no `Position`.
 */
export function follow(world: CrowdWorld, eid: number, target: number, options: FollowOptions = {}): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  const targetId = entityId(crowd, target, 'target');
  const { Position, Elevation, Radius } = crowd.components;
  checkObject(options, 'options');
  if (target === eid || !hasComponent(world, target, Position)) {
    throw new NavError(
      'INVALID_STATE',
      `Entity ${target} cannot be followed; it must be another entity, with Position.`,
    );
  }
  const { arriveRadius = 1.5 * Radius.value[id] + (isAgent(crowd, target) ? Radius.value[targetId] : 0) } = options;
  checkNonNegative(arriveRadius, 'options.arriveRadius');
  const place = { x: Position.x[targetId], y: Position.y[targetId] };
  checkPoint(place, "the target's Position");
  dropOrder(crowd, id);
  setLeader(crowd, id, target);
  writeGoal(crowd, id, { ...place, z: Elevation.value[targetId], arriveRadius });
}

/**
 * Drives an agent at a wanted velocity, in units per second, with no goal, until another order. It still avoids
 * others, slides along walls and keeps to its top speed. A zero velocity stops it.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function steerAgent(world: CrowdWorld, eid: number, velocity: Point): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  checkPoint(velocity, 'velocity');
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
  if (speed === 0 || crowd.agents.has[id] & Has.Goal || hasGoal(crowd, id)) clearGoal(world, eid);
  if (speed === 0 || !isAgent(crowd, eid) || !hasRow(crowd, id)) return;
  if (isCarried(crowd, id)) takeOver(crowd, id);
  enterMode(crowd, id, Mode.Steered);
  const row = rowOf(crowd.mover, id);
  row.exitX = velocity.x / speed;
  row.exitY = velocity.y / speed;
  row.speedLimit = speed;
  row.alarm = Infinity;
}

/**
 * Knocks an agent back, or makes it dash: adds a velocity, in units per second, that top speed does not limit. Walls
 * stop it, neighbours are shoved, and the order is kept. It does nothing to an agent on a link, or that the game moves.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function pushAgent(world: CrowdWorld, eid: number, velocity: Point, options: PushOptions = {}): void {
  const crowd = stateOf(world);
  const id = agentId(crowd, eid);
  checkPoint(velocity, 'velocity');
  checkObject(options, 'options');
  if (options.seconds !== undefined) checkPositive(options.seconds, 'options.seconds');
  if (hasRow(crowd, id)) addPush(crowd, id, velocity.x, velocity.y, options.seconds);
}

/**
 * Says that an agent is across the link of its `linkStarted` event. It is put down at the far end and walks on.
 * @throws NavError `INVALID_STATE` if the entity is no agent, or is not on a link.
 */
export function finishLink(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  const id = agentId(crowd, eid);
  const crossing = crowd.crossings.get(id);
  if (!crossing) {
    throw new NavError('INVALID_STATE', `Entity ${eid} is not on a link; call finishLink after its linkStarted event.`);
  }
  land(crowd, id, { ...crossing, ...findLanding(crowd, id, crossing) });
}

/**
 * Puts an agent that is on a link back at the link's start. It is idle, since its route would only take the link again.
 * @throws NavError `INVALID_STATE` if the entity is no agent, or is not on a link.
 */
export function cancelLink(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  crowd.catchUp(crowd);
  const crossing = crowd.crossings.get(id);
  if (!crossing) {
    throw new NavError('INVALID_STATE', `Entity ${eid} is not on a link; call cancelLink after its linkStarted event.`);
  }
  turnBack(crowd, id, crossing);
  clearGoal(world, eid);
}
