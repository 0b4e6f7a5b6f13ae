import { checkNavMesh } from '../../navmesh/check.js';
import { locateSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { pointOf, setSpot } from '../../navmesh/spot.js';
import { distanceBetween } from '../../primitives/between.js';
import { checkPoint } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { cast } from './cast.js';
import { type RadiusOptions, readRadius } from './options.js';
import { queryOf } from './query.js';

/** Where a ray ended, and why. */
export interface RaycastResult {
  /** `'clear'`: it reached its end. `'hit'`: a wall stopped it. `'outside'`: it starts off the mesh. */
  status: 'clear' | 'hit' | 'outside';
  point: Point;
  /** The triangle under `point`; -1 when outside. */
  triangle: number;
  /** The share of the way that it went, 0 to 1. */
  fraction: number;
  /** The wall's unit normal, pointing to the floor, or from a corner to the disc's centre; null unless hit. */
  normal: Point | null;
  /** The wall's tag; 0 unless hit. */
  marker: number;
}

/**
 * Follows the floor from `from` straight towards `to`, up to the first wall in the way. A wall that the ray only
 * touches or runs along does not stop it. With a `radius` it moves a disc, and `point` is the disc's centre; one that
 * starts too near a wall moves as the largest that fits there. `to.z` is ignored: the ray climbs and falls with the floor.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function raycast(mesh: NavMesh, from: Point, to: Point, options?: RadiusOptions): RaycastResult {
  checkNavMesh(mesh, 'mesh');
  checkPoint(from, 'from');
  checkPoint(to, 'to');
  const radius = readRadius(options);
  const query = queryOf(mesh);
  const { start, end, stop } = query;
  if (locateSpot(mesh, setSpot(start, from)) < 0) {
    return { status: 'outside', point: pointOf(mesh, start), triangle: -1, fraction: 0, normal: null, marker: 0 };
  }
  const contact = cast(query, setSpot(end, to), radius, true);
  const point = pointOf(mesh, stop);
  const { triangle } = stop;
  if (contact === null) return { status: 'clear', point, triangle, fraction: 1, normal: null, marker: 0 };
  const fraction = Math.min(1, stop.distance / distanceBetween(start, end));
  return { status: 'hit', point, triangle, fraction, normal: contact.normal, marker: mesh.markers[contact.wall] };
}
