import { isCoordinate, refuse } from './checks.js';

/** Area type -> the price of one unit of length. A missing entry is 1, and `Infinity` forbids the type. */
export type Costs = ArrayLike<number | undefined>;

const AREA_TYPE_COUNT = 255;
/** Searches need each step to cost something, which a price that underflows would not. */
const MIN_PRICE = 1e-15;

export function checkCosts(costs: unknown, name: string): asserts costs is Costs {
  const isList = Array.isArray(costs) || costs instanceof Float64Array || costs instanceof Float32Array;
  if (!isList || costs.length > AREA_TYPE_COUNT) refuse(name, costs, `an array of up to ${AREA_TYPE_COUNT} prices`);
  for (let type = 0; type < costs.length; type++) {
    const price: unknown = costs[type];
    const isSound = price === undefined || price === Infinity || (isCoordinate(price) && price >= MIN_PRICE);
    if (!isSound) refuse(`${name}[${type}]`, price, 'a price from 1e-15 to 1e15, or Infinity to forbid the type');
  }
}
