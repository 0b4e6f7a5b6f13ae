import { checkArray, checkPoint, isCoordinate } from './checks.js';
import type { Point, Ring } from './point.js';
import { orient } from './predicates.js';

export function checkRing(ring: Ring, name: string): void {
  checkArray(ring, name);
  for (let i = 0; i < ring.length; i++) {
    if (!isCoordinate(ring[i]?.x) || !isCoordinate(ring[i].y)) checkPoint(ring[i], `${name}[${i}]`);
  }
}

/**
 * A ring's signed area, in square game units: positive if it runs counter-clockwise with y up.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function ringArea(ring: Ring): number {
  checkRing(ring, 'ring');
  let twice = 0;
  // Measured from the first point, so that a ring far from the origin loses nothing.
  for (let i = 2; i < ring.length; i++) {
    twice += orient(ring[0].x, ring[0].y, ring[i - 1].x, ring[i - 1].y, ring[i].x, ring[i].y);
  }
  return twice / 2;
}

/**
 * Exactly whether a point lies on a ring or inside it, filled even-odd.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function ringContains(ring: Ring, point: Point): boolean {
  checkRing(ring, 'ring');
  checkPoint(point, 'point');
  const { x, y } = point;
  let isInside = false;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const low = ring[i].y < ring[j].y ? ring[i] : ring[j];
    const high = ring[i].y < ring[j].y ? ring[j] : ring[i];
    if (y < low.y || y > high.y || x > Math.max(low.x, high.x)) continue;
    const side = orient(low.x, low.y, high.x, high.y, x, y);
    if (side === 0 && x >= Math.min(low.x, high.x)) return true;
    if (side > 0 && y < high.y) isInside = !isInside;
  }
  return isInside;
}
