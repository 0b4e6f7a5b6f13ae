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
