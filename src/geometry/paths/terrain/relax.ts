// Exploring bends a way only on edges, and only roughly in the right places. Here its stops come loose.
import { createStop, type HopTerrain, priceHop, type Stop, splitAtPrices, TIE } from './hops.js';

/** A stop first tries strides of half its hops. They shrink from round to round, down to this share. */
const FINEST_STRIDE = 0.004;
const SHRINK = 0.45;

export function* relax(terrain: HopTerrain, rough: Stop[]): Generator<void, Stop[]> {
  let stops = yield* dropNeedlessStops(terrain, rough);
  for (let stride = 0.5; stride > FINEST_STRIDE; stride *= SHRINK) {
    stops = splitAtPrices(terrain, stops);
    for (let i = 1; i + 1 < stops.length; i++) {
      if (!stops[i].isFixed) stops[i] = improveStop(terrain, stops[i - 1], stops[i], stops[i + 1], stride);
      yield;
    }
    stops = yield* dropNeedlessStops(terrain, stops);
  }
  // A bend that has come to rest just beside a border moves on to it.
  return yield* dropNeedlessStops(terrain, yield* dropNeedlessStops(terrain, splitAtPrices(terrain, stops), true));
}

/** Strides along and across each hop. A hop often hugs a border or meets it squarely, so these follow the border. */
function improveStop(terrain: HopTerrain, before: Stop, stop: Stop, after: Stop, stride: number): Stop {
  let best = stop;
  let least = priceHop(terrain, before, stop) + priceHop(terrain, stop, after);
  for (const other of [before, after]) {
    let dx = stride * (other.x - stop.x);
    let dy = stride * (other.y - stop.y);
    for (let turn = 0; turn < 4; turn++, [dx, dy] = [-dy, dx]) {
      const trial = createStop(best, false);
      trial.x += dx;
      trial.y += dy;
      let cost = priceHop(terrain, before, trial);
      if (cost < least) cost += priceHop(terrain, trial, after);
      if (!(TIE * cost < least)) continue;
      best = trial;
      least = cost;
    }
  }
  return best;
}

/** Drops each stop that it costs nothing to cut past. */
function* dropNeedlessStops(terrain: HopTerrain, stops: Stop[], keepsBorders = false): Generator<void, Stop[]> {
  const kept = [stops[0]];
  let soFar = priceHop(terrain, stops[0], stops[1]);
  for (let i = 1; i + 1 < stops.length; i++) {
    const next = priceHop(terrain, stops[i], stops[i + 1]);
    const stays = stops[i].isFixed || (keepsBorders && stops[i].price !== stops[i - 1].price);
    const direct = stays ? Infinity : priceHop(terrain, kept[kept.length - 1], stops[i + 1]);
    const isNeedless = direct < Infinity && direct <= TIE * (soFar + next);
    if (!isNeedless) kept.push(stops[i]);
    soFar = isNeedless ? direct : next;
    yield;
  }
  return [...kept, stops[stops.length - 1]];
}
