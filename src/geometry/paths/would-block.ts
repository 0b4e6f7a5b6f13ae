import { checkNavMesh } from '../navmesh/check.js';
import { SOLID } from '../navmesh/live/covers.js';
import { drawShape, readRing, removeShape } from '../navmesh/live/shapes.js';
import { standInFor } from '../navmesh/live/stand-in.js';
import type { NavMesh } from '../navmesh/mesh.js';
import { checkObject, checkPoint } from '../primitives/checks.js';
import type { Point, Ring } from '../primitives/point.js';
import { isReachable } from './find-path.js';
import { readPathOptions, type WalkerOptions } from './path-options.js';

/** Who must get from where to where. */
export interface Journey extends WalkerOptions {
  from: Point;
  to: Point;
}

/**
 * Whether `isReachable` would be false with this obstacle added: also if it would cover either end, or if the way is
 * shut already. It changes nothing. The first call on a mesh makes a copy of it; later ones cost about as much as an
 * edit.
 * @throws NavError `INVALID_ARGUMENT`; `UNSUPPORTED` for a mesh with heights; `LIMIT_EXCEEDED` as for `addShape`.
 */
export function wouldBlock(mesh: NavMesh, ring: Ring, journey: Journey): boolean {
  checkNavMesh(mesh, 'mesh');
  checkObject(journey, 'journey');
  const { from, to, radius, costs } = journey;
  checkPoint(from, 'journey.from');
  checkPoint(to, 'journey.to');
  readPathOptions({ radius, costs });
  const standIn = standInFor(mesh);
  const id = drawShape(standIn, readRing(standIn, ring, 'ring'), SOLID);
  const isBlocked = !isReachable(standIn, from, to, { radius, costs });
  removeShape(standIn, id);
  return isBlocked;
}
