// An agent's modes, and what each means to the mover and to the game. docs/architecture.md draws how they follow each
// other. Every change goes through `enterMode`.

import { Has, Mode } from '../../components/agent-table.js';
import type { BlockedReason } from '../../components/events.js';
import { takenOf } from '../../components/mirror.js';
import { OrderKind, Report } from '../../components/orders.js';
import type { Aside } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';

/** A walker's is 1, so this holds against a pack of them. */
const BRACED_INVERSE_MASS = 0.02;

/**
 * - `idle`: no orders.
 * - `planning`: waiting for a route.
 * - `moving`: on its way, or steered.
 * - `arrived`: within `arriveRadius`, or as near as a wall or a full goal allows.
 * - `blocked`: no route leads to the goal. It walks to the nearest point and waits.
 */
export type AgentState = 'idle' | 'planning' | 'moving' | 'arrived' | 'blocked';

interface Meaning {
  state: AgentState;
  hasGoal: boolean;
  flags: number;
  /** The name of its inverse mass among the constants. A walker's is 1. */
  mass: 'standerInverseMass' | 'returnerInverseMass' | null;
}

const STANDS = { flags: 0, mass: 'standerInverseMass' } as const;
const SHUFFLES = { flags: Flag.UnderWay, mass: 'returnerInverseMass' } as const;
const WALKS = { flags: Flag.UnderWay | Flag.Walker, mass: null };
const OUTSIDE: Meaning = { state: 'idle', hasGoal: false, ...STANDS };

const MEANINGS: Record<Mode, Meaning> = {
  [Mode.Absent]: OUTSIDE,
  [Mode.Joining]: OUTSIDE,
  [Mode.Refused]: OUTSIDE,
  [Mode.Idle]: { state: 'idle', hasGoal: false, ...STANDS },
  [Mode.Returning]: { state: 'idle', hasGoal: false, ...SHUFFLES },
  [Mode.Steered]: { state: 'moving', hasGoal: false, flags: Flag.Steered | Flag.Walker, mass: null },
  [Mode.Planning]: { state: 'planning', hasGoal: true, ...STANDS },
  [Mode.Walking]: { state: 'moving', hasGoal: true, ...WALKS },
  [Mode.Settling]: { state: 'arrived', hasGoal: true, ...SHUFFLES },
  [Mode.Arrived]: { state: 'arrived', hasGoal: true, ...STANDS },
  [Mode.Nearing]: { state: 'blocked', hasGoal: true, ...WALKS },
  [Mode.Blocked]: { state: 'blocked', hasGoal: true, ...STANDS },
  [Mode.Crossing]: OUTSIDE,
  [Mode.Waiting]: OUTSIDE,
  [Mode.Sidestepping]: { ...OUTSIDE, ...WALKS },
  [Mode.Holding]: { state: 'idle', hasGoal: false, ...STANDS },
};

const FROM_MODE = Flag.UnderWay | Flag.Steered | Flag.Walker;
const FROM_FOOTING = Flag.Present | Flag.Solid | Flag.Mobile | Flag.Carried;

export function isAside(mode: Mode): boolean {
  return mode === Mode.Waiting || mode === Mode.Sidestepping;
}

/** The agent's mode, or the one that it will take up after a link or an aside. */
export function modeOf({ agents, crossings, traffic }: CrowdState, id: number): Mode {
  if (isAside(agents.mode[id])) return traffic.asides.get(id)?.mode ?? Mode.Idle;
  return agents.mode[id] === Mode.Crossing ? (crossings.get(id)?.mode ?? Mode.Idle) : agents.mode[id];
}

export function stateOfAgent(crowd: CrowdState, id: number): AgentState {
  return MEANINGS[modeOf(crowd, id)].state;
}

const REPORTED: Record<Report, AgentState | null> = {
  [Report.Walk]: null,
  [Report.Planning]: 'planning',
  [Report.Moving]: 'moving',
  [Report.Arrived]: 'arrived',
  [Report.NoRoute]: 'blocked',
  [Report.NoRoom]: 'blocked',
};

/** The state that the game is told. An order may span many walks, and speaks for them. */
export function reportedState(crowd: CrowdState, id: number): AgentState {
  const order = crowd.agents.order[id] === OrderKind.None ? undefined : crowd.orders.get(id);
  return (order && REPORTED[order.report]) ?? stateOfAgent(crowd, id);
}

export function hasGoal(crowd: CrowdState, id: number): boolean {
  return MEANINGS[modeOf(crowd, id)].hasGoal;
}

/** The `Has` bits of the components that it should have, but for `Goal`. */
export function tagsOf(crowd: CrowdState, id: number): number {
  const state = reportedState(crowd, id);
  return (
    Has.Basics | orderTagOf(crowd, id) | (state === 'arrived' ? Has.Arrived : state === 'blocked' ? Has.Blocked : 0)
  );
}

export function orderTagOf({ agents }: CrowdState, id: number): number {
  return agents.order[id] === OrderKind.None ? 0 : Has.Approaching << (agents.order[id] - 1);
}

/** Whether it heads for a waypoint of its corridor, or for home. */
export function isUnderWay({ agents }: CrowdState, id: number): boolean {
  return (MEANINGS[agents.mode[id] as Mode].flags & Flag.UnderWay) !== 0 && !isAside(agents.mode[id]);
}

/** An immovable agent with no orders is the game's to move: the crowd only watches it. */
export function isCarried(crowd: CrowdState, id: number): boolean {
  return crowd.agents.mode[id] === Mode.Idle && takenOf(crowd).immovable[id] !== 0;
}

/** The mode in which the agent stands, with its order as it is. */
export function standingMode(crowd: CrowdState, id: number): Mode {
  const { state, hasGoal } = MEANINGS[modeOf(crowd, id)];
  if (!hasGoal) return modeOf(crowd, id) === Mode.Holding ? Mode.Holding : Mode.Idle;
  return state === 'arrived' ? Mode.Arrived : state === 'blocked' ? Mode.Blocked : Mode.Planning;
}

/** The mode in which it goes back to its place. */
export function returningMode(crowd: CrowdState, id: number): Mode {
  const { state } = MEANINGS[modeOf(crowd, id)];
  return state === 'arrived' ? Mode.Settling : state === 'blocked' ? Mode.Nearing : Mode.Returning;
}

/** A link is always crossed to its end, so an agent on one only takes note. A new state is announced. */
export function enterMode(crowd: CrowdState, id: number, mode: Mode): void {
  const { agents } = crowd;
  const before = reportedState(crowd, id);
  const crossing = agents.mode[id] === Mode.Crossing ? crowd.crossings.get(id) : undefined;
  if (isAside(agents.mode[id])) crowd.traffic.asides.delete(id);
  if (crossing) crossing.mode = mode;
  else agents.mode[id] = mode;
  refreshRow(crowd, id);
  announce(crowd, id, before, 'noRoute');
}

/** Brings the agent's tags up to date, and sends the event for a state that differs from `before`. */
export function announce(crowd: CrowdState, id: number, before: AgentState, reason: BlockedReason): void {
  const { agents, outbox } = crowd;
  const state = reportedState(crowd, id);
  if ((agents.has[id] & ~Has.Goal) !== tagsOf(crowd, id)) outbox.untagged.push(id);
  if (state === before) return;
  if (state === 'arrived') outbox.events.push([state, { eid: agents.eid[id] }]);
  if (state === 'blocked') outbox.events.push([state, { eid: agents.eid[id], reason }]);
}

/** Lays an aside over the agent's mode. The game sees no change. */
export function enterAside(crowd: CrowdState, id: number, aside: Aside, mode: Mode.Waiting | Mode.Sidestepping): void {
  crowd.traffic.asides.set(id, aside);
  crowd.agents.mode[id] = mode;
  refreshRow(crowd, id);
}

/** Ends a crossing or an aside, in the mode that the agent has been left to take up. */
export function leaveLink(crowd: CrowdState, id: number): void {
  crowd.agents.mode[id] = modeOf(crowd, id);
  crowd.crossings.delete(id);
  crowd.traffic.asides.delete(id);
}

/** Tells the mover what the agent's mode and footing mean, and ends any skipping. */
export function refreshRow(crowd: CrowdState, id: number): void {
  const { agents, mover } = crowd;
  const { immovable, maxSpeed } = takenOf(crowd);
  const { flags, mass } = MEANINGS[agents.mode[id] as Mode];
  const row = rowOf(mover, id);
  let added = Flag.Present;
  if (isCarried(crowd, id)) {
    added |= Flag.Solid | Flag.Carried | (row.velocityX !== 0 || row.velocityY !== 0 ? Flag.Walker : 0);
  } else if (row.triangle >= 0) {
    added |= Flag.Solid | Flag.Mobile | flags;
  }
  if ((row.flags ^ added) & Flag.Solid) mover.isSorted = false;
  row.flags = (row.flags & ~(FROM_MODE | FROM_FOOTING | Flag.Dodging | Flag.Veering)) | added;
  const isFixed = immovable[id] !== 0 || maxSpeed[id] === 0 || agents.mode[id] === Mode.Holding;
  row.inverseMass = isFixed ? 0 : (inverseMassInRange(crowd, id) ?? (mass === null ? 1 : TUNING[mass]));
  row.thinkAt = 0;
}

/** One that has claimed a place must not be shouldered out of range, nor an archer into its target's reach. */
function inverseMassInRange({ agents, orders, claims }: CrowdState, id: number): number | null {
  if (agents.order[id] !== 0 && orders.get(id)?.isBraced) return BRACED_INVERSE_MASS;
  return claims.has(id) ? 1 : null;
}
