import type { Point } from './point.js';

const QUARTER_TURN = Math.PI / 2;
/** Within an eighth of a turn, the next term of Taylor's series is below a double's precision. */
const TERMS = 9;

/**
 * The cosine and sine of an angle in radians, as x and y. `Math.cos` and `Math.sin` differ between engines; this
 * uses only exactly rounded operations, and is exact at quarter turns.
 */
export function unitVector(angle: number): Point {
  const withinTurn = angle % (4 * QUARTER_TURN);
  const quarters = Math.floor(withinTurn / QUARTER_TURN + 0.5);
  const rest = withinTurn - quarters * QUARTER_TURN;
  let cos = 1;
  let sin = 1;
  for (let n = 2 * TERMS; n > 0; n -= 2) {
    cos = 1 - (cos * rest * rest) / (n * (n - 1));
    sin = 1 - (sin * rest * rest) / (n * (n + 1));
  }
  sin *= rest;
  const sign = quarters & 2 ? -1 : 1;
  return quarters & 1 ? { x: -sign * sin, y: sign * cos } : { x: sign * cos, y: sign * sin };
}

/** The same for an angle in degrees. */
export function unitVectorOfDegrees(degrees: number): Point {
  return unitVector(((degrees % 360) / 90) * QUARTER_TURN);
}
