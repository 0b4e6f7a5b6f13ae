// A pack that runs up to its range cannot stop at once, and would carry those in front inside `minRange`.
import type { Order } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { rowOf } from '../../../kernel/mover.js';
import { findNeighbours, gapToNeighbour } from '../../../kernel/spatial-hash.js';
import { placeOf } from '../errands.js';
import { isUnderWay, refreshRow } from '../modes.js';
import { distanceToTarget, type Zone } from '../zone.js';

/** In radii: this near the range, and to another, it slows to a share of its speed. */
const SLOW_RADII = 2;
const SLOW_SHARE = 0.6;

/** Slows it among others, unless it is in a hurry, and braces it within a radius of `minRange`. */
export function resistPack(crowd: CrowdState, id: number, order: Order, zone: Zone, isInHurry: boolean): void {
  const { mover } = crowd;
  const { radius, maxSpeed } = rowOf(mover, id);
  const distance = distanceToTarget(zone, placeOf(crowd, id));
  const near = SLOW_RADII * radius;
  const slows =
    !isInHurry && distance - zone.outer < near && findNeighbours(mover, id) > 0 && gapToNeighbour(mover, 0) < near;
  order.speedLimit = slows ? SLOW_SHARE * maxSpeed : Infinity;
  if (isUnderWay(crowd, id)) rowOf(mover, id).speedLimit = order.speedLimit;
  const isBraced = Number(distance < zone.inner + radius);
  if (isBraced === order.isBraced) return;
  order.isBraced = isBraced;
  refreshRow(crowd, id);
}
