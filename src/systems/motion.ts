import type { CrowdState } from '../components/world.js';
import { TUNING } from './tuning.js';

/** The agent's limit, in units per second squared. */
export function accelerationOf({ agents, components }: CrowdState, id: number): number {
  const given = components.MaxAcceleration.value[id];
  if (given > 0) return given;
  const speed = agents.maxSpeed[id];
  return speed * Math.max(1 / TUNING.speedUpSeconds, speed / (TUNING.turnRadii * agents.radius[id]));
}

/** Whether the agent is as good as still. */
export function isStill({ agents, components: { Velocity } }: CrowdState, id: number): boolean {
  const restSpeed = TUNING.restSpeed * agents.maxSpeed[id];
  return Velocity.x[id] * Velocity.x[id] + Velocity.y[id] * Velocity.y[id] <= restSpeed * restSpeed;
}
