export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const ms = (value) => `${value.toFixed(2)} ms`;

export function timeOf(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export const timesOf = (count, action) => Array.from({ length: count }, (_, i) => timeOf(() => action(i)));
