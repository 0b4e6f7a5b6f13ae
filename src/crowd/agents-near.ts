import { type CrowdState, type CrowdWorld, stateOf } from '../components/world.js';
import { checkNonNegative, checkPoint } from '../geometry/primitives/checks.js';
import type { Point } from '../geometry/primitives/point.js';
import { keyCountFor } from '../systems/kernel/load.js';
import { listMembers } from '../systems/sync/membership.js';

/**
 * Agents by hashed cell. The tick's own hash holds where they were before they moved, so this one is built by the
 * first question after a tick.
 */
interface NearIndex {
  revision: number;
  cellSize: number;
  /** Key -> the first id in the cell, and id -> the next. 0 ends a list. */
  readonly firsts: Int32Array;
  readonly nexts: Int32Array;
}

const indexes = /* @__PURE__ */ new WeakMap<CrowdState, NearIndex>();

/**
 * The agents whose centre is within `range` of a point, nearest first. With `point.z`, height counts in the distance.
 * A `Position` that the game writes is sure to count from the next tick.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function agentsNear(world: CrowdWorld, point: Point, range: number): number[] {
  const crowd = stateOf(world);
  checkPoint(point, 'point');
  checkNonNegative(range, 'range');
  listMembers(crowd);
  const { Position, Elevation } = crowd.components;
  const distSqOf = (id: number) => {
    const dx = Position.x[id] - point.x;
    const dy = Position.y[id] - point.y;
    const dz = point.z === undefined || crowd.mesh.heights === null ? 0 : Elevation.value[id] - point.z;
    return dx * dx + dy * dy + dz * dz;
  };
  return candidatesNear(crowd, point, range)
    .filter((id) => distSqOf(id) <= range * range)
    .sort((a, b) => distSqOf(a) - distSqOf(b) || a - b)
    .filter((id, i, sorted) => id !== sorted[i - 1])
    .map((id) => crowd.agents.eid[id]);
}

/** May list an id twice, where two cells share a key. */
function candidatesNear(crowd: CrowdState, point: Point, range: number): number[] {
  const { members } = crowd;
  const index = currentIndex(crowd);
  const column = Math.floor((point.x - range) / index.cellSize);
  const row = Math.floor((point.y - range) / index.cellSize);
  const side = Math.ceil((2 * range) / index.cellSize) + 1;
  if (!(side * side < members.count)) return Array.from(members.ids.subarray(0, members.count));
  const ids: number[] = [];
  for (let cell = 0; cell < side * side; cell++) {
    const key = keyOf(index, column + (cell % side), row + Math.floor(cell / side));
    for (let id = index.firsts[key]; id !== 0; id = index.nexts[id]) ids.push(id);
  }
  return ids;
}

function keyOf({ firsts }: NearIndex, column: number, row: number): number {
  return (Math.imul(row, 0x9e3779b1) + (column | 0)) & (firsts.length - 1);
}

function currentIndex(crowd: CrowdState): NearIndex {
  const { members, capacity, revision } = crowd;
  const { Position, Radius } = crowd.components;
  const index = indexes.get(crowd) ?? {
    revision: -1,
    cellSize: NaN,
    firsts: new Int32Array(keyCountFor(capacity)),
    nexts: new Int32Array(capacity),
  };
  if (index.revision === revision) return index;
  indexes.set(crowd, index);
  index.revision = revision;
  index.cellSize = crowd.bodies.cellSize || 8 * Radius.value[members.ids[0]];
  index.firsts.fill(0);
  for (let i = 0; i < members.count; i++) {
    const id = members.ids[i];
    const key = keyOf(index, Math.floor(Position.x[id] / index.cellSize), Math.floor(Position.y[id] / index.cellSize));
    index.nexts[id] = index.firsts[key];
    index.firsts[key] = id;
  }
  return index;
}
