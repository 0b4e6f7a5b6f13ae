import { createOrder, OrderKind } from '../components/orders.js';
import { type CrowdWorld, stateOf } from '../components/world.js';
import { checkObject, checkPoint, checkPositive } from '../geometry/primitives/checks.js';
import type { Point } from '../geometry/primitives/point.js';
import { reviewFlight } from '../systems/planner/orders/flee.js';
import { giveOrder, placeOfEntity } from './give-order.js';
import { changeableAgentId } from './lookup.js';

/** Options of {@link flee}. */
export interface FleeOptions {
  /** The walking distance to keep, from centre to centre. */
  distance: number;
}

/**
 * Makes an agent keep away from a point, or an entity with `Position`, until another order or `targetLost`. It shuns
 * dead ends. It is `arrived` while it is far enough, and `blocked` while it can get no further. Giving the same order
 * again changes nothing.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if `eid` is no agent, or the entity has no `Position`.
 */
export function flee(world: CrowdWorld, eid: number, threat: number | Point, options: FleeOptions): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  checkObject(options, 'options');
  checkPositive(options.distance, 'options.distance');
  const isEntity = typeof threat === 'number';
  if (!isEntity) checkPoint(threat, 'threat');
  const order = createOrder(OrderKind.Flee, isEntity ? placeOfEntity(crowd, eid, threat, 'threat') : threat);
  order.range = options.distance;
  giveOrder(crowd, id, order, reviewFlight, isEntity ? threat : 0, order);
}
