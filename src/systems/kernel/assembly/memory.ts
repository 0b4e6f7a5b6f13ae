// Where the crowd's dense arrays lie in the module's memory, and how to read them.
import { Body, Setting } from '../../../components/body-layout';

export let cellStarts: usize = 0;
export let xs: usize = 0;
export let ys: usize = 0;
export let radii: usize = 0;
export let deciders: usize = 0;
let ids: usize = 0;
let records: usize = 0;
/** The bytes after the settings belong to the kernel alone. */
export const workspace: usize = 4 * Setting.Count;

export function attach(
  cellsAt: usize,
  xAt: usize,
  yAt: usize,
  radiusAt: usize,
  decidersAt: usize,
  idsAt: usize,
  recordsAt: usize,
): void {
  cellStarts = cellsAt;
  xs = xAt;
  ys = yAt;
  radii = radiusAt;
  deciders = decidersAt;
  ids = idsAt;
  records = recordsAt;
}

export function recordOf(slot: i32): usize {
  return records + intAt(ids, slot) * Body.Words * 4;
}

export function floatAt(base: usize, word: i32): f32 {
  return load<f32>(base + word * 4);
}

export function intAt(base: usize, word: i32): i32 {
  return load<i32>(base + word * 4);
}

export function doubleAt(base: usize, index: i32): f64 {
  return load<f64>(base + index * 8);
}

export function setFloat(base: usize, word: i32, value: f32): void {
  store<f32>(base + word * 4, value);
}

export function setInt(base: usize, word: i32, value: i32): void {
  store<i32>(base + word * 4, value);
}

/** The settings lie at address 0. */
export function setting(name: Setting): f32 {
  return floatAt(0, name);
}

// The built-in min and max order NaN and -0, which makes them several times slower.
export function lesser(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function greater(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

/** Deciders whose records are fetched together. */
export const BATCH = 32;

/** Where reads go that are made only to fill the cache, so that the compiler keeps them. */
const SINK: usize = workspace + 4 * 127;

/**
 * Records lie in order of id, so in a large crowd each is a cache miss. Touching a batch first lets the misses
 * overlap, where the branches of the real work would take them one at a time.
 */
export function fetchRecords(first: i32, end: i32): void {
  let touched = 0;
  for (let decider = first; decider < end; decider++) {
    const body = recordOf(intAt(deciders, decider));
    touched |= intAt(body, 0) | intAt(body, Body.Words - 1);
  }
  store<i32>(SINK, touched);
}

/** The same for the records of their neighbours. Unused places in a list are read as slot 0. */
export function fetchNeighbours(first: i32, end: i32): void {
  let touched = 0;
  for (let decider = first; decider < end; decider++) {
    const body = recordOf(intAt(deciders, decider));
    const count = intAt(body, Body.NeighbourCount);
    for (let i = 0; i < 4; i++) touched |= intAt(recordOf(select(intAt(body, Body.Neighbours + i), 0, i < count)), 0);
  }
  store<i32>(SINK, touched);
}
