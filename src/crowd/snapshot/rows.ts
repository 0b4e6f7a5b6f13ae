// The agents' part of a snapshot: their rows of every per-agent array, and their corridors.
import { Body } from '../../components/body-layout.js';
import type { NumberColumn } from '../../components/components.js';
import { createCorridorPool, packCorridors } from '../../components/corridor-pool.js';
import type { CrowdState } from '../../components/world.js';
import { type Column, type Columns, columnOf } from './container.js';

const WAYPOINT_FIELDS = ['x', 'y', 'z', 'side', 'link'] as const;

interface RowArray {
  name: string;
  array: Column | NumberColumn;
  /** Numbers in a row. */
  width: number;
}

function rowArrays({ agents, components, bodies, capacity }: CrowdState): RowArray[] {
  // `life` belongs to the id, not to the agent.
  const own = Object.entries(agents)
    .filter(([name]) => name !== 'life')
    .map(([name, array]) => ({ name, array, width: array.length / capacity }));
  const shared = Object.entries(components).flatMap(([component, fields]) => {
    // An adopted component may have fields that are none of the crowd's business.
    const names = component === 'Position' || component === 'Velocity' ? ['x', 'y'] : Object.keys(fields);
    return names.map((field) => ({ name: `${component}.${field}`, array: fields[field], width: 1 }));
  });
  return [...own, ...shared, { name: 'record', array: bodies.ints, width: Body.Words }];
}

export function saveRows(crowd: CrowdState, ids: Int32Array, columns: Columns): void {
  const { Corridor } = crowd.components;
  const packed = packCorridors(crowd.corridors, Corridor, 0);
  for (const field of WAYPOINT_FIELDS)
    columns.set(`waypoint.${field}`, packed.pool[field].subarray(0, packed.pool.used));

  for (const { name, array, width } of rowArrays(crowd)) {
    const source = array === Corridor.offset ? packed.offsets : array;
    const Type = Array.isArray(source) ? Float64Array : (source.constructor as new (length: number) => Column);
    const rows = new Type(ids.length * width);
    for (let row = 0; row < ids.length; row++) {
      for (let i = 0; i < width; i++) rows[row * width + i] = source[ids[row] * width + i];
    }
    if (array === crowd.bodies.ints) clearUnusedNeighbours(rows);
    columns.set(name, rows);
  }
}

/** They hold whatever the kernel left there, and equal runs should give equal bytes. */
function clearUnusedNeighbours(records: Column): void {
  for (let body = 0; body < records.length; body += Body.Words) {
    records.fill(0, body + Body.Neighbours + records[body + Body.NeighbourCount], body + Body.Words);
  }
}

/** Finds every column first, so that a missing one throws before the returned function changes anything. */
export function prepareRows(crowd: CrowdState, ids: Column, columns: Columns): () => void {
  const arrays = rowArrays(crowd).map((array) => ({ ...array, rows: columnOf(columns, array.name) }));
  const used = columnOf(columns, 'waypoint.x').length;
  const pool = { ...createCorridorPool(Math.max(used, crowd.corridors.x.length)), used };
  for (const field of WAYPOINT_FIELDS) pool[field].set(columnOf(columns, `waypoint.${field}`));

  return () => {
    Object.assign(crowd.corridors, pool);
    for (const { array, width, rows } of arrays) {
      for (let row = 0; row < ids.length; row++) {
        for (let i = 0; i < width; i++) array[ids[row] * width + i] = rows[row * width + i];
      }
    }
  };
}
