// An agent in the open has no need to look at its corridor in every tick.
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';

/** A cruise covers at most this share of the way to the waypoint, so the aim is never far out. */
const CRUISE_SHARE = 0.35;
const MAX_CRUISE_SECONDS = 0.42;

/** With the waypoint far off and nothing amiss, the desired velocity holds for a few ticks. */
export function startCruise(crowd: CrowdState, id: number): void {
  const { agents, scratch, dt } = crowd;
  const { DesiredVelocity } = crowd.components;
  const clear = scratch.aimDistance - Math.max(agents.arriveRadius[id], agents.groupRadius[id]);
  const braking = (scratch.speed * scratch.speed) / scratch.acceleration;
  const seconds = Math.min(MAX_CRUISE_SECONDS, (CRUISE_SHARE * (clear - braking)) / scratch.speed);
  if (!(seconds > dt)) return;
  agents.cruise[id] = seconds;
  agents.cruiseX[id] = DesiredVelocity.x[id];
  agents.cruiseY[id] = DesiredVelocity.y[id];
  agents.timer[id] -= seconds - dt;
  agents.swing[id] = Math.max(0, agents.swing[id] - (seconds - dt) / TUNING.swingSeconds);
  agents.company[id] = 0;
}

/** Counts cruises and glides down. Returns how many awake agents are left over, to be steered in full. */
export function keepCruising({
  agents,
  awake: { ids, count },
  components,
  scratch: { leftOver },
  dt,
}: CrowdState): number {
  const { cruise, glide, cruiseX, cruiseY } = agents;
  const { x: desiredX, y: desiredY } = components.DesiredVelocity;
  let others = 0;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (cruise[id] <= dt) {
      leftOver[others++] = id;
      continue;
    }
    cruise[id] -= dt;
    glide[id] = glide[id] > 2 * dt ? glide[id] - dt : 0;
    desiredX[id] = cruiseX[id];
    desiredY[id] = cruiseY[id];
  }
  return others;
}
