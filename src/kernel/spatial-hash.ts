// Lays out the spatial hash for the sizes of the agents, sorts them into it, and reads its answers.
import { Address, Limit, Work } from './constants.js';
import { chunkCountOf, type Mover, reserveArray, rowOf, runPhase, tallyOf } from './mover.js';
import { BLOCK_BYTES, LEVEL_BYTES, Level, type Row, STRIP_BYTES } from './records.generated.js';
import { TUNING } from './tuning.js';

/** A class of radius is a quarter of an octave: the top bits of a float32. */
const CLASS_SHIFT = 21;
const CLASSES_PER_OCTAVE = 4;
/** The first level holds up to twice the median radius. Each further one holds four times more, in cells to match. */
const FIRST_CELL_SHIFT = 12;
/** Hash units wrap round at 32 bits, and the keys of a level must wrap with them. */
const MAX_KEYS_SHIFT = 32;
const MIN_KEYS = 256;
/** The rows are put in order after this many sorts, or sooner after many newcomers. A few rows fit the cache anyway. */
const SORTS_BETWEEN_REORDERS = 96;
const MIN_ROWS_TO_REORDER = 512;

const single = /* @__PURE__ */ new Float32Array(1);
const singleBits = /* @__PURE__ */ new Int32Array(single.buffer);

function largestIn(sizeClass: number): number {
  singleBits[0] = sizeClass << CLASS_SHIFT;
  return single[0];
}

/** Counts a radius in, or with a `change` of -1 out. */
export function countSize(mover: Mover, radius: number, change: number): void {
  single[0] = radius;
  mover.sizeCounts[((singleBits[0] - 1) >> CLASS_SHIFT) + 1] += change;
  mover.hasNewSizes = true;
  mover.isSorted = false;
}

/** Cells suit the median agent, so that a giant does not slow the rest. */
function layOutLevels(mover: Mover): void {
  const { heap, settings, sizeCounts } = mover;
  let median = 0;
  for (let left = sizeCounts.reduce((sum, count) => sum + count) / 2; left > 0; ) left -= sizeCounts[++median];
  settings.hashScale = (1 << FIRST_CELL_SHIFT) / ((2 + TUNING.lookRadii) * (largestIn(median) || 1));
  settings.levelCount = settings.keyCount = 0;
  for (let rank = 0, sizeClass = 0; rank < Limit.Levels; rank++) {
    const last = rank === Limit.Levels - 1 ? Infinity : median + (2 * rank + 1) * CLASSES_PER_OCTAVE;
    let count = 0;
    let largest = 0;
    for (; sizeClass <= last && sizeClass < sizeCounts.length; sizeClass++) {
      count += sizeCounts[sizeClass];
      if (sizeCounts[sizeClass] > 0) largest = sizeClass;
    }
    if (count === 0 && rank > 0) continue;
    const level = new Level(heap, Address.Levels + settings.levelCount++ * LEVEL_BYTES);
    level.cellShift = FIRST_CELL_SHIFT + 2 * rank;
    const keys = 1 << Math.min(MAX_KEYS_SHIFT - level.cellShift, 32 - Math.clz32(Math.max(MIN_KEYS - 1, 2 * count)));
    level.maxRadius = largestIn(largest);
    level.firstKey = settings.keyCount;
    level.keyMask = keys - 1;
    // About square, and odd, so that distant cells seldom share a key.
    level.keysPerRow = Math.floor(Math.sqrt(keys)) | 1;
    settings.keyCount += keys;
  }
  reserveArray(mover, 'keyStarts', 4 * (settings.keyCount + 2));
  mover.hasNewSizes = false;
}

/** The median radius, rounded up by at most a quarter. */
export function typicalRadius(mover: Mover): number {
  if (mover.hasNewSizes) layOutLevels(mover);
  return (1 << FIRST_CELL_SHIFT) / ((2 + TUNING.lookRadii) * mover.settings.hashScale);
}

/** Rounded up likewise. */
export function largestRadius(mover: Mover): number {
  if (mover.hasNewSizes) layOutLevels(mover);
  return new Level(mover.heap, Address.Levels + (mover.settings.levelCount - 1) * LEVEL_BYTES).maxRadius;
}

/** Brings the hash up to date for the planner, which holds cursors and views: no row or memory moves. */
export function sortRows(mover: Mover): void {
  const { runner } = mover;
  mover.runner = null;
  sortInPhases(mover, false);
  mover.runner = runner;
}

/** The same between phases, where threads may help. With `mayReorder` the rows may move. */
export function sortInPhases(mover: Mover, mayReorder: boolean): void {
  const { kernel, settings } = mover;
  const reorders = mayReorder && mover.disorder >= 1 && settings.rowCount >= MIN_ROWS_TO_REORDER;
  if (mover.isSorted && !reorders) return;
  if (mover.hasNewSizes) layOutLevels(mover);
  runPhase(mover, 'findKeys');
  settings.slotCount = kernel.sortByKey();
  runPhase(mover, 'fillSlots');
  if (reorders) reorderRows(mover);
  mover.disorder = reorders ? 0 : mover.disorder + 1 / SORTS_BETWEEN_REORDERS;
  mover.isSorted = true;
}

function reorderRows(mover: Mover): void {
  for (let strip = 0; strip < BLOCK_BYTES / STRIP_BYTES; strip++) {
    runPhase(mover, 'liftStrip', strip);
    runPhase(mover, 'layStrip', strip);
  }
  // The intruders are tallied by chunk of rows.
  runPhase(mover, ['renumberRows', 'findKeys']);
}

/** Brings the hash up to date for a tick, and tells those near an intruder. */
export function updateHash(mover: Mover): void {
  // The first tick has enough to do.
  sortInPhases(mover, mover.settings.tick > 1);
  for (let chunk = 0; chunk < chunkCountOf(mover); chunk++) {
    if (tallyOf(mover, chunk).intruders) mover.kernel.noticeIntruders(chunk);
  }
}

/** Finds an agent's neighbours as its avoidance would, and returns how many. */
export function findNeighbours(mover: Mover, id: number): number {
  sortRows(mover);
  return mover.kernel.listNeighbours(rowOf(mover, id).at);
}

/** One of those just found. */
export function neighbourAt({ heap, neighbour, work }: Mover, index: number): Row {
  neighbour.at = heap.ints[((work + Work.NeighbourRows) >> 2) + index];
  return neighbour;
}

/** The gap between its rim and the agent's. */
export function gapToNeighbour({ heap, work }: Mover, index: number): number {
  return heap.floats[((work + Work.NeighbourGaps) >> 2) + index];
}
