// Takes in a Goal that the game wrote, or that a followed entity moved.
import { entityExists, removeComponent } from 'bitecs';
import { hasGoal } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { MAX_MAGNITUDE } from '../../geometry/primitives/checks.js';
import { takeGoal } from '../replan/goals.js';
import { idOf } from './membership.js';
import { reportInvalid } from './report.js';

/** Keeps a follower's `Goal` on its target. */
export function readTarget(crowd: CrowdState, id: number): void {
  const { agents, world } = crowd;
  const { Position, Elevation, Goal } = crowd.components;
  const targetId = idOf(crowd, agents.target[id]);
  if (agents.life[targetId] !== agents.targetLife[id] || !entityExists(world, agents.target[id])) {
    agents.target[id] = 0;
    removeComponent(world, agents.eid[id], Goal);
    crowd.pendingEvents.push(['targetLost', { eid: agents.eid[id] }]);
  } else if (Math.abs(Position.x[targetId]) + Math.abs(Position.y[targetId]) <= MAX_MAGNITUDE) {
    Goal.x[id] = Position.x[targetId];
    Goal.y[id] = Position.y[targetId];
    Goal.z[id] = Elevation.value[targetId];
  }
}

export function readGoal(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { Goal } = crowd.components;
  const size = Math.max(Math.abs(Goal.x[id]), Math.abs(Goal.y[id]), Goal.arriveRadius[id], Math.abs(Goal.z[id]) || 0);
  if (size <= MAX_MAGNITUDE && Goal.arriveRadius[id] >= 0) {
    takeGoal(crowd, id);
    return;
  }
  const what = `Goal (${Goal.x[id]}, ${Goal.y[id]}) with arriveRadius ${Goal.arriveRadius[id]}`;
  reportInvalid(crowd, id, what, 'finite coordinates and a radius from 0');
  Goal.x[id] = agents.goalX[id];
  Goal.y[id] = agents.goalY[id];
  Goal.z[id] = hasGoal(agents, id) ? agents.goalZ[id] : NaN;
  Goal.arriveRadius[id] = agents.arriveRadius[id];
  if (!hasGoal(agents, id)) removeComponent(crowd.world, agents.eid[id], Goal);
}
