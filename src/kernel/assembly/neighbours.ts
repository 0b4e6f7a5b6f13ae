// Queries of the spatial hash. Nothing is kept from one to the next, so no list can go stale.
import { Flag, Limit, Work } from '../constants';
import { all, appendLanes, firstLanes, LANES, least, most, offsetsFrom, otherLanes } from './lanes/simd';
import {
  chunkEnd,
  doubleAt,
  floatAt,
  indexOfExtreme,
  intAt,
  lanesAt,
  levelAt,
  rowIn,
  setFloat,
  setInt,
  settings,
  tuning,
  work,
} from './memory';
import type { Row } from './records.generated';
import { cellOf, keyOf, toHashUnits } from './sort';
import { dot, hypot } from './vectors';

/** Slots that a query reads in one row of cells, so that a pile of agents on one spot costs linear time. */
const LONGEST_RUN = 128;
/** In hash units: what rounding can take off a distance, and the longest that they can hold. */
const ROUNDING: f32 = 2;
const LONGEST_REACH: f32 = 5e8;

/** The widest gap across which an agent notices a neighbour. */
export function lookOf(row: Row): f32 {
  return most(row.radius, least(tuning.lookRadii * row.radius, tuning.lookSeconds * row.maxSpeed));
}

/** In a throng the nearest few are close by, so the look shrinks to a disc that holds about ten. */
export function lookInThrong(row: Row): f32 {
  const look = lookOf(row);
  if (row.radius > levelAt(0).maxRadius) return look;
  const key = keyOf(row);
  const inCell = <f32>(intAt(settings.keyStarts, key + 1) - intAt(settings.keyStarts, key));
  const cellSize = <f32>(1 << levelAt(0).cellShift) / <f32>settings.hashScale;
  return least(look, most(row.radius, cellSize * sqrt<f32>(3 / inCell) - 2 * row.radius));
}

/**
 * Lists in `Work.Neighbour*` the nearest agents that this one avoids, within `range` of its rim, and returns how many.
 * `limit` is a multiple of four.
 */
export function findNeighbours(row: Row, slot: i32, range: f32, limit: i32): i32 {
  const gathered = gatherSlots(row, slot, range);
  let count = 0;
  let furthest = 0;
  for (let i = 0; i < gathered; i++) {
    const otherSlot = intAt(work + Work.Gathered, i);
    const other = rowIn(settings.slotRows, otherSlot);
    if (settings.isFiltered && !avoids(row, other)) continue;
    const x = <f32>(other.x - row.x);
    const y = <f32>(other.y - row.y);
    const gap = hypot(x, y) - (row.radius + other.radius);
    if (!(gap < range)) continue;

    const place = count < limit ? count++ : furthest;
    setInt(work + Work.NeighbourRows, place, changetype<i32>(other));
    setInt(work + Work.NeighbourSlots, place, otherSlot);
    setFloat(work + Work.NeighbourX, place, x);
    setFloat(work + Work.NeighbourY, place, y);
    setFloat(work + Work.NeighbourGaps, place, gap);
    if (count < limit) continue;
    furthest = indexOfExtreme(work + Work.NeighbourGaps, limit, 1);
    range = floatAt(work + Work.NeighbourGaps, furthest);
  }
  return count;
}

/** The least gap among the neighbours just found, or `range`. */
export function nearestGap(count: i32, range: f32): f32 {
  for (let i = 0; i < count; i++) range = least(range, floatAt(work + Work.NeighbourGaps, i));
  return range;
}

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

/** Phase: makes intruders and those near them look round at once. It writes to other chunks' rows, but only zeros. */
export function noticeIntruders(chunk: i32): void {
  for (let slot = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.slotCount); slot < end; slot++) {
    const row = rowIn(settings.slotRows, slot);
    if (!(row.flags & Flag.Intruder)) continue;
    row.flags ^= Flag.Intruder;
    row.flags |= Flag.Unchecked;
    lookRound(row);
    const count = gatherSlots(row, slot, lookOf(row));
    for (let i = 0; i < count; i++) lookRound(rowIn(settings.slotRows, intAt(work + Work.Gathered, i)));
  }
}

function lookRound(row: Row): void {
  row.thinkAt = 0;
  row.clearance = 0;
}

export function isOnAvoidedLayer(row: Row, other: Row): bool {
  return (intAt(settings.mask, row.id) & intAt(settings.layers, other.id)) !== 0;
}

function avoids(row: Row, other: Row): bool {
  const rise = <f32>abs(doubleAt(settings.elevation, other.id) - doubleAt(settings.elevation, row.id));
  const floorGap = settings.floorGap + settings.floorGapPerRadius * (row.radius + other.radius);
  return !(rise > floorGap) && isOnAvoidedLayer(row, other);
}

/** Lists in `Work.Gathered` the other slots that may be within `range` of the rim. */
function gatherSlots(row: Row, slot: i32, range: f32): i32 {
  if (settings.isBlind) return 0;
  const scale = <f32>settings.hashScale;
  const x = toHashUnits(row.x);
  const y = toHashUnits(row.y);
  const reach = (row.radius + range) * scale + ROUNDING;
  let count = 0;
  for (let index = 0; index < settings.levelCount; index++) {
    const level = levelAt(index);
    const starts = settings.keyStarts + 4 * level.firstKey;
    const keyCount = level.keyMask + 1;
    const extent = <i32>least(reach + level.maxRadius * scale, LONGEST_REACH);
    const inCell = (1 << level.cellShift) - 1;
    let columns = ((((x - extent) & inCell) + 2 * extent) >> level.cellShift) + 1;
    let cellRows = ((((y - extent) & inCell) + 2 * extent) >> level.cellShift) + 1;
    if (columns > level.keysPerRow || cellRows >= level.keysPerRow - 1) {
      // The box would meet itself round the table.
      columns = keyCount;
      cellRows = 1;
    }
    for (let first = cellOf(level, x - extent, y - extent); cellRows > 0; cellRows--) {
      const end = first + columns;
      const longest = LONGEST_RUN * columns;
      count = scan(intAt(starts, first), intAt(starts, min(end, keyCount)), longest, slot, x, y, reach, count);
      if (end > keyCount)
        count = scan(intAt(starts, 0), intAt(starts, end - keyCount), longest, slot, x, y, reach, count);
      first = (first + level.keysPerRow) & level.keyMask;
    }
  }
  return count;
}

/** Adds the slots of a run that are within `reach` of a point, but for `own`. */
function scan(start: i32, end: i32, longest: i32, own: i32, x: i32, y: i32, reach: f32, count: i32): i32 {
  const room = Limit.Gathered - count;
  if (end - start > min(longest, room)) {
    longest = min(longest, room);
    start = max(start, min(own - longest / 2, end - longest));
    end = start + longest;
  }
  for (let slot = start; slot < end; slot += LANES) {
    const dx = offsetsFrom(x, settings.slotX + 4 * slot);
    const dy = offsetsFrom(y, settings.slotY + 4 * slot);
    const limit = all(reach) + lanesAt(settings.slotRadius, slot);
    const isNear = (dot(dx, dy, dx, dy) < limit * limit) & firstLanes(end - slot);
    count = appendLanes(work + Work.Gathered, count, slot, isNear & otherLanes(own - slot));
  }
  return count;
}
