/** Items in the course of being sorted along the Z-order curve. `codes[i]` belongs to `items[i]`. */
export interface Curve {
  /** Item -> x, y. */
  readonly centres: Float64Array;
  readonly items: Uint32Array;
  readonly codes: Uint32Array;
  readonly spareItems: Uint32Array;
  readonly spareCodes: Uint32Array;
  readonly buckets: Uint32Array;
}

const enum Digit {
  MaxBits = 11,
}

export function createCurve(centres: Float64Array): Curve {
  const count = centres.length / 2;
  const items = new Uint32Array(count);
  for (let i = 0; i < count; i++) items[i] = i;
  return {
    centres,
    items,
    codes: new Uint32Array(count),
    spareItems: new Uint32Array(count),
    spareCodes: new Uint32Array(count),
    buckets: new Uint32Array(1 << Digit.MaxBits),
  };
}

/** Codes and sorts the items from `start` up to `end`, on a square lattice fitted round just those items. */
export function sortAlongCurve(curve: Curve, start: number, end: number): void {
  // A code is two digits, and a short range gets short digits, so that the time stays in proportion to the range.
  const bits = Math.min(32 - Math.clz32(end - start), Digit.MaxBits);
  writeCodes(curve, start, end, 1 << bits);
  const items = curve.items.subarray(start, end);
  const codes = curve.codes.subarray(start, end);
  const buckets = curve.buckets.subarray(0, 1 << bits);
  sortByDigit(end - start, items, codes, curve.spareItems, curve.spareCodes, buckets, 0);
  sortByDigit(end - start, curve.spareItems, curve.spareCodes, items, codes, buckets, bits);
}

function writeCodes({ centres, items, codes }: Curve, start: number, end: number, side: number): void {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let i = start; i < end; i++) {
    const x = centres[2 * items[i]];
    const y = centres[2 * items[i] + 1];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
  }
  const scale = (side - 0.5) / Math.max(maxX - minX, maxY - minY, 1e-300);
  for (let i = start; i < end; i++) {
    const column = ((centres[2 * items[i]] - minX) * scale) | 0;
    const row = ((centres[2 * items[i] + 1] - minY) * scale) | 0;
    codes[i] = spreadBits(column) | (spreadBits(row) << 1);
  }
}

/** Moves bit i to bit 2i. */
export function spreadBits(value: number): number {
  let bits = (value | (value << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

/** One stable pass of a radix sort. */
function sortByDigit(
  count: number,
  items: Uint32Array,
  codes: Uint32Array,
  sortedItems: Uint32Array,
  sortedCodes: Uint32Array,
  buckets: Uint32Array,
  shift: number,
): void {
  const mask = buckets.length - 1;
  buckets.fill(0);
  for (let i = 0; i < count; i++) buckets[(codes[i] >> shift) & mask]++;
  for (let digit = 1; digit <= mask; digit++) buckets[digit] += buckets[digit - 1];
  for (let i = count - 1; i >= 0; i--) {
    const slot = --buckets[(codes[i] >> shift) & mask];
    sortedItems[slot] = items[i];
    sortedCodes[slot] = codes[i];
  }
}
