// Tells the mover where an agent that can squeeze may do so.
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { intrude } from '../planner/footing.js';
import { bodiesNear, bodyOf } from './bodies.js';
import { isInLane } from './lanes.js';

/** Away from lanes, avoidance gets this long to find a way past. */
const STALL_SECONDS = 0.8;

/** It squeezes in a lane, when it is stalled, and until it is clear of the other. Returns whether it does. */
export function markSqueezing(crowd: CrowdState, id: number): boolean {
  if (!crowd.agents.squeeze[id]) return false;
  const body = bodyOf(crowd, id);
  const isPassing = () => (body.flags & Flag.Squeezing) !== 0 && bodiesNear(crowd, body, -0.1 * body.radius).length > 0;
  const squeezes =
    (body.flags & Flag.UnderWay) !== 0 && (body.stall > STALL_SECONDS || isInLane(crowd, id) || isPassing());
  if (!squeezes && body.flags & Flag.Squeezing) {
    body.flags &= ~Flag.Squeezing;
    intrude(crowd, id);
  }
  if (squeezes) body.flags |= Flag.Squeezing;
  return squeezes;
}
