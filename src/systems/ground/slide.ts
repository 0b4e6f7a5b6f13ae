// The only way in which an agent moves over the floor. The centre walks the triangles, so it never crosses a wall,
// and a step whose disc cannot be cleared of the walls is not taken.
import { OFF_MESH, WallCache } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { walkTo } from './walk.js';
import { SENSE_RADII, updateWalls } from './walls.js';

/** A step of half a radius cannot carry the centre past a wall that the disc was clear of. */
const STEP_RADII = 0.5;
const MAX_STEPS = 256;
const MAX_PUSHES = 6;
/** How deep a disc may rest in a wall, in radii: room for float32, and for a gap of exactly its width. */
const WALL_TOLERANCE = 5e-4;
/** Two walls that share their nearest point are one corner. The bound is the cosine between their directions. */
const SAME_DIRECTION = 0.98;

export const enum Step {
  Free,
  Deflected,
  Refused,
}

/** Moves the agent toward `scratch.toX, toY`, sliding along walls. Returns whether a wall was in the way. */
export function slide(crowd: CrowdState, id: number): boolean {
  const { agents, scratch } = crowd;
  const dx = scratch.toX - agents.x[id];
  const dy = scratch.toY - agents.y[id];
  const stride = STEP_RADII * agents.radius[id];
  if (dx * dx + dy * dy <= stride * stride) return step(crowd, id) !== Step.Free;

  const steps = Math.min(MAX_STEPS, Math.ceil(Math.sqrt(dx * dx + dy * dy) / stride));
  let deflected = false;
  for (let i = 0; i < steps; i++) {
    scratch.toX = agents.x[id] + dx / steps;
    scratch.toY = agents.y[id] + dy / steps;
    const outcome = step(crowd, id);
    if (outcome === Step.Refused) return true;
    deflected ||= outcome === Step.Deflected;
  }
  return deflected;
}

/** One short move to `scratch.toX, toY`, pushed clear of the walls. */
export function step(crowd: CrowdState, id: number): Step {
  const { agents, scratch } = crowd;
  const { nearWalls } = agents;
  const near = id * WallCache.NearFloats;
  const tolerance = WALL_TOLERANCE * agents.radius[id];
  updateWalls(crowd, id);
  senseWalls(crowd, id);

  let pushes = 0;
  for (; nearWalls[near + 2] < -tolerance && pushes < MAX_PUSHES; pushes++) {
    scratch.toX += nearWalls[near] * nearWalls[near + 2];
    scratch.toY += nearWalls[near + 1] * nearWalls[near + 2];
    senseWalls(crowd, id);
  }
  const tri = nearWalls[near + 2] < -tolerance ? OFF_MESH : walkTo(crowd, id);
  if (tri < 0) {
    scratch.toX = agents.x[id];
    scratch.toY = agents.y[id];
    senseWalls(crowd, id);
    return Step.Refused;
  }
  agents.x[id] = scratch.toX;
  agents.y[id] = scratch.toY;
  agents.triangle[id] = tri;
  return pushes > 0 ? Step.Deflected : Step.Free;
}

/** Writes the agent's `nearWalls` as they would be at `scratch.toX, toY`. */
function senseWalls({ agents, scratch }: CrowdState, id: number): void {
  const { nearWalls } = agents;
  const near = id * WallCache.NearFloats;
  for (let i = 0; i < WallCache.NearFloats; i++) nearWalls[near + i] = 0;
  const count = agents.wallCount[id];
  if (count === 0) return;

  const isCached = count <= WallCache.Slots;
  const walls = isCached ? agents.walls : scratch.walls;
  const first = isCached ? id * WallCache.Slots * WallCache.SegmentFloats : 0;
  const x = scratch.toX - agents.anchorX[id];
  const y = scratch.toY - agents.anchorY[id];
  const radius = agents.radius[id];
  let nearest = SENSE_RADII * radius;
  let second = nearest;

  for (let at = first; at < first + count * WallCache.SegmentFloats; at += WallCache.SegmentFloats) {
    const startX = walls[at] - x;
    const startY = walls[at + 1] - y;
    const alongX = walls[at + 2];
    const alongY = walls[at + 3];
    const share = -(startX * alongX + startY * alongY) / (alongX * alongX + alongY * alongY);
    const clamped = share > 0 ? (share < 1 ? share : 1) : 0;
    const dx = startX + clamped * alongX;
    const dy = startY + clamped * alongY;
    if (dx * dx + dy * dy >= second * second) continue;

    const distance = Math.sqrt(dx * dx + dy * dy);
    const towardX = distance > 0 ? dx / distance : 0;
    const towardY = distance > 0 ? dy / distance : 0;
    const isSameCorner = towardX * nearWalls[near] + towardY * nearWalls[near + 1] > SAME_DIRECTION;
    let place = near;
    if (distance < nearest) {
      if (!isSameCorner) {
        second = nearest;
        for (let i = 0; i < 3; i++) nearWalls[near + 3 + i] = nearWalls[near + i];
      }
      nearest = distance;
    } else {
      if (isSameCorner) continue;
      second = distance;
      place = near + 3;
    }
    nearWalls[place] = towardX;
    nearWalls[place + 1] = towardY;
    nearWalls[place + 2] = distance - radius;
  }
}
