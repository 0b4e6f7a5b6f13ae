import { Body } from './body-layout.js';

/** The agents in order of hash cell, rebuilt by each spatial hash. A slot is a place in this order. */
export interface Bodies {
  count: number;
  cellSize: number;
  /** Cell (column, row) has the key `(row * rowStride + column) & keyMask`, so a row's cells are adjacent. */
  rowStride: number;
  keyMask: number;
  /** Key -> its first slot; the entry after the last key is `count`. */
  readonly cellStarts: Int32Array;
  /** Slot -> unversioned entity id. */
  readonly ids: Int32Array;
  /** Unversioned entity id -> slot, or `NO_SLOT`. */
  readonly slots: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly radius: Float32Array;
  /** Slot -> 1 if it finds neighbours and chooses a velocity in this tick, being neither asleep nor gliding. */
  readonly isDeciding: Uint8Array;
  /** Those slots, in order. */
  readonly deciders: Int32Array;
  deciderCount: number;
  /** Two views of the records, laid out as `Body` says. They are in order of id, so one that glides keeps its own. */
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  /** Indexed by `Setting`. */
  readonly settings: Float32Array;
}

/** Where the record of the body in a slot starts. */
export function recordOf({ ids }: Bodies, slot: number): number {
  return ids[slot] * Body.Words;
}

/** The two hot loops. Both implementations give the same bits. */
export interface Kernel {
  /** Fills each decider's neighbours. */
  findNeighbours(deciderCount: number, count: number, cellSize: number, rowStride: number, keyMask: number): void;
  /** Writes each decider's next velocity to `MoveX` and `MoveY`. */
  chooseVelocities(deciderCount: number): void;
}
