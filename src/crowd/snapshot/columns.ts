// Copies between a snapshot's columns and the crowd's arrays.
import type { NumberColumn } from '../../components/components.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import type { Mover } from '../../kernel/mover.js';
import { ROW_OFFSETS } from '../../kernel/records.generated.js';
import { ROW } from '../../kernel/schema.js';
import { gatherBytes, gatherDoubles, gatherWords, scatterBytes, scatterDoubles, scatterWords } from './gather.js';
import { wordsIn } from './parts.js';
import { type Column, namesOf, PLANS, type Tables } from './schema.js';

/** Which way to copy. */
export const enum Copy {
  Save,
  Restore,
}

/** Entry i of the column goes with entry `places[i]` of the array. */
function copyColumn(column: Column, array: Column | NumberColumn, places: Int32Array, way: Copy): void {
  const isSaving = way === Copy.Save;
  if (column instanceof Float64Array && array instanceof Float64Array) {
    (isSaving ? gatherDoubles : scatterDoubles)(column, array, places);
  } else if (column.BYTES_PER_ELEMENT === 4) {
    (isSaving ? gatherWords : scatterWords)(wordsOf(column), wordsOf(array as Column), places);
  } else if (column instanceof Uint8Array) {
    (isSaving ? gatherBytes : scatterBytes)(column, array as Uint8Array, places);
  } else if (isSaving) for (let i = 0; i < places.length; i++) column[i] = array[places[i]];
  else for (let i = 0; i < places.length; i++) array[places[i]] = column[i];
}

function wordsOf(column: Column): Int32Array {
  return column instanceof Int32Array ? column : wordsIn(column);
}

/** `isRun` says that each id is one more than the last. */
function copyById(column: Column, array: Column | NumberColumn, ids: Int32Array, isRun: boolean, way: Copy): void {
  if (!isRun || Array.isArray(array)) copyColumn(column, array, ids, way);
  else if (way === Copy.Save) column.set(array.subarray(ids[0], ids[0] + ids.length));
  else array.set(column, ids[0]);
}

/** The tables that are plain copies of the crowd's arrays. */
export function copyAgents(crowd: CrowdState, tables: Tables, ids: Int32Array, way: Copy): void {
  const taken = takenOf(crowd);
  let isRun = true;
  for (let i = 1; i < ids.length; i++) isRun &&= ids[i] === ids[0] + i;
  for (const { name, component } of crowd.mirror.columns) {
    copyById(tables.components[name], component, ids, isRun, way);
    // The mirror of what the tick writes is the same as the component.
    const mirrored = name in tables.taken ? tables.taken[name as keyof Tables['taken']] : tables.components[name];
    if (way === Copy.Restore || mirrored !== tables.components[name]) copyById(mirrored, taken[name], ids, isRun, way);
  }
  for (const name of namesOf(PLANS)) copyById(tables.plans[name], crowd.agents[name], ids, isRun, way);
  copyRows(crowd.mover, tables.rows, ids, way);
}

function copyRows({ heap, kernel, settings }: Mover, rows: Tables['rows'], ids: Int32Array, way: Copy): void {
  gatherWords(heap.ints.subarray(settings.scratch >> 2), heap.ints.subarray(settings.rowOfId >> 2), ids);
  const at = settings.scratch + settings.columnBytes;
  const viewOf = (array: Column) => array.subarray(at / array.BYTES_PER_ELEMENT).subarray(0, ids.length);
  const values = { f64: viewOf(heap.doubles), f32: viewOf(heap.floats), i32: viewOf(heap.ints) };
  for (const name of namesOf(rows)) {
    const type = ROW[name];
    if (way === Copy.Restore) values[type].set(rows[name]);
    kernel.copyField(ROW_OFFSETS[name], ids.length, Number(type === 'f64'), Number(way === Copy.Restore));
    if (way === Copy.Save) rows[name].set(values[type]);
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
  table: Record<Fields | 'agent', Column>,
  entries: Map<number, Record<Fields, number>>,
  ids: Int32Array,
): void {
  entries.clear();
  if (table.agent.length === 0) return;
  const { agent, ...fields } = table;
  const columns = Object.entries<Column>(fields);
  agent.forEach((index, row) => {
    const entry = Object.fromEntries(columns.map(([name, column]) => [name, column[row]]));
    entries.set(ids[index], entry as Record<Fields, number>);
  });
}
