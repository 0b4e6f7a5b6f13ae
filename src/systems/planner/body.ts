// What follows from an agent's size, limits and terrain profile.

import { isAdmitted, Mode } from '../../components/agent-table.js';
import { DEFAULT_LAYERS, EVERY_LAYER } from '../../components/components.js';
import { takenOf } from '../../components/mirror.js';
import { acquireProfile, type Factors, type Profile, releaseProfile } from '../../components/profiles.js';
import type { CrowdState } from '../../components/world.js';
import { prepareWalker } from '../../geometry/paths/places/ground.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { TUNING } from '../../kernel/tuning.js';
import { exitSpeedOf } from './corridor.js';
import { findFooting } from './footing.js';
import { hasGoal, isUnderWay, refreshRow } from './modes.js';
import { requestRoute } from './search/queue.js';

const FROM_BODY =
  Flag.TracksGround | Flag.HasTurnRate | Flag.Particular | Flag.CanSqueeze | (0xff << Flag.PriorityShift);

export function profileOf(crowd: CrowdState, id: number): Profile {
  return crowd.profiles.list[takenOf(crowd).profile[id]];
}

export function setProfile(crowd: CrowdState, id: number, costs: Factors, speeds: Factors): void {
  if (costs !== null || speeds !== null || takenOf(crowd).profile[id] !== 0) {
    const profile = acquireProfile(crowd.profiles, crowd.mover, costs, speeds);
    releaseProfile(crowd.profiles, takenOf(crowd).profile[id]);
    takenOf(crowd).profile[id] = profile;
  }
  prepareWalker(crowd.mesh, { radius: crowd.components.Radius.value[id], costs: profileOf(crowd, id).costs });
}

export function isSelective(layers: number, mask: number): boolean {
  return layers !== DEFAULT_LAYERS || mask !== EVERY_LAYER;
}

/** Writes into the row all that follows from the components last taken in, and from the ground under it. */
export function applyBody(crowd: CrowdState, id: number): void {
  const { mover, mesh, selective } = crowd;
  const { radius, maxSpeed, maxAcceleration, turnRate, priority, layers, mask, leader } = takenOf(crowd);
  const { speeds } = profileOf(crowd, id);
  const row = rowOf(mover, id);
  const speed = maxSpeed[id] * (speeds?.[mesh.areaTypes[row.triangle]] ?? 1);
  // An agent that is slowed or stopped must still be able to lose the speed that it has.
  const brisk = Math.max(speed, maxSpeed[id]) || radius[id];
  row.radius = radius[id];
  row.maxSpeed = speed;
  row.acceleration =
    maxAcceleration[id] || brisk * Math.max(1 / TUNING.speedUpSeconds, brisk / (TUNING.turnRadii * radius[id]));

  if (isSelective(layers[id], mask[id])) selective.add(id);
  else selective.delete(id);
  row.flags =
    (row.flags & ~FROM_BODY) |
    (mesh.heights !== null || speeds !== null ? Flag.TracksGround : 0) |
    (turnRate[id] > 0 ? Flag.HasTurnRate : 0) |
    (selective.has(id) || leader[id] > 0 ? Flag.Particular : 0) |
    (crowd.agents.squeeze[id] ? Flag.CanSqueeze : 0) |
    (priority[id] << Flag.PriorityShift);
  refreshRow(crowd, id);
}

/** Takes up the speed of the ground under it. */
export function followTerrain(crowd: CrowdState, id: number): void {
  crowd.mover.kernel.touchGround(rowOf(crowd.mover, id).at);
  applyBody(crowd, id);
  if (isUnderWay(crowd, id)) rowOf(crowd.mover, id).exitSpeed = exitSpeedOf(crowd, id);
}

export function limitVelocity(row: Row): void {
  const speed = Math.sqrt(row.velocityX * row.velocityX + row.velocityY * row.velocityY);
  if (speed <= row.maxSpeed || row.flags & Flag.Carried) return;
  row.velocityX *= row.maxSpeed / speed;
  row.velocityY *= row.maxSpeed / speed;
}

/** Finds the agent a place and a route anew, after a change in where it may go. */
export function refit(crowd: CrowdState, id: number): void {
  if (!isAdmitted(crowd.agents, id)) return;
  crowd.catchUp(crowd);
  if (crowd.agents.mode[id] !== Mode.Crossing) findFooting(crowd, id);
  applyBody(crowd, id);
  if (hasGoal(crowd, id)) requestRoute(crowd, id);
}
