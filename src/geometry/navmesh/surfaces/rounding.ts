// How far the numbers of a surface may be from what its author meant.

/** The most that one rounding to float32 moves a number, as a share of it. */
const FLOAT32_SHARE = 6e-8;
/** Half a step of the six decimals that most exporters write, and a hair for reading them back. */
const SIX_DECIMALS = 5.01e-7;
const TELLING_DIGITS = [6, 7, 8, 9];

/** The most that rounding to float32 can have moved any of these. Whole numbers, halves and quarters are taken as meant. */
export function float32Error(values: Iterable<number>): number {
  let largest = 0;
  for (const value of values) if (!Number.isInteger(4 * value)) largest = Math.max(largest, Math.abs(value));
  return FLOAT32_SHARE * largest;
}

/** Whether a number could be a float32, written down to within `precision` or in just the digits that tell it apart. */
export function couldBeFloat32(value: number, precision = 0): boolean {
  const single = Math.fround(value);
  if (Math.abs(single - value) <= Math.max(precision, SIX_DECIMALS)) return true;
  return TELLING_DIGITS.some((digits) => Number(single.toPrecision(digits)) === value);
}
