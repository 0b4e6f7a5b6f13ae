// Queries of the spatial hash. They go in batches, a step at a time, so that the processor can overlap the work of many
// agents. Nothing is kept from one batch to the next, so no list can go stale.
import { Bytes, Flag, Limit, Work } from '../constants';
import { gatherSlots } from './gather';
import { allInts, type Ints, LANES, least, most } from './lanes/simd';
import {
  chunkEnd,
  doubleAt,
  floatAt,
  indexOfExtreme,
  intAt,
  levelAt,
  rowAt,
  rowIn,
  setFloat,
  setInt,
  settings,
  tuning,
  work,
} from './memory';
import type { Row } from './records.generated';
import { cellOf, toHashUnits } from './sort';
import { hypot } from './vectors';

/** One agent's part in a batch. Its neighbours are those from `first` to `end` in `Work.Neighbour*`. */
@unmanaged
export class Query {
  row: Row;
  /** For contacts. */
  slot: i32;
  first: i32;
  end: i32;
  /** The least gap to a neighbour, or the range, and the flags that any of them has. */
  nearest: f32;
  company: i32;
  /** For scoring: the seconds after which a collision does not count, and the greatest risk in the desired velocity. */
  horizon: f32;
  risk: f32;
}

/** With more than this many in its cell, an agent is in a throng. */
const THRONG = 3;

export function queryAt(index: i32): Query {
  return changetype<Query>(work + Work.Queries + index * Bytes.Query);
}

export function queryOfNeighbour(index: i32): Query {
  return load<Query>(work + Work.NeighbourQueries + 4 * index);
}

/** The widest gap across which an agent notices a neighbour. */
export function lookOf(row: Row): f32 {
  return most(row.radius, least(tuning.lookRadii * row.radius, tuning.lookSeconds * row.maxSpeed));
}

/** In a throng the nearest few are close by, so the look shrinks to a disc that holds about ten. */
export function lookInThrong(row: Row): f32 {
  const look = lookOf(row);
  const key = cellOf(levelAt(0), toHashUnits(row.x), toHashUnits(row.y));
  const inCell = intAt(settings.keyStarts, key + 1) - intAt(settings.keyStarts, key);
  if (inCell <= THRONG || row.radius > levelAt(0).maxRadius) return look;
  const cellSize = <f32>(1 << levelAt(0).cellShift) / <f32>settings.hashScale;
  return least(look, most(row.radius, cellSize * sqrt<f32>(<f32>THRONG / <f32>inCell) - 2 * row.radius));
}

/**
 * Adds to a batch of `first` neighbours the nearest agents that this one avoids, within `range` of its rim. `limit` is
 * a multiple of four. Returns the batch's new count.
 */
export function addQuery(query: Query, row: Row, range: f32, limit: i32, first: i32): i32 {
  let end = gatherSlots(row, range, first);
  if (settings.isFiltered) end = dropIgnored(row, first, end);
  if (end - first > limit) end = keepNearest(row, first, end, limit);
  query.row = row;
  query.first = first;
  query.end = end;
  query.nearest = range;
  query.company = 0;
  do {
    store<Ints>(work + Work.NeighbourQueries + 4 * first, allInts(changetype<i32>(query)));
    first += LANES;
  } while (first < end);
  return end;
}

/** Completes a batch. */
export function measureNeighbours(count: i32): void {
  const space = work;
  for (let i = 0; i < count; i++) {
    const query = queryOfNeighbour(i);
    const row = query.row;
    const other = rowIn(settings.slotRows, intAt(space + Work.NeighbourSlots, i));
    const x = <f32>(other.x - row.x);
    const y = <f32>(other.y - row.y);
    const gap = hypot(x, y) - (row.radius + other.radius);
    setInt(space + Work.NeighbourRows, i, changetype<i32>(other));
    setFloat(space + Work.NeighbourX, i, x);
    setFloat(space + Work.NeighbourY, i, y);
    setFloat(space + Work.NeighbourGaps, i, gap);
    query.nearest = least(query.nearest, gap);
    query.company |= other.flags;
  }
}

/** A batch of one. Returns how many neighbours it has. */
export function findNeighbours(row: Row, range: f32, limit: i32): i32 {
  const count = addQuery(queryAt(0), row, range, limit, 0);
  measureNeighbours(count);
  return count;
}

/** For a row that need not be in the hash. */
export function listNear(row: Row, range: f32): i32 {
  return findNeighbours(row, range, 2 * Limit.Neighbours);
}

function dropIgnored(row: Row, first: i32, end: i32): i32 {
  let count = first;
  for (let i = first; i < end; i++) {
    const slot = intAt(work + Work.NeighbourSlots, i);
    setInt(work + Work.NeighbourSlots, count, slot);
    count += <i32>avoids(row, rowIn(settings.slotRows, slot));
  }
  return count;
}

/** Judges by the hash's own copies, so that it reads no row. */
function keepNearest(row: Row, first: i32, end: i32, limit: i32): i32 {
  const slots = work + Work.NeighbourSlots + 4 * first;
  const gaps = work + Work.NeighbourGaps;
  const x = toHashUnits(row.x);
  const y = toHashUnits(row.y);
  for (let i = 0; i < limit; i++) setFloat(gaps, i, gapToSlot(intAt(slots, i), x, y));
  for (let i = limit, furthest = indexOfExtreme(gaps, limit, 1); i < end - first; i++) {
    const gap = gapToSlot(intAt(slots, i), x, y);
    if (gap >= floatAt(gaps, furthest)) continue;
    setFloat(gaps, furthest, gap);
    setInt(slots, furthest, intAt(slots, i));
    furthest = indexOfExtreme(gaps, limit, 1);
  }
  return first + limit;
}

function gapToSlot(slot: i32, x: i32, y: i32): f32 {
  const distance = hypot(<f32>(intAt(settings.slotX, slot) - x), <f32>(intAt(settings.slotY, slot) - y));
  return distance - floatAt(settings.slotRadius, slot);
}

/** Makes the intruders among a chunk's rows, and those near them, look round at once. */
export function noticeIntruders(chunk: i32): void {
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i++) {
    const row = rowAt(i);
    if (!(row.flags & Flag.Intruder) || !(row.flags & Flag.Solid)) continue;
    row.flags ^= Flag.Intruder;
    row.flags |= Flag.Unchecked;
    lookRound(row);
    const count = gatherSlots(row, lookOf(row), 0);
    for (let near = 0; near < count; near++) {
      lookRound(rowIn(settings.slotRows, intAt(work + Work.NeighbourSlots, near)));
    }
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
