// Turns each agent's orders into a desired velocity.
import { Company, distanceFromHome, Gait, hasGoal, wake } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';
import { aimAt, hasPassed } from './aim.js';
import { isDone, isGoingBack, isJostling, noteArrival, settle, stopDistance } from './arrival.js';
import { backOff } from './back-off.js';
import { keepCruising, startCruise } from './cruise.js';
import { crossLink, startLink } from './links.js';
import { mustHoldBack } from './right-of-way.js';
import { keepWaypointInSight, seesAim } from './sight.js';
import { skirtBlocker } from './skirt.js';
import { stand } from './standing.js';
import { swingWide } from './swing.js';

const STUCK_SECONDS = 2;

export function steerAgents(crowd: CrowdState): void {
  const { agents } = crowd;
  const { x: desiredX, y: desiredY } = crowd.components.DesiredVelocity;
  const { value: maxAcceleration } = crowd.components.MaxAcceleration;
  const count = keepCruising(crowd);
  let stuck = 0;
  for (let i = 0; i < count; i++) {
    const id = crowd.scratch.leftOver[i];
    const gait = agents.gait[id];
    crowd.scratch.acceleration = maxAcceleration[id] > 0 ? maxAcceleration[id] : agents.acceleration[id];
    desiredX[id] = desiredY[id] = agents.cruise[id] = agents.glide[id] = agents.runway[id] = agents.holdsBack[id] = 0;
    if (agents.jam[id] > 0) agents.jam[id] -= crowd.dt;
    if (gait === Gait.Cross) crossLink(crowd, id);
    else if (gait === Gait.Stand || agents.triangle[id] < 0) stand(crowd, id);
    else if (gait === Gait.Walk) followCorridor(crowd, id);
    else if (gait === Gait.Return) headHome(crowd, id);
    else followSteering(crowd, id);
    if (agents.stall[id] > STUCK_SECONDS) stuck++;
  }
  crowd.stats.stuck = stuck;
}

function followCorridor(crowd: CrowdState, id: number): void {
  const { agents, corridors, scratch } = crowd;
  const { offset, length, cursor } = crowd.components.Corridor;
  const last = offset[id] + length[id] - 1;
  let waypoint = offset[id] + cursor[id];
  while (waypoint < last && corridors.link[waypoint] < 0 && hasPassed(crowd, id, waypoint)) {
    // Seen from above, a corner can look passed from the floor under or over the next leg.
    if (crowd.mesh.heights !== null && !seesAim(crowd, id, waypoint + 1)) break;
    waypoint++;
  }
  cursor[id] = waypoint - offset[id];
  noteArrival(crowd, id);
  if (waypoint === last) {
    headHome(crowd, id);
    return;
  }

  aimAt(crowd, id, waypoint);
  const radius = agents.radius[id];
  const isLink = corridors.link[waypoint] >= 0;
  if (isLink && scratch.aimDistance <= radius * (1 + agents.stall[id])) {
    startLink(crowd, id, waypoint);
    return;
  }
  if (agents.stall[id] > TUNING.settleSeconds && isDone(crowd, id)) {
    settle(crowd, id);
    return;
  }
  keepWaypointInSight(crowd, id);
  if (corridors.side[waypoint] !== 0) swingWide(crowd, id, corridors.side[waypoint]);
  // A long time step must not carry it far past the turn.
  const turnIn = scratch.aimDistance + (corridors.side[waypoint] === 0 ? 0 : radius);
  scratch.speed = Math.min(agents.maxSpeed[id], turnIn / crowd.dt);
  if (waypoint === last - 1 && !isLink) {
    const toHome = Math.max(turnIn, distanceFromHome(agents, id));
    scratch.speed = Math.min(scratch.speed, Math.sqrt(scratch.acceleration * toHome));
  }
  walkAlongAim(crowd, id);
}

/** The last leg of a corridor, or the way back after a push. */
function headHome(crowd: CrowdState, id: number): void {
  const { agents, scratch } = crowd;
  if (isDone(crowd, id)) {
    settle(crowd, id);
    return;
  }
  const distance = distanceFromHome(agents, id);
  const remaining = Math.max(0, distance - stopDistance(crowd, id));
  scratch.aimX = (agents.homeX[id] - agents.x[id]) / distance || 0;
  scratch.aimY = (agents.homeY[id] - agents.y[id]) / distance || 0;
  scratch.aimDistance = distance;
  agents.runway[id] = remaining + 0.5 * agents.radius[id];
  // Braking at half of the limit leaves a reserve, so that it never overshoots.
  const braking = Math.sqrt(scratch.acceleration * remaining);
  scratch.speed = Math.min(agents.maxSpeed[id], braking, remaining / crowd.dt);
  keepWaypointInSight(crowd, id);
  walkAlongAim(crowd, id);
}

function followSteering(crowd: CrowdState, id: number): void {
  const { steerX, steerY, maxSpeed } = crowd.agents;
  const { DesiredVelocity } = crowd.components;
  const share = Math.min(1, maxSpeed[id] / Math.sqrt(steerX[id] * steerX[id] + steerY[id] * steerY[id]));
  DesiredVelocity.x[id] = steerX[id] * share;
  DesiredVelocity.y[id] = steerY[id] * share;
  wake(crowd.agents, id);
}

/** Desires `scratch.speed` along the aim, and keeps count of how badly the last tick served that wish. */
function walkAlongAim(crowd: CrowdState, id: number): void {
  const { agents, components, scratch, dt } = crowd;
  const { DesiredVelocity, Velocity } = components;
  if (agents.blocker[id] !== 0) skirtBlocker(crowd, id);
  if (agents.jam[id] > 0 && mustHoldBack(crowd)) {
    agents.holdsBack[id] = 1;
    scratch.speed *= TUNING.holdBackPace;
  }
  const isBackingOff = backOff(crowd, id);
  const { aimX, aimY, speed } = scratch;
  if (!(speed > 0)) return;
  DesiredVelocity.x[id] = aimX * speed;
  DesiredVelocity.y[id] = aimY * speed;
  if (isBackingOff) return;
  const pace = (Velocity.x[id] * aimX + Velocity.y[id] * aimY) / speed;
  let rate = agents.holdsBack[id] ? -1 : Math.min(1, 1 - pace / TUNING.stallPace);
  // Among its group, time runs out whenever it is up against the others, or it would circle them for ever.
  if (isJostling(crowd, id)) rate = agents.company[id] & Company.HomeTaken ? 1 : Math.max(0, rate);
  else if (isGoingBack(agents, id)) {
    // Two that must pass each other to get back would push to and fro for ever.
    if (!(agents.company[id] & Company.Walker)) rate = Math.max(0, rate);
    // A walker will soon be gone, and is no reason to give up a goal.
    else if (hasGoal(agents, id)) agents.stall[id] = Math.min(agents.stall[id], TUNING.settleSeconds);
  }
  const stall = agents.stall[id] + dt * rate;
  agents.stall[id] = Math.min(TUNING.maxStallSeconds, Math.max(0, stall));
  if (stall <= 0) agents.queueDepth[id] = 0;
  if (stall <= 0 && pace > TUNING.swingPace && agents.jam[id] <= 0 && agents.blocker[id] === 0) startCruise(crowd, id);
}
