// Puts agents on the floor, and tells the game where they are.
import { accept, takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { isLive } from '../../geometry/navmesh/mesh.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { nearestFit } from '../../geometry/paths/nearest-fit.js';
import { Flag, Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { applyBody } from './body.js';
import { isCarried } from './modes.js';
import { createRequest, fillRequest } from './search/request.js';

export const OFF_MESH = -1;
/** In place of a triangle: on ground that a live mesh has not loaded. */
export const ASLEEP = -2;

/** The floor's height under the agent; NaN off the mesh. */
export function heightOf({ mover, mesh }: CrowdState, id: number): number {
  if (mesh.heights === null) return 0;
  const row = rowOf(mover, id);
  const tri = mover.kernel.triangleUnder(row.at);
  return tri < 0 ? NaN : mover.kernel.heightIn(tri, row.x, row.y);
}

export function setElevation(crowd: CrowdState, id: number, z: number): void {
  takenOf(crowd).elevation[id] = crowd.components.Elevation.value[id] = z;
}

export function publishPosition(crowd: CrowdState, id: number): void {
  const { Position, Elevation } = crowd.components;
  const row = rowOf(crowd.mover, id);
  Position.x[id] = row.x;
  Position.y[id] = row.y;
  Elevation.value[id] = takenOf(crowd).elevation[id];
  accept(crowd, id, Written.Position);
  crowd.unindexed?.push(id);
}

/** Makes its neighbours look round in the next spatial hash. */
export function intrude({ mover }: CrowdState, id: number): void {
  rowOf(mover, id).flags |= Flag.Intruder;
  mover.isSorted = false;
}

/** Puts the agent in a triangle, where it knows no walls yet. */
export function standOn(crowd: CrowdState, id: number, tri: number): void {
  const row = rowOf(crowd.mover, id);
  row.triangle = tri;
  row.driftX = row.driftY = row.leeway = 0;
  row.firstWallX = row.firstWallY = row.firstWallGap = row.secondWallX = row.secondWallY = row.secondWallGap = 0;
  applyBody(crowd, id);
}

/** Finds the triangle and the height under the agent's centre, on the floor nearest to its elevation. */
export function locateAgent(crowd: CrowdState, id: number): void {
  const row = rowOf(crowd.mover, id);
  const spot = createSpot();
  spot.x = row.x;
  spot.y = row.y;
  spot.z = takenOf(crowd).elevation[id];
  standOn(crowd, id, locateSpot(crowd.mesh, spot));
  setElevation(crowd, id, crowd.mesh.heights === null ? 0 : spot.z || 0);
}

export function isUnloaded({ mesh, mover }: CrowdState, id: number): boolean {
  const { x, y } = rowOf(mover, id);
  return isLive(mesh) && !mesh.isLoadedAt(x, y);
}

/** Moves the agent to the nearest place where its disc fits. If there is none, or its ground is not loaded, it stays. */
export function placeAgent(crowd: CrowdState, id: number): void {
  const { mover } = crowd;
  const row = rowOf(mover, id);
  const spot = createSpot();
  row.triangle = OFF_MESH;
  intrude(crowd, id);
  if (isUnloaded(crowd, id)) {
    standOn(crowd, id, ASLEEP);
    return;
  }
  if (!nearestFit(crowd.mesh, fillRequest(crowd, id, createRequest()), spot)) {
    standOn(crowd, id, OFF_MESH);
    return;
  }
  row.x = spot.x;
  row.y = spot.y;
  setElevation(crowd, id, spot.z);
  locateAgent(crowd, id);
  mover.kernel.step(row.at, 0, 0);
}

/** One that the game carries stays where it is, whether it fits or not. */
export function findFooting(crowd: CrowdState, id: number): void {
  if (isCarried(crowd, id)) locateAgent(crowd, id);
  else placeAgent(crowd, id);
  intrude(crowd, id);
}

/** For an agent that the game has been carrying, and may have left where its disc does not fit. */
export function takeOver(crowd: CrowdState, id: number): void {
  const row = rowOf(crowd.mover, id);
  row.velocityX = row.velocityY = 0;
  placeAgent(crowd, id);
}

/** For an agent that has just become the game's to carry. `Velocity` must not go on showing its last walk. */
export function handOver(crowd: CrowdState, id: number): void {
  const { Velocity } = crowd.components;
  const row = rowOf(crowd.mover, id);
  crowd.carried.push(id);
  const isOwn = (value: number, own: number) => value === Math.fround(own);
  if (!isOwn(Velocity.x[id], row.velocityX + row.pushX) || !isOwn(Velocity.y[id], row.velocityY + row.pushY)) return;
  Velocity.x[id] = Velocity.y[id] = 0;
  accept(crowd, id, Written.Velocity);
}
