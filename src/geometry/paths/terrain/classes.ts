// Walkers that are nearly alike share the roadmap of the least of their class, which pays no more for any way than they do.
import { createDisc, type Disc, setDisc } from '../disc.js';
import type { Ground } from '../places/ground.js';
import type { Prices } from './prices.js';

interface Member {
  readonly disc: Disc;
  readonly prices: Prices;
}

/** A class begins just above a round radius, since a gap that fits that exactly is shut to all the rest. */
const ABOVE_ROUND = 1.001;

/** Prices up to that of plain floor are kept: a way runs far on such ground, so that any change would show. */
export function leastOfClass({ mesh, graph, disc }: Ground, prices: Prices): Member {
  const { plain, least, isUniform } = prices;
  const own = Array.from(graph.types, (type) => prices.costs?.[type] ?? 1);
  const lowered = own.map((price) => (price > Math.max(plain, least) ? plain + roundDown(price - plain) : price));
  const costs: number[] = [];
  graph.types.forEach((type, i) => {
    costs[type] = lowered[i];
  });
  // Prices that became equal would lose the border between them.
  const keepsBorders = new Set(lowered).size === new Set(own).size && Math.min(...lowered) === least;
  return {
    disc: setDisc(createDisc(), mesh, { radius: ABOVE_ROUND * roundDown(disc.radius / ABOVE_ROUND) }),
    prices: keepsBorders ? { costs, plain, least, isUniform } : prices,
  };
}

/** To three binary digits, which makes four classes to each doubling. */
function roundDown(value: number): number {
  if (value === 0 || value === Infinity) return value;
  let unit = 1;
  while (4 * unit > value) unit /= 2;
  while (8 * unit <= value) unit *= 2;
  return unit * Math.floor(value / unit);
}
