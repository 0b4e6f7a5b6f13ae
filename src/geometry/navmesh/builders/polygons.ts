import type { Point, Ring } from '../../primitives/point.js';

/** A part of the floor with a type of its own. It adds no floor. */
export interface Area {
  ring: Ring;
  /** A whole number from 0 to 254. 0 is plain floor. */
  type: number;
}

/** A map as drawn. Each ring is filled even-odd, in either winding, and may touch or cross itself and the others. */
export interface Polygons {
  /** The floor is their union. */
  perimeters: readonly Ring[];
  /** Cut out of every perimeter but an island: one strictly inside the hole, where the hole lies in another. */
  holes?: readonly Ring[];
  /** Open polylines with no thickness, which have floor on both sides and cannot be crossed. */
  walls?: readonly (readonly Point[])[];
  /** Where they overlap, the later one wins. */
  areas?: readonly Area[];
  /** Cut out of all floor, islands included. */
  obstacles?: readonly Ring[];
}

/** What made a wall: the values of a built mesh's `markers`. Where outlines coincide, the lowest that applies wins. */
export const WallMarker = { perimeter: 1, hole: 2, wall: 3, obstacle: 4 } as const;
