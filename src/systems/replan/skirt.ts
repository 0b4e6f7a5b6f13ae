// Avoidance cannot back out of the wedge between a wall and a body that will not give way. So a walker that stalls
// against one follows its rim, away from the wall, until the way ahead is clear.
import { Company, Gait, State } from '../../components/agent-table.js';
import { Body } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';
import { isAhead } from './queueing.js';

const STALL_SECONDS = 1;
/** It lets go of a body across a gap of this many of its own radii. */
const CLEAR_RADII = 1;

/** For a walker that touches a standing body. */
export function noticeBlocker(crowd: CrowdState, id: number, other: number): void {
  const { agents } = crowd;
  const { immovable, priority } = crowd.components.Avoidance;
  const isFirm = immovable[other] !== 0 || priority[other] > priority[id];
  if (!isFirm || agents.stall[id] < STALL_SECONDS || agents.state[id] === State.Arrived) return;
  if (agents.gait[id] !== Gait.Walk || Math.abs(agents.blocker[id]) === other || !isAhead(crowd, id, other)) return;
  const { floats, ints } = crowd.bodies;
  const body = id * Body.Words;
  const dx = agents.x[other] - agents.x[id];
  const dy = agents.y[other] - agents.y[id];
  const hasWallOnRight =
    ints[body + Body.WallCount] > 0 && dy * floats[body + Body.Walls] > dx * floats[body + Body.Walls + 1];
  // From one body to the next in a row, it keeps going the same way round.
  agents.blocker[id] = other * (Math.sign(agents.blocker[id]) || (hasWallOnRight ? -1 : 1));
}

/** Turns `scratch.aimX, aimY` along the blocker's rim, or forgets a blocker that is no longer in the way. */
export function skirtBlocker({ agents, scratch }: CrowdState, id: number): void {
  const other = Math.abs(agents.blocker[id]);
  const dx = agents.x[other] - agents.x[id];
  const dy = agents.y[other] - agents.y[id];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const isNear = distance < agents.radius[other] + (1 + CLEAR_RADII) * agents.radius[id];
  if (!isNear || dx * scratch.aimX + dy * scratch.aimY <= 0 || agents.company[id] & Company.HomeTaken) {
    agents.blocker[id] = 0;
    return;
  }
  if (agents.stall[id] >= TUNING.maxStallSeconds) {
    // This way round is shut too.
    agents.blocker[id] *= -1;
    agents.stall[id] /= 2;
  }
  const side = Math.sign(agents.blocker[id]);
  scratch.aimX = (side * dy) / distance;
  scratch.aimY = (-side * dx) / distance;
}
