// What a game tells its agents to do. A goal is only written to `Goal` here: the next tick takes them in, in order of
// id, so the order of the calls never matters.
import { addComponent, hasComponent, removeComponent } from 'bitecs';
import { Gait, hasGoal, setGait } from '../components/agent-table.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../components/world.js';
import { checkNonNegative, checkObject, checkPoint } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';
import { takeOverAgent } from '../systems/ground/place.js';
import { abandonGoal } from '../systems/replan/goals.js';
import { land } from '../systems/replan/links.js';
import { agentRow, entityRow, isAgent } from './lookup.js';

/** A place to go, for {@link setGoal}. */
export interface GoalOptions extends Point {
  /** The agent has arrived within this distance. Default: its radius. */
  arriveRadius?: number;
}

/** Options of {@link follow}. */
export interface FollowOptions {
  /** The distance to keep, from centre to centre. Default: the two radii and half of the follower's more. */
  arriveRadius?: number;
}

/**
 * Sends an agent to a point. Giving the same goal again changes nothing, and one that has moved a little needs no
 * search, so this may be called in every tick.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function setGoal(world: CrowdWorld, eid: number, goal: GoalOptions): void {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  checkPoint(goal, 'goal');
  if (goal.arriveRadius !== undefined) checkNonNegative(goal.arriveRadius, 'goal.arriveRadius');
  crowd.agents.target[id] = 0;
  writeGoal(crowd, id, goal);
}

function writeGoal({ world, agents, components }: CrowdState, id: number, goal: GoalOptions): void {
  const { Goal, Radius } = components;
  Goal.x[id] = goal.x;
  Goal.y[id] = goal.y;
  Goal.z[id] = goal.z ?? NaN;
  Goal.arriveRadius[id] = goal.arriveRadius ?? Radius.value[id];
  addComponent(world, agents.eid[id], Goal);
}

/**
 * Ends an agent's goal, following or steering. It slows to a stop and is idle.
 * @throws NavError `INVALID_STATE` if the entity is no agent.
 */
export function clearGoal(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  const { agents } = crowd;
  if (hasGoal(agents, id) || agents.steerX[id] !== 0 || agents.steerY[id] !== 0) abandonGoal(crowd, id);
  agents.target[id] = 0;
  removeComponent(world, eid, crowd.components.Goal);
}

/**
 * Makes an agent chase an entity that has the crowd's `Position`, until another order or the `targetLost` event.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if `eid` is no agent, or `target` has no `Position`.
 */
export function follow(world: CrowdWorld, eid: number, target: number, options: FollowOptions = {}): void {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  const targetId = entityRow(crowd, target, 'target');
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
  crowd.agents.target[id] = target;
  crowd.agents.targetLife[id] = crowd.agents.life[targetId];
  writeGoal(crowd, id, { ...place, z: Elevation.value[targetId], arriveRadius });
}

/**
 * Drives an agent at a wanted velocity, in units per second, with no goal, until another order. It still avoids
 * others, slides along walls and keeps to its top speed. A zero velocity stops it.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function steerAgent(world: CrowdWorld, eid: number, velocity: Point): void {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  checkPoint(velocity, 'velocity');
  if (velocity.x !== 0 || velocity.y !== 0) takeOverAgent(crowd, id);
  clearGoal(world, eid);
  const { agents } = crowd;
  agents.steerX[id] = velocity.x;
  agents.steerY[id] = velocity.y;
  if (agents.steerX[id] !== 0 || agents.steerY[id] !== 0) setGait(agents, id, Gait.Steer);
}

/**
 * Says that an agent is across the link of its `linkStarted` event. It is put down at the far end and walks on.
 * @throws NavError `INVALID_STATE` if the entity is no agent, or is not on a link.
 */
export function finishLink(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  if (crowd.agents.gait[id] !== Gait.Cross) {
    throw new NavError('INVALID_STATE', `Entity ${eid} is not on a link; call finishLink after its linkStarted event.`);
  }
  crowd.revision++;
  land(crowd, id);
}
