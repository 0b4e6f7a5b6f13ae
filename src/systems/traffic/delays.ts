// Tells the game of an agent that makes no progress, and is not just waiting its turn.
import { Mode } from '../../components/agent-table.js';
import { Reason } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { followsCorridor } from '../planner/corridor.js';
import { modeOf } from '../planner/modes.js';
import { bodyOf, findBlocker, isOnFloor, lengthLeft, secondsSince } from './bodies.js';

export const STUCK_SECONDS = 4;
/** One that is stalled this long behind another is taken to wait for it. */
export const JAM_SECONDS = 3;
const LONGEST_CHAIN = 64;
/** Waiting a turn counts for this little, so that a wait with no end is told of too. */
const TURN_WEIGHT = 0.03;
/** Coming this many radii nearer ends a delay. */
const PROGRESS_RADII = 3;

export function watchDelay(crowd: CrowdState, id: number): void {
  const { agents, traffic, outbox, mover } = crowd;
  const mode = modeOf(crowd, id);
  const delay = traffic.delays.get(id);
  if (mode === Mode.Planning) return;
  if ((mode !== Mode.Walking && mode !== Mode.Nearing) || !followsCorridor(crowd, id)) {
    endDelay(crowd, id);
    return;
  }
  const { stall, radius } = rowOf(mover, id);
  const isHeldUp = stall > TUNING.stuckSeconds || traffic.asides.has(id);
  const { tick } = mover.settings;
  if (!delay) {
    if (isHeldUp) traffic.delays.set(id, { remaining: lengthLeft(crowd, id), seconds: 0, seenAt: tick, blocker: -1 });
    return;
  }
  if (!isHeldUp && Math.abs(delay.remaining - lengthLeft(crowd, id)) > PROGRESS_RADII * radius) {
    endDelay(crowd, id);
    return;
  }
  const seconds = secondsSince(crowd, delay.seenAt);
  delay.seenAt = tick;
  delay.blocker = traffic.asides.get(id)?.other ?? findBlocker(crowd, bodyOf(crowd, id), radius)?.id ?? -1;
  if (delay.seconds >= STUCK_SECONDS) return;
  delay.seconds += seconds * (isHeldUp && !isWaitingItsTurn(crowd, id, delay.blocker) ? 1 : TURN_WEIGHT);
  if (delay.seconds < STUCK_SECONDS) return;
  traffic.stuck.add(id);
  outbox.events.push([
    'stuck',
    { eid: agents.eid[id], blocker: delay.blocker === id ? 0 : (agents.eid[delay.blocker] ?? 0) },
  ]);
}

export function endDelay({ traffic }: CrowdState, id: number): void {
  if (traffic.delays.delete(id)) traffic.stuck.delete(id);
}

export function delayedWithin({ traffic, mover }: CrowdState, place: Point, range: number): number[] {
  return [...traffic.delays.keys()].filter((id) => distanceBetween(rowOf(mover, id), place) < range);
}

/** Those that the mover does not count, because they have given up pressing. */
export function countStuck({ traffic, mover }: CrowdState): number {
  let count = 0;
  for (const id of traffic.stuck) if (!(rowOf(mover, id).stall > TUNING.stuckSeconds)) count++;
  return count;
}

/** Follows who waits for whom. */
export function waitsFor(crowd: CrowdState, waiter: number, id: number): boolean {
  for (let left = LONGEST_CHAIN; waiter >= 0 && left > 0; left--) {
    waiter = awaitedBy(crowd, waiter);
    if (waiter === id) return true;
  }
  return false;
}

function awaitedBy(crowd: CrowdState, id: number): number {
  const aside = crowd.traffic.asides.get(id);
  if (aside) return aside.path.length === 0 && aside.other !== id ? aside.other : -1;
  const delay = crowd.traffic.delays.get(id);
  return delay && rowOf(crowd.mover, id).stall > JAM_SECONDS ? delay.blocker : -1;
}

/** Whether the line of those that it stands behind ends in one that can move. */
function isWaitingItsTurn(crowd: CrowdState, id: number, blocker: number): boolean {
  const { asides, stuck } = crowd.traffic;
  if (blocker < 0 || !isOnFloor(crowd, blocker)) return asides.has(id) || crowd.agents.mode[id] === Mode.Crossing;
  if (stuck.has(blocker)) return false;
  for (let left = asides.size, aside = asides.get(id); aside && left > 0; left--) {
    if (aside.reason === Reason.Impasse) return false;
    aside = aside.reason <= Reason.Queue ? asides.get(aside.other) : undefined;
  }
  return (
    asides.has(id) || asides.has(blocker) || (rowOf(crowd.mover, blocker).flags & (Flag.Walker | Flag.UnderWay)) !== 0
  );
}
