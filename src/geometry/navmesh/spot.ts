// Unchecked forms take and fill a Spot that the caller keeps, so no double is boxed and nothing is allocated.
import type { Point } from '../primitives/point.js';
import type { NavMesh } from './mesh.js';

/** A navmesh and its search graph cover the same floor, but number their triangles each in its own way. */
export type Triangulation = 'mesh' | 'graph';

/** A place and the triangle under it. */
export interface Spot<On extends Triangulation = 'mesh'> {
  /** Whose triangle it is. */
  readonly on: On;
  x: number;
  y: number;
  /** The height, which picks the floor; NaN for none given, which picks the lowest. Unused on a flat mesh. */
  z: number;
  /** -1 when off the mesh or not yet known. */
  triangle: number;
  /** How far the last query moved or measured, seen from above. */
  distance: number;
}

export function createSpot(): Spot {
  return { on: 'mesh', x: NaN, y: NaN, z: NaN, triangle: -1, distance: NaN };
}

export function createGraphSpot(): Spot<'graph'> {
  return { on: 'graph', x: NaN, y: NaN, z: NaN, triangle: -1, distance: NaN };
}

/** Sets the spot to a checked point, and returns it. */
export function setSpot<On extends Triangulation>(spot: Spot<On>, point: Point): Spot<On> {
  spot.x = point.x;
  spot.y = point.y;
  spot.z = point.z ?? NaN;
  spot.triangle = -1;
  return spot;
}

export function copySpot<On extends Triangulation>(into: Spot<On>, from: Spot<NoInfer<On>>): Spot<On> {
  into.x = from.x;
  into.y = from.y;
  into.z = from.z;
  into.triangle = from.triangle;
  into.distance = from.distance;
  return into;
}

/** A fresh point for a result. It has `z` only on a mesh with heights. */
export function pointOf(mesh: NavMesh, { x, y, z }: Spot<Triangulation>): Point {
  return mesh.heights === null || Number.isNaN(z) ? { x, y } : { x, y, z };
}

/** A vertex as a fresh point. It has `z` only on a mesh with heights. */
export function vertexPoint({ vertices, heights }: NavMesh, vertex: number): Point {
  const x = vertices[2 * vertex];
  const y = vertices[2 * vertex + 1];
  return heights === null ? { x, y } : { x, y, z: heights[vertex] };
}
