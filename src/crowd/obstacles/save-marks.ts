import type { Ring } from '../../geometry/primitives/point.js';
import { next, type Reader, readList } from '../../geometry/primitives/reader.js';
import type { Mark } from './state.js';

/** A game may have written anything in place of an outline. What is bad comes back bad. */
export function writeRing(numbers: number[], ring: Ring): void {
  const points = Array.isArray(ring) ? ring : [];
  numbers.push(points.length);
  for (const point of points) numbers.push(numberOr(point?.x), numberOr(point?.y));
}

function numberOr(value: unknown): number {
  return typeof value === 'number' ? value : NaN;
}

export function readRing(reader: Reader): Ring {
  return readList(reader, () => ({ x: next(reader), y: next(reader) }));
}

export function writeMark(numbers: number[], { type, ring }: Mark): void {
  numbers.push(type);
  writeRing(numbers, ring);
}

export function readMark(reader: Reader): Mark {
  return { type: next(reader), ring: readRing(reader) };
}
