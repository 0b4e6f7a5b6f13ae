import type { Point } from './point.js';

/** A fresh point, which is exactly b at share 1. It has a height if both ends do. */
export function pointBetween(a: Point, b: Point, share: number): Point {
  const mix = (from: number, to: number) => (share === 1 ? to : from + share * (to - from));
  const point: Point = { x: mix(a.x, b.x), y: mix(a.y, b.y) };
  if (a.z !== undefined && b.z !== undefined) point.z = mix(a.z, b.z);
  return point;
}

/** Seen from above. */
export function distanceBetween(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}
