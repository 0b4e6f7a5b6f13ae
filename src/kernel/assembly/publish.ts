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
  const last = chunkEnd(chunk, settings.idSpan > 0 ? settings.idSpan : settings.rowCount);
  for (let first = chunk * Limit.Chunk; first < last; first += RUN) {
    const count = listParcels(first, min(first + RUN, last), offsetOf(Written.Body, what));
    // The usual case has a copy of its own, in which nothing is tested.
    if (what === Written.Motion && settings.singles === 0) unpack(count, Written.Motion, 0);
    else unpack(count, what, settings.singles);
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

/** @inline */
function unpack(count: i32, what: i32, singles: i32): void {
  const velocity = offsetOf(Written.Velocity, what);
  const desired = offsetOf(Written.DesiredVelocity, what);
  const heading = offsetOf(Written.Heading, what);
  for (let entry = work + Work.Chosen, end = entry + 8 * count; entry < end; entry += 8) {
    const id = intAt(entry, 0);
    const parcel = intAt(entry, 1);
    if (what & Written.Position && !Number.isNaN(load<f64>(parcel))) {
      setNumber(settings.positionX, id, load<f64>(parcel), singles & 1);
      setNumber(settings.positionY, id, load<f64>(parcel, 8), singles & 2);
    }
    if (what & Written.Velocity && !Number.isNaN(load<f32>(parcel + velocity))) {
      setNumber(settings.velocityX, id, load<f32>(parcel + velocity), singles & 4);
      setNumber(settings.velocityY, id, load<f32>(parcel + velocity, 4), singles & 8);
    }
    if (what & Written.DesiredVelocity) {
      setInt(settings.desiredX, id, load<i32>(parcel + desired));
      setInt(settings.desiredY, id, load<i32>(parcel + desired, 4));
    }
    if (what & Written.Heading) {
      setInt(settings.headingX, id, load<i32>(parcel + heading));
      setInt(settings.headingY, id, load<i32>(parcel + heading, 4));
    }
  }
}

function setNumber(mirror: usize, id: i32, value: f64, isSingle: i32): void {
  if (isSingle) store<f32>(mirror + 4 * id, <f32>value);
  else store<f64>(mirror + 8 * id, value);
}
