// Finds each awake body's nearest neighbours, four slots at a time.
// ../neighbours.ts is the twin: the same float32 operations in the same order, so change the two together.
import { Activity, Body, Limit, Setting } from '../../../components/body-layout';
import {
  cellStarts,
  doubleAt,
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

// The query under way. A neighbour's reach is the distance from this body's centre to that neighbour's rim.
let found: i32 = 0;
let maxReach: f32 = 0;

export function findNeighbours(count: i32, cellSize: f64, rowStride: i32, keyMask: i32): void {
  const perCell = 1 / cellSize;
  for (let slot = 0; slot < count; slot++) {
    const body = recordOf(slot);
    if (!(intAt(body, Body.Activity) & Activity.Awake)) continue;
    const x = doubleAt(xs, slot) * perCell;
    const y = doubleAt(ys, slot) * perCell;
    const radius = floatAt(radii, slot);
    const contactGap =
      floatAt(body, Body.MaxSpeed) * setting(Setting.ContactSeconds) + radius * setting(Setting.ContactSkin);

    // In a throng the nearest few are close by, so the query shrinks to a disc that holds about a dozen.
    const ownKey = (<i32>(<i64>floor(y)) * rowStride + <i32>(<i64>floor(x))) & keyMask;
    const throng = <f32>(intAt(cellStarts, ownKey + 1) - intAt(cellStarts, ownKey));
    const throngGap = <f32>cellSize * sqrt<f32>(<f32>3.5 / throng) - (radius + radius);
    maxReach = radius + lesser(floatAt(body, Body.Look), greater(contactGap, throngGap));
    found = 0;

    const extent = <f64>(maxReach + greater(radius, setting(Setting.UsualRadius))) * perCell;
    const columns = floor(x + extent) - floor(x - extent) + 1;
    const rows = floor(y + extent) - floor(y - extent) + 1;
    if (columns > <f64>rowStride || rows * <f64>rowStride > <f64>keyMask) {
      scan(slot, 0, count);
    } else {
      const corner = <i32>(<i64>floor(y - extent)) * rowStride + <i32>(<i64>floor(x - extent));
      for (let row = 0; row < <i32>rows; row++) {
        const first = (corner + row * rowStride) & keyMask;
        const end = first + <i32>columns;
        scan(slot, intAt(cellStarts, first), intAt(cellStarts, min(end, keyMask + 1)));
        if (end > keyMask + 1) scan(slot, 0, intAt(cellStarts, end & keyMask));
      }
    }

    let contacts = 0;
    while (contacts < found && floatAt(workspace, contacts) < radius + contactGap) contacts++;
    setInt(body, Body.NeighbourCount, found);
    setInt(body, Body.ContactCount, contacts);
  }
}

function scan(slot: i32, start: i32, end: i32): void {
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
    let lanes = i32x4.bitmask(f32x4.lt(reach, f32x4.splat(maxReach))) & ((1 << min(end - first, 4)) - 1);
    v128.store(workspace + Limit.Neighbours * 4, reach);
    for (; lanes !== 0; lanes &= lanes - 1) {
      const lane = ctz(lanes);
      if (first + lane !== slot) consider(slot, first + lane, floatAt(workspace, Limit.Neighbours + lane));
    }
  }
}

/** Four coordinates less `origin`. Subtracting before rounding to float32 keeps a far-off map precise. */
function offsets(at: usize, origin: v128): v128 {
  const low = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(at), origin));
  const high = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(at, 16), origin));
  return v128.shuffle<f32>(low, high, 0, 1, 4, 5);
}

/** Inserts `other` into the sorted list, whose reaches lie at the start of the workspace. */
function consider(slot: i32, other: i32, reach: f32): void {
  const body = recordOf(slot);
  if (reach >= maxReach || !notices(slot, other)) return;
  let at = found < Limit.Neighbours ? found++ : Limit.Neighbours - 1;
  for (; at > 0 && floatAt(workspace, at - 1) > reach; at--) {
    setFloat(workspace, at, floatAt(workspace, at - 1));
    setInt(body, Body.Neighbours + at, intAt(body, Body.Neighbours + at - 1));
  }
  setFloat(workspace, at, reach);
  setInt(body, Body.Neighbours + at, other);
  if (found === Limit.Neighbours) maxReach = floatAt(workspace, Limit.Neighbours - 1);
}

function notices(slot: i32, other: i32): bool {
  const body = recordOf(slot);
  const neighbour = recordOf(other);
  const rise = abs(floatAt(neighbour, Body.Elevation) - floatAt(body, Body.Elevation));
  const bothRadii = floatAt(radii, slot) + floatAt(radii, other);
  const floorGap = setting(Setting.FloorGap) + setting(Setting.FloorGapPerRadius) * bothRadii;
  return rise <= floorGap && (intAt(body, Body.Mask) & intAt(neighbour, Body.Layers)) !== 0;
}
