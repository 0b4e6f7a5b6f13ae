// Takes in a Goal that the game wrote, added or removed, or that a followed entity moved.
import { Has } from '../../components/agent-table.js';
import { accept, revert, takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { MAX_MAGNITUDE } from '../../geometry/primitives/checks.js';
import { Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { LOST, setLeader } from '../planner/following.js';
import { abandonOrder, beginOrder, distanceToGoal, trackGoal } from '../planner/goals.js';
import { hasGoal, stateOfAgent } from '../planner/modes.js';
import { reportInvalid } from './outbox.js';

/** A goal that moves less than this in a tick is the same goal on the move: radii, plus full steps. */
const DRIFT_RADII = 2;
const DRIFT_STEPS = 4;

export const enum GoalChange {
  None,
  /** It has moved a little, as a quarry does. */
  Drifted,
  /** It has moved so little, seen from the agent, that the agent walks on while it waits for a new route. */
  Shifted,
  New,
}

/** How `Goal`, which the entity has, differs from the goal that the agent is pursuing. */
export function changeOfGoal(crowd: CrowdState, id: number): GoalChange {
  if (!hasGoal(crowd, id)) return GoalChange.New;
  const { Goal } = crowd.components;
  const { goalX, goalY, goalZ, arriveRadius } = takenOf(crowd);
  const row = rowOf(crowd.mover, id);
  const dx = Goal.x[id] - goalX[id];
  const dy = Goal.y[id] - goalY[id];
  const isSameFloor = crowd.mesh.heights === null || Object.is(Goal.z[id], goalZ[id]);
  if (dx === 0 && dy === 0 && isSameFloor && Goal.arriveRadius[id] === arriveRadius[id]) return GoalChange.None;
  const shift = Math.sqrt(dx * dx + dy * dy) + (isSameFloor ? 0 : Math.abs(Goal.z[id] - goalZ[id]) || 0);
  if (shift <= DRIFT_RADII * row.radius + DRIFT_STEPS * row.maxSpeed * (crowd.dt || 0)) return GoalChange.Drifted;
  const state = stateOfAgent(crowd, id);
  const isOnItsWay = state === 'moving' || state === 'planning';
  return isOnItsWay && shift <= TUNING.driftShare * distanceToGoal(crowd, id) ? GoalChange.Shifted : GoalChange.New;
}

export function takeGoal(crowd: CrowdState, id: number): void {
  const { agents, outbox } = crowd;
  if (takenOf(crowd).leader[id] === LOST) {
    outbox.events.push(['targetLost', { eid: agents.eid[id] }]);
    dropGoalComponent(crowd, id);
    abandonOrder(crowd, id);
  } else if (agents.has[id] & Has.Goal && !checkGoal(crowd, id)) {
    if (hasGoal(crowd, id)) revert(crowd, id, Written.Goal);
    else dropGoalComponent(crowd, id);
  }
  if (isOverruled(crowd, id)) abandonOrder(crowd, id);
  const change = agents.has[id] & Has.Goal ? changeOfGoal(crowd, id) : null;
  accept(crowd, id, Written.Goal);
  if (change === GoalChange.New) beginOrder(crowd, id);
  else if (change !== null && change !== GoalChange.None) trackGoal(crowd, id, change === GoalChange.Shifted);
  else if (change === null && hasGoal(crowd, id)) abandonOrder(crowd, id);
  else if (change === null && agents.leaderEid[id] !== 0) setLeader(crowd, id, 0);
}

/** Whether the game has written or removed the `Goal` of an agent under an order. */
export function isOverruled(crowd: CrowdState, id: number): boolean {
  if (crowd.agents.order[id] === 0) return false;
  if (!(crowd.agents.has[id] & Has.Goal)) return true;
  return hasGoal(crowd, id) && changeOfGoal(crowd, id) !== GoalChange.None;
}

function dropGoalComponent({ agents, outbox }: CrowdState, id: number): void {
  agents.has[id] &= ~Has.Goal;
  outbox.untagged.push(id);
}

function checkGoal(crowd: CrowdState, id: number): boolean {
  const { x, y, z, arriveRadius } = crowd.components.Goal;
  const size = Math.max(Math.abs(x[id]), Math.abs(y[id]), arriveRadius[id], Math.abs(z[id]) || 0);
  if (size <= MAX_MAGNITUDE && arriveRadius[id] >= 0) return true;
  const what = `Goal (${x[id]}, ${y[id]}) with arriveRadius ${arriveRadius[id]}`;
  reportInvalid(crowd, id, what, 'finite coordinates and a radius from 0');
  return false;
}
