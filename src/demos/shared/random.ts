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

export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}
