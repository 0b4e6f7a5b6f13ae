// How finely a text file's numbers were rounded, told from the way they are written.

const enum Decimals {
  /** With fewer, a gap of one step is a wall that somebody meant. */
  Fine = 2,
  /** The most that a person types. */
  Typed = 3,
  Most = 40,
}

/** Decimals that this share of the numbers have are the writer's own, and no accident of trailing zeros. */
const COMMON_SHARE = 0.25;

/** In steps. The weld distance is four times as much: under one step, but enough for a corner on a slanted edge. */
const COARSE_PRECISION = 0.24;

export interface Tally {
  total: number;
  /** Number of decimals -> how many numbers have that many. */
  readonly counts: Uint32Array;
  /** The most significant digits in any number, and the fewest decimals among the numbers that long. */
  longest: number;
  decimalsOfLongest: number;
}

export function createTally(): Tally {
  return { total: 0, counts: new Uint32Array(Decimals.Most + 1), longest: 0, decimalsOfLongest: 0 };
}

/** `word` is a decimal number. Both `1.250` and `1.25e-1` have three decimals. */
export function addToTally(tally: Tally, word: string): void {
  const [, whole = '', fraction = '', exponent = 0] = /^[+-]?0*(\d*)\.?(\d*)(?:e(.*))?$/i.exec(word) ?? [];
  const decimals = Math.max(0, Math.min(Decimals.Most, fraction.length - Number(exponent)));
  tally.total++;
  tally.counts[decimals]++;
  const digits = whole === '' ? fraction.replace(/^0+/, '').length : whole.length + fraction.length;
  if (decimals < Decimals.Fine || digits < tally.longest) return;
  tally.decimalsOfLongest = digits > tally.longest ? decimals : Math.min(tally.decimalsOfLongest, decimals);
  tally.longest = digits;
}

/**
 * Half a step of the last decimal, or 0 if the numbers look typed. A writer that keeps so many digits has fewer
 * decimals far out, and the coarsest count.
 */
export function precisionOf(tally: Tally, positions: readonly number[], indices: readonly number[]): number {
  const { total, counts, longest, decimalsOfLongest } = tally;
  const isCoarse = counts[0] + counts[1] === total;
  if (isCoarse) return followsAxes(positions, indices) ? 0 : COARSE_PRECISION * (counts[1] > 0 ? 0.1 : 1);
  const common = counts.findIndex((count, decimals) => decimals >= Decimals.Fine && count >= COMMON_SHARE * total);
  const looksTyped = common < 0 && counts.every((count, decimals) => count === 0 || decimals <= Decimals.Typed);
  if (looksTyped || longest === 0) return 0;
  return Number(`0.5e-${common < 0 ? decimalsOfLongest : Math.min(common, decimalsOfLongest)}`);
}

/** Whether a common share of the triangles' edges run along an axis, as in a level that was drawn on a grid. */
function followsAxes(positions: readonly number[], indices: readonly number[]): boolean {
  const straight = indices.filter((from, corner) => {
    const to = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    return [0, 1, 2].filter((axis) => positions[3 * from + axis] !== positions[3 * to + axis]).length < 2;
  });
  return straight.length >= COMMON_SHARE * indices.length;
}
