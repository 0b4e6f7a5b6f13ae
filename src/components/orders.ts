// The orders that outlast one walk. Each stands above the agent's `Goal`, which it moves as it sees fit. The numbers of
// these enums are in snapshots.
import type { Point } from '../geometry/primitives/point.js';
import type { CrowdState } from './world.js';

export const enum OrderKind {
  None,
  Approach,
  March,
  Flee,
}

/** What the game is told. */
export const enum Report {
  /** The state of the walk itself. */
  Walk,
  Planning,
  Moving,
  Arrived,
  NoRoute,
  NoRoom,
}

/** A point on a floor. */
export type Place = { x: number; y: number; z: number };

export interface Order extends Place {
  kind: OrderKind;
  report: Report;
  /** Seconds since it was last reviewed, and between reviews. */
  age: number;
  period: number;
  /** `x, y, z` are the target, the threat or the group's goal. This is where that was at the last review, */
  seenX: number;
  seenY: number;
  /** and when the present walk was chosen. */
  plannedX: number;
  plannedY: number;
  /** How near to come, how far to flee, or how far a formation reaches from its middle. */
  range: number;
  minRange: number;
  needsSight: number;
  /** Seconds for which it has been kept from a place, and until it may try for another. */
  heldUp: number;
  retryIn: number;
  /** 1 while it is about to be nearer than `minRange`, and so will not be shoved. */
  isBraced: number;
  /** A group's common speed, and this agent's limit for now. */
  pace: number;
  speedLimit: number;
  /** The unit vector that it turns to at its place, or zeros. */
  facingX: number;
  facingY: number;
  /** How far along its group's route it has come, and how far it has to go. */
  progress: number;
  left: number;
  /** The target's outline about `x, y`, or the route that a group shares. It never changes. */
  points: readonly Point[];
}

/** Looks at one order, and steers its agent. `memo` is shared by all that are reviewed in a tick. */
export type Reviewer = (crowd: CrowdState, id: number, order: Order, memo: Map<object, number>) => void;

/** The outline of what has no size. */
export const DOT: readonly Point[] = [{ x: 0, y: 0 }];

export function createOrder(kind: OrderKind, { x, y, z = NaN }: Point): Order {
  return {
    kind,
    report: kind === OrderKind.March ? Report.Walk : Report.Planning,
    age: 0,
    period: 0,
    x,
    y,
    z,
    seenX: x,
    seenY: y,
    plannedX: x,
    plannedY: y,
    range: 0,
    minRange: 0,
    needsSight: 0,
    heldUp: 0,
    retryIn: 0,
    isBraced: 0,
    pace: 0,
    speedLimit: Infinity,
    facingX: 0,
    facingY: 0,
    progress: 0,
    left: 0,
    points: DOT,
  };
}
