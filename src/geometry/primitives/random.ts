import { checkInteger } from './checks.js';

/**
 * A source of numbers from 0 up to but not including 1. The same seed gives the same numbers on every engine.
 * @param seed Any whole number that a double holds exactly.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function createRandom(seed: number): () => number {
  checkInteger(seed, 'seed', Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  // A counter that steps by the golden ratio, scrambled. It lives in a typed array so that it is never boxed.
  const counter = Int32Array.of(scramble(seed ^ scramble(Math.floor(seed / 0x1_0000_0000))));
  return () => {
    counter[0] += 0x9e3779b9;
    return (scramble(counter[0]) >>> 0) / 0x1_0000_0000;
  };
}

/** Mixes 32 bits one to one, so that each input bit flips about half of the output's. */
export function scramble(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
