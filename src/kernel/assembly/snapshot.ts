// The two loops that would take half of a snapshot's time in JavaScript. Both work in the scratch area.
import { intAt, scratchColumn, setInt, settings } from './memory';

/**
 * The first column lists `count` rows. This copies the field at `offset` in each to the second column, which
 * doubles overrun, or back from it.
 */
export function copyField(offset: usize, count: i32, isDouble: bool, isBack: bool): void {
  const rows = scratchColumn(0);
  const values = scratchColumn(1);
  if (isDouble) {
    for (let i = 0; i < count; i++) {
      const row = intAt(rows, i);
      const field = offset + row + (row & 12);
      copyWord(field, values + 8 * i, isBack);
      copyWord(field + 4, values + 8 * i + 4, isBack);
    }
  } else if (isBack) for (let i = 0; i < count; i++) store<i32>(offset + intAt(rows, i), intAt(values, i));
  else for (let i = 0; i < count; i++) setInt(values, i, load<i32>(offset + intAt(rows, i)));
}

function copyWord(field: usize, value: usize, isBack: bool): void {
  if (isBack) store<i32>(field, load<i32>(value));
  else store<i32>(value, load<i32>(field));
}

/** Mixes the next `bytes` into the first four words. Four chains, since each multiplication waits for the last. */
export function mixWords(bytes: i32): void {
  const chains = settings.scratch;
  let a = intAt(chains, 0);
  let b = intAt(chains, 1);
  let c = intAt(chains, 2);
  let d = intAt(chains, 3);
  for (let at = chains + 16, end = at + bytes; at < end; at += 16) {
    a = mix(a, load<i32>(at));
    b = mix(b, load<i32>(at, 4));
    c = mix(c, load<i32>(at, 8));
    d = mix(d, load<i32>(at, 12));
  }
  setInt(chains, 0, a);
  setInt(chains, 1, b);
  setInt(chains, 2, c);
  setInt(chains, 3, d);
}

function mix(hash: i32, word: i32): i32 {
  return (((hash << 13) | (hash >>> 19)) ^ word) * <i32>0x9e3779b1;
}
