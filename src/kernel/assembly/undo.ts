// Before a helper thread runs a chunk it logs what the phases update in place, so that the chunk can be run again.
import { Limit, Undo } from '../constants';
import { contactAt } from './contacts';
import { type Ints, LANES } from './lanes/simd';
import { chunkEnd, rowAt, settings, tallyOf } from './memory';
import { BLOCK_ROWS, type Row, STRIP_BYTES } from './records.generated';

/** Copies `what`, which is `Undo` bits, into the log, or with `isBack` out of it. */
export function logChunk(chunk: i32, what: i32, log: usize, isBack: bool): void {
  // The JavaScript kernel has no threads, so its build drops the rest.
  if (LANES === 1) return;
  const first = chunk * Limit.Chunk;
  for (let index = first; index < chunkEnd(chunk, settings.rowCount); index += BLOCK_ROWS) {
    for (let strips = what & Undo.Strips; strips !== 0; strips &= strips - 1, log += STRIP_BYTES) {
      const strip = changetype<usize>(rowAt(index)) + ctz(strips) * STRIP_BYTES;
      copyStrip(isBack ? log : strip, isBack ? strip : log);
    }
  }
  if (what & Undo.Moves) {
    for (let i = 0, count = tallyOf(chunk).innerContacts; i < count; i++, log += 16) {
      logMove(contactAt(chunk, i).first, log, isBack);
      logMove(contactAt(chunk, i).second, log + 8, isBack);
    }
  }
}

function copyStrip(from: usize, to: usize): void {
  for (let at = 0; at < 16 * BLOCK_ROWS; at += 8 * LANES) {
    store<Ints>(to + at, load<Ints>(from + at));
    store<Ints>(to + at, load<Ints>(from + at, 4 * LANES), 4 * LANES);
  }
}

function logMove(row: Row, log: usize, isBack: bool): void {
  if (isBack) {
    row.moveX = load<f32>(log);
    row.moveY = load<f32>(log, 4);
  } else {
    store<f32>(log, row.moveX);
    store<f32>(log, row.moveY, 4);
  }
}
