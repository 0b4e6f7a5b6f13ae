import { Mode } from '../components/agent-table.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../components/world.js';
import {
  checkBoolean,
  checkInteger,
  checkNonNegative,
  checkObject,
  checkPoint,
} from '../geometry/primitives/checks.js';
import type { Point } from '../geometry/primitives/point.js';
import { rowAt } from '../kernel/mover.js';
import { watchWorld } from '../systems/sync/membership.js';

/**
 * Agents by hashed cell, built by the first question after a tick. Unlike the tick's own hash it takes newcomers one by
 * one. Those that have left or jumped keep their old entries, which the questions pass over.
 */
interface NearIndex {
  cellSize: number;
  maxRadius: number;
  /** Key -> the first entry in the cell, and entry -> the next, and its id. Entry 0 ends a list. */
  readonly firsts: Int32Array;
  readonly nexts: Int32Array;
  readonly ids: Int32Array;
  count: number;
}

/** Options of {@link agentsNear}. */
export interface NearOptions {
  /** Measures to each agent's rim, as a blast would, and not to its centre. Default false. */
  touching?: boolean;
  /** Only agents whose `layers` share a bit with this. Default: all agents. */
  mask?: number;
  /** Only this many, the nearest. */
  limit?: number;
}

/** A cell is this many radii wide. */
const CELL_RADII = 8;

const indexes = /* @__PURE__ */ new WeakMap<CrowdState, NearIndex>();

/**
 * The agents whose centre is within `range` of a point, nearest first. With `point.z`, height counts in the distance.
 * A `Position` that the game writes is sure to count from the next tick.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function agentsNear(world: CrowdWorld, point: Point, range: number, options: NearOptions = {}): number[] {
  const crowd = stateOf(world);
  checkPoint(point, 'point');
  checkNonNegative(range, 'range');
  checkObject(options, 'options');
  const { touching = false, mask, limit = Infinity } = options;
  checkBoolean(touching, 'options.touching');
  if (mask !== undefined) checkInteger(mask, 'options.mask', -(2 ** 31), 2 ** 32 - 1);
  if (limit !== Infinity) checkInteger(limit, 'options.limit', 0, Number.MAX_SAFE_INTEGER);
  watchWorld(crowd);
  const { Position, Elevation, Radius, Avoidance } = crowd.components;
  const distSqOf = (id: number) => {
    const dx = Position.x[id] - point.x;
    const dy = Position.y[id] - point.y;
    const dz = point.z === undefined || crowd.mesh.heights === null ? 0 : Elevation.value[id] - point.z;
    return dx * dx + dy * dy + dz * dz;
  };
  const rimOf = (id: number) => (touching ? Radius.value[id] : 0);
  const distanceOf = (id: number) => Math.sqrt(distSqOf(id)) - rimOf(id);
  const isWanted = (id: number) => mask === undefined || (Avoidance.layers[id] & mask) !== 0;
  const isInRange = (id: number) => distSqOf(id) <= (range + rimOf(id)) * (range + rimOf(id));
  const index = currentIndex(crowd);
  return candidatesNear(crowd, index, point, range + (touching ? index.maxRadius : 0))
    .filter((id) => crowd.agents.mode[id] !== Mode.Absent && isWanted(id) && isInRange(id))
    .sort((a, b) => distanceOf(a) - distanceOf(b) || a - b)
    .filter((id, i, sorted) => id !== sorted[i - 1])
    .slice(0, limit)
    .map((id) => crowd.agents.eid[id]);
}

/** May list an id twice. */
function candidatesNear(crowd: CrowdState, index: NearIndex, point: Point, range: number): number[] {
  const { rowCount } = crowd.mover.settings;
  const column = Math.floor((point.x - range) / index.cellSize);
  const row = Math.floor((point.y - range) / index.cellSize);
  const side = Math.ceil((2 * range) / index.cellSize) + 1;
  if (!(side * side < rowCount)) return Array.from({ length: rowCount }, (_, i) => rowAt(crowd.mover, i).id);
  const ids: number[] = [];
  for (let cell = 0; cell < side * side; cell++) {
    const key = keyOf(index, column + (cell % side), row + Math.floor(cell / side));
    for (let entry = index.firsts[key]; entry !== 0; entry = index.nexts[entry]) ids.push(index.ids[entry]);
  }
  return ids;
}

function keyOf({ firsts }: NearIndex, column: number, row: number): number {
  return (Math.imul(row, 0x9e3779b1) + (column | 0)) & (firsts.length - 1);
}

function currentIndex(crowd: CrowdState): NearIndex {
  const { unindexed } = crowd;
  const index = indexes.get(crowd);
  crowd.unindexed = [];
  if (!index || !unindexed || index.count + unindexed.length >= index.ids.length) return buildIndex(crowd, index);
  for (const id of unindexed) insert(crowd, index, id);
  return index;
}

/** With room for as many entries again, so that building costs constant time for each newcomer. */
function buildIndex(crowd: CrowdState, old: NearIndex | undefined): NearIndex {
  const { mover, components } = crowd;
  const { rowCount } = mover.settings;
  const size = 1 << (32 - Math.clz32(Math.max(63, 2 * rowCount)));
  const column = () => new Int32Array(size);
  const index =
    old?.ids.length === size
      ? old
      : { cellSize: 0, maxRadius: 0, firsts: column(), nexts: column(), ids: column(), count: 0 };
  indexes.set(crowd, index);
  const few = Array.from({ length: Math.min(15, rowCount) }, (_, i) =>
    Math.floor((i * rowCount) / Math.min(15, rowCount)),
  );
  const radii = few.map((i) => components.Radius.value[rowAt(mover, i).id]).sort((a, b) => a - b);
  index.cellSize = CELL_RADII * radii[radii.length >> 1] || 1;
  index.firsts.fill(0);
  index.count = index.maxRadius = 0;
  for (let i = 0; i < rowCount; i++) insert(crowd, index, rowAt(mover, i).id);
  return index;
}

function insert({ components: { Position, Radius } }: CrowdState, index: NearIndex, id: number): void {
  const key = keyOf(index, Math.floor(Position.x[id] / index.cellSize), Math.floor(Position.y[id] / index.cellSize));
  const entry = ++index.count;
  index.maxRadius = Math.max(index.maxRadius, Radius.value[id] || 0);
  index.ids[entry] = id;
  index.nexts[entry] = index.firsts[key];
  index.firsts[key] = entry;
}
