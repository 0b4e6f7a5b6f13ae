import { aimCapsule } from '../../navmesh/capsule.js';
import { checkNavMesh } from '../../navmesh/check.js';
import { addAllSides, beginFlood, findInFlood, rayRadius, spreadFlood } from '../../navmesh/flood.js';
import { locateSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { setSpot } from '../../navmesh/spot.js';
import { checkPoint } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { type RadiusOptions, readRadius } from './options.js';
import { queryOf } from './query.js';

/**
 * Whether a point, or a disc of `radius`, can go straight from `a` to `b` on the floor. It may touch walls and run
 * along them, but not pass where floor touches only at a point. False if either end is off the mesh.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function hasLineOfSight(mesh: NavMesh, a: Point, b: Point, options?: RadiusOptions): boolean {
  checkNavMesh(mesh, 'mesh');
  checkPoint(a, 'a');
  checkPoint(b, 'b');
  const radius = readRadius(options);
  const { flood, start, end, stop } = queryOf(mesh);
  if (locateSpot(mesh, setSpot(start, a)) < 0 || locateSpot(mesh, setSpot(end, b)) < 0) return false;
  beginFlood(flood, mesh, start.triangle);
  addAllSides(flood, mesh, start);
  // A disc is shrunk by the rounding, so that it may touch a wall. A point is swollen by it, so that it may graze one.
  const slack = rayRadius(mesh);
  const isDisc = radius > 2 * slack;
  aimCapsule(flood.capsule, start, end);
  flood.capsule.radius = isDisc ? radius - slack : slack;
  spreadFlood(flood, mesh, isDisc);
  return !(isDisc && flood.wallCount > 0) && findInFlood(flood, mesh, end, stop);
}
