// Each agent keeps the few walls round it, and searches the triangles again only after walking a few radii.
import { WallCache } from '../../components/agent-table.js';
import type { Scratch } from '../../components/scratch.js';
import type { CrowdState } from '../../components/world.js';
import { withRoom } from '../../geometry/primitives/arrays.js';
import { nextEdge, triangleOf } from '../../geometry/primitives/half-edges.js';
import { touchGround, triangleAcross, walkTo } from './walk.js';

/** The cache always holds every wall within this many radii of the centre. */
export const SENSE_RADII = 2;
/** How many radii an agent may walk on one cache. Among many short walls it gets less, and looks less far. */
const OPEN_SLACK = 6;
const SLACK_GROWTH = 1.5;
/** A walk to a wall ends this share of the way before it, so as to stay on the floor. */
const STOP_SHORT = 1e-9;
/** A wall is looked at this far in from its ends, which it shares with other floors. */
const END_SHARE = 1e-3;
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
  const radius = agents.radius[id];
  touchGround(crowd, id);
  agents.anchorX[id] = agents.x[id];
  agents.anchorY[id] = agents.y[id];
  agents.wallSlack[id] = Math.min(OPEN_SLACK * radius, SLACK_GROWTH * (agents.wallSlack[id] + radius));
  let count = floodForWalls(crowd, id);
  if (count > WallCache.Slots) {
    // The cache is good until the nearest wall that it has no room for could be sensed.
    sortNearestFirst(scratch, count);
    const room = Math.sqrt(scratch.wallDistSq[WallCache.Slots]) - SENSE_RADII * radius;
    agents.wallSlack[id] = Math.max(0, Math.min(agents.wallSlack[id], room));
    if (agents.wallSlack[id] > 0) count = WallCache.Slots;
  }
  agents.wallCount[id] = count;
  const first = id * WallCache.Slots * WallCache.SegmentFloats;
  const cached = Math.min(count, WallCache.Slots) * WallCache.SegmentFloats;
  for (let i = 0; i < cached; i++) agents.walls[first + i] = scratch.walls[i];
}

/** Sorts just far enough to fill the cache, and to know the next wall. */
function sortNearestFirst({ walls, wallDistSq }: Scratch, count: number): void {
  for (let place = 0; place <= WallCache.Slots; place++) {
    let nearest = place;
    for (let i = place + 1; i < count; i++) if (wallDistSq[i] < wallDistSq[nearest]) nearest = i;
    swap(wallDistSq, place, nearest);
    for (let i = 0; i < WallCache.SegmentFloats; i++)
      swap(walls, place * WallCache.SegmentFloats + i, nearest * WallCache.SegmentFloats + i);
  }
}

function swap(values: Float32Array, one: number, other: number): void {
  const held = values[one];
  values[one] = values[other];
  values[other] = held;
}

/** Spreads over the open edges in range. Returns how many it found. */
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
  let count = 0;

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
      const distSq = nearestX * nearestX + nearestY * nearestY;
      if (distSq > range * range) continue;

      if (beyond >= 0) {
        floodedAt[beyond] = stamp;
        flood[tail++] = beyond;
        continue;
      }
      // Only the stretch in range is kept, so that float32 is precise however long the wall.
      const stretch = range / Math.sqrt(lengthSq);
      let from = Math.max(0, nearest - stretch);
      let span = Math.min(1, nearest + stretch) - from;
      // Round a corner, a wall may lie over or under the agent. Only the corner counts, and only from here.
      if (mesh.heights !== null && !seesWall(crowd, id, edge, Math.max(END_SHARE, Math.min(1 - END_SHARE, nearest)))) {
        agents.wallSlack[id] = 0;
        from = seesWall(crowd, id, edge, 0) ? 0 : 1;
        span = 0;
        if (!seesWall(crowd, id, edge, from)) continue;
      }
      let at = count * WallCache.SegmentFloats;
      scratch.walls = withRoom(scratch.walls, at + WallCache.SegmentFloats);
      scratch.wallDistSq = withRoom(scratch.wallDistSq, count + 1);
      scratch.wallDistSq[count++] = distSq;
      scratch.walls[at++] = startX + from * alongX;
      scratch.walls[at++] = startY + from * alongY;
      scratch.walls[at++] = span * alongX;
      scratch.walls[at++] = span * alongY;
    }
  }
  return count;
}

/** Whether a straight walk to the point at `share` along a wall ends beside that wall. */
function seesWall(crowd: CrowdState, id: number, wall: number, share: number): boolean {
  const { mesh, agents, scratch } = crowd;
  const { vertices, triangles } = mesh;
  const { toX, toY } = scratch;
  const a = triangles[wall];
  const b = triangles[nextEdge(wall)];
  const x = vertices[2 * a] + share * (vertices[2 * b] - vertices[2 * a]);
  const y = vertices[2 * a + 1] + share * (vertices[2 * b + 1] - vertices[2 * a + 1]);
  scratch.toX = x + STOP_SHORT * (agents.x[id] - x);
  scratch.toY = y + STOP_SHORT * (agents.y[id] - y);
  const tri = walkTo(crowd, id);
  scratch.toX = toX;
  scratch.toY = toY;
  if (share > 0 && share < 1) return tri === triangleOf(wall);
  const corner = share === 0 ? a : b;
  return triangles[3 * tri] === corner || triangles[3 * tri + 1] === corner || triangles[3 * tri + 2] === corner;
}
