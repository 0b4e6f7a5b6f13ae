import type { Point, Ring } from '../../primitives/point.js';
import { checkRing } from '../../primitives/polygon.js';
import { assembleNavMesh } from '../assemble.js';
import { partsFromPolygons } from './from-polygons.js';

/**
 * A point well inside a ring, even a concave or self-crossing one, such as a seed for `triangulate`: the centroid of
 * its largest triangle. Null for a ring that encloses nothing.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` as for `navMeshFromPolygons`.
 */
export function interiorPoint(ring: Ring): Point | null {
  checkRing(ring, 'ring');
  const { areas, centroids } = assembleNavMesh(partsFromPolygons({ perimeters: [ring] }), { deferGraph: true });
  if (areas.length === 0) return null;
  const largest = areas.reduce((best, area, tri) => (area > areas[best] ? tri : best), 0);
  return { x: centroids[2 * largest], y: centroids[2 * largest + 1] };
}
