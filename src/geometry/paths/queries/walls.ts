import type { NavMesh } from '../../navmesh/mesh.js';
import { nextEdge } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';

/** The unit vector square to a wall, on the side of its floor. */
export function wallNormal({ vertices, triangles }: NavMesh, wall: number): Point {
  const a = 2 * triangles[wall];
  const b = 2 * triangles[nextEdge(wall)];
  const x = vertices[a + 1] - vertices[b + 1];
  const y = vertices[b] - vertices[a];
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}
