// Exact signs (Shewchuk, 1997), in bitnav's convention: counter-clockwise with y up is positive.
import { incircle, orient2d } from 'robust-predicates';

/** Twice the signed area of a, b, c: above 0 when c lies left of a -> b, and 0 exactly when the three are in line. */
export function orient(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  return orient2d(bx, by, ax, ay, cx, cy);
}

/** Above 0 when d lies inside the circle through a, b, c (which have positive area), and 0 exactly when on it. */
export function inCircle(
  ax: number,
  ay: number,
  bx: number,
  by: number,
  cx: number,
  cy: number,
  dx: number,
  dy: number,
): number {
  return incircle(ax, ay, bx, by, cx, cy, dx, dy);
}

export type CircleTest = typeof inCircle;

/** `inCircle` for whole coordinates under 2^52. It is slower, but spares an app that builds from grids 2 kB of gzipped code. */
export const inCircleWhole: CircleTest = (ax, ay, bx, by, cx, cy, dx, dy) => {
  const [aX, aY, bX, bY, cX, cY] = [ax - dx, ay - dy, bx - dx, by - dy, cx - dx, cy - dy].map(BigInt);
  const aSq = aX * aX + aY * aY;
  const bSq = bX * bX + bY * bY;
  const cSq = cX * cX + cY * cY;
  return Number(aSq * (bX * cY - bY * cX) + bSq * (cX * aY - cY * aX) + cSq * (aX * bY - aY * bX));
};
