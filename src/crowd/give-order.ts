// What `approach`, `moveGroup` and `flee` have in common.

import { hasComponent } from 'bitecs';
import type { Order, Reviewer } from '../components/orders.js';
import type { CrowdState } from '../components/world.js';
import { distanceBetween } from '../geometry/primitives/between.js';
import { checkPoint } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';
import { setLeader } from '../systems/planner/following.js';
import { abandonOrder } from '../systems/planner/goals.js';
import { hasGoal } from '../systems/planner/modes.js';
import { fileOrder } from '../systems/planner/orders/book.js';
import { isOverruled } from '../systems/sync/take-goal.js';
import { entityId } from './lookup.js';
import { writeGoal } from './orders.js';

/** A point that has moved by at most this many radii since the last call is the same target on the move. */
const DRIFT_RADII = 1;

/** Where an entity is that `eid` is to approach or flee. */
export function placeOfEntity(crowd: CrowdState, eid: number, target: number, name: string): Point {
  const { Position, Elevation } = crowd.components;
  const id = entityId(crowd, target, name);
  if (target === eid || !hasComponent(crowd.world, target, Position)) {
    throw new NavError(
      'INVALID_STATE',
      `Entity ${target} cannot be a ${name}; it must be another entity, with Position.`,
    );
  }
  const place = { x: Position.x[id], y: Position.y[id] };
  checkPoint(place, `the ${name}'s Position`);
  return { ...place, z: Elevation.value[id] };
}

/** Replaces the agent's order, unless it is the same one. `target` is an entity or 0, and `goal` the first `Goal`. */
export function giveOrder(
  crowd: CrowdState,
  id: number,
  order: Order,
  review: Reviewer,
  target: number,
  goal: Point,
): void {
  const old = crowd.orders.get(id);
  if (old && !isOverruled(crowd, id) && crowd.agents.leaderEid[id] === target && isSameTask(old, order)) {
    if (target !== 0) return;
    if (distanceBetween(old, order) <= DRIFT_RADII * crowd.components.Radius.value[id]) {
      Object.assign(old, { x: order.x, y: order.y, z: order.z });
      return;
    }
  }
  if (hasGoal(crowd, id)) abandonOrder(crowd, id);
  crowd.reviewers[order.kind] = review;
  fileOrder(crowd, id, order);
  setLeader(crowd, id, target);
  writeGoal(crowd, id, goal);
}

function isSameTask(a: Order, b: Order): boolean {
  const isSameRange = a.range === b.range && a.minRange === b.minRange && a.needsSight === b.needsSight;
  if (a.kind !== b.kind || b.pace > 0 || !isSameRange || a.points.length !== b.points.length) return false;
  return a.points.every(({ x, y }, i) => x === b.points[i].x && y === b.points[i].y);
}
