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

/**
 * The precision of coarser numbers, in steps. The weld distance is four times as much, and so just under one step:
 * enough for a corner that was rounded off a slanted edge.
 */
const COARSE_PRECISION = 0.24;

export interface Tally {
  total: number;
  /** How many numbers end in neither 0 nor 5, as few typed ones do. */
  uneven: number;
  /** Number of decimals -> how many numbers have that many. */
  readonly counts: Uint32Array;
  /** The most significant digits in any number, and the fewest decimals among the numbers that long. */
  longest: number;
  decimalsOfLongest: number;
}

export function createTally(): Tally {
  return { total: 0, uneven: 0, counts: new Uint32Array(Decimals.Most + 1), longest: 0, decimalsOfLongest: 0 };
}

/** `word` is a decimal number. Both `1.250` and `1.25e-1` have three decimals. */
export function addToTally(tally: Tally, word: string): void {
  const [, whole = '', fraction = '', exponent = 0] = /^[+-]?0*(\d*)\.?(\d*)(?:e(.*))?$/i.exec(word) ?? [];
  const decimals = Math.max(0, Math.min(Decimals.Most, fraction.length - Number(exponent)));
  tally.total++;
  if (/[1-46-9]$/.test(whole + fraction)) tally.uneven++;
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
export function precisionOf({ total, uneven, counts, longest, decimalsOfLongest }: Tally): number {
  const isCoarse = counts[0] + counts[1] === total;
  if (isCoarse) return uneven < COMMON_SHARE * total ? 0 : COARSE_PRECISION * (counts[1] > 0 ? 0.1 : 1);
  const common = counts.findIndex((count, decimals) => decimals >= Decimals.Fine && count >= COMMON_SHARE * total);
  const looksTyped = common < 0 && counts.every((count, decimals) => count === 0 || decimals <= Decimals.Typed);
  if (looksTyped || longest === 0) return 0;
  return Number(`0.5e-${common < 0 ? decimalsOfLongest : Math.min(common, decimalsOfLongest)}`);
}
