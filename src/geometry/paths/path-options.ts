import { checkBoolean, checkNonNegative } from '../primitives/checks.js';
import { type Costs, checkCosts } from '../primitives/costs.js';
import { type RadiusOptions, readRadius } from './queries/options.js';

/** Who walks. */
export interface WalkerOptions extends RadiusOptions {
  /**
   * `costs[type]` is the price of one unit of length on that area type: 1e-15 to 1e15, and 1 if missing. `Infinity`
   * forbids the type. A disc pays the highest price above plain floor that it touches, or else that under its centre.
   */
  costs?: Costs;
}

/** Who walks, and how the path is made. */
export interface PathOptions extends WalkerOptions {
  /**
   * Asks for the shortest path: exact for a point, and within 1% for a disc unless a great many ways tie, as among
   * close rows of pillars. Over unequal prices, it asks for a cost within 3% of the least.
   * Default: true over unequal prices, and otherwise false, which is faster.
   */
  optimal?: boolean;
  /**
   * On a mesh with heights, the path gains a point wherever its slope (rise over run) has changed by more than this.
   * Default: 0, which lays it exactly on the surface.
   */
  slopeTolerance?: number;
}

/** Checks the options, and fills in the defaults. */
export function readPathOptions(options: PathOptions | undefined) {
  const radius = readRadius(options);
  const { costs, optimal, slopeTolerance = 0 } = options ?? {};
  if (optimal !== undefined) checkBoolean(optimal, 'options.optimal');
  if (slopeTolerance !== Infinity) checkNonNegative(slopeTolerance, 'options.slopeTolerance');
  if (costs !== undefined) checkCosts(costs, 'options.costs');
  return { radius, optimal, slopeTolerance, costs: costs ?? null };
}
