import type { NavMesh } from '../navmesh/mesh.js';

/** The walker's size, and the tolerances that follow from it. */
export interface Disc {
  radius: number;
  /** How far rounding can throw a point, so that a disc still fits a gap of exactly its own width. */
  slack: number;
  /** The square of the shortest edge that the disc can cross. */
  widthSq: number;
}

const RELATIVE_SLACK = 1e-10;

export function createDisc(): Disc {
  return { radius: NaN, slack: NaN, widthSq: NaN };
}

export function setDisc(disc: Disc, mesh: NavMesh, { radius }: { radius: number }): Disc {
  disc.slack = mesh.tolerance + RELATIVE_SLACK * radius;
  // A disc that is lost in rounding is a point.
  disc.radius = radius > 2 * disc.slack ? radius : 0;
  const width = Math.max(0, 2 * disc.radius - disc.slack);
  disc.widthSq = width * width;
  return disc;
}
