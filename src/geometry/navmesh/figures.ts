import { nextEdge, triangleOf } from '../primitives/half-edges.js';
import type { Box, Point } from '../primitives/point.js';
import { checkNavMesh } from './check.js';
import { isVacant, type NavMesh, RIM } from './mesh.js';
import { vertexPoint } from './spot.js';

/** A set of triangles, measured from above in the game's units. */
export interface FloorPatch {
  /** In rising order. */
  triangles: number[];
  area: number;
  /** The centre of mass, which lies off the floor on some concave shapes. On a mesh with heights it has `z`. */
  centroid: Point;
  bounds: Box;
}

/** One wall, with its floor on the left as seen with y up. */
export interface OutlineEdge {
  from: Point;
  to: Point;
  /** The wall's tag. */
  marker: number;
  /** The triangle that it bounds. */
  triangle: number;
  /** Whether there is floor behind it too. Such a wall is listed once from each side. */
  twoSided: boolean;
}

/**
 * The triangles, area, centroid and bounds of each region, by region number.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function describeRegions(mesh: NavMesh): FloorPatch[] {
  checkNavMesh(mesh, 'mesh');
  return describePatches(mesh, mesh.regions, mesh.regionCount);
}

/**
 * Every wall of the mesh, in order of triangle.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function outlineEdges(mesh: NavMesh): OutlineEdge[] {
  checkNavMesh(mesh, 'mesh');
  const edges: OutlineEdge[] = [];
  mesh.twins.forEach((twin, edge) => {
    if (twin >= 0 || isVacant(mesh, triangleOf(edge))) return;
    edges.push({
      from: vertexPoint(mesh, mesh.triangles[edge]),
      to: vertexPoint(mesh, mesh.triangles[nextEdge(edge)]),
      marker: mesh.markers[edge],
      triangle: triangleOf(edge),
      twoSided: twin !== RIM,
    });
  });
  return edges;
}

/** Measures `count` patches, none of them empty, given each triangle's patch number. */
export function describePatches(mesh: NavMesh, patchOfTriangle: Int32Array, count: number): FloorPatch[] {
  const lists = Array.from({ length: count }, (): number[] => []);
  for (let tri = 0; tri < mesh.triangleCount; tri++) if (!isVacant(mesh, tri)) lists[patchOfTriangle[tri]].push(tri);
  return lists.map((list) => measurePatch(mesh, list));
}

function measurePatch({ vertices, triangles, heights, areas }: NavMesh, list: number[]): FloorPatch {
  const bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  const area = list.reduce((sum, tri) => sum + areas[tri], 0);
  const centroid: Point = { x: 0, y: 0 };
  for (const tri of list) {
    const weight = (area > 0 ? areas[tri] / area : 1 / list.length) / 3;
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const x = vertices[2 * triangles[edge]];
      const y = vertices[2 * triangles[edge] + 1];
      centroid.x += weight * x;
      centroid.y += weight * y;
      if (heights !== null) centroid.z = (centroid.z ?? 0) + weight * heights[triangles[edge]];
      bounds.minX = Math.min(bounds.minX, x);
      bounds.minY = Math.min(bounds.minY, y);
      bounds.maxX = Math.max(bounds.maxX, x);
      bounds.maxY = Math.max(bounds.maxY, y);
    }
  }
  return { triangles: list, area, centroid, bounds };
}
