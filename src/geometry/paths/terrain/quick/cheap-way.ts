// The quick search over unequal prices, which crowds use.
import { routeLength } from '../../route.js';
import { connect, findShortest, type PricedSearch, replaceRoute } from '../connect.js';
import { joinBends } from './join.js';
import { sketchWay } from './sketch.js';

/** A way that costs this much more than the least that any could is good enough. */
const NEAR_ENOUGH = 1.03;

/** The shortest way that touches nothing dear, or a cheaper one if a sketch shows it. Failing both, the shortest. */
export function* findCheapWay(search: PricedSearch): Generator<void> {
  const { prices, route, tree } = search;
  const [start, end] = yield* findShortest(search);
  const length = routeLength(route);
  const dry = yield* connect(search, start, end, prices.plain);
  const dryCost = dry === null ? Infinity : prices.plain * routeLength(dry);
  if (dry !== null) replaceRoute(route, [dry], route.goal);
  if (tree.trip.linkCount === 0 && dryCost <= NEAR_ENOUGH * prices.least * length) return;

  const sketch = yield* sketchWay(search, dryCost, length);
  if (sketch === null) return;
  const way = yield* joinBends(search, sketch.bends);
  if (way.cost < dryCost) replaceRoute(route, way.pieces, sketch.goal);
}
