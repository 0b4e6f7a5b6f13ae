import type { Point } from './point.js';
import { orient } from './predicates.js';

/** The share of the way from a to b, 0 to 1, at which the segment is nearest to p. */
export function nearestShare(px: number, py: number, ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const along = (px - ax) * dx + (py - ay) * dy;
  return along <= 0 ? 0 : Math.min(1, along / (dx * dx + dy * dy));
}

/** The squared distance from p to the segment from a to b. */
export function segmentDistSq(px: number, py: number, ax: number, ay: number, bx: number, by: number): number {
  const share = nearestShare(px, py, ax, ay, bx, by);
  const dx = px - ax - share * (bx - ax);
  const dy = py - ay - share * (by - ay);
  return dx * dx + dy * dy;
}

/**
 * Where the segments a-b and c-d cross, or null if they are apart, only touch, or overlap. Whether they cross is
 * decided exactly; the point is rounded, but lies in both segments' boxes, and so exactly on a level or upright one.
 */
export function findCrossing(a: Point, b: Point, c: Point, d: Point): Point | null {
  // The error grows with the segment along which the point is measured.
  if (spanOf(a, b) > spanOf(c, d)) return findCrossing(c, d, a, b);
  const aSide = orient(c.x, c.y, d.x, d.y, a.x, a.y);
  const bSide = orient(c.x, c.y, d.x, d.y, b.x, b.y);
  if (!areOpposite(aSide, bSide)) return null;
  if (!areOpposite(orient(a.x, a.y, b.x, b.y, c.x, c.y), orient(a.x, a.y, b.x, b.y, d.x, d.y))) return null;
  const x = a.x + ((b.x - a.x) * aSide) / (aSide - bSide);
  const y = a.y + ((b.y - a.y) * aSide) / (aSide - bSide);
  return { x: clampBetween(clampBetween(x, a.x, b.x), c.x, d.x), y: clampBetween(clampBetween(y, a.y, b.y), c.y, d.y) };
}

function spanOf(a: Point, b: Point): number {
  return Math.abs(b.x - a.x) + Math.abs(b.y - a.y);
}

function areOpposite(one: number, other: number): boolean {
  return one < 0 ? other > 0 : one > 0 && other < 0;
}

function clampBetween(value: number, one: number, other: number): number {
  return Math.min(Math.max(value, Math.min(one, other)), Math.max(one, other));
}
