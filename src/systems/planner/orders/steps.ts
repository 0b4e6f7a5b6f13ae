// What every order has its agent do.
import { Mode } from '../../../components/agent-table.js';
import { takenOf } from '../../../components/mirror.js';
import type { Order } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { isCoordinate } from '../../../geometry/primitives/checks.js';
import type { Point } from '../../../geometry/primitives/point.js';
import { Flag } from '../../../kernel/constants.js';
import { rowOf } from '../../../kernel/mover.js';
import { placeOf, walkThrough } from '../errands.js';
import { moveGoal } from '../goals.js';
import { enterMode } from '../modes.js';
import { standHere } from '../standing.js';

/** What a ray costs of the search budget. */
export const STEPS_PER_RAY = 3;

/** Stands, and steps back if it is shoved by more than `play`. */
export function stay(crowd: CrowdState, id: number, play: number): void {
  const here = placeOf(crowd, id);
  moveGoal(crowd, id, here, play);
  walkThrough(crowd, id, [here]);
  enterMode(crowd, id, Mode.Settling);
  standHere(crowd, id);
}

/** Brings the order up to date with its target, and returns the target's velocity since the last review. */
export function watchTarget(crowd: CrowdState, id: number, order: Order): Point {
  const { Position, Elevation } = crowd.components;
  const target = takenOf(crowd).leader[id];
  if (target > 0 && isCoordinate(Position.x[target]) && isCoordinate(Position.y[target])) {
    order.x = Position.x[target];
    order.y = Position.y[target];
    order.z = Elevation.value[target];
  }
  const velocity = { x: (order.x - order.seenX) / order.age, y: (order.y - order.seenY) / order.age };
  order.seenX = order.x;
  order.seenY = order.y;
  return velocity;
}

/** The radius of the order's target, if that is an agent. */
export function targetRadiusOf(crowd: CrowdState, id: number): number {
  const { leader, radius } = takenOf(crowd);
  return leader[id] > 0 && crowd.agents.mode[leader[id]] >= Mode.Idle ? radius[leader[id]] : 0;
}

/** Whether the order's target is an agent with nowhere to go. */
export function targetStands(crowd: CrowdState, id: number): boolean {
  return targetRadiusOf(crowd, id) > 0 && !(rowOf(crowd.mover, takenOf(crowd).leader[id]).flags & Flag.Walker);
}

export function speedOf({ x, y }: Point): number {
  return Math.sqrt(x * x + y * y);
}
