// Copies between a snapshot's columns and the crowd's arrays. Each kind of array has its own loop, which keeps the
// engine's code for it specialised.
import type { NumberColumn } from '../../components/components.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import type { Mover } from '../../kernel/mover.js';
import { ROW } from '../../kernel/schema.js';
import { type Column, namesOf, PLANS, type Tables } from './schema.js';

/** Which way to copy. */
export const enum Copy {
  Save,
  Restore,
}

/** Entry i of the column goes with entry `ids[i]` of the array. */
function copyColumn(column: Column, array: Column | NumberColumn, ids: Int32Array, way: Copy): void {
  if (column instanceof Float64Array) copyDoubles(column, array as NumberColumn, ids, way);
  else if (column instanceof Float32Array) copySingles(column, array as Float32Array, ids, way);
  else copyIntegers(column, array as Int32Array, ids, way);
}

function copyDoubles(column: Float64Array, array: NumberColumn, ids: Int32Array, way: Copy): void {
  if (way === Copy.Save) for (let i = 0; i < ids.length; i++) column[i] = array[ids[i]];
  else for (let i = 0; i < ids.length; i++) array[ids[i]] = column[i];
}

function copySingles(column: Float32Array, array: Float32Array, ids: Int32Array, way: Copy): void {
  if (way === Copy.Save) for (let i = 0; i < ids.length; i++) column[i] = array[ids[i]];
  else for (let i = 0; i < ids.length; i++) array[ids[i]] = column[i];
}

function copyIntegers(
  column: Int32Array | Uint8Array | Int8Array,
  array: Int32Array,
  ids: Int32Array,
  way: Copy,
): void {
  if (way === Copy.Save) for (let i = 0; i < ids.length; i++) column[i] = array[ids[i]];
  else for (let i = 0; i < ids.length; i++) array[ids[i]] = column[i];
}

/** The tables that are plain copies of the crowd's arrays. */
export function copyAgents(crowd: CrowdState, tables: Tables, ids: Int32Array, way: Copy): void {
  const taken = takenOf(crowd);
  for (const { name, component } of crowd.mirror.columns) {
    copyColumn(tables.components[name], component, ids, way);
    // The mirror of what the tick writes is the same as the component.
    const mirrored = name in tables.taken ? tables.taken[name as keyof Tables['taken']] : tables.components[name];
    if (way === Copy.Restore || mirrored !== tables.components[name]) copyColumn(mirrored, taken[name], ids, way);
  }
  for (const name of namesOf(PLANS)) copyColumn(tables.plans[name], crowd.agents[name], ids, way);
  copyRows(crowd.mover, tables.rows, ids, way);
}

function copyRows({ heap, settings }: Mover, rows: Tables['rows'], ids: Int32Array, way: Copy): void {
  const words = ids.map((id) => heap.ints[(settings.rowOfId >> 2) + id] >> 2);
  // A block has four doubles where it has eight words.
  const doubles = words.map((word) => (word + (word & 3)) >> 1);
  let offset = 0;
  for (const name of namesOf(ROW)) {
    const type = ROW[name];
    const column = rows[name as keyof Tables['rows']];
    if (column && type === 'f64') copyColumn(column, heap.doubles.subarray(offset >> 1), doubles, way);
    else if (column) copyColumn(column, (type === 'f32' ? heap.floats : heap.ints).subarray(offset), words, way);
    offset += type === 'f64' ? 8 : 4;
  }
}

/** For the few agents that a map holds something for, in order of id. */
export function saveSparse<Fields extends string>(
  table: Record<Fields | 'agent', Column>,
  entries: ReadonlyMap<number, Record<Fields, number>>,
  ids: Int32Array,
): void {
  for (let agent = 0, row = 0; row < entries.size; agent++) {
    const entry = entries.get(ids[agent]);
    if (!entry) continue;
    for (const name in entry) table[name][row] = entry[name];
    table.agent[row++] = agent;
  }
}

export function restoreSparse<Fields extends string>(
  { agent, ...fields }: Record<Fields | 'agent', Column>,
  entries: Map<number, Record<Fields, number>>,
  ids: Int32Array,
): void {
  entries.clear();
  const columns = Object.entries<Column>(fields);
  agent.forEach((index, row) => {
    const entry = Object.fromEntries(columns.map(([name, column]) => [name, column[row]]));
    entries.set(ids[index], entry as Record<Fields, number>);
  });
}
