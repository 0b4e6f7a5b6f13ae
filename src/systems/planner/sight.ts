// Notices that an agent has been pushed out of sight of its waypoint.
import { hasCorridor, sideAt } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { createTangent, solveTangent } from '../../geometry/paths/tangent.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';

/** A thin ray fits through gaps that the disc does not, so a stall this long at a wall counts as losing sight. */
const WALL_STALL_SECONDS = 1;
/** The ray stops short by this share, as a waypoint may lie exactly on an edge. */
const RAY_SHARE = 0.999;

const leg = /* @__PURE__ */ createTangent();

/** Whether the floor leads straight from the agent to a point, at about that height. */
export function seesPoint({ mover, mesh }: CrowdState, id: number, x: number, y: number, z: number): boolean {
  const row = rowOf(mover, id);
  const tri = mover.kernel.castRay(row.at, RAY_SHARE * (x - row.x), RAY_SHARE * (y - row.y));
  return tri >= 0 && (mesh.heights === null || Math.abs(mover.kernel.heightIn(tri, x, y) - z) <= 2 * row.radius);
}

/** Whether it sees the place where it would begin to round a waypoint of its corridor. */
export function seesWaypoint(crowd: CrowdState, id: number, waypoint: number): boolean {
  const { corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  leg.fromX = row.x;
  leg.fromY = row.y;
  leg.fromRadius = 0;
  leg.toX = corridors.x[waypoint];
  leg.toY = corridors.y[waypoint];
  leg.toRadius = sideAt(corridors, waypoint) * row.radius;
  solveTangent(leg);
  return seesPoint(crowd, id, row.x + leg.dx * leg.length, row.y + leg.dy * leg.length, corridors.z[waypoint]);
}

export function hasLostSight(crowd: CrowdState, id: number): boolean {
  const row = rowOf(crowd.mover, id);
  if (row.stall > WALL_STALL_SECONDS && isPressingOnWall(row)) return true;
  if (hasCorridor(crowd.agents, id)) return !seesWaypoint(crowd, id, crowd.agents.next[id]);
  return !seesPoint(crowd, id, row.waypointX, row.waypointY, takenOf(crowd).elevation[id]);
}

export function isPressingOnWall(row: Row): boolean {
  const least = 0.3 * Math.sqrt(row.desiredX * row.desiredX + row.desiredY * row.desiredY);
  const presses = (x: number, y: number, gap: number) =>
    gap < 0.1 * row.radius && x * row.desiredX + y * row.desiredY > least;
  return (
    presses(row.firstWallX, row.firstWallY, row.firstWallGap) ||
    presses(row.secondWallX, row.secondWallY, row.secondWallGap)
  );
}
