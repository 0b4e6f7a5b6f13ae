import { checkArray, checkBoolean, checkNonNegative, checkPoint, refuse } from '../primitives/checks.js';
import { type Costs, checkCosts } from '../primitives/costs.js';
import type { Point } from '../primitives/point.js';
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
  /** Keeps this much further from walls where there is room. It never closes a way. Default: 0. */
  margin?: number;
  /**
   * On a mesh with heights, the path gains a point wherever its slope (rise over run) has changed by more than this.
   * Default: 0, which lays it exactly on the surface.
   */
  slopeTolerance?: number;
}

export type PathSettings = ReturnType<typeof readPathOptions>;

/** Checks the options, and fills in the defaults. */
export function readPathOptions(options: PathOptions | undefined) {
  const radius = readRadius(options);
  const { costs, optimal, margin = 0, slopeTolerance = 0 } = options ?? {};
  if (optimal !== undefined) checkBoolean(optimal, 'options.optimal');
  checkNonNegative(margin, 'options.margin');
  if (slopeTolerance !== Infinity) checkNonNegative(slopeTolerance, 'options.slopeTolerance');
  if (costs !== undefined) checkCosts(costs, 'options.costs');
  return { radius, optimal: optimal ?? null, margin, slopeTolerance, costs: costs ?? null };
}

export function checkGoals(goals: readonly Point[]): void {
  checkArray(goals, 'goals');
  if (goals.length === 0) refuse('goals', goals, 'an array of one point or more');
  for (let i = 0; i < goals.length; i++) checkPoint(goals[i], `goals[${i}]`);
}
