// Phase: counting-sort the agents by cell, and by id within a cell. A slot is a place in that order. All that depends
// on an order goes by slots, so the order of the rows changes no result, only how near in memory neighbours are.
import { Flag, Limit } from '../constants';
import { lowBits } from './lanes/simd';
import { chunkEnd, intAt, levelAt, rowAt, rowIn, setFloat, setInt, settings } from './memory';
import { BLOCK_BYTES, DOUBLE_BYTES, type Level, type Row } from './records.generated';

/** Adding it leaves a double's nearest whole number in its low bits. */
const ROUNDER: f64 = 6755399441055744;
const LINE_BYTES = 64;

/** Hash units wrap round, so they are as fine far from the origin as near it. */
export function toHashUnits(coordinate: f64): i32 {
  return lowBits(coordinate * settings.hashScale + ROUNDER);
}

export function cellOf(level: Level, x: i32, y: i32): i32 {
  return ((y >> level.cellShift) * level.keysPerRow + (x >> level.cellShift)) & level.keyMask;
}

/** One that is not solid comes after all cells. */
export function keyOf(row: Row): i32 {
  let index = 0;
  while (index < settings.levelCount - 1 && row.radius > levelAt(index).maxRadius) index++;
  const level = levelAt(index);
  const key = level.firstKey + cellOf(level, toHashUnits(row.x), toHashUnits(row.y));
  return select(key, settings.keyCount, (row.flags & Flag.Solid) !== 0);
}

/** Leaves each row's key and id in `slotY` and `staging`, by row. */
export function findKeys(chunk: i32): void {
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i++) {
    const row = rowAt(i);
    setInt(settings.slotY, i, keyOf(row));
    setInt(settings.staging, i, row.id);
  }
}

/** `keyStarts` must be zeros. Returns how many rows are solid. */
export function sortByKey(): i32 {
  const starts = settings.keyStarts;
  const keys = settings.slotY;
  const count = settings.rowCount;
  for (let i = 0; i < count; i++) setInt(starts, intAt(keys, i), intAt(starts, intAt(keys, i)) + 1);
  for (let key = 0, total = 0, last = settings.keyCount; key <= last; key++) {
    total += intAt(starts, key);
    setInt(starts, key, total);
  }
  // Each cell fills from its end, which leaves its entry at its start.
  const order = settings.slotRows;
  for (let i = count - 1; i >= 0; i--) {
    const slot = intAt(starts, intAt(keys, i)) - 1;
    setInt(starts, intAt(keys, i), slot);
    setInt(order, slot, i);
  }
  sortCellsById(order, keys, settings.staging, count);
  return intAt(starts, settings.keyCount);
}

/** An insertion sort, since the rows are nearly in this order already. */
function sortCellsById(order: usize, keys: usize, ids: usize, count: i32): void {
  for (let slot = 1; slot < count; slot++) {
    const index = intAt(order, slot);
    let place = slot;
    for (; place > 0; place--) {
      const before = intAt(order, place - 1);
      const isSameCell = <i32>(intAt(keys, before) === intAt(keys, index));
      if (!(isSameCell & <i32>(intAt(ids, before) > intAt(ids, index)))) break;
      setInt(order, place, before);
    }
    setInt(order, place, index);
  }
}

/** Turns the sorted row numbers into addresses, and copies what queries scan. */
export function fillSlots(chunk: i32): void {
  for (let slot = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); slot < end; slot++) {
    const row = rowAt(intAt(settings.slotRows, slot));
    setInt(settings.slotRows, slot, changetype<i32>(row));
    setInt(settings.slotX, slot, toHashUnits(row.x));
    setInt(settings.slotY, slot, toHashUnits(row.y));
    setFloat(settings.slotRadius, slot, row.radius * <f32>settings.hashScale);
  }
}

/** Between `sortByKey` and `fillSlots`: moves the rows into the order of the slots, a cache line of each at a time. */
export function reorderRows(): void {
  const order = settings.slotRows;
  const count = settings.rowCount;
  for (let slot = 0; slot < count; slot++) setInt(order, slot, changetype<i32>(rowAt(intAt(order, slot))));
  for (let line = 0; line < BLOCK_BYTES; line += LINE_BYTES) {
    const held = settings.staging;
    for (let slot = 0; slot < count; slot++) {
      const from = rowIn(order, slot);
      for (let word = 0; word < 4; word++) setInt(held, 4 * slot + word, load<i32>(wordOf(from, line, word)));
    }
    for (let slot = 0; slot < count; slot++) {
      const to = rowAt(slot);
      for (let word = 0; word < 4; word++) store<i32>(wordOf(to, line, word), intAt(held, 4 * slot + word));
    }
  }
  for (let slot = 0; slot < count; slot++) {
    setInt(order, slot, slot);
    setInt(settings.rowOfId, rowAt(slot).id, changetype<i32>(rowAt(slot)));
  }
}

/** The address of one of the four words that a row has in a line of its block. */
function wordOf(row: Row, line: i32, word: i32): usize {
  const at = changetype<usize>(row);
  return line < DOUBLE_BYTES ? at + (at & 12) + line + 32 * (word >> 1) + 4 * (word & 1) : at + line + 16 * word;
}

/** Moves a row over another, and leaves zeros. */
export function moveRow(from: Row, to: Row): void {
  for (let line = 0; line < BLOCK_BYTES; line += LINE_BYTES) {
    for (let word = 0; word < 4; word++) {
      store<i32>(wordOf(to, line, word), load<i32>(wordOf(from, line, word)));
      store<i32>(wordOf(from, line, word), 0);
    }
  }
}
