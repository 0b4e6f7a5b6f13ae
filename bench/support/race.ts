import { bench, describe } from 'vitest';
import { median } from './timing.js';

/**
 * Benchmarks bitnav beside its peers on several cases, then prints the median times, and how many times as fast as each
 * peer bitnav is, with the geometric mean.
 * @param cases Name -> `{ bitnav, ...peers }`, each a function to time.
 */
export function race(title, cases) {
  const times = {};
  let unfinished = Object.values(cases).flatMap(Object.keys).length;
  const teardown = (_task, mode) => {
    if (mode === 'run' && --unfinished === 0) report(title, times);
  };
  for (const [name, runners] of Object.entries(cases)) {
    times[name] = {};
    describe(`${title}: ${name}`, () => {
      for (const [runner, run] of Object.entries(runners)) {
        const samples = [];
        times[name][runner] = samples;
        const timed = () => {
          const start = performance.now();
          run();
          samples.push(performance.now() - start);
        };
        bench(runner, timed, { time: 400, iterations: 1, warmupTime: 0, warmupIterations: 0, teardown, throws: true });
      }
    });
  }
}

function report(title, times) {
  const ratios = {};
  const lines = Object.entries(times).map(([name, { bitnav, ...peers }]) => {
    const cells = Object.entries(peers).map(([peer, samples]) => {
      const ratio = median(samples) / median(bitnav);
      ratios[peer] = [...(ratios[peer] ?? []), ratio];
      return `${peer} ${median(samples).toFixed(2)} ms (${ratio.toFixed(2)}x)`;
    });
    return [name.padEnd(16), `bitnav ${median(bitnav).toFixed(2)} ms`.padEnd(18), ...cells].join('  ');
  });
  const means = Object.entries(ratios).map(([peer, list]) => {
    const mean = list.reduce((product, ratio) => product * ratio) ** (1 / list.length);
    return `bitnav is ${mean.toFixed(2)} times as fast as ${peer} (geometric mean of ${list.length})`;
  });
  console.log([`${title}, medians`, ...lines, ...means].join('\n'));
}
