/** Gives numbers from 0 up to 1. */
export type Random = () => number;

/** Park and Miller's generator, so that a demo looks the same at every visit. `seed` is a whole number above 0. */
export function seededRandom(seed: number): Random {
  const modulus = 2 ** 31 - 1;
  let state = (seed * 1_234_567) % modulus;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}

/** A number from 0 up to 1 that depends only on three whole numbers. */
export function hashAt(x: number, y: number, salt: number): number {
  let hash = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** Smooth noise from 0 to 1, with hills about one unit across. */
export function noiseAt(x: number, y: number, salt: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const top = ease(hashAt(column, row, salt), hashAt(column + 1, row, salt), x - column);
  const bottom = ease(hashAt(column, row + 1, salt), hashAt(column + 1, row + 1, salt), x - column);
  return ease(top, bottom, y - row);
}

function ease(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share);
}

export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}
