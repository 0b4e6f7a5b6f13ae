// Finds each decider's nearest neighbours, where WebAssembly is not allowed.
// assembly/neighbours.ts is the twin: the same float32 operations in the same order, so change the two together.
import { type Bodies, type Kernel, recordOf } from '../../components/bodies.js';
import { Body, Limit, Setting } from '../../components/body-layout.js';

const f32 = Math.fround;

/** The distance from one body's centre to another's rim. */
export function reachOf({ x, y, radius }: Bodies, slot: number, other: number): number {
  const dx = f32(x[other] - x[slot]);
  const dy = f32(y[other] - y[slot]);
  return f32(f32(Math.sqrt(f32(f32(dx * dx) + f32(dy * dy)))) - radius[other]);
}

/** The gap within which a body could touch another in this tick. */
export function contactGapOf(bodies: Bodies, slot: number): number {
  const { floats, radius, settings } = bodies;
  const closing = f32(floats[recordOf(bodies, slot) + Body.MaxSpeed] * settings[Setting.ContactSeconds]);
  return f32(closing + f32(radius[slot] * settings[Setting.ContactSkin]));
}

/** Whether the other body is on this one's floor, and on a layer that it avoids. */
export function notices(bodies: Bodies, slot: number, other: number): boolean {
  const { floats, ints, radius, settings } = bodies;
  const body = recordOf(bodies, slot);
  const neighbour = recordOf(bodies, other);
  const rise = Math.abs(f32(floats[neighbour + Body.Elevation] - floats[body + Body.Elevation]));
  const sized = f32(settings[Setting.FloorGapPerRadius] * f32(radius[slot] + radius[other]));
  return (
    rise <= f32(settings[Setting.FloorGap] + sized) && (ints[body + Body.Mask] & ints[neighbour + Body.Layers]) !== 0
  );
}

function keyAt({ rowStride, keyMask }: Bodies, cellX: number, cellY: number): number {
  return (Math.imul(Math.floor(cellY), rowStride) + (Math.floor(cellX) | 0)) & keyMask;
}

export type SlotRangeVisitor = (bodies: Bodies, slot: number, start: number, end: number) => void;

/** Visits runs of slots, none twice, that hold every body whose centre is within `extent[0]` of this one's. */
export function visitAround(bodies: Bodies, slot: number, extent: Float32Array, visit: SlotRangeVisitor): void {
  const { cellStarts, rowStride, keyMask } = bodies;
  const perCell = 1 / bodies.cellSize;
  const x = bodies.x[slot] * perCell;
  const y = bodies.y[slot] * perCell;
  const cells = extent[0] * perCell;
  const columns = Math.floor(x + cells) - Math.floor(x - cells) + 1;
  const rows = Math.floor(y + cells) - Math.floor(y - cells) + 1;
  if (columns > rowStride || rows * rowStride > keyMask) {
    visit(bodies, slot, 0, bodies.count);
    return;
  }
  const corner = keyAt(bodies, x - cells, y - cells);
  for (let row = 0; row < rows; row++) {
    const first = (corner + row * rowStride) & keyMask;
    const end = first + columns;
    visit(bodies, slot, cellStarts[first], cellStarts[Math.min(end, keyMask + 1)]);
    if (end > keyMask + 1) visit(bodies, slot, 0, cellStarts[end & keyMask]);
  }
}

export function createNeighbourFinder(bodies: Bodies): Kernel['findNeighbours'] {
  const { cellStarts, floats, ints, settings } = bodies;
  const extent = new Float32Array(1);
  /** The listed neighbours' reaches, and then the bound that a newcomer must beat. */
  const reaches = new Float32Array(Limit.Neighbours + 1);
  const BOUND = Limit.Neighbours;
  let found = 0;
  let furthest = 0;

  const scan: SlotRangeVisitor = (_, slot, start, end) => {
    const first = Math.max(start, Math.min(slot - Limit.RowScan / 2, end - Limit.RowScan));
    const list = recordOf(bodies, slot) + Body.Neighbours;
    for (let other = first; other < Math.min(end, first + Limit.RowScan); other++) {
      const reach = reachOf(bodies, slot, other);
      if (!(reach < reaches[BOUND]) || other === slot || !notices(bodies, slot, other)) continue;
      // The list keeps the order in which they were found. Of two that are equally near, the later is dropped.
      if (found === Limit.Neighbours) {
        for (found = furthest; found < Limit.Neighbours - 1; found++) {
          reaches[found] = reaches[found + 1];
          ints[list + found] = ints[list + found + 1];
        }
      }
      reaches[found] = reach;
      ints[list + found++] = other;
      if (found < Limit.Neighbours) continue;
      furthest = 0;
      for (let i = 1; i < found; i++) if (reaches[i] >= reaches[furthest]) furthest = i;
      reaches[BOUND] = reaches[furthest];
    }
  };

  return (deciderCount, _count, cellSize) => {
    const perCell = 1 / cellSize;
    for (let decider = 0; decider < deciderCount; decider++) {
      const slot = bodies.deciders[decider];
      const body = recordOf(bodies, slot);
      const radius = bodies.radius[slot];
      const contactGap = contactGapOf(bodies, slot);

      // In a throng the nearest few are close by, so the query shrinks to a disc that holds about ten.
      const ownKey = keyAt(bodies, bodies.x[slot] * perCell, bodies.y[slot] * perCell);
      const throng = cellStarts[ownKey + 1] - cellStarts[ownKey];
      const throngGap = f32(f32(f32(cellSize) * f32(Math.sqrt(f32(3 / throng)))) - 2 * radius);
      reaches[BOUND] = radius + Math.max(contactGap, Math.min(floats[body + Body.Look], throngGap));
      extent[0] = reaches[BOUND] + Math.max(radius, settings[Setting.UsualRadius]);
      found = 0;
      visitAround(bodies, slot, extent, scan);

      let contacts = 0;
      for (let i = 0; i < found; i++) if (reaches[i] < f32(radius + contactGap)) contacts |= 1 << i;
      ints[body + Body.NeighbourCount] = found;
      ints[body + Body.Contacts] = contacts;
    }
  };
}
