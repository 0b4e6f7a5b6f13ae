// What traffic asks about agents. It weighs several at once, so each gets a cursor of its own.
import { isAdmitted } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { Row } from '../../kernel/records.generated.js';
import { neighbourAt, sortRows } from '../../kernel/spatial-hash.js';
import { distanceTo } from '../planner/corridor.js';

/** Two need this multiple of their widths to pass each other. */
export const PASSING_ROOM = 1.1;

export function bodyOf({ mover }: CrowdState, id: number): Row {
  return new Row(mover.heap, rowOf(mover, id).at);
}

/** The others that it avoids, within `range` of its rim. */
export function bodiesNear({ mover }: CrowdState, body: Row, range: number): Row[] {
  sortRows(mover);
  const bodies: Row[] = [];
  for (let i = 0, count = mover.kernel.listNear(body.at, range); i < count; i++) {
    const { id, at } = neighbourAt(mover, i);
    if (id !== body.id) bodies.push(new Row(mover.heap, at));
  }
  return bodies;
}

/** The nearest agent that it would walk into, within `range` of its rim. */
export function findBlocker({ mover }: CrowdState, body: Row, range: number): Row | null {
  const { x, y, radius, desiredX, desiredY } = body;
  const speed = Math.sqrt(desiredX * desiredX + desiredY * desiredY);
  let blocker = 0;
  let nearest = Infinity;
  sortRows(mover);
  for (let i = 0, count = mover.kernel.listNear(body.at, range); i < count; i++) {
    const other = neighbourAt(mover, i);
    const dx = other.x - x;
    const dy = other.y - y;
    const ahead = (dx * desiredX + dy * desiredY) / speed;
    const beside = Math.abs(dy * desiredX - dx * desiredY) / speed;
    const room = PASSING_ROOM * (radius + other.radius);
    if (!(ahead > 0 && beside < room)) continue;
    const impact = ahead - Math.sqrt(room * room - beside * beside);
    if (impact >= nearest) continue;
    blocker = other.at;
    nearest = impact;
  }
  return blocker === 0 ? null : new Row(mover.heap, blocker);
}

/** The length of its corridor that is left, in constant time and to float32. */
export function lengthLeft({ agents, corridors, mover }: CrowdState, id: number): number {
  const row = rowOf(mover, id);
  return distanceTo(row, corridors.x[agents.next[id]], corridors.y[agents.next[id]]) + row.beyond;
}

export function isOnFloor(crowd: CrowdState, id: number): boolean {
  return isAdmitted(crowd.agents, id) && (rowOf(crowd.mover, id).flags & Flag.Solid) !== 0;
}

export function priorityOf(body: Row): number {
  return body.flags >>> Flag.PriorityShift;
}

/** Whether `other` stands, and will not make way for `body`. */
export function isFirm({ traffic }: CrowdState, other: Row, body: Row): boolean {
  if (other.flags & Flag.Walker || traffic.asides.has(other.id)) return false;
  return other.inverseMass === 0 || priorityOf(other) > priorityOf(body);
}

export function canPass(crowd: CrowdState, one: number, other: number, width: number): boolean {
  const { radius, layers, mask } = takenOf(crowd);
  if (width >= 2 * PASSING_ROOM * (radius[one] + radius[other])) return true;
  if (crowd.agents.squeeze[one] && crowd.agents.squeeze[other]) return true;
  return (mask[one] & layers[other]) === 0 && (mask[other] & layers[one]) === 0;
}

export function secondsSince({ mover, dt }: CrowdState, tick: number): number {
  return (mover.settings.tick - tick) * dt;
}
