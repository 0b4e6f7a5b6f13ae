import { checkBoolean, checkFinite, checkInteger, checkObject, isCoordinate, refuse } from '../primitives/checks.js';
import { checkPointCount, MAX_POINTS } from './cdt.js';
import type { TriangulateInput, TriangulateOptions } from './types.js';

export type CheckedInput = Record<Exclude<keyof TriangulateInput, 'areasOnRequest'>, Float64Array>;

export function readInput(input: TriangulateInput): CheckedInput {
  checkObject(input, 'input');
  const { segments = [], holes = [], regions = [] } = input;
  const points = readRecords(input.points, 'points', 2);
  const ends = readRecords(segments, 'segments', 2);
  checkIntegers(ends, 'segments', 0, points.length / 2 - 1);
  const { segmentMarkers = new Float64Array(ends.length / 2).fill(1) } = input;
  const markers = readRecords(segmentMarkers, 'segmentMarkers', 1);
  if (2 * markers.length !== ends.length) {
    refuse('segmentMarkers.length', markers.length, `${ends.length / 2}, one for each segment`);
  }
  checkIntegers(markers, 'segmentMarkers', -0x8000_0000, 0x7fff_ffff);
  return {
    points,
    segments: ends,
    segmentMarkers: markers,
    holes: readRecords(holes, 'holes', 2),
    regions: readRecords(regions, 'regions', 4),
  };
}

export function readOptions(options: TriangulateOptions): Required<TriangulateOptions> {
  checkObject(options, 'options');
  const { keepHull = false, minAngle = 0, maxArea = Infinity, conforming = false, maxAddedPoints = 1e6 } = options;
  checkBoolean(keepHull, 'options.keepHull');
  if (!isCoordinate(minAngle) || minAngle < 0 || minAngle > 60)
    refuse('options.minAngle', minAngle, 'from 0 to 60 degrees');
  if (typeof maxArea !== 'number' || !(maxArea > 0)) refuse('options.maxArea', maxArea, 'a number above 0');
  checkBoolean(conforming, 'options.conforming');
  checkInteger(maxAddedPoints, 'options.maxAddedPoints', 0, MAX_POINTS);
  return { keepHull, minAngle, maxArea, conforming, maxAddedPoints };
}

/** A flat array of records of `size` finite numbers. */
function readRecords(values: ArrayLike<number>, name: string, size: number): Float64Array {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) refuse(name, values, 'a flat array of numbers');
  if (values.length % size !== 0) refuse(`${name}.length`, values.length, `a multiple of ${size}`);
  checkPointCount(values.length / size, name);
  for (let i = 0; i < values.length; i++) if (!isCoordinate(values[i])) checkFinite(values[i], `${name}[${i}]`);
  return values instanceof Float64Array ? values : new Float64Array(values);
}

function checkIntegers(values: Float64Array, name: string, min: number, max: number): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Math.floor(value) !== value || value < min || value > max) checkInteger(value, `${name}[${i}]`, min, max);
  }
}
