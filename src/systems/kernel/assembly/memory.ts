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
