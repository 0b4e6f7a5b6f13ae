import { isCoordinate, refuse } from './checks.js';

const AREA_TYPE_COUNT = 255;

/** Prices by area type. A missing entry counts as 1. */
export function checkCosts(costs: unknown, name: string): asserts costs is ArrayLike<number> {
  const isList = Array.isArray(costs) || costs instanceof Float64Array || costs instanceof Float32Array;
  if (!isList || costs.length > AREA_TYPE_COUNT) refuse(name, costs, `an array of up to ${AREA_TYPE_COUNT} prices`);
  for (let type = 0; type < costs.length; type++) {
    const price: unknown = costs[type];
    const isSound = price === undefined || price === Infinity || (isCoordinate(price) && price > 0);
    if (!isSound) refuse(`${name}[${type}]`, price, 'a price above 0, or Infinity to forbid the type');
  }
}
