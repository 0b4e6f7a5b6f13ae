// Scans the cells of the spatial hash round an agent.
import { Limit, Work } from '../constants';
import { all, appendLanes, firstLanes, LANES, least, offsetsFrom, otherLanes } from './lanes/simd';
import { intAt, lanesAt, levelAt, settings, work } from './memory';
import type { Row } from './records.generated';
import { cellOf, toHashUnits } from './sort';
import { dot } from './vectors';

/** Slots that a query reads in one cell, so that a pile of agents on one spot costs linear time. */
const LONGEST_RUN = 128;
/** In hash units: what rounding can take off a distance, and the longest that they can hold. */
const ROUNDING: f32 = 2;
const LONGEST_REACH: f32 = 5e8;

/** Appends to `Work.NeighbourSlots` the slots within `range` of the rim, but for `own`. Returns the new count. */
export function gatherSlots(row: Row, own: i32, range: f32, count: i32): i32 {
  if (settings.isBlind) return count;
  const scale = <f32>settings.hashScale;
  const x = toHashUnits(row.x);
  const y = toHashUnits(row.y);
  const reach = (row.radius + range) * scale + ROUNDING;
  const full = count + Limit.Gathered;
  for (let index = 0; index < settings.levelCount; index++) {
    const level = levelAt(index);
    const starts = settings.keyStarts + 4 * level.firstKey;
    const keyCount = level.keyMask + 1;
    const extent = <i32>least(reach + level.maxRadius * scale, LONGEST_REACH);
    const inCell = (1 << level.cellShift) - 1;
    let columns = ((((x - extent) & inCell) + 2 * extent) >> level.cellShift) + 1;
    const lastRun = (((y - extent) & inCell) + 2 * extent) >> level.cellShift;
    // As many as any place needs, since a count that varied would be mispredicted. The last may be empty.
    let runs = ((2 * extent) >> level.cellShift) + 2;
    if (runs >= level.keysPerRow - 1) {
      // The box would meet itself round the table.
      columns = keyCount;
      runs = 1;
    }
    for (let run = 0, first = cellOf(level, x - extent, y - extent); run < runs; run++) {
      const end = first + select(columns, 0, run <= lastRun);
      const from = intAt(starts, first);
      const to = intAt(starts, min(end, keyCount));
      const longest = min(LONGEST_RUN * columns, full - count);
      count = scan(from, to, longest, own, x, y, reach, count);
      if (end > keyCount) {
        count = scan(intAt(starts, 0), intAt(starts, end - keyCount), full - count, own, x, y, reach, count);
      }
      first = (first + level.keysPerRow) & level.keyMask;
    }
  }
  return count;
}

/** Appends the slots of a run that are within `reach` of a point, but for `own`. @inline */
function scan(slot: i32, end: i32, longest: i32, own: i32, x: i32, y: i32, reach: f32, count: i32): i32 {
  if (end - slot > longest) {
    slot = max(slot, min(own - longest / 2, end - longest));
    end = slot + longest;
  }
  // Most runs fit the lanes, so even an empty one takes a turn, and the branch is foreseen.
  do {
    const dx = offsetsFrom(x, settings.slotX + 4 * slot);
    const dy = offsetsFrom(y, settings.slotY + 4 * slot);
    const limit = all(reach) + lanesAt(settings.slotRadius, slot);
    const isNear = (dot(dx, dy, dx, dy) < limit * limit) & firstLanes(end - slot) & otherLanes(own - slot);
    count = appendLanes(work + Work.NeighbourSlots, count, slot, isNear);
    slot += LANES;
  } while (slot < end);
  return count;
}
