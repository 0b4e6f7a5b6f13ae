// The components are the truth. This takes in what the game has written, in order of id.
import { Has, isAdmitted, Mode } from '../../components/agent-table.js';
import { accept, findWrites } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { countSize } from '../../kernel/spatial-hash.js';
import { applyBody } from '../planner/body.js';
import { findFooting } from '../planner/footing.js';
import { enterMode } from '../planner/modes.js';
import { standHere } from '../planner/standing.js';
import { checkBody, takeBody } from './take-body.js';
import { takeGoal } from './take-goal.js';
import { checkPosition, copyPosition, takePosition } from './take-position.js';
import { takeDesiredVelocity, takeHeading, takeVelocity } from './take-velocities.js';

/** The new orders that one tick takes in before it defers any. */
const MAX_NEW_ORDERS = 1000;

/** Writes to other components than `what` stay marked, for a later call. */
export function takeWrites(crowd: CrowdState, what: Written): void {
  const { heap, settings } = crowd.mover;
  if (what === Written.None) return;
  findWrites(crowd, what);
  if (settings.writtenCount === 0) return;
  const list = settings.writtenIds >> 2;
  const count = heap.ints.subarray(list, list + settings.writtenCount).sort().length;
  settings.writtenCount = 0;
  for (let i = 0; i < count; i++) {
    const id = heap.ints[list + i];
    const marks = heap.bytes[settings.written + id] & Written.All;
    const waits = what === Written.All ? defersOrder(crowd, id, marks) : crowd.agents.mode[id] === Mode.Joining;
    const left = waits ? marks : marks & ~what;
    heap.bytes[settings.written + id] = left === 0 ? 0 : left | Written.Listed;
    if (left !== 0) heap.ints[list + settings.writtenCount++] = id;
    if (marks !== left && crowd.agents.mode[id] !== Mode.Absent) takeAgent(crowd, id, marks & what);
  }
}

/** An idle agent would only go on standing, at the back of the queue, so an order to a multitude is taken in by parts. */
function defersOrder({ searches, agents }: CrowdState, id: number, marks: Written): boolean {
  if (searches.newOrders < MAX_NEW_ORDERS || searches.budget !== null || marks !== Written.Goal) return false;
  if (agents.mode[id] !== Mode.Idle || agents.order[id] !== 0 || !(agents.has[id] & Has.Goal)) return false;
  searches.deferredOrders++;
  return true;
}

function takeAgent(crowd: CrowdState, id: number, written: Written): void {
  if (!isAdmitted(crowd.agents, id)) {
    if (admit(crowd, id)) takeAgent(crowd, id, Written.Goal);
    return;
  }
  // With no `Goal` its values mean nothing, and a snapshot leaves them out.
  if (written !== Written.Goal || crowd.agents.has[id] & Has.Goal) rowOf(crowd.mover, id).thinkAt = 0;
  if (written & Written.Body) takeBody(crowd, id);
  if (written & Written.Position) takePosition(crowd, id);
  if (written & Written.Heading) takeHeading(crowd, id);
  if (written & Written.Goal) takeGoal(crowd, id);
  if (written & Written.Velocity) takeVelocity(crowd, id);
  if (written & Written.DesiredVelocity) takeDesiredVelocity(crowd, id);
}

/** Makes an agent of a newly tagged entity, once its components make sense. Its goal is left for the next tick. */
export function admit(crowd: CrowdState, id: number): boolean {
  const { agents, mover, components } = crowd;
  crowd.catchUp(crowd);
  if (!checkPosition(crowd, id) || !checkBody(crowd, id)) {
    agents.mode[id] = Mode.Refused;
    return false;
  }
  // A plain array has no entry until one is written.
  components.Velocity.x[id] ??= 0;
  components.Velocity.y[id] ??= 0;
  accept(crowd, id, Written.Motion | Written.Body);
  if (mover.heap.bytes[mover.settings.written + id] !== 0) {
    mover.heap.bytes[mover.settings.written + id] = Written.Listed | Written.Goal;
  }
  countSize(mover, components.Radius.value[id], 1);
  enterMode(crowd, id, Mode.Idle);
  copyPosition(crowd, id);
  findFooting(crowd, id);
  applyBody(crowd, id);
  rowOf(mover, id).headingX = 1;
  takeHeading(crowd, id);
  takeVelocity(crowd, id);
  standHere(crowd, id);
  return true;
}
