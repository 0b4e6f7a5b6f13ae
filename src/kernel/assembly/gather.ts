// Scans the cells of the spatial hash round an agent. A box of cells is a run of slots for each of its rows.
import { Limit, Work } from '../constants';
import { all, appendLanes, differsFrom, firstLanes, LANES, least, lowBits, offsetsFrom } from './lanes/simd';
import { intAt, lanesAt, levelAt, settings, work } from './memory';
import type { Level, Row } from './records.generated';
import { cellOf, ROUNDER, slotOf, toHashUnits } from './sort';
import { dot } from './vectors';

/** Slots that a query reads in one cell, so that a pile of agents on one spot costs linear time. */
const LONGEST_RUN = 128;
/** A box of up to this many rows of cells, none of them long, has room for all that it can find. */
const FEW_RUNS = 4;
/** In hash units: what rounding can take off a distance, and the longest that they can hold. */
const ROUNDING: f32 = 2;
const LONGEST_REACH: f32 = 5e8;

/** Appends to `Work.NeighbourSlots` the other slots within `range` of the rim. Returns the new count. */
export function gatherSlots(row: Row, range: f32, count: i32): i32 {
  if (settings.isBlind) return count;
  const scale = <f32>settings.hashScale;
  const x = toHashUnits(row.x);
  const y = toHashUnits(row.y);
  const reach = (row.radius + range) * scale + ROUNDING;
  const level = levelAt(0);
  const extent = extentIn(level, reach);
  const columns = cellsAcross(level, x, extent);
  // As many as any place needs, since a count that varied would be mispredicted.
  const runs = ((2 * extent) >> level.cellShift) + 2;
  const first = cellOf(level, x - extent, y - extent);
  const isPlain = <i32>(runs <= FEW_RUNS) & <i32>(first + FEW_RUNS * level.keysPerRow <= level.keyMask);
  if (!isPlain || settings.levelCount > 1) return gatherAnywhere(row, x, y, reach, count);

  const before = count;
  let starts = settings.keyStarts + 4 * first;
  const last = starts + 4 * runs * level.keysPerRow;
  do {
    const from = intAt(starts, 0);
    const to = intAt(starts, columns);
    if (to - from > LONGEST_RUN) return gatherAnywhere(row, x, y, reach, before);
    count = scan(from, to, row, x, y, reach, count);
    starts += 4 * level.keysPerRow;
  } while (starts < last);
  return count;
}

/** The same on every level, round the end of the table, and in a pile. */
function gatherAnywhere(row: Row, x: i32, y: i32, reach: f32, count: i32): i32 {
  const full = count + Limit.Gathered;
  for (let index = 0; index < settings.levelCount; index++) {
    const level = levelAt(index);
    const starts = settings.keyStarts + 4 * level.firstKey;
    const keyCount = level.keyMask + 1;
    const extent = extentIn(level, reach);
    // A wide box would meet itself round the table.
    const isWhole = (2 * extent) >> level.cellShift >= level.keysPerRow - 3;
    const columns = isWhole ? keyCount : cellsAcross(level, x, extent);
    let first = cellOf(level, x - extent, y - extent);
    for (let runs = isWhole ? 1 : cellsAcross(level, y, extent); runs > 0; runs--) {
      for (let key = first, left = columns; left > 0; left -= keyCount - key, key = 0) {
        let from = intAt(starts, key);
        let to = intAt(starts, min(key + left, keyCount));
        const longest = min(LONGEST_RUN * columns, full - count);
        if (to - from > longest) {
          from = max(from, min(slotOf(row) - longest / 2, to - longest));
          to = from + longest;
        }
        count = scan(from, to, row, x, y, reach, count);
      }
      first = (first + level.keysPerRow) & level.keyMask;
    }
  }
  return count;
}

/** Half the side of the box that holds the centres of all on a level that are in reach. */
function extentIn(level: Level, reach: f32): i32 {
  return lowBits(<f64>least(reach + level.maxRadius * <f32>settings.hashScale, LONGEST_REACH) + ROUNDER);
}

function cellsAcross(level: Level, middle: i32, extent: i32): i32 {
  return ((((middle - extent) & ((1 << level.cellShift) - 1)) + 2 * extent) >> level.cellShift) + 1;
}

/** Appends the slots of a run that are within `reach` of a point, but for the row's own. @inline */
function scan(slot: i32, end: i32, row: Row, x: i32, y: i32, reach: f32, count: i32): i32 {
  // Most runs fit the lanes, so even an empty one takes a turn, and the branch is foreseen.
  do {
    const dx = offsetsFrom(x, settings.slotX + 4 * slot);
    const dy = offsetsFrom(y, settings.slotY + 4 * slot);
    const limit = all(reach) + lanesAt(settings.slotRadius, slot);
    const isOther = firstLanes(end - slot) & differsFrom(changetype<i32>(row), settings.slotRows + 4 * slot);
    count = appendLanes(work + Work.NeighbourSlots, count, slot, (dot(dx, dy, dx, dy) < limit * limit) & isOther);
    slot += LANES;
  } while (slot < end);
  return count;
}
