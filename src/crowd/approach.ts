import { hasComponent } from 'bitecs';
import { idOf } from '../components/entities.js';
import { createOrder, DOT, OrderKind } from '../components/orders.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../components/world.js';
import { checkBoolean, checkNonNegative, checkObject, checkPoint, refuse } from '../geometry/primitives/checks.js';
import type { Point, Ring } from '../geometry/primitives/point.js';
import { reviewApproach } from '../systems/planner/orders/approach.js';
import { giveOrder, placeOfEntity } from './give-order.js';
import { changeableAgentId } from './lookup.js';
import { copyOutline, placeOutline } from './obstacles/shapes.js';
import type { ObstacleWorld } from './obstacles/state.js';

/** Options of {@link approach}. Distances run in a straight line, from the agent's rim to the target's outline. */
export interface ApproachOptions {
  /** How near it must come. Below a fifth of the agent's radius, it counts as that. */
  range: number;
  /** It backs away from a target that is nearer than this. Default 0. */
  minRange?: number;
  /** Whether walls must not come between the two. Default false. */
  lineOfSight?: boolean;
}

/**
 * Sends an agent to the cheapest free place in range of an entity with `Position`, a point or a ring, and keeps it in
 * range until another order or `targetLost`. It is `arrived` while in range, and `blocked` while it waits for room or
 * has no route. Giving the same order again changes nothing.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if `eid` is no agent, or the entity has no `Position`.
 */
export function approach(
  world: CrowdWorld,
  eid: number,
  target: number | Point | Ring,
  options: ApproachOptions,
): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  checkObject(options, 'options');
  const { range, minRange = 0, lineOfSight = false } = options;
  checkNonNegative(range, 'options.range');
  checkNonNegative(minRange, 'options.minRange');
  if (minRange > range) refuse('options.minRange', minRange, `at most the range, ${range}`);
  checkBoolean(lineOfSight, 'options.lineOfSight');
  const { centre, outline } = shapeOf(crowd, eid, target);
  const order = createOrder(OrderKind.Approach, centre);
  Object.assign(order, { range, minRange, needsSight: Number(lineOfSight), points: outline });
  giveOrder(crowd, id, order, reviewApproach, typeof target === 'number' ? target : 0, centre);
}

function shapeOf(crowd: CrowdState, eid: number, target: number | Point | Ring): { centre: Point; outline: Ring } {
  if (typeof target === 'number') {
    return { centre: placeOfEntity(crowd, eid, target, 'target'), outline: outlineOfEntity(crowd, target) };
  }
  if (!Array.isArray(target)) {
    checkPoint(target, 'target');
    return { centre: target, outline: DOT };
  }
  const ring = copyOutline(target, 'target');
  const mean = (axis: 'x' | 'y') => ring.reduce((sum, point) => sum + point[axis], 0) / ring.length;
  const centre = { x: mean('x'), y: mean('y'), z: target[0].z };
  return { centre, outline: tidy(placeOutline(ring, { x: -centre.x, y: -centre.y }, 0)) };
}

function outlineOfEntity(crowd: CrowdState, target: number): Ring {
  const Obstacle = (crowd.world as Partial<ObstacleWorld>).obstacles?.components.Obstacle;
  if (!Obstacle || !hasComponent(crowd.world, target, Obstacle)) return DOT;
  const id = idOf(crowd, target);
  const turned = placeOutline(copyOutline(Obstacle.outline[id], "the target's outline"), DOT[0], Obstacle.angle[id]);
  return tidy(copyOutline(turned, "the target's outline"));
}

/** Wound so that its area is positive, and with no point twice in a row. */
function tidy(ring: Ring): Ring {
  const after = (i: number) => ring[(i + 1) % ring.length];
  const area = ring.reduce((sum, { x, y }, i) => sum + x * after(i).y - y * after(i).x, 0);
  const distinct = ring.filter(({ x, y }, i) => x !== after(i).x || y !== after(i).y);
  if (distinct.length < 2) return DOT;
  return area < 0 ? distinct.reverse() : distinct;
}
