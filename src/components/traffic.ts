// Who has booked which narrow passage, who holds a lane, and who has left its route for now. See docs/traffic.md.
import { createTolls, type Gate, type Tolls } from '../geometry/navmesh/passages/tolls.js';
import { createHeap, type Heap } from '../geometry/primitives/heap.js';
import type { Point } from '../geometry/primitives/point.js';
import type { Mode } from './agent-table.js';

/** A narrow passage, in one direction. It exists while it is booked, either way. */
export interface Way {
  readonly key: number;
  oncoming: Way;
  readonly entry: Gate;
  readonly exit: Gate;
  readonly width: number;
  readonly length: number;
  /** Its bookings, how many of them are `rigid` and `cramped`, and the sum of their `lead`. */
  count: number;
  rigidCount: number;
  crampedCount: number;
  leadSum: number;
  /** The bookings that hold it or wait for it, in no order that matters. */
  readonly claims: Set<Booking>;
  /** The bookings whose routes end inside. */
  readonly stoppers: Set<Booking>;
  /** Its part of the toll at each of its two mouths. */
  charged: number;
}

export const enum Claim {
  None,
  Waits,
  Holds,
  /** Any two can pass there. */
  Needless,
}

export interface Booking {
  readonly id: number;
  readonly way: Way;
  /** The length of corridor that is left at the entry and at the exit. `to` is 0 if the route ends inside. */
  readonly from: number;
  readonly to: number;
  /** How far ahead it lay when it was booked, in whole radii. */
  readonly lead: number;
  /** 0 if the agent can squeeze, else 1. */
  readonly rigid: number;
  /** 1 if it would have to wait for this lane in another, where it holds up all behind it. */
  readonly cramped: number;
  claim: Claim;
}

/** The part of a route that traffic knows. Times are in ticks. */
export interface Trip {
  /** Those still ahead, in order. */
  bookings: Booking[];
  /** When it began to wait for its next lane, or -1. */
  waitingSince: number;
  /** It books the next stretch when less than this length of corridor is left. */
  renewAt: number;
}

/** Why an agent has left its route. */
export const enum Reason {
  /** It waits for a lane that `other` holds, or has a better claim to. */
  Lane,
  /** It waits behind `other`, who waits too. */
  Queue,
  /** It waits for its direction's turn in a standoff. `other` is itself. */
  Turn,
  /** It waits because nothing gets it past `other`. */
  Impasse,
  /** It gets out of the way of `other`'s corridor. */
  Yield,
  /** Likewise, but its only way out leads past `other`, who must back off first. */
  Leave,
  /** It gets out of the way by which `other` leaves. */
  BackOff,
  /** It goes round standers that will not move. */
  Round,
  /** It has no order, and walks back to where it stood. */
  Return,
}

/** What an agent does in the modes `Waiting` and `Sidestepping`. */
export interface Aside {
  reason: Reason;
  /** An agent's id. */
  other: number;
  /** The place that `other` must pass, or leave, for this to end. */
  x: number;
  y: number;
  since: number;
  /** The mode that it has left. */
  mode: Mode;
  /** The points that it has still to walk to. */
  path: Point[];
  /** With no order: its home, and the points that it has come by. */
  trail: Point[];
}

/** A gate that routes shun, while `blocker` stands at x, y. It takes all blockers of a gate to keep it shut. */
export interface Closure extends Gate {
  readonly blocker: number;
  readonly x: number;
  readonly y: number;
  /** Of the agent that found no way through. */
  readonly radius: number;
  readonly since: number;
}

/** A gate in which two throngs have locked. Its direction is the one whose turn it is. */
export interface Standoff extends Gate {
  readonly radius: number;
  /** How many are delayed near it. */
  count: number;
  /** The ticks at which this turn began, and of its last review. */
  since: number;
  countedAt: number;
  /** How often one whose turn it is has been seen near it since that review. */
  comers: number;
}

/** An agent that has stopped making progress. */
export interface Delay {
  /** The length of its corridor when it stopped. */
  remaining: number;
  /** The time since, with turns that it has waited counting for little. */
  seconds: number;
  seenAt: number;
  /** An agent's id, or -1. */
  blocker: number;
}

export interface Traffic {
  readonly ways: Map<number, Way>;
  /** By id. */
  readonly trips: Map<number, Trip>;
  readonly asides: Map<number, Aside>;
  readonly delays: Map<number, Delay>;
  /** Those whose delay the game has been told of. */
  readonly stuck: Set<number>;
  closures: Closure[];
  standoffs: Standoff[];
  /** Ids by their `dueAt`. Entries that no longer match it are passed by. */
  readonly agenda: Heap;

  /** As they were when the last search began. */
  tolls: Tolls;
  /** What has changed since: these ways, or with `tollRadius` 0 everything. */
  readonly changed: Set<Way>;
  tollRadius: number;
  /** What closures and standoffs have added to them. */
  extras: { gate: Gate; toll: number }[];

  /** How many more places the scouts may visit in this tick. */
  scoutBudget: number;
}

export function createTraffic(): Traffic {
  return {
    ways: new Map(),
    trips: new Map(),
    asides: new Map(),
    delays: new Map(),
    stuck: new Set(),
    closures: [],
    standoffs: [],
    agenda: createHeap(),
    tolls: createTolls(0),
    changed: new Set(),
    tollRadius: 0,
    extras: [],
    scoutBudget: 0,
  };
}
