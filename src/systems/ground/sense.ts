import { WallCache } from '../../components/agent-table.js';
import { Body } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { SENSE_RADII } from './walls.js';

/** Two walls that share their nearest point are one corner. The bound is the cosine between their directions. */
const SAME_DIRECTION = 0.98;

/** Writes the record's walls as they would be at `scratch.toX, toY`, and the least gap to `scratch.wallGap`. */
export function senseWalls({ agents, bodies, scratch }: CrowdState, id: number): void {
  const { floats, ints } = bodies;
  const count = agents.wallCount[id];
  const isCached = count <= WallCache.Slots;
  const walls = isCached ? agents.walls : scratch.walls;
  const first = isCached ? id * WallCache.Slots * WallCache.SegmentFloats : 0;
  const x = scratch.toX - agents.anchorX[id];
  const y = scratch.toY - agents.anchorY[id];
  let nearestSq = Infinity;
  let nearestX = 0;
  let nearestY = 0;
  let secondSq = Infinity;
  let secondX = 0;
  let secondY = 0;

  for (let at = first; at < first + count * WallCache.SegmentFloats; at += WallCache.SegmentFloats) {
    const startX = walls[at] - x;
    const startY = walls[at + 1] - y;
    const alongX = walls[at + 2];
    const alongY = walls[at + 3];
    const share = -(startX * alongX + startY * alongY) / (alongX * alongX + alongY * alongY);
    const clamped = share > 0 ? (share < 1 ? share : 1) : 0;
    const dx = startX + clamped * alongX;
    const dy = startY + clamped * alongY;
    const distSq = dx * dx + dy * dy;
    const agreement = dx * nearestX + dy * nearestY;
    const isSameCorner = agreement > 0 && agreement * agreement > SAME_DIRECTION * SAME_DIRECTION * distSq * nearestSq;
    const isNearest = distSq < nearestSq;
    if (!isSameCorner && distSq < secondSq) {
      secondSq = isNearest ? nearestSq : distSq;
      secondX = isNearest ? nearestX : dx;
      secondY = isNearest ? nearestY : dy;
    }
    if (isNearest) {
      nearestSq = distSq;
      nearestX = dx;
      nearestY = dy;
    }
  }

  const radius = agents.radius[id];
  const rangeSq = SENSE_RADII * radius * SENSE_RADII * radius;
  const sensed = nearestSq >= rangeSq ? 0 : secondSq >= rangeSq ? 1 : 2;
  ints[id * Body.Words + Body.WallCount] = sensed;
  scratch.wallGap = Math.sqrt(nearestSq) - radius;
  for (let i = 0; i < sensed; i++) {
    const near = id * Body.Words + Body.Walls + 3 * i;
    const distance = Math.sqrt(i === 0 ? nearestSq : secondSq);
    const scale = distance > 0 ? 1 / distance : 0;
    floats[near] = (i === 0 ? nearestX : secondX) * scale;
    floats[near + 1] = (i === 0 ? nearestY : secondY) * scale;
    floats[near + 2] = distance > radius ? distance - radius : 0;
  }
}
