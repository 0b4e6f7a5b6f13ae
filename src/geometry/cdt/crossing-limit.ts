// The limit on crossings. Counting them is far quicker than making them.
import { NavError } from '../primitives/errors.js';
import { type Cdt, turn } from './cdt.js';

const MAX_CROSSINGS = 2_097_152;
/** Counting goes on while one pair in so many crosses, so it never costs much beside making the crossings. */
const PAIRS_PER_CROSSING = 16;
const FREE_PAIRS = 1_048_576;

export function checkCrossingCount(count: number): void {
  if (count <= MAX_CROSSINGS) return;
  throw new NavError(
    'LIMIT_EXCEEDED',
    `The segments cross one another more than ${MAX_CROSSINGS} times, which is the limit.`,
  );
}

/** Refuses a dense tangle of segments, given as pairs of vertices. A sparse one is left to the count of cuts. */
export function checkTangle(cdt: Cdt, ends: Int32Array): void {
  let crossings = 0;
  let pairs = 0;
  for (let one = 0; one < ends.length && pairs < FREE_PAIRS + PAIRS_PER_CROSSING * crossings; one += 2) {
    const a = ends[one];
    const b = ends[one + 1];
    for (let other = one + 2; other < ends.length; other += 2) {
      const c = ends[other];
      const d = ends[other + 1];
      if (turn(cdt, a, b, c) * turn(cdt, a, b, d) < 0 && turn(cdt, c, d, a) * turn(cdt, c, d, b) < 0) crossings++;
    }
    pairs += (ends.length - one) / 2;
    checkCrossingCount(crossings);
  }
}
