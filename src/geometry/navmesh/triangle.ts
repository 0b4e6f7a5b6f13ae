// A spot against one triangle or one edge.

import { nextEdge } from '../primitives/half-edges.js';
import { orient } from '../primitives/predicates.js';
import type { NavMesh } from './mesh.js';
import type { Spot, Triangulation } from './spot.js';

type Triangulated = Pick<NavMesh, 'vertices' | 'triangles' | 'heights'>;

/** Exact, borders included. */
export function triangleHolds({ vertices, triangles }: Triangulated, tri: number, spot: Spot): boolean {
  const a = 2 * triangles[3 * tri];
  const b = 2 * triangles[3 * tri + 1];
  const c = 2 * triangles[3 * tri + 2];
  return isLeftOrOn(vertices, a, b, spot) && isLeftOrOn(vertices, b, c, spot) && isLeftOrOn(vertices, c, a, spot);
}

function isLeftOrOn(vertices: Float64Array, a: number, b: number, { x, y }: Spot): boolean {
  // Plain arithmetic settles all but the closest calls, and spares boxing six doubles for the exact test.
  const plus = (vertices[a] - x) * (vertices[b + 1] - y);
  const minus = (vertices[a + 1] - y) * (vertices[b] - x);
  if (Math.abs(plus - minus) > 1e-14 * Math.abs(plus)) return plus > minus;
  return orient(vertices[a], vertices[a + 1], vertices[b], vertices[b + 1], x, y) >= 0;
}

/** Writes into `out` the x and y of the edge's point nearest to `spot`, and the distance between the two. */
export function projectOnEdge({ vertices, triangles }: Triangulated, edge: number, { x, y }: Spot, out: Spot): void {
  const a = 2 * triangles[edge];
  const b = 2 * triangles[nextEdge(edge)];
  const dx = vertices[b] - vertices[a];
  const dy = vertices[b + 1] - vertices[a + 1];
  const along = Math.max(0, ((x - vertices[a]) * dx + (y - vertices[a + 1]) * dy) / (dx * dx + dy * dy));
  out.x = along < 1 ? vertices[a] + along * dx : vertices[b];
  out.y = along < 1 ? vertices[a + 1] + along * dy : vertices[b + 1];
  out.distance = Math.sqrt((out.x - x) * (out.x - x) + (out.y - y) * (out.y - y));
}

/** Writes into `out`, which is another spot, the triangle's point nearest to `spot` as seen from above. */
export function projectOnTriangle(mesh: Triangulated, tri: number, spot: Spot, out: Spot): void {
  out.triangle = tri;
  let { x, y } = spot;
  let least = triangleHolds(mesh, tri, spot) ? 0 : Infinity;
  for (let edge = 3 * tri; edge < 3 * tri + 3 && least > 0; edge++) {
    projectOnEdge(mesh, edge, spot, out);
    if (!(out.distance < least)) continue;
    x = out.x;
    y = out.y;
    least = out.distance;
  }
  out.x = x;
  out.y = y;
  out.distance = least;
  setHeight(mesh, out);
}

/** Whether two spots at one place, both with their heights set, are on the same floor. */
export function isSameFloor(mesh: NavMesh, one: Spot, other: Spot): boolean {
  // Steep faces and slivers magnify rounding, while real floors are far apart.
  return Math.abs(one.z - other.z) <= 1e3 * mesh.tolerance + 1e-9 * Math.abs(one.z);
}

/** Sets `spot.z` to the height of `spot.triangle` there; 0 on a flat mesh. */
export function setHeight({ vertices, triangles, heights }: Triangulated, spot: Spot<Triangulation>): void {
  if (heights === null) {
    spot.z = 0;
    return;
  }
  const a = triangles[3 * spot.triangle];
  const b = triangles[3 * spot.triangle + 1];
  const c = triangles[3 * spot.triangle + 2];
  const ax = vertices[2 * a] - spot.x;
  const ay = vertices[2 * a + 1] - spot.y;
  const bx = vertices[2 * b] - spot.x;
  const by = vertices[2 * b + 1] - spot.y;
  const cx = vertices[2 * c] - spot.x;
  const cy = vertices[2 * c + 1] - spot.y;
  // No weight is negative, so that rounding beside a sliver cannot throw the height outside the triangle's range.
  const weightA = Math.max(0, bx * cy - by * cx);
  const weightB = Math.max(0, cx * ay - cy * ax);
  const weightC = Math.max(0, ax * by - ay * bx);
  const total = weightA + weightB + weightC;
  const rise = weightB * (heights[b] - heights[a]) + weightC * (heights[c] - heights[a]);
  spot.z = total > 0 ? heights[a] + rise / total : heights[a];
}
