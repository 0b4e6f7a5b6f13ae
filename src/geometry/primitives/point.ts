/** A place, in the game's units. On a mesh with heights, `z` is the height and picks the floor. */
export interface Point {
  x: number;
  y: number;
  z?: number;
}

/** A closed outline. The last point joins the first. */
export type Ring = readonly Point[];

/** An axis-aligned rectangle, borders included. */
export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export const EVERYWHERE: Readonly<Box> = { minX: -Infinity, minY: -Infinity, maxX: Infinity, maxY: Infinity };
