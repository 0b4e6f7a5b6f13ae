// What a follower that knows the mesh may aim at.
import { locateSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { setSpot } from '../../navmesh/spot.js';
import type { Point } from '../../primitives/point.js';
import { findPath } from '../find-path.js';
import { cast } from './cast.js';
import { queryOf } from './query.js';

/** Whether a disc can go straight from one point to another. One that is too near a wall may stay as near. */
export function canHeadFor(mesh: NavMesh, from: Point, to: Point, radius: number): boolean {
  const query = queryOf(mesh);
  return locateSpot(mesh, setSpot(query.start, from)) >= 0 && cast(query, to, radius, true) === null;
}

/** The point to head for first on the way to one that is out of sight. */
export function findWayBack(mesh: NavMesh, from: Point, to: Point, radius: number): Point {
  const { points } = findPath(mesh, from, to, { radius });
  const hidden = points.findIndex((point) => !canHeadFor(mesh, from, point, radius));
  const { x, y, z } = points.at(hidden < 0 ? -1 : Math.max(0, hidden - 1)) ?? from;
  return z === undefined ? { x, y } : { x, y, z };
}
