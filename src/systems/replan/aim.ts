// A corridor holds the corners of walls, and each agent aims at the tangent to a circle round the next one. So a
// crowd rounds a corner abreast, and nobody has to touch one exact point.
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';

/** Within this many radii, a point to walk through counts as passed once it is behind. */
const NEAR_RADII = 4;

/** Sets `scratch.aim*` to the direction and distance from the agent to a waypoint, or to its tangent. */
export function aimAt({ agents, corridors, scratch }: CrowdState, id: number, waypoint: number): void {
  const dx = corridors.x[waypoint] - agents.x[id];
  const dy = corridors.y[waypoint] - agents.y[id];
  const berth = corridors.side[waypoint] * TUNING.cornerRadii * agents.radius[id];
  const distSq = dx * dx + dy * dy;
  // Inside the circle there is no tangent, and the agent walks round it.
  const isOutside = distSq > berth * berth;
  const tangent = isOutside ? Math.sqrt(distSq - berth * berth) : 0;
  const length = isOutside ? distSq : Math.sqrt(distSq) * Math.abs(berth);
  const scale = length > 0 ? 1 / length : 0;
  scratch.aimX = (dx * tangent + dy * berth) * scale;
  scratch.aimY = (dy * tangent - dx * berth) * scale;
  scratch.aimDistance = tangent;
}

/** Whether the agent can head for the waypoint after this one. Leaves the aim on that next waypoint. */
export function hasPassed(crowd: CrowdState, id: number, waypoint: number): boolean {
  const { agents, corridors, scratch } = crowd;
  aimAt(crowd, id, waypoint + 1);
  const dx = corridors.x[waypoint] - agents.x[id];
  const dy = corridors.y[waypoint] - agents.y[id];
  // An agent can stand right on a corner of dear ground, and from there it has no way round.
  if (dx === 0 && dy === 0) return true;
  const radius = agents.radius[id];
  const ahead = dx * scratch.aimX + dy * scratch.aimY;
  if (corridors.side[waypoint] === 0) {
    const reach = radius * (ahead < 0 ? NEAR_RADII : 1 + agents.stall[id]);
    return dx * dx + dy * dy < reach * reach;
  }
  const berth = corridors.side[waypoint] * (scratch.aimX * dy - scratch.aimY * dx);
  // The new leg must keep the corner on its side, and a radius away unless the leg does not draw level with it.
  return berth >= (ahead < 0 || ahead > scratch.aimDistance ? 0 : radius);
}
