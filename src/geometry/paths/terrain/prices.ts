import type { NavMesh } from '../../navmesh/mesh.js';
import type { Costs } from '../../primitives/costs.js';
import { wholeGraphOf } from '../graphs.js';

/** A cost profile, as it applies to one mesh. */
export interface Prices {
  costs: Costs | null;
  /** The price of plain floor. A disc pays any higher price that it touches, but a lower one only under its centre. */
  plain: number;
  /** The lowest price on the mesh, and whether all that is not forbidden has it. */
  least: number;
  isUniform: boolean;
}

export function createPrices(): Prices {
  return { costs: null, plain: NaN, least: NaN, isUniform: true };
}

export function setPrices(prices: Prices, mesh: NavMesh, costs: Costs | null): Prices {
  let least = Infinity;
  let most = 0;
  if (costs !== null) {
    const { types } = wholeGraphOf(mesh);
    for (let i = 0; i < types.length; i++) {
      const price = costs[types[i]] ?? 1;
      least = Math.min(least, price);
      if (price < Infinity) most = Math.max(most, price);
    }
  }
  prices.costs = costs;
  prices.plain = costs?.[0] === Infinity ? 1 : (costs?.[0] ?? 1);
  prices.least = least < Infinity ? least : 1;
  prices.isUniform = most <= least;
  return prices;
}
