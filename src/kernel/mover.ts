// The mover as TypeScript sees it: its rows, and how to run a phase over them.
import { writeCandidates } from './candidates.js';
import { Address, Limit, Work } from './constants.js';
import type { Kernel } from './exports.js';
import { allocate, createHeap, type Heap, type KernelName, type Region, reserve } from './heap.js';
import type { PhaseName } from './phases.js';
import { BLOCK_BYTES, BLOCK_ROWS, Row, Settings, TALLY_BYTES, Tally } from './records.generated.js';
import type { Runner, WatchedColumn } from './threads.js';
import { TUNING } from './tuning.js';

type RegionName = 'keyStarts' | 'contacts' | 'ranks' | 'floodQueue' | 'floodMarks' | MeshArray;
export type MeshArray = 'vertices' | 'triangles' | 'twins' | 'areaTypes' | 'heights';

export interface Mover {
  readonly heap: Heap;
  readonly kernel: Kernel;
  readonly settings: Settings;
  /** The address of this thread's working space. */
  readonly work: number;
  /** The address of a row that is no agent's, for trying out moves. */
  readonly spareRow: number;
  readonly regions: Partial<Record<RegionName, Region>>;
  /** Cursors, which the calls that return them move: to the agent in hand, to a neighbour of it, and to a chunk. */
  readonly row: Row;
  readonly neighbour: Row;
  readonly tally: Tally;
  /** Class of radius -> how many agents have it. */
  readonly sizeCounts: Int32Array;
  hasNewSizes: boolean;
  /** Whether the spatial hash holds every row where it now is. */
  isSorted: boolean;
  /** Grows with every sort and newcomer, until the rows are put in order again. */
  disorder: number;
  /** Whether the last phase took the chunks from last to first. */
  isBackward: boolean;
  /** Shares phases with helper threads, and how many threads there is memory for. */
  runner: Runner | null;
  threadCount: number;
  /** The mirrored columns, for helpers to screen. Null for one that is not in shared memory. */
  readonly watched: (WatchedColumn | null)[];
}

export function createMover(capacity: number, wanted: KernelName, runner: Runner | null): Mover {
  const heap = createHeap(wanted);
  // Room for SIMD to run past the last row.
  const words = 64 * Math.ceil((capacity + 4) / 16);
  const { work, spareRow, ...arrays } = allocate(heap, {
    work: Work.Size,
    spareRow: BLOCK_BYTES,
    rows: Math.ceil(capacity / BLOCK_ROWS) * BLOCK_BYTES,
    rowOfId: words,
    tallies: chunksFor(capacity) * TALLY_BYTES,
    listed: words,
    written: capacity,
    writtenIds: words,
    slotRows: words,
    scratch: 10 * words,
    slotX: words,
    slotY: words,
    slotRadius: words,
  });
  heap.kernel.useWorkspace(work, 0);
  heap.floats.set(Object.values(TUNING), Address.Tuning >> 2);
  writeCandidates(heap);
  for (let bits = 0; bits < 16; bits++) {
    const lanes = [0, 1, 2, 3].filter((lane) => (bits >> lane) & 1);
    heap.ints.set(lanes, (Address.LaneLists >> 2) + 4 * bits);
  }
  return {
    heap,
    kernel: heap.kernel,
    settings: Object.assign(new Settings(heap, Address.Settings), arrays, { columnBytes: words }),
    work,
    spareRow,
    regions: {},
    row: new Row(heap, 0),
    neighbour: new Row(heap, 0),
    tally: new Tally(heap, 0),
    sizeCounts: new Int32Array(1024),
    hasNewSizes: true,
    isSorted: false,
    disorder: 0,
    isBackward: false,
    runner: heap.kernelName === 'wasm' ? runner : null,
    threadCount: 1,
    watched: [],
  };
}

/** Makes sure that the array which this setting points to has `size` bytes, and returns its address. */
export function reserveArray(mover: Mover, name: RegionName, size: number): number {
  mover.regions[name] ??= { at: 0, size: 0 };
  const at = reserve(mover.heap, mover.regions[name], size);
  mover.settings[name] = at;
  return at;
}

export function rowOf({ heap, settings, row }: Mover, id: number): Row {
  row.at = heap.ints[(settings.rowOfId >> 2) + id];
  return row;
}

function addressOfRow({ settings }: Mover, index: number): number {
  const block = settings.rows + ((index / BLOCK_ROWS) | 0) * BLOCK_BYTES;
  return block + 16 * (index & (BLOCK_ROWS - 4)) + 4 * (index & 3);
}

/** Rows are in no order that matters. */
export function rowAt(mover: Mover, index: number): Row {
  mover.row.at = addressOfRow(mover, index);
  return mover.row;
}

/** A row of zeros, which every phase passes by. */
export function addRow(mover: Mover, id: number): void {
  const row = rowAt(mover, mover.settings.rowCount++);
  row.id = id;
  mover.heap.ints[(mover.settings.rowOfId >> 2) + id] = row.at;
  mover.isSorted = false;
  mover.disorder += 1 / mover.settings.rowCount;
}

export function removeRow(mover: Mover, id: number): void {
  const { heap, kernel, settings } = mover;
  const { at } = rowOf(mover, id);
  const last = rowAt(mover, --settings.rowCount);
  heap.ints[(settings.rowOfId >> 2) + last.id] = at;
  heap.ints[(settings.rowOfId >> 2) + id] = 0;
  kernel.moveRow(last.at, at);
  mover.isSorted = false;
}

export function chunksFor(count: number): number {
  return Math.ceil(count / Limit.Chunk);
}

export function chunkCountOf({ settings }: Mover): number {
  return chunksFor(settings.rowCount);
}

/**
 * Several phases take each chunk in turn, while it is in the cache. `count` is of the rows, slots or ids to cover. With
 * threads, it can replace the heap's views.
 */
export function runPhase(
  mover: Mover,
  phases: PhaseName | readonly PhaseName[],
  argument = 0,
  count = mover.settings.rowCount,
): void {
  const names = typeof phases === 'string' ? [phases] : phases;
  const chunks = chunksFor(count);
  if (mover.runner?.(mover, names, argument, chunks)) return;
  // To and fro, so that a phase starts with the rows that the last one left in the cache.
  mover.isBackward = !mover.isBackward;
  for (let i = 0; i < chunks; i++) {
    for (const name of names) mover.kernel[name](mover.isBackward ? chunks - 1 - i : i, argument);
  }
}

export function tallyOf({ settings, tally }: Mover, chunk: number): Tally {
  tally.at = settings.tallies + chunk * TALLY_BYTES;
  return tally;
}
