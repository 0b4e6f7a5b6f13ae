// A sketch keeps a disc clear only roughly. So each run of bends at one price is joined again by an exact search.
import { setHeight } from '../../../navmesh/triangle.js';
import { distanceBetween } from '../../../primitives/between.js';
import { type Route, routeLength } from '../../route.js';
import { connect, createLeg, type PricedSearch } from '../connect.js';
import { nudge } from '../levels.js';
import { stepOntoRoad } from './roads.js';
import type { Bend } from './sketch.js';

interface Way {
  pieces: Route[];
  /** An estimate. `Infinity` if the disc cannot go that way after all. */
  cost: number;
}

/** A piece this much longer than its sketch goes round a gap that the sketch took for wide enough. */
const DETOUR = 1.2;

export function* joinBends(search: PricedSearch, sketch: Bend[]): Generator<void, Way> {
  const { mesh, disc, prices } = search;
  const bends = sketch.flatMap((bend, i) => withPorch(search, bend, sketch[i + 1]));
  const way: Way = { pieces: [], cost: 0 };
  let run = [bends[0]];
  for (let i = 1; i < bends.length; i++) {
    const [from] = run;
    const to = bends[i];
    const next = to.link < 0 ? bends[i + 1] : undefined;
    run.push(to);
    if (from.link >= 0 || disc.radius === 0) {
      way.pieces.push(createLeg(from, to, from.link));
      way.cost += mesh.links.costs[from.link] ?? to.price * distanceBetween(from, to);
    } else {
      // Off the roads, a bend round a corner comes back by itself.
      if (next?.price === to.price && to.price >= prices.plain) continue;
      if (next && Math.min(to.price, next.price) < prices.plain) stepOntoRoad(search, to);
      if (next && nudge(search, to, Math.min(to.price, next.price)) === Infinity) continue;
      yield* joinRun(search, run, way);
    }
    run = [to];
  }
  return way;
}

/** A disc that touches dear ground at an end of its walk gets a bend where it is clear of that. */
function withPorch(search: PricedSearch, bend: Bend, next: Bend | undefined): Bend[] {
  setHeight(search.mesh, bend);
  const isFirst = Number.isNaN(bend.price);
  if (search.disc.radius === 0 || (!isFirst && bend.link < 0 && next)) return [bend];
  const porch = { ...bend, link: -1 };
  nudge(search, porch, (isFirst && next ? next : bend).price);
  if (distanceBetween(porch, bend) === 0) return [bend];
  // A price of 0 keeps the short step apart from the run beside it.
  return isFirst ? [bend, { ...porch, price: 0 }] : [porch, { ...bend, price: 0 }];
}

/** Where a run must touch dearer ground after all, halving it keeps that to one straight line. */
function* joinRun(search: PricedSearch, run: Bend[], way: Way): Generator<void> {
  const { disc, prices } = search;
  const price = run.reduce((most, bend, i) => (i > 0 ? Math.max(most, bend.price) : 0), 0);
  const sketched = run.reduce((sum, bend, i) => (i > 0 ? sum + distanceBetween(run[i - 1], bend) : 0), 0);
  const lowest = Math.max(price, prices.plain);
  let best: Route | null = null;
  let least = Infinity;
  for (const level of search.ceilings) {
    if (level < lowest) continue;
    const piece = yield* connect(search, run[0], run[run.length - 1], level);
    const length = piece === null ? Infinity : routeLength(piece);
    const cost = lowest * length + (level - lowest) * Math.min(length, 4 * disc.radius);
    if (cost < least) {
      best = piece;
      least = cost;
    }
    if (length <= DETOUR * sketched + 2 * disc.radius) break;
    if (run.length === 2) continue;
    const middle = run.length >> 1;
    if (nudge(search, run[middle], price) === Infinity)
      return yield* joinRun(
        search,
        run.filter((_, i) => i !== middle),
        way,
      );
    yield* joinRun(search, run.slice(0, middle + 1), way);
    return yield* joinRun(search, run.slice(middle), way);
  }
  if (best !== null) way.pieces.push(best);
  way.cost += best === null ? Infinity : least - (lowest - price) * routeLength(best);
}
