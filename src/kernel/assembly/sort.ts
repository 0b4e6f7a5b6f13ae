// Phases: counting-sort the agents by cell, and by id within a cell. A slot is a place in that order. All that depends
// on an order goes by slots, so the order of the rows changes no result, only how near in memory neighbours are.
import { Flag, Limit } from '../constants';
import {
  addInts,
  all,
  allInts,
  bitsOf,
  hasFlag,
  type Ints,
  LANES,
  lowBits,
  lowBitsAt,
  multiplyInts,
  pickInts,
  runningTotals,
  shiftRight,
} from './lanes/simd';
import {
  chunkEnd,
  intAt,
  levelAt,
  rowAt,
  rowIn,
  rowsAt,
  scratchColumn,
  setInt,
  setLanes,
  settings,
  tallyOf,
} from './memory';
import type { Level, Row } from './records.generated';

/** Adding it leaves a double's nearest whole number in its low bits. */
export const ROUNDER: f64 = 6755399441055744;

/** The scratch columns. `Order` goes by slot, and the others by row. */
const enum Column {
  Key,
  Id,
  X,
  Y,
  Radius,
  Order,
}

/** Hash units wrap round, so they are as fine far from the origin as near it. */
export function toHashUnits(coordinate: f64): i32 {
  return lowBits(coordinate * settings.hashScale + ROUNDER);
}

export function cellOf(level: Level, x: i32, y: i32): i32 {
  return ((y >> level.cellShift) * level.keysPerRow + (x >> level.cellShift)) & level.keyMask;
}

function cellsOf(level: Level, x: Ints, y: Ints): Ints {
  const rowStarts = multiplyInts(shiftRight(y, level.cellShift), allInts(level.keysPerRow));
  return addInts(rowStarts, shiftRight(x, level.cellShift)) & allInts(level.keyMask);
}

function keyOf(row: Row): i32 {
  let index = 0;
  while (index < settings.levelCount - 1 && row.radius > levelAt(index).maxRadius) index++;
  return levelAt(index).firstKey + cellOf(levelAt(index), toHashUnits(row.x), toHashUnits(row.y));
}

/** For a row that is not in the hash, a slot near to it. */
export function slotOf(row: Row): i32 {
  // A cell is in order of id.
  let low = intAt(settings.keyStarts, keyOf(row));
  for (let high = intAt(settings.keyStarts, keyOf(row) + 1) - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (rowIn(settings.slotRows, middle).id < row.id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A row that is not solid comes after all cells. */
export function findKeys(chunk: i32): void {
  const scale = settings.hashScale;
  let intruders = 0;
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    const x = lowBitsAt(rows.x, scale, ROUNDER);
    const y = lowBitsAt(rows.y, scale, ROUNDER);
    let keys = cellsOf(levelAt(0), x, y);
    for (let index = 1; index < settings.levelCount; index++) {
      const inLevel = addInts(allInts(levelAt(index).firstKey), cellsOf(levelAt(index), x, y));
      keys = pickInts(rows.radius > all(levelAt(index - 1).maxRadius), inLevel, keys);
    }
    keys = pickInts(hasFlag(rows.flags, Flag.Solid), keys, allInts(settings.keyCount));
    store<Ints>(scratchColumn(Column.Key) + 4 * i, keys);
    store<Ints>(scratchColumn(Column.Id) + 4 * i, rows.id);
    store<Ints>(scratchColumn(Column.X) + 4 * i, x);
    store<Ints>(scratchColumn(Column.Y) + 4 * i, y);
    setLanes(scratchColumn(Column.Radius), i, rows.radius * all(<f32>scale));
    intruders |= bitsOf(hasFlag(rows.flags, Flag.Intruder));
  }
  tallyOf(chunk).intruders = <i32>(intruders !== 0);
}

/** Returns how many rows are solid. */
export function sortByKey(): i32 {
  const starts = settings.keyStarts;
  const keys = scratchColumn(Column.Key);
  const order = scratchColumn(Column.Order);
  const count = settings.rowCount;
  const end = starts + 4 * (settings.keyCount + 2);
  for (let at = starts; at < end; at += 4 * LANES) store<Ints>(at, allInts(0));
  for (let i = 0; i < count; i++) setInt(starts, intAt(keys, i), intAt(starts, intAt(keys, i)) + 1);
  for (let at = starts, totals = allInts(0); at < end; at += 4 * LANES) {
    totals = runningTotals(load<Ints>(at), totals);
    store<Ints>(at, totals);
  }
  // Each cell fills from its end, which leaves its entry at its start.
  for (let i = count - 1; i >= 0; i--) {
    const key = intAt(keys, i);
    const slot = intAt(starts, key) - 1;
    setInt(starts, key, slot);
    setInt(order, slot, i);
  }
  return intAt(starts, settings.keyCount);
}

/** For the cells that begin in the chunk: puts each in order of id, and copies what queries scan. */
export function fillSlots(chunk: i32): void {
  const first = nextCellStart(chunk * Limit.Chunk);
  const end = nextCellStart(chunkEnd(chunk, settings.rowCount));
  sortCellsById(first, end);
  const slots = settings.slotRows;
  const xs = scratchColumn(Column.X);
  const ys = scratchColumn(Column.Y);
  const radii = scratchColumn(Column.Radius);
  for (let slot = first; slot < end; slot++) {
    const index = intAt(slots, slot);
    setInt(slots, slot, changetype<i32>(rowAt(index)));
    setInt(settings.slotX, slot, intAt(xs, index));
    setInt(settings.slotY, slot, intAt(ys, index));
    setInt(settings.slotRadius, slot, intAt(radii, index));
  }
}

function nextCellStart(slot: i32): i32 {
  if (slot === 0) return 0;
  const keyBefore = intAt(scratchColumn(Column.Key), intAt(scratchColumn(Column.Order), slot - 1));
  return intAt(settings.keyStarts, keyBefore + 1);
}

/** An insertion sort, since the rows are nearly in this order already. It leaves their numbers in `slotRows`. */
function sortCellsById(first: i32, end: i32): void {
  const order = scratchColumn(Column.Order);
  const keys = scratchColumn(Column.Key);
  const ids = scratchColumn(Column.Id);
  const sorted = settings.slotRows;
  for (let slot = first, lastKey = -1, lastId = 0; slot < end; slot++) {
    const index = intAt(order, slot);
    const key = intAt(keys, index);
    const id = intAt(ids, index);
    let place = slot;
    if (<i32>(key === lastKey) & <i32>(id < lastId)) {
      for (const start = intAt(settings.keyStarts, key); place > start; place--) {
        if (intAt(ids, intAt(sorted, place - 1)) < id) break;
        setInt(sorted, place, intAt(sorted, place - 1));
      }
    } else lastId = id;
    lastKey = key;
    setInt(sorted, place, index);
  }
}
