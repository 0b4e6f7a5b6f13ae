// Shortest paths all hug the same corners, so a large crowd would heap up on them and leave the rest of a wide passage
// empty. An agent that is held up therefore aims wider, until it has room again or meets the far wall.
import { Company } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';
import { facesWall } from './sight.js';

/** At a wall the swing dies away this many times faster. */
const WALL_HASTE = 16;

/** Turns the aim away from a corner that is on `side`. */
export function swingWide(crowd: CrowdState, id: number, side: number): void {
  const { agents, scratch, dt } = crowd;
  const { Velocity } = crowd.components;
  const swing = agents.swing[id];
  if (swing > 0) {
    const { aimX, aimY } = scratch;
    const keep = Math.sqrt(1 - swing * swing);
    scratch.aimX = aimX * keep + side * swing * aimY;
    scratch.aimY = aimY * keep - side * swing * aimX;
  }
  const pace = (Velocity.x[id] * scratch.aimX + Velocity.y[id] * scratch.aimY) / agents.maxSpeed[id];
  const isAtWall = swing > 0 && facesWall(crowd, id);
  const isHeldUp = pace < TUNING.swingPace && !isAtWall && (agents.company[id] & Company.Throng) !== 0;
  const change = isHeldUp
    ? TUNING.swingRate * (TUNING.swingPace - pace)
    : -(isAtWall ? WALL_HASTE : 1) / TUNING.swingSeconds;
  agents.swing[id] = Math.min(TUNING.maxSwing, Math.max(0, swing + change * dt));
}
