import { checkNonNegative, checkObject } from '../../primitives/checks.js';

/** The size of whatever moves. */
export interface RadiusOptions {
  /** The radius of the disc, in the game's units. Default: 0, a point. */
  radius?: number;
}

/** How far a query looks. */
export interface RangeOptions {
  /** In the game's units. Default: `Infinity`. */
  range?: number;
}

export function readRadius(options: RadiusOptions | undefined): number {
  if (options === undefined) return 0;
  checkObject(options, 'options');
  const { radius = 0 } = options;
  checkNonNegative(radius, 'options.radius');
  return radius;
}

export function readRange(options: RangeOptions | undefined): number {
  if (options === undefined) return Infinity;
  checkObject(options, 'options');
  const { range = Infinity } = options;
  if (range !== Infinity) checkNonNegative(range, 'options.range');
  return range;
}
