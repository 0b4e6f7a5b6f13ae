// Phases: move the rows into the order of the slots, a strip at a time, by way of the scratch area.
import { Limit } from '../constants';
import { chunkEnd, intAt, rowAt, rowIn, setInt, settings } from './memory';
import { BLOCK_BYTES, DOUBLE_BYTES, type Row, STRIP_BYTES } from './records.generated';

export function liftStrip(chunk: i32, strip: i32): void {
  for (let slot = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); slot < end; slot++) {
    const from = firstWordOf(rowIn(settings.slotRows, slot), strip);
    const to = settings.scratch + 16 * slot;
    store<i32>(to, load<i32>(from));
    store<i32>(to, load<i32>(from + stepIn(strip)), 4);
    store<i32>(to, load<i32>(from, 32), 8);
    store<i32>(to, load<i32>(from + stepIn(strip), 32), 12);
  }
}

export function layStrip(chunk: i32, strip: i32): void {
  for (let slot = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); slot < end; slot++) {
    const from = settings.scratch + 16 * slot;
    const to = firstWordOf(rowAt(slot), strip);
    store<i32>(to, load<i32>(from));
    store<i32>(to + stepIn(strip), load<i32>(from, 4));
    store<i32>(to, load<i32>(from, 8), 32);
    store<i32>(to + stepIn(strip), load<i32>(from, 12), 32);
  }
}

export function renumberRows(chunk: i32): void {
  for (let slot = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); slot < end; slot++) {
    setInt(settings.slotRows, slot, changetype<i32>(rowAt(slot)));
    setInt(settings.rowOfId, rowAt(slot).id, changetype<i32>(rowAt(slot)));
  }
}

/** Moves a row over another, and leaves zeros. */
export function moveRow(from: Row, to: Row): void {
  for (let strip = 0; strip < BLOCK_BYTES / STRIP_BYTES; strip++) {
    for (let word = 0; word < 4; word++) {
      const offset = 32 * (word >> 1) + stepIn(strip) * (word & 1);
      setInt(firstWordOf(to, strip) + offset, 0, intAt(firstWordOf(from, strip) + offset, 0));
      setInt(firstWordOf(from, strip) + offset, 0, 0);
    }
  }
}

/** A row has two words in each half of a cache line: the halves of a double, or two fields. */
function firstWordOf(row: Row, strip: i32): usize {
  const at = changetype<usize>(row);
  return at + strip * STRIP_BYTES + (at & select(12, 0, strip * STRIP_BYTES < DOUBLE_BYTES));
}

function stepIn(strip: i32): i32 {
  return select(4, 16, strip * STRIP_BYTES < DOUBLE_BYTES);
}
