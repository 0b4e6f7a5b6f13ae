// If everybody in a great throng pressed on, those at the front would be crushed. So walkers count how deep in a queue
// they stand, and those far back wait for the one ahead to move. Waiting costs as little as gliding.
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';

/** Cosines: the other walker is ahead within 60 degrees, and headed the same way within 45. */
const AHEAD = 0.5;
const SAME_WAY = 0.7;
/** Above this share of its top speed an agent does not stop, but keeps this share of its velocity. */
const STOPPING_PACE = 0.5;
const BRAKING = 0.6;
export const MAX_QUEUE_DEPTH = 255;

/** Whether the other lies in the direction that this agent wants to go. */
export function isAhead({ agents, components }: CrowdState, id: number, other: number): boolean {
  const { x, y } = components.DesiredVelocity;
  const dx = agents.x[other] - agents.x[id];
  const dy = agents.y[other] - agents.y[id];
  const toward = dx * x[id] + dy * y[id];
  return toward > 0 && toward * toward >= AHEAD * AHEAD * (x[id] * x[id] + y[id] * y[id]) * (dx * dx + dy * dy);
}

/** Whether a walker that this one touches is ahead of it in one queue. */
export function isAheadInQueue(crowd: CrowdState, id: number, other: number): boolean {
  const { x, y } = crowd.components.DesiredVelocity;
  if (!isAhead(crowd, id, other)) return false;
  const speeds = Math.sqrt((x[id] * x[id] + y[id] * y[id]) * (x[other] * x[other] + y[other] * y[other]));
  return x[id] * x[other] + y[id] * y[other] > SAME_WAY * speeds;
}

/** Stops the agent for a moment. The time is spread by id, so that a throng does not move in step. */
export function waitInQueue({ agents, components }: CrowdState, id: number): void {
  const { Velocity, DesiredVelocity } = components;
  const maxSpeed = agents.maxSpeed[id];
  // Whoever glides behind it would not see a sudden stop.
  if (Math.abs(Velocity.x[id]) + Math.abs(Velocity.y[id]) > STOPPING_PACE * maxSpeed) {
    Velocity.x[id] *= BRAKING;
    Velocity.y[id] *= BRAKING;
    return;
  }
  const seconds = TUNING.waitSeconds * (0.5 + (id % 16) / 16);
  Velocity.x[id] = Velocity.y[id] = 0;
  agents.cruise[id] = agents.glide[id] = seconds;
  agents.cruiseX[id] = DesiredVelocity.x[id];
  agents.cruiseY[id] = DesiredVelocity.y[id];
  agents.stall[id] = Math.min(TUNING.maxStallSeconds, agents.stall[id] + seconds);
  agents.jam[id] -= seconds;
}
