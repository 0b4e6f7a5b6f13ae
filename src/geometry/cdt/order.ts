import { createCurve, sortAlongCurve } from '../primitives/morton.js';

/** A cell of the curve's lattice with more points than this is sorted again, on a lattice of its own. */
const MAX_TIES = 16;

/** The numbers of the points, in an order in which neighbours are near in space, however the points cluster. */
export function orderInSpace(points: Float64Array): Uint32Array {
  const curve = createCurve(points);
  const { codes, items } = curve;
  const ranges = [0, items.length];
  while (ranges.length > 0) {
    const end = ranges.pop() as number;
    const start = ranges.pop() as number;
    sortAlongCurve(curve, start, end);
    if (end === start || codes[start] === codes[end - 1]) continue;
    for (let tieStart = start, i = start + 1; i <= end; i++) {
      if (i < end && codes[i] === codes[tieStart]) continue;
      if (i - tieStart > MAX_TIES) ranges.push(tieStart, i);
      tieStart = i;
    }
  }
  return items;
}

const enum Round {
  /** Each round leaves this many times as many items in place as the one before. A power of two. */
  Growth = 8,
}

/**
 * The numbers below `count`, in rounds of growing density. Inserted in their plain order, points on a curve or
 * parallel segments would each tear up most of what the one before had built.
 */
export function orderInRounds(count: number): Int32Array {
  const order = new Int32Array(count);
  let stride = 1;
  while (stride * Round.Growth <= count) stride *= Round.Growth;
  for (let at = 0; stride >= 1; stride = (stride / Round.Growth) | 0) {
    for (let nth = stride; nth <= count; nth += stride) if (nth & (stride * Round.Growth - 1)) order[at++] = nth - 1;
  }
  return order;
}
