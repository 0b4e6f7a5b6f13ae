// Phases: write the rows' results into the mirrors, which are then copied over the components. The mirrors go by id and
// the rows by cell, so each row's results are first packed together: crossing over then costs one cache miss, not eight.
import { Flag, Limit, Work, Written } from '../constants';
import { all, hasFlag, LANES, pick, storeDoublePairs, storePairs } from './lanes/simd';
import { chunkEnd, indexOf, intAt, keepFetched, rowAt, rowIn, rowsAt, setInt, settings, work } from './memory';

/** Ids whose parcels fit the nearest cache together. */
const RUN = 128;

/** Where a component lies in a parcel of the components `what`: after those with lower bits. */
function offsetOf(component: i32, what: i32): i32 {
  const before = what & (component - 1);
  return 8 * (popcnt(before) + (before & Written.Position));
}

/** `what` is the `Written` bits of the components to write. An x of NaN stands for a value that is the game's own. */
export function packResults(chunk: i32, what: i32): void {
  const size = offsetOf(Written.Body, what);
  const velocity = offsetOf(Written.Velocity, what);
  const desired = offsetOf(Written.DesiredVelocity, what);
  const heading = offsetOf(Written.Heading, what);
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    const parcels = settings.scratch + i * size;
    const isMobile = hasFlag(rows.flags, Flag.Mobile);
    if (what & Written.Position) storeDoublePairs(parcels, size, rows.x, rows.y, isMobile);
    if (what & Written.Velocity) {
      const x = pick(isMobile, rows.velocityX + rows.pushX, all(NaN));
      storePairs(parcels + velocity, size, x, rows.velocityY + rows.pushY);
    }
    if (what & Written.DesiredVelocity) storePairs(parcels + desired, size, rows.desiredX, rows.desiredY);
    if (what & Written.Heading) storePairs(parcels + heading, size, rows.headingX, rows.headingY);
  }
}

/** Goes by a chunk of ids, or by a chunk of rows where `idSpan` is 0. */
export function publish(chunk: i32, what: i32): void {
  const singles = settings.singles;
  const last = chunkEnd(chunk, settings.idSpan > 0 ? settings.idSpan : settings.rowCount);
  for (let first = chunk * Limit.Chunk; first < last; first += RUN) {
    const count = listParcels(first, min(first + RUN, last), offsetOf(Written.Body, what));
    if (what & Written.Position) unpack<f64>(count, 0, settings.positionX, settings.positionY, singles & 3);
    if (what & Written.Velocity) {
      unpack<f32>(count, offsetOf(Written.Velocity, what), settings.velocityX, settings.velocityY, singles >> 2);
    }
    if (what & Written.DesiredVelocity) {
      unpack<f32>(count, offsetOf(Written.DesiredVelocity, what), settings.desiredX, settings.desiredY, 3);
    }
    if (what & Written.Heading) {
      unpack<f32>(count, offsetOf(Written.Heading, what), settings.headingX, settings.headingY, 3);
    }
  }
}

/** Lists in `Work.Chosen` the id and the parcel of each agent in a run, and fetches the parcels into the cache. */
function listParcels(first: i32, end: i32, size: i32): i32 {
  const list = work + Work.Chosen;
  const isById = settings.idSpan > 0;
  let count = 0;
  for (let i = first; i < end; i++) {
    const id = isById ? i : rowAt(i).id;
    const row = rowIn(settings.rowOfId, id);
    setInt(list, 2 * count, id);
    setInt(list, 2 * count + 1, <i32>settings.scratch + indexOf(row) * size);
    count += <i32>(changetype<usize>(row) !== 0);
  }
  for (let i = 0; i < count; i++) {
    const parcel = intAt(list, 2 * i + 1);
    keepFetched(reinterpret<f32>(load<i32>(parcel) | load<i32>(parcel + size - 4)));
  }
  return count;
}

/** Bits 0 and 1 of `singles` say which of the two mirrors hold float32. */
function unpack<T>(count: i32, offset: i32, xs: usize, ys: usize, singles: i32): void {
  for (let entry = work + Work.Chosen, end = entry + 8 * count; entry < end; entry += 8) {
    const id = intAt(entry, 0);
    const x = load<T>(intAt(entry, 1) + offset);
    const y = load<T>(intAt(entry, 1) + offset, sizeof<T>());
    if (Number.isNaN(x)) continue;
    if (singles & 1) store<f32>(xs + 4 * id, <f32>x);
    else store<f64>(xs + 8 * id, <f64>x);
    if (singles & 2) store<f32>(ys + 4 * id, <f32>y);
    else store<f64>(ys + 8 * id, <f64>y);
  }
}
