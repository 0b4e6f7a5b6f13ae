// Takes in a Velocity, DesiredVelocity or Heading that the game wrote.
import { isAdmitted } from '../../components/agent-table.js';
import type { VectorComponent } from '../../components/components.js';
import { accept } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { MAX_MAGNITUDE } from '../../geometry/primitives/checks.js';
import { Flag, Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { reportInvalid } from './outbox.js';

/** The vector's length, or NaN once it has been reported as unsound. */
function lengthOf(crowd: CrowdState, id: number, name: string, { x, y }: VectorComponent, least = 0): number {
  const length = Math.sqrt(x[id] * x[id] + y[id] * y[id]);
  if (length >= least && length <= MAX_MAGNITUDE) return length;
  reportInvalid(crowd, id, `${name} (${x[id]}, ${y[id]})`, least > 0 ? 'a direction' : 'a finite velocity');
  return NaN;
}

/** It is cut down to top speed. */
export function takeVelocity(crowd: CrowdState, id: number): void {
  const { Velocity } = crowd.components;
  const row = rowOf(crowd.mover, id);
  const speed = lengthOf(crowd, id, 'Velocity', Velocity);
  if (Number.isNaN(speed)) {
    Velocity.x[id] = row.velocityX;
    Velocity.y[id] = row.velocityY;
    accept(crowd, id, Written.Velocity);
  }
  if (!(row.flags & Flag.Mobile)) return;
  const share = speed > row.maxSpeed ? row.maxSpeed / speed : 1;
  row.velocityX = Velocity.x[id] * share;
  row.velocityY = Velocity.y[id] * share;
}

export function takeDesiredVelocity(crowd: CrowdState, id: number): void {
  const { DesiredVelocity } = crowd.components;
  const row = rowOf(crowd.mover, id);
  const speed = lengthOf(crowd, id, 'DesiredVelocity', DesiredVelocity);
  if (Number.isNaN(speed)) {
    DesiredVelocity.x[id] = row.desiredX;
    DesiredVelocity.y[id] = row.desiredY;
    accept(crowd, id, Written.DesiredVelocity);
    return;
  }
  const share = speed > row.maxSpeed ? row.maxSpeed / speed : 1;
  row.desiredX = DesiredVelocity.x[id] * share;
  row.desiredY = DesiredVelocity.y[id] * share;
  if (crowd.isReplanAhead) crowd.wishes.push({ id, x: row.desiredX, y: row.desiredY });
}

/**
 * A desired velocity written before `replanSystem` takes the place of the planner's for one tick. The planner's is put
 * back after avoidance, so that the same value written again is seen as a write.
 */
export function swapWishes({ wishes, agents, mover }: CrowdState): void {
  for (const wish of wishes) {
    if (!isAdmitted(agents, wish.id)) continue;
    const row = rowOf(mover, wish.id);
    [row.desiredX, row.desiredY, wish.x, wish.y] = [wish.x, wish.y, row.desiredX, row.desiredY];
  }
}

export function takeHeading(crowd: CrowdState, id: number): void {
  const { Heading } = crowd.components;
  const row = rowOf(crowd.mover, id);
  const length = lengthOf(crowd, id, 'Heading', Heading, Number.MIN_VALUE);
  Heading.x[id] = row.headingX = length > 0 ? Heading.x[id] / length : row.headingX;
  Heading.y[id] = row.headingY = length > 0 ? Heading.y[id] / length : row.headingY;
  accept(crowd, id, Written.Heading);
}
