// Each agent keeps the few walls round it, and searches the triangles again only after walking a few radii.
import { WallCache } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { withRoom } from '../../geometry/primitives/arrays.js';
import { nextEdge } from '../../geometry/primitives/half-edges.js';
import { touchGround, triangleAcross } from './walk.js';

/** The cache always holds every wall within this many radii of the centre. */
export const SENSE_RADII = 2;
/** How many radii an agent may walk on one cache: far in the open, and hardly at all among many short walls. */
const OPEN_SLACK = 6;
const CLUTTERED_SLACK = 0.25;
/** No cached wall is further than this many radii from the centre. */
export const MAX_WALL_RADII = SENSE_RADII + 2 * OPEN_SLACK + 1;

export function forgetWalls({ agents }: CrowdState, id: number): void {
  agents.wallSlack[id] = agents.leeway[id] = 0;
}

/** Makes the agent's walls current. If `wallCount` is more than the cache holds, they are in `scratch.walls`. */
export function updateWalls(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const dx = agents.x[id] - agents.anchorX[id];
  const dy = agents.y[id] - agents.anchorY[id];
  if (dx * dx + dy * dy >= agents.wallSlack[id] * agents.wallSlack[id]) refreshWalls(crowd, id);
}

function refreshWalls(crowd: CrowdState, id: number): void {
  const { agents, scratch } = crowd;
  const slack = agents.wallCount[id] > WallCache.Slots ? CLUTTERED_SLACK : OPEN_SLACK;
  touchGround(crowd, id);
  agents.anchorX[id] = agents.x[id];
  agents.anchorY[id] = agents.y[id];
  agents.wallSlack[id] = slack * agents.radius[id];
  const count = floodForWalls(crowd, id);
  agents.wallCount[id] = count;
  if (count > WallCache.Slots) {
    forgetWalls(crowd, id);
    return;
  }
  const first = id * WallCache.Slots * WallCache.SegmentFloats;
  for (let i = 0; i < count * WallCache.SegmentFloats; i++) agents.walls[first + i] = scratch.walls[i];
}

/** Spreads over the open edges in range, so walls on other floors are never met. Returns how many it found. */
function floodForWalls(crowd: CrowdState, id: number): number {
  const { mesh, agents, scratch } = crowd;
  const { vertices, triangles } = mesh;
  scratch.floodedAt = withRoom(scratch.floodedAt, mesh.triangleCount);
  const { flood, floodedAt } = scratch;
  const stamp = ++scratch.floodStamp;
  const costs = crowd.profiles[agents.profile[id]];
  const range = SENSE_RADII * agents.radius[id] + agents.wallSlack[id];
  const x = agents.x[id];
  const y = agents.y[id];
  let floats = 0;

  flood[0] = agents.triangle[id];
  floodedAt[flood[0]] = stamp;
  for (let head = 0, tail = 1; head < tail; head++) {
    const tri = flood[head];
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const beyond = triangleAcross(mesh, costs, edge);
      if (beyond >= 0 && floodedAt[beyond] === stamp) continue;
      const startX = vertices[2 * triangles[edge]] - x;
      const startY = vertices[2 * triangles[edge] + 1] - y;
      const alongX = vertices[2 * triangles[nextEdge(edge)]] - x - startX;
      const alongY = vertices[2 * triangles[nextEdge(edge)] + 1] - y - startY;
      const lengthSq = alongX * alongX + alongY * alongY;
      const nearest = Math.min(1, Math.max(0, -(startX * alongX + startY * alongY) / lengthSq));
      const nearestX = startX + nearest * alongX;
      const nearestY = startY + nearest * alongY;
      if (nearestX * nearestX + nearestY * nearestY > range * range) continue;

      if (beyond >= 0) {
        floodedAt[beyond] = stamp;
        flood[tail++] = beyond;
        continue;
      }
      // Only the stretch in range is kept, so that float32 is precise however long the wall.
      const stretch = range / Math.sqrt(lengthSq);
      const from = Math.max(0, nearest - stretch);
      const span = Math.min(1, nearest + stretch) - from;
      scratch.walls = withRoom(scratch.walls, floats + WallCache.SegmentFloats);
      scratch.walls[floats++] = startX + from * alongX;
      scratch.walls[floats++] = startY + from * alongY;
      scratch.walls[floats++] = span * alongX;
      scratch.walls[floats++] = span * alongY;
    }
  }
  return floats / WallCache.SegmentFloats;
}
