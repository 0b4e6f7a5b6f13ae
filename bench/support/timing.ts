import { bench } from 'vitest';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const ms = (value) => `${value.toFixed(2)} ms`;

export function timeOf(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export const timesOf = (count, action) => Array.from({ length: count }, (_, i) => timeOf(() => action(i)));

/** The runner may call a benchmark again, but each of these is a whole experiment that prints its own figures. */
export function experiment(name, run) {
  let result = null;
  const once = async () => {
    result ??= run();
    await result;
  };
  bench(name, once, { time: 0, iterations: 1, warmupTime: 0, warmupIterations: 0, throws: true });
}
