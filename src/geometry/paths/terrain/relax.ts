import { Slots } from './explore.js';
import { type HopTerrain, isPinched, marginOf, placeStop, priceHop, type Stop } from './hops.js';
import { priceLeg } from './spans.js';

/** Each round tries every stop where it is and a stride to either side, and then shortens the stride. */
const SHRINK = 0.6;
const enum Rounds {
  ForPoint = 20,
  /** A disc's hops are dear to price, and its corners are laid exactly afterwards. */
  ForDisc = 7,
}
/** Costs that differ by less than this share are equal. */
export const TIE = 1 + 1e-9;

/** Slides the stops along their edges, all at once by dynamic programming, so that a row of them cannot jam. */
export function* slideStops(terrain: HopTerrain, stops: Stop[]): Generator<void> {
  const trials = stops.map((stop) => (stop.edge < 0 ? [{ ...stop }] : [{ ...stop }, { ...stop }, { ...stop }]));
  const costs = new Float64Array(3 * stops.length);
  const choices = new Uint8Array(3 * stops.length);
  let stride = 1 / Slots.Inner;
  for (let round = terrain.disc.radius > 0 ? Rounds.ForDisc : Rounds.ForPoint; round > 0; round--, stride *= SHRINK) {
    for (let i = 1; i < stops.length; i++) {
      trials[i].forEach((to, k) => {
        if (to.edge >= 0) shift(terrain, to, stops[i].share + (k === 2 ? -stride : k * stride));
        let least = Infinity;
        choices[3 * i + k] = 0;
        trials[i - 1].forEach((from, j) => {
          const soFar = costs[3 * (i - 1) + j];
          const cost = soFar + (from.link >= 0 ? 0 : priceHop(terrain, from, to, least - soFar));
          if (!(cost < least)) return;
          least = cost;
          choices[3 * i + k] = j;
        });
        costs[3 * i + k] = least;
      });
      terrain.steps += 6;
      yield;
    }
    for (let i = stops.length - 1, k = 0; i > 0; k = choices[3 * i-- + k]) Object.assign(stops[i], trials[i][k]);
  }
}

function shift(terrain: HopTerrain, stop: Stop, share: number): void {
  const margin = marginOf(terrain, stop.edge);
  stop.share = Math.max(margin, Math.min(1 - margin, share));
  placeStop(terrain, stop);
}

/** Drops each stop that it costs nothing to cut past. */
export function* dropNeedlessStops(terrain: HopTerrain, stops: Stop[]): Generator<void, Stop[]> {
  const kept = [stops[0]];
  let soFar = priceLeg(terrain, stops[0], { ...stops[1] });
  for (let i = 1; i + 1 < stops.length; i++) {
    const from = kept[kept.length - 1];
    const next = stops[i].link >= 0 ? 0 : priceLeg(terrain, stops[i], { ...stops[i + 1] });
    const isFree = stops[i].edge >= 0 && !(terrain.disc.radius > 0 && isPinched(terrain, from, stops[i + 1]));
    const direct = isFree ? priceLeg(terrain, from, { ...stops[i + 1] }) : Infinity;
    const isNeedless = direct < Infinity && direct <= TIE * (soFar + next);
    if (!isNeedless) kept.push(stops[i]);
    soFar = isNeedless ? direct : next;
    terrain.steps += 100;
    yield;
  }
  return [...kept, stops[stops.length - 1]];
}
