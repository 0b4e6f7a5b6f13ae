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
