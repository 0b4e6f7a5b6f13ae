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
  /** Two views of the same records, laid out as `Body` says. */
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  /** Indexed by `Setting`. */
  readonly settings: Float32Array;
}

/** The two hot loops. Both implementations give the same bits. */
export interface Kernel {
  /** Fills each awake body's neighbours. */
  findNeighbours(count: number, cellSize: number, rowStride: number, keyMask: number): void;
  /** Writes each awake body's next velocity to `MoveX` and `MoveY`. */
  chooseVelocities(count: number): void;
}
