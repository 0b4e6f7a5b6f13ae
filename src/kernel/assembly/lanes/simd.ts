// Four agents, or four candidates, at a time. `scalar.ts` has the same calls for one at a time, from which the build
// derives the JavaScript kernel. No result may depend on the number of lanes, so nothing is summed across them.
import { Address } from '../../constants';

export const LANES = 4;
/** These take `+ - * /` and comparisons, and masks take `& |`: see `operators.ts`. */
export type Floats = v128;
export type Mask = v128;
export type Ints = v128;

export function all(value: f32): Floats {
  return f32x4.splat(value);
}

export function root(value: Floats): Floats {
  return f32x4.sqrt(value);
}

export function magnitude(value: Floats): Floats {
  return f32x4.abs(value);
}

export function lesser(a: Floats, b: Floats): Floats {
  return f32x4.pmin(a, b);
}

export function greater(a: Floats, b: Floats): Floats {
  return f32x4.pmax(a, b);
}

export function pick(mask: Mask, ifSet: Floats, otherwise: Floats): Floats {
  return v128.bitselect(ifSet, otherwise, mask);
}

export function not(mask: Mask): Mask {
  return v128.not(mask);
}

/** A bit for each lane that is set. */
export function bitsOf(mask: Mask): i32 {
  return i32x4.bitmask(mask);
}

export function hasFlag(flags: Ints, flag: i32): Mask {
  return i32x4.ne(v128.and(flags, i32x4.splat(flag)), i32x4.splat(0));
}

export function withFlag(flags: Ints, flag: i32, isSet: Mask): Ints {
  return v128.bitselect(isSet, flags, i32x4.splat(flag));
}

/** The lanes whose number is below `count`. */
export function firstLanes(count: i32): Mask {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count));
}

export function greatestLane(value: Floats): f32 {
  const pairs = f32x4.pmax(value, v128.shuffle<f32>(value, value, 1, 0, 3, 2));
  return f32x4.extract_lane(f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1)), 0);
}

/** The doubles at `to` less those at `from`. Subtracting before rounding keeps a far-off map precise. */
export function offsetsBetween(from: usize, to: usize): Floats {
  const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(to), v128.load(from)));
  const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(to, 16), v128.load(from, 16)));
  return v128.shuffle<f32>(low, high, 0, 1, 4, 5);
}

export function addToDoubles(at: usize, amount: Floats): void {
  const high = v128.shuffle<f32>(amount, amount, 2, 3, 2, 3);
  v128.store(at, f64x2.add(v128.load(at), f64x2.promote_low_f32x4(amount)));
  v128.store(at, f64x2.add(v128.load(at, 16), f64x2.promote_low_f32x4(high)), 16);
}

/** The integers at an address, less `origin` with wrap-around. */
export function offsetsFrom(origin: i32, at: usize): Floats {
  return f32x4.convert_i32x4_s(i32x4.sub(v128.load(at), i32x4.splat(origin)));
}

/** Appends `first` plus the number of each set lane to a list, with no branch. Returns the new count. */
export function appendLanes(list: usize, count: i32, first: i32, mask: Mask): i32 {
  const bits = bitsOf(mask);
  v128.store(list + 4 * count, i32x4.add(i32x4.splat(first), v128.load(Address.LaneLists + 16 * bits)));
  return count + popcnt(bits);
}

/** The low 32 bits of a double. */
export function lowBits(value: f64): i32 {
  return <i32>reinterpret<i64>(value);
}

// The built-in min and max order NaN and -0, which makes them several times slower.
export function least(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(all(a), all(b)), 0);
}

export function most(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(all(a), all(b)), 0);
}

export const WORD_BYTES = 16;

/** Whether any bit differs in four words. */
export function hasChanged(one: usize, other: usize): bool {
  let changes = v128.xor(v128.load(one), v128.load(other));
  changes |= v128.xor(v128.load(one, 16), v128.load(other, 16));
  changes |= v128.xor(v128.load(one, 32), v128.load(other, 32));
  changes |= v128.xor(v128.load(one, 48), v128.load(other, 48));
  return v128.any_true(changes);
}

/** The lanes in which the integer at an address is not `value`. */
export function differsFrom(value: i32, at: usize): Mask {
  return i32x4.ne(v128.load(at), i32x4.splat(value));
}

/** The lanes that are at most `limit`. */
export function upTo(values: Ints, limit: i32): Mask {
  return i32x4.le_s(values, i32x4.splat(limit));
}

/** Clamps to between 0 and 1, with no branch. NaN gives 0. */
export function toUnitRange(value: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(1), f64x2.pmax(f64x2.splat(0), f64x2.splat(value))), 0);
}

export function allInts(value: i32): Ints {
  return i32x4.splat(value);
}

export function pickInts(mask: Mask, ifSet: Ints, otherwise: Ints): Ints {
  return v128.bitselect(ifSet, otherwise, mask);
}

export function addInts(a: Ints, b: Ints): Ints {
  return i32x4.add(a, b);
}

export function multiplyInts(a: Ints, b: Ints): Ints {
  return i32x4.mul(a, b);
}

export function shiftRight(value: Ints, bits: i32): Ints {
  return i32x4.shr_s(value, bits);
}

/** The low 32 bits of `scale` times each double at an address, plus `shift`. */
export function lowBitsAt(at: usize, scale: f64, shift: f64): Ints {
  const low = f64x2.add(f64x2.mul(v128.load(at), f64x2.splat(scale)), f64x2.splat(shift));
  const high = f64x2.add(f64x2.mul(v128.load(at, 16), f64x2.splat(scale)), f64x2.splat(shift));
  return v128.shuffle<i32>(low, high, 0, 2, 4, 6);
}

/** Each lane plus those before it, plus the last lane of `earlier`. */
export function runningTotals(values: Ints, earlier: Ints): Ints {
  const pairs = i32x4.add(values, i64x2.shl(values, 32));
  const totals = i32x4.add(pairs, v128.and(v128.shuffle<i32>(pairs, pairs, 1, 1, 1, 1), i32x4(0, 0, -1, -1)));
  return i32x4.add(totals, v128.shuffle<i32>(earlier, earlier, 3, 3, 3, 3));
}

/** Stores each lane's x and y together, `stride` bytes after the last lane's. */
export function storePairs(at: usize, stride: i32, x: Floats, y: Floats): void {
  const low = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
  const high = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
  v128.store64_lane(at, low, 0);
  v128.store64_lane(at + stride, low, 1);
  v128.store64_lane(at + 2 * stride, high, 0);
  v128.store64_lane(at + 3 * stride, high, 1);
}

/** The same for the doubles at two addresses, with NaN for x in the lanes that are not kept. */
export function storeDoublePairs(at: usize, stride: i32, xs: usize, ys: usize, isKept: Mask): void {
  const nans = not(isKept);
  const low = v128.or(v128.load(xs), v128.shuffle<i32>(nans, nans, 0, 0, 1, 1));
  const high = v128.or(v128.load(xs, 16), v128.shuffle<i32>(nans, nans, 2, 2, 3, 3));
  v128.store(at, v128.shuffle<f64>(low, v128.load(ys), 0, 2));
  v128.store(at + stride, v128.shuffle<f64>(low, v128.load(ys), 1, 3));
  v128.store(at + 2 * stride, v128.shuffle<f64>(high, v128.load(ys, 16), 0, 2));
  v128.store(at + 3 * stride, v128.shuffle<f64>(high, v128.load(ys, 16), 1, 3));
}
