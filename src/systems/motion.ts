import type { CrowdState } from '../components/world.js';
import { TUNING } from './tuning.js';

/** Takes in the agent's `Radius` and `MaxSpeed`, and works out what follows from them. */
export function takeBuild({ agents, components }: CrowdState, id: number): void {
  const radius = components.Radius.value[id];
  const speed = components.MaxSpeed.value[id];
  agents.radius[id] = radius;
  agents.maxSpeed[id] = speed;
  agents.acceleration[id] = speed * Math.max(1 / TUNING.speedUpSeconds, speed / (TUNING.turnRadii * radius));
  agents.look[id] = Math.max(radius, Math.min(TUNING.lookRadii * radius, TUNING.lookSeconds * speed));
}

/** Whether the agent is as good as still. */
export function isStill({ agents, components: { Velocity } }: CrowdState, id: number): boolean {
  const restSpeed = TUNING.restSpeed * agents.maxSpeed[id];
  return Velocity.x[id] * Velocity.x[id] + Velocity.y[id] * Velocity.y[id] <= restSpeed * restSpeed;
}
