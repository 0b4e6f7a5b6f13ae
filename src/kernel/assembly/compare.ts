// Phase: find what the game has written, by comparing a component's column with its mirror.
import { Written } from '../constants';
import { hasChanged, WORD_BYTES } from './lanes/simd';
import { intAt, setInt, settings } from './memory';

/**
 * Compares `count` numbers of `1 << shift` bytes in the scratch area with the mirror's from id `first`, and marks the agents that
 * differ. The mirror of a component that the tick writes too is brought up to date, for all entities.
 */
export function compareColumn(mirror: usize, first: i32, count: i32, shift: i32, what: i32): void {
  const staging = settings.scratch;
  mirror += first << shift;
  const bytes = count << shift;
  for (let start = 0; start < bytes; start += 4 * WORD_BYTES) {
    if (!hasChanged(staging + start, mirror + start)) continue;
    const end = min(start + 4 * WORD_BYTES, bytes);
    for (let at = start; at < end; at += 1 << shift) {
      if (!isSame(staging + at, mirror + at, shift)) markWritten(first + (at >> shift), what);
    }
    if (what & Written.Motion) for (let at = start; at < end; at += 4) store<i32>(mirror + at, load<i32>(staging + at));
  }
}

/** It may read up to 63 bytes too far, and count a difference there. */
export function differs(one: usize, other: usize, bytes: i32): bool {
  for (let at = 0; at < bytes; at += 4 * WORD_BYTES) if (hasChanged(one + at, other + at)) return true;
  return false;
}

function isSame(one: usize, other: usize, shift: i32): bool {
  if (shift === 0) return load<u8>(one) === load<u8>(other);
  return load<i32>(one) === load<i32>(other) && (shift === 2 || load<i32>(one, 4) === load<i32>(other, 4));
}

/** Does nothing to an entity that has no row. */
export function markWritten(id: i32, what: i32): void {
  if (intAt(settings.rowOfId, id) === 0) return;
  const earlier = <i32>load<u8>(settings.written + id);
  if (earlier === 0) setInt(settings.writtenIds, settings.writtenCount++, id);
  store<u8>(settings.written + id, earlier | what | Written.Listed);
}
