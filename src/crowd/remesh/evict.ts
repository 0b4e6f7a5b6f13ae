import type { CrowdState } from '../../components/world.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { findPath } from '../../geometry/paths/find-path.js';
import { nearestFit } from '../../geometry/paths/nearest-fit.js';
import { distanceBetween, pointBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { nearestShare } from '../../geometry/primitives/segment.js';
import { rowOf } from '../../kernel/mover.js';
import { placeAgent, setElevation } from '../../systems/planner/footing.js';
import { createRequest, fillRequest } from '../../systems/planner/search/request.js';
import type { Border } from './borders.js';

/** Each try costs a search. */
const MAX_TRIES = 64;
/** An agent may rest a little way into a wall, and a walk this much longer than a straight line is as good as one. */
const SLACK = 0.01;

/**
 * Moves an agent out from under an obstacle, to the free place that it could have walked to soonest on the old mesh:
 * the nearest of all may lie behind a wall that the obstacle stands against. With no such place, it takes the nearest.
 */
export function evictAgent(crowd: CrowdState, id: number, oldMesh: NavMesh, added: readonly Border[]): void {
  const request = fillRequest(crowd, id, createRequest());
  const start = { x: request.startX, y: request.startY, z: request.startZ };
  const walker = { radius: (1 - SLACK) * request.radius, costs: request.costs ?? undefined };
  let best = { place: start, walk: Infinity };
  const tryNear = ({ x, y }: Point) => {
    const place = { ...start };
    if (!nearestFit(crowd.mesh, { ...request, startX: x, startY: y, startTriangle: -1 }, place)) return place;
    const { status, length } = findPath(oldMesh, start, place, walker);
    if (status === 'found' && length < best.walk) best = { place, walk: length };
    return place;
  };

  const nearest = tryNear(start);
  if (best.walk > (1 + SLACK) * distanceBetween(start, nearest)) {
    for (const { point, distance } of exitsFrom(start, request.radius, added).slice(0, MAX_TRIES)) {
      if (distance < best.walk + request.radius) tryNear(point);
    }
  }
  rowOf(crowd.mover, id).x = best.place.x;
  rowOf(crowd.mover, id).y = best.place.y;
  setElevation(crowd, id, best.place.z);
  placeAgent(crowd, id);
}

/** Any way out crosses a new border. This gives a point just past each, on the floor's side, nearest first. */
function exitsFrom(start: Point, radius: number, added: readonly Border[]): { point: Point; distance: number }[] {
  const exits = added.map(({ from, to }) => {
    const scale = radius / distanceBetween(from, to);
    // Kept from the border's ends, which may lie on an old wall.
    const margin = Math.min(0.5, scale);
    const share = nearestShare(start.x, start.y, from.x, from.y, to.x, to.y);
    const { x, y } = pointBetween(from, to, Math.min(1 - margin, Math.max(margin, share)));
    const point = { x: x - (to.y - from.y) * scale * SLACK, y: y + (to.x - from.x) * scale * SLACK };
    return { point, distance: distanceBetween(start, point) };
  });
  return exits.sort((one, other) => one.distance - other.distance);
}
