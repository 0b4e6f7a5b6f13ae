// Where things lie. The module keeps nothing between calls but which thread it is, and its working space.
import { Address, Limit, Work } from '../constants';
import { all, bitsOf, type Floats, greater, greatestLane, LANES } from './lanes/simd';
import {
  BLOCK_BYTES,
  BLOCK_ROWS,
  Level,
  type Row,
  type Rows,
  type Settings,
  Tally,
  type Tuning,
} from './records.generated';

export const settings = changetype<Settings>(<usize>Address.Settings);
export const tuning = changetype<Tuning>(<usize>Address.Tuning);

/** Add a `Work` offset to it. */
export let work: usize = 0;
export let thread: i32 = 0;

export function useWorkspace(address: usize, number: i32): void {
  work = address;
  thread = number;
}

export function rowAt(index: i32): Row {
  const block = settings.rows + (<u32>index / BLOCK_ROWS) * BLOCK_BYTES;
  return changetype<Row>(block + 16 * (index & (BLOCK_ROWS - 4)) + 4 * (index & 3));
}

export function indexOf(row: Row): i32 {
  const offset = <u32>(changetype<usize>(row) - settings.rows);
  const inBlock = offset % BLOCK_BYTES;
  return (offset / BLOCK_BYTES) * BLOCK_ROWS + 4 * (inBlock >> 6) + ((inBlock >> 2) & 3);
}

export function scratchColumn(index: i32): usize {
  return settings.scratch + index * settings.columnBytes;
}

/** The `LANES` rows from this one on. */
export function rowsAt(index: i32): Rows {
  return changetype<Rows>(rowAt(index));
}

export function rowIn(list: usize, index: i32): Row {
  return load<Row>(list + 4 * index);
}

export function levelAt(index: i32): Level {
  return changetype<Level>(Address.Levels + index * Level.BYTES);
}

export function tallyOf(chunk: i32): Tally {
  return changetype<Tally>(settings.tallies + chunk * Tally.BYTES);
}

/** Where a chunk of `count` rows or slots ends. It starts at `chunk * Limit.Chunk`. */
export function chunkEnd(chunk: i32, count: i32): i32 {
  return min((chunk + 1) * Limit.Chunk, count);
}

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + 4 * index);
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + 4 * index, value);
}

export function floatAt(array: usize, index: i32): f32 {
  return load<f32>(array + 4 * index);
}

export function setFloat(array: usize, index: i32, value: f32): void {
  store<f32>(array + 4 * index, value);
}

export function doubleAt(array: usize, index: i32): f64 {
  return load<f64>(array + 8 * index);
}

export function lanesAt(array: usize, index: i32): Floats {
  return load<Floats>(array + 4 * index);
}

export function setLanes(array: usize, index: i32, value: Floats): void {
  store<Floats>(array + 4 * index, value);
}

/** The index of the first of the greatest, or with a `sign` of -1 the least. `count` is a multiple of four. */
export function indexOfExtreme(array: usize, count: i32, sign: f32): i32 {
  let best = all(-Infinity);
  for (let i = 0; i < count; i += LANES) best = greater(best, lanesAt(array, i) * all(sign));
  best = all(greatestLane(best));
  let index = 0;
  for (let i = count - LANES; i >= 0; i -= LANES) {
    const bits = bitsOf(lanesAt(array, i) * all(sign) >= best);
    index = select(i + ctz(bits), index, bits !== 0);
  }
  return index;
}

/**
 * WebAssembly cannot ask for a cache line, but a short loop of loads has many misses under way at once. Their sum is
 * given to this, so that they are not optimised away.
 */
export function keepFetched(sum: f32): void {
  store<f32>(work + Work.Fetched, sum);
}
