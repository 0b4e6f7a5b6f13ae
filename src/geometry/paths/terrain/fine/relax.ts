// Exploring bends a way only on edges, and only roughly in the right places. Here its stops come loose.
import { setHeight } from '../../../navmesh/triangle.js';
import { distanceBetween } from '../../../primitives/between.js';
import { nextEdge } from '../../../primitives/half-edges.js';
import { type LevelTerrain, nudge } from '../levels.js';
import { createStop, priceHop, type Stop, splitAtPrices, TIE } from './hops.js';

/** A stop first tries strides of half its hops. They shrink from round to round, down to this share. */
const FINEST_STRIDE = 0.004;
const SHRINK = 0.45;

export function* relax(terrain: LevelTerrain, rough: Stop[]): Generator<void, Stop[]> {
  let stops = yield* dropNeedlessStops(terrain, rough);
  for (let stride = 0.5; stride > FINEST_STRIDE; stride *= SHRINK) {
    stops = splitAtPrices(terrain, stops);
    for (let i = 1; i + 1 < stops.length; i++) {
      if (!stops[i].isFixed) stops[i] = improveStop(terrain, stops[i - 1], stops[i], stops[i + 1], stride);
      yield;
    }
    stops = yield* dropNeedlessStops(terrain, stops);
  }
  return stops;
}

function improveStop(terrain: LevelTerrain, before: Stop, stop: Stop, after: Stop, stride: number): Stop {
  let best = stop;
  setHeight(terrain.mesh, stop);
  let least = priceHop(terrain, before, stop) + priceHop(terrain, stop, after);
  for (const [dx, dy] of findMoves(terrain, before, stop, after)) {
    for (const share of [stride, -stride]) {
      const trial = createStop(best, false);
      trial.x += share * dx;
      trial.y += share * dy;
      trial.triangle = -1;
      // So a disc slides along the line at which its price changes.
      if (terrain.disc.radius > 0 && nudge(terrain, trial, Math.min(before.price, stop.price)) === Infinity) continue;
      let cost = priceHop(terrain, before, trial);
      if (cost < least) cost += priceHop(terrain, trial, after);
      if (!(TIE * cost < least)) continue;
      trial.price = stop.price;
      best = trial;
      least = cost;
      break;
    }
  }
  return best;
}

/**
 * A point slides along the edge that it is on. A disc bends beside borders, so it moves along and across each hop,
 * which often hugs the border or meets it squarely.
 */
function findMoves(
  { mesh: { vertices, triangles }, disc }: LevelTerrain,
  before: Stop,
  stop: Stop,
  after: Stop,
): number[][] {
  const moves: number[][] = [];
  for (let edge = 3 * stop.triangle; edge < 3 * stop.triangle + 3; edge++) {
    const a = 2 * triangles[edge];
    const b = 2 * triangles[nextEdge(edge)];
    const dx = vertices[b] - vertices[a];
    const dy = vertices[b + 1] - vertices[a + 1];
    const length = Math.sqrt(dx * dx + dy * dy);
    const across = (dx * (stop.y - vertices[a + 1]) - dy * (stop.x - vertices[a])) / length;
    const scale = Math.min(1, distanceBetween(before, after) / length);
    if (across < 100 * disc.slack) moves.push([scale * dx, scale * dy]);
  }
  if (moves.length > 0 && disc.radius === 0) return moves;
  for (const { x, y } of [before, after]) moves.push([x - stop.x, y - stop.y], [stop.y - y, x - stop.x]);
  return moves;
}

/** Drops each stop that it costs nothing to cut past. */
function* dropNeedlessStops(terrain: LevelTerrain, stops: Stop[]): Generator<void, Stop[]> {
  const kept = [stops[0]];
  let soFar = priceHop(terrain, stops[0], stops[1]);
  for (let i = 1; i + 1 < stops.length; i++) {
    const next = priceHop(terrain, stops[i], stops[i + 1]);
    const direct = stops[i].isFixed ? Infinity : priceHop(terrain, kept[kept.length - 1], stops[i + 1]);
    const isNeedless = direct < Infinity && direct <= TIE * (soFar + next);
    if (!isNeedless) kept.push(stops[i]);
    soFar = isNeedless ? direct : next;
    yield;
  }
  return [...kept, stops[stops.length - 1]];
}
