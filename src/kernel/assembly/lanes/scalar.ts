// `simd.ts` for a single lane.
import { Address } from '../../constants';

export const LANES = 1;
export type Floats = f32;
export type Mask = i32;
export type Ints = i32;

export function all(value: f32): Floats {
  return value;
}

export function root(value: Floats): Floats {
  return sqrt<f32>(value);
}

export function magnitude(value: Floats): Floats {
  return abs<f32>(value);
}

export function lesser(a: Floats, b: Floats): Floats {
  return b < a ? b : a;
}

export function greater(a: Floats, b: Floats): Floats {
  return a < b ? b : a;
}

export function pick(mask: Mask, ifSet: Floats, otherwise: Floats): Floats {
  return mask ? ifSet : otherwise;
}

export function not(mask: Mask): Mask {
  return mask ^ 1;
}

export function bitsOf(mask: Mask): i32 {
  return mask;
}

export function hasFlag(flags: Ints, flag: i32): Mask {
  return <i32>((flags & flag) !== 0);
}

export function withFlag(flags: Ints, flag: i32, isSet: Mask): Ints {
  return isSet ? flags | flag : flags & ~flag;
}

export function firstLanes(count: i32): Mask {
  return <i32>(count > 0);
}

export function greatestLane(value: Floats): f32 {
  return value;
}

export function offsetsBetween(from: usize, to: usize): Floats {
  return <f32>(load<f64>(to) - load<f64>(from));
}

export function addToDoubles(at: usize, amount: Floats): void {
  store<f64>(at, load<f64>(at) + <f64>amount);
}

export function offsetsFrom(origin: i32, at: usize): Floats {
  return <f32>(load<i32>(at) - origin);
}

export function appendLanes(list: usize, count: i32, first: i32, mask: Mask): i32 {
  store<i32>(list + 4 * count, first);
  return count + mask;
}

/** By way of memory that this build has no other use for, since JavaScript has no 64-bit integers to speak of. */
export function lowBits(value: f64): i32 {
  store<f64>(Address.LaneLists, value);
  return load<i32>(Address.LaneLists);
}

export function least(a: f32, b: f32): f32 {
  return lesser(a, b);
}

export function most(a: f32, b: f32): f32 {
  return greater(a, b);
}

export const WORD_BYTES = 4;

export function hasChanged(one: usize, other: usize): bool {
  let changes = 0;
  for (let at = 0; at < 16; at += 4) changes |= load<i32>(one + at) ^ load<i32>(other + at);
  return changes !== 0;
}

export function differsFrom(value: i32, at: usize): Mask {
  return <i32>(load<i32>(at) !== value);
}

export function upTo(values: Ints, limit: i32): Mask {
  return <i32>(values <= limit);
}

export function toUnitRange(value: f64): f64 {
  return value > 0 ? (value < 1 ? value : 1) : 0;
}

export function allInts(value: i32): Ints {
  return value;
}

export function pickInts(mask: Mask, ifSet: Ints, otherwise: Ints): Ints {
  return mask ? ifSet : otherwise;
}

export function addInts(a: Ints, b: Ints): Ints {
  return a + b;
}

export function multiplyInts(a: Ints, b: Ints): Ints {
  return a * b;
}

export function shiftRight(value: Ints, bits: i32): Ints {
  return value >> bits;
}

export function lowBitsAt(at: usize, scale: f64, shift: f64): Ints {
  return lowBits(load<f64>(at) * scale + shift);
}

export function runningTotals(values: Ints, earlier: Ints): Ints {
  return values + earlier;
}

export function storePairs(at: usize, _stride: i32, x: Floats, y: Floats): void {
  store<f32>(at, x);
  store<f32>(at, y, 4);
}

export function storeDoublePairs(at: usize, _stride: i32, xs: usize, ys: usize, isKept: Mask): void {
  store<f64>(at, isKept ? load<f64>(xs) : NaN);
  store<f64>(at, load<f64>(ys), 8);
}
