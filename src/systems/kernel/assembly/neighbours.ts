// Finds each decider's nearest neighbours, four slots at a time and with few branches.
// ../neighbours.ts is the twin: the same float32 operations in the same order, so change the two together.
import { Body, Limit, Setting } from '../../../components/body-layout';
import {
  BATCH,
  cellStarts,
  deciders,
  doubleAt,
  fetchRecords,
  floatAt,
  greater,
  intAt,
  lesser,
  radii,
  recordOf,
  setFloat,
  setInt,
  setting,
  workspace,
  xs,
  ys,
} from './memory';

/** Where the workspace holds the bodies found so far, in words. A reach is from this centre to the other's rim. */
const enum Found {
  /** With this many, all but the nearest are dropped. Up to two groups of four more can be written first. */
  Max = 32,
  Reaches = 0,
  Slots = 40,
  Ranks = 80,
}

let maxReach: f32 = 0;

export function findNeighbours(deciderCount: i32, count: i32, cellSize: f64, rowStride: i32, keyMask: i32): void {
  const perCell = 1 / cellSize;
  for (let decider = 0; decider < deciderCount; decider++) {
    if (decider % BATCH === 0) fetchRecords(decider, min(decider + BATCH, deciderCount));
    const slot = intAt(deciders, decider);
    const body = recordOf(slot);
    const x = doubleAt(xs, slot) * perCell;
    const y = doubleAt(ys, slot) * perCell;
    const radius = floatAt(radii, slot);
    const contactGap =
      floatAt(body, Body.MaxSpeed) * setting(Setting.ContactSeconds) + radius * setting(Setting.ContactSkin);

    // In a throng the nearest few are close by, so the query shrinks to a disc that holds about ten.
    const ownKey = (<i32>(<i64>floor(y)) * rowStride + <i32>(<i64>floor(x))) & keyMask;
    const throng = <f32>(intAt(cellStarts, ownKey + 1) - intAt(cellStarts, ownKey));
    const throngGap = <f32>cellSize * sqrt<f32>(<f32>3 / throng) - (radius + radius);
    maxReach = radius + greater(contactGap, lesser(floatAt(body, Body.Look), throngGap));

    const extent = <f64>(maxReach + greater(radius, setting(Setting.UsualRadius))) * perCell;
    const columns = floor(x + extent) - floor(x - extent) + 1;
    const rows = floor(y + extent) - floor(y - extent) + 1;
    let found = 0;
    if (columns > <f64>rowStride || rows * <f64>rowStride > <f64>keyMask) {
      found = scan(slot, 0, count, found);
    } else {
      const corner = <i32>(<i64>floor(y - extent)) * rowStride + <i32>(<i64>floor(x - extent));
      for (let row = 0; row < <i32>rows; row++) {
        const first = (corner + row * rowStride) & keyMask;
        const end = first + <i32>columns;
        found = scan(slot, intAt(cellStarts, first), intAt(cellStarts, min(end, keyMask + 1)), found);
        if (end > keyMask + 1) found = scan(slot, 0, intAt(cellStarts, end & keyMask), found);
      }
    }
    if (found > Limit.Neighbours) found = keepNearest(found);

    v128.store(body + Body.Neighbours * 4, v128.load(workspace + Found.Slots * 4));
    v128.store(body + Body.Neighbours * 4, v128.load(workspace + Found.Slots * 4, 16), 16);
    setInt(body, Body.NeighbourCount, found);
    setInt(body, Body.Contacts, foundWithin(radius + contactGap, found));
  }
}

/** A bit for each of the first eight found that is nearer than `reach`. */
function foundWithin(reach: f32, found: i32): i32 {
  const low = i32x4.bitmask(f32x4.lt(v128.load(workspace), f32x4.splat(reach)));
  const high = i32x4.bitmask(f32x4.lt(v128.load(workspace, 16), f32x4.splat(reach)));
  return (low | (high << 4)) & ((1 << found) - 1);
}

/** Adds the bodies in reach among a run of slots, and returns how many have now been found. */
function scan(slot: i32, start: i32, end: i32, found: i32): i32 {
  if (end - start > Limit.RowScan) {
    start = max(start, min(slot - Limit.RowScan / 2, end - Limit.RowScan));
    end = start + Limit.RowScan;
  }
  const x = f64x2.splat(doubleAt(xs, slot));
  const y = f64x2.splat(doubleAt(ys, slot));
  for (let first = start; first < end; first += 4) {
    const dx = offsets(xs + first * 8, x);
    const dy = offsets(ys + first * 8, y);
    const distance = f32x4.sqrt(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)));
    const reach = f32x4.sub(distance, v128.load(radii + first * 4));
    const others = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
    const exists = v128.andnot(i32x4.lt_s(others, i32x4.splat(end)), i32x4.eq(others, i32x4.splat(slot)));
    let lanes = i32x4.bitmask(v128.and(exists, f32x4.lt(reach, f32x4.splat(maxReach))));
    if (setting(Setting.IsChoosy) > 0) lanes = noticedLanes(slot, first, lanes);

    // Every lane is written, and the count moves on only past those that are wanted.
    found = append(found, f32x4.extract_lane(reach, 0), first, lanes & 1);
    found = append(found, f32x4.extract_lane(reach, 1), first + 1, (lanes >> 1) & 1);
    found = append(found, f32x4.extract_lane(reach, 2), first + 2, (lanes >> 2) & 1);
    found = append(found, f32x4.extract_lane(reach, 3), first + 3, lanes >> 3);
    if (found >= Found.Max) found = keepNearest(found);
  }
  return found;
}

function append(found: i32, reach: f32, other: i32, isWanted: i32): i32 {
  setFloat(workspace, Found.Reaches + found, reach);
  setInt(workspace, Found.Slots + found, other);
  return found + isWanted;
}

/** Four coordinates less `origin`. Subtracting before rounding to float32 keeps a far-off map precise. */
function offsets(at: usize, origin: v128): v128 {
  const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(at), origin));
  const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(at, 16), origin));
  return v128.shuffle<f32>(low, high, 0, 1, 4, 5);
}

/** Drops all but the nearest, which keep their order. Of two that are equally near, the first found wins. */
function keepNearest(found: i32): i32 {
  for (let first = 0; first < found; first += 4) {
    const reach = v128.load(workspace + first * 4);
    const places = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3));
    let ranks = i32x4.splat(0);
    for (let rival = 0; rival < found; rival++) {
      const rivalReach = v128.load32_splat(workspace + rival * 4);
      const winsTie = v128.and(f32x4.eq(rivalReach, reach), i32x4.lt_s(i32x4.splat(rival), places));
      ranks = i32x4.sub(ranks, v128.or(f32x4.lt(rivalReach, reach), winsTie));
    }
    v128.store(workspace + (Found.Ranks + first) * 4, ranks);
  }
  let kept = 0;
  for (let i = 0; i < found; i++) {
    const rank = intAt(workspace, Found.Ranks + i);
    const reach = floatAt(workspace, Found.Reaches + i);
    maxReach = select<f32>(reach, maxReach, rank === Limit.Neighbours - 1);
    kept = append(kept, reach, intAt(workspace, Found.Slots + i), <i32>(rank < Limit.Neighbours));
  }
  return kept;
}

/** Clears the lanes of bodies on another floor, or on no layer that this one avoids. */
function noticedLanes(slot: i32, first: i32, lanes: i32): i32 {
  const body = recordOf(slot);
  for (let left = lanes; left !== 0; left &= left - 1) {
    const other = first + ctz(left);
    const rise = abs(floatAt(recordOf(other), Body.Elevation) - floatAt(body, Body.Elevation));
    const bothRadii = floatAt(radii, slot) + floatAt(radii, other);
    const floorGap = setting(Setting.FloorGap) + setting(Setting.FloorGapPerRadius) * bothRadii;
    const isAvoided = (intAt(body, Body.Mask) & intAt(recordOf(other), Body.Layers)) !== 0;
    if (!(rise <= floorGap && isAvoided)) lanes ^= 1 << ctz(left);
  }
  return lanes;
}
