import type { Route } from './route.js';

/** The straight piece between two circles. A radius is above 0 for a circle on the walker's left, and 0 for a point. */
export interface Tangent {
  fromX: number;
  fromY: number;
  fromRadius: number;
  toX: number;
  toY: number;
  toRadius: number;
  /** The unit heading; 0, 0 if the centres are the same. */
  dx: number;
  dy: number;
  length: number;
}

export function createTangent(): Tangent {
  return { fromX: NaN, fromY: NaN, fromRadius: NaN, toX: NaN, toY: NaN, toRadius: NaN, dx: NaN, dy: NaN, length: NaN };
}

/** Works out the heading and length. Circles that overlap by rounding count as touching. */
export function solveTangent(tangent: Tangent): void {
  const spanX = tangent.toX - tangent.fromX;
  const spanY = tangent.toY - tangent.fromY;
  const spanSq = spanX * spanX + spanY * spanY;
  const shift = tangent.toRadius - tangent.fromRadius;
  const lengthSq = spanSq - shift * shift;
  const length = lengthSq > 0 ? Math.sqrt(lengthSq) : 0;
  const scale = spanSq === 0 ? 0 : 1 / (lengthSq > 0 ? spanSq : Math.sqrt(spanSq) * Math.abs(shift));
  tangent.dx = (length * spanX + shift * spanY) * scale;
  tangent.dy = (length * spanY - shift * spanX) * scale;
  tangent.length = length;
}

/** Solves the leg from point i of a route to the next. */
export function solveLeg(
  tangent: Tangent,
  { x, y, side, margins }: Route,
  i: number,
  { radius }: { radius: number },
): void {
  tangent.fromX = x[i];
  tangent.fromY = y[i];
  tangent.fromRadius = side[i] * (radius + margins[i]);
  tangent.toX = x[i + 1];
  tangent.toY = y[i + 1];
  tangent.toRadius = side[i + 1] * (radius + margins[i + 1]);
  solveTangent(tangent);
}

/** Whether a way turns away from the corner on that side, and so does not touch it. */
export function turnsBack(inward: Tangent, outward: Tangent, side: number): boolean {
  const isAhead = inward.dx * outward.dx + inward.dy * outward.dy > 0;
  return isAhead && side * (inward.dx * outward.dy - inward.dy * outward.dx) < 0;
}
