// Times systems, and plots their recent times on top of one another.
import { cssColor } from './colors.js';
import type { Control } from './controls.js';

export interface Times {
  /** In milliseconds, the newest last. */
  readonly times: number[];
}

export interface Timer extends Times {
  readonly name: string;
  readonly color: number;
}

const KEPT_TICKS = 180;
const RECENT_TICKS = 45;
/** The plot shows a running median of this many, as the browser's other work interrupts single ticks. */
const SMOOTHED_TICKS = 7;
const SVG = 'http://www.w3.org/2000/svg';

export function noteTime({ times }: Times, milliseconds: number): void {
  if (times.push(milliseconds) > KEPT_TICKS) times.shift();
}

/** The same system, with each run's time noted in `timer`. */
export function timed<World>(timer: Times, system: (world: World) => unknown): (world: World) => World {
  return (world) => {
    const start = performance.now();
    system(world);
    noteTime(timer, performance.now() - start);
    return world;
  };
}

/** The median of the latest runs, in milliseconds, summed over the timers. */
export function recentMs(...timers: Times[]): number {
  return timers.reduce((sum, { times }) => sum + median(times.slice(-RECENT_TICKS)), 0);
}

function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;
}

export function stackedPlot(timers: readonly Timer[]): Control {
  const plot = document.createElementNS(SVG, 'svg');
  Object.assign(plot, { role: 'img', ariaLabel: `The time of each stage in the last ${KEPT_TICKS} ticks` });
  plot.setAttribute('class', 'plot');
  plot.setAttribute('preserveAspectRatio', 'none');
  const bands = timers.map(({ color }) => {
    const band = document.createElementNS(SVG, 'polygon');
    band.setAttribute('fill', cssColor(color));
    plot.prepend(band);
    return band;
  });
  return {
    element: plot,
    refresh() {
      const tops = timers[0].times.map(() => 0);
      const start = KEPT_TICKS + 1 - tops.length;
      timers.forEach(({ times }, stage) => {
        for (let tick = 0; tick < tops.length; tick++) {
          tops[tick] += median(times.slice(Math.max(0, tick + 1 - SMOOTHED_TICKS), tick + 1));
        }
        const outline = tops.map((top, tick) => `${start + tick},${-top.toFixed(2)}`).join(' ');
        bands[stage].setAttribute('points', `${start},0 ${outline} ${KEPT_TICKS},0`);
      });
      // A power of two, so that the scale seldom jumps.
      const height = 2 ** Math.ceil(Math.log2(1.5 * recentMs(...timers) + 0.5));
      plot.setAttribute('viewBox', `1 ${-height} ${KEPT_TICKS - 1} ${height}`);
    },
  };
}
