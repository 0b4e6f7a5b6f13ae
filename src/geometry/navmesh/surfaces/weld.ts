import { checkNonNegative } from '../../primitives/checks.js';
import { orient } from '../../primitives/predicates.js';
import { addToBucket, bucketOf, createBuckets } from './buckets.js';
import { couldBeFloat32, float32Error } from './rounding.js';

/** Options of the builders that join ready-made pieces. */
export interface WeldOptions {
  /**
   * Vertices this near to each other, or to an edge, are joined to it. In the game's units. Default: enough for
   * the rounding of the input's numbers, and at least a millionth of its longest side. It is never less than the
   * rounding of a float64, or of a `Float32Array` if given one.
   */
  weld?: number;
}

/** Points as x, y, height triples, and the distance within which two count as one. */
export interface Cloud {
  readonly points: Float64Array;
  readonly weld: number;
}

/** The bounds of the default, as shares of the longest side. Numbers that seem rounder than that were meant so. */
const LEAST_WELD_SHARE = 1e-6;
const MOST_WELD_SHARE = 5e-3;
/** Two points can each be off along three axes, which parts them by 2√3 errors. The rest is for arithmetic before. */
const ERRORS_PER_WELD = 4;
/** A few roundings, as a share of the largest coordinate. */
export const FLOAT64_ROUNDING = 2e-15;
export const FLOAT32_ROUNDING = 2.5e-7;
/** In weld distances. Wide cells mean that most points need look in only one. */
const CELL_SIZE = 16;

/** Settles the weld distance for these points, whose numbers are held to `rounding` and were read to `precision`. */
export function createCloud(points: Float64Array, rounding: number, { weld }: WeldOptions, precision = 0): Cloud {
  if (weld !== undefined) checkNonNegative(weld, 'options.weld');
  let side = 0;
  let magnitude = 1e-100; // keeps the distance above zero
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let i = axis; i < points.length; i += 3) {
      if (points[i] < min) min = points[i];
      if (points[i] > max) max = points[i];
    }
    side = Math.max(side, max - min);
    magnitude = Math.max(magnitude, -min, max);
  }
  const wasFloat32 = points.every((value) => couldBeFloat32(value, precision));
  const error = precision + (wasFloat32 ? float32Error(points) : 0);
  const byDefault = Math.max(LEAST_WELD_SHARE * side, Math.min(MOST_WELD_SHARE * side, ERRORS_PER_WELD * error));
  return { points, weld: Math.max(weld ?? byDefault, rounding * magnitude) };
}

/** Point -> the earlier point that stands in for it, or itself. No point moves farther than the weld distance. */
export function weldPoints({ points, weld }: Cloud): Uint32Array {
  const standIns = new Uint32Array(points.length / 3);
  const kept = createBuckets(standIns.length);
  const cellOf = (value: number) => Math.floor(value / (CELL_SIZE * weld) + 0.5);

  const findStandIn = (point: number): number => {
    const x = points[3 * point];
    const y = points[3 * point + 1];
    const z = points[3 * point + 2];
    for (let i = cellOf(x - weld); i <= cellOf(x + weld); i++) {
      for (let j = cellOf(y - weld); j <= cellOf(y + weld); j++) {
        for (let k = cellOf(z - weld); k <= cellOf(z + weld); k++) {
          for (let other = kept.first[bucketOf(kept, i, j, k)]; other >= 0; other = kept.next[other]) {
            if (distSqBetween(points, point, other) <= weld * weld) return other;
          }
        }
      }
    }
    addToBucket(kept, bucketOf(kept, cellOf(x), cellOf(y), cellOf(z)), point);
    return point;
  };
  for (let point = 0; point < standIns.length; point++) standIns[point] = findStandIn(point);
  return standIns;
}

export function distSqBetween(points: Float64Array, a: number, b: number): number {
  const dx = points[3 * b] - points[3 * a];
  const dy = points[3 * b + 1] - points[3 * a + 1];
  const dz = points[3 * b + 2] - points[3 * a + 2];
  return dx * dx + dy * dy + dz * dz;
}

/** Twice the signed area of three points seen from above. The sign is exact. */
export function turnOf(points: Float64Array, a: number, b: number, c: number): number {
  return orient(points[3 * a], points[3 * a + 1], points[3 * b], points[3 * b + 1], points[3 * c], points[3 * c + 1]);
}
