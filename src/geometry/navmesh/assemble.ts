import { buildBvh } from '../bvh/bvh.js';
import { triangleOf } from '../primitives/half-edges.js';
import type { Box } from '../primitives/point.js';
import { buildSearchGraph } from './graph/build.js';
import { createLinks } from './links.js';
import { copyMesh, isVacant, type MeshParts, type NavMesh } from './mesh.js';

/** As a share of the largest coordinate: about a hundred roundings, which covers any short chain of arithmetic. */
export const RELATIVE_TOLERANCE = 2e-14;

/**
 * Works out all that queries need. It trusts the parts, and the mesh keeps their arrays. With `deferGraph`, the first
 * search builds the search graph instead.
 */
export function assembleNavMesh(parts: MeshParts, { deferGraph = false } = {}): NavMesh {
  const { vertices, triangles, twins, markers, areaTypes, heights } = parts;
  const { areas, centroids } = measureTriangles(parts);
  const { regions, regionCount } = findRegions(parts);
  const bounds = findBounds(vertices);
  const mesh = {
    vertices,
    triangles,
    twins,
    markers,
    areaTypes,
    heights,
    triangleCount: triangles.length / 3,
    regionCount,
    regions,
    areas,
    centroids,
    bounds,
    tolerance: RELATIVE_TOLERANCE * magnitudeOf(bounds),
    bvh: buildBvh(vertices, triangles, centroids),
    links: createLinks(0),
    graph: null,
  };
  return copyMesh(mesh, mesh.links, deferGraph ? null : buildSearchGraph(mesh, null));
}

type Measures = Pick<NavMesh, 'areas' | 'centroids'>;

function measureTriangles(parts: MeshParts): Measures {
  const count = parts.areaTypes.length;
  const measures = { areas: new Float64Array(count), centroids: new Float64Array(2 * count) };
  for (let tri = 0; tri < count; tri++) measureTriangle(parts, tri, measures);
  return measures;
}

export function measureTriangle({ vertices, triangles }: MeshParts, tri: number, { areas, centroids }: Measures): void {
  const ax = vertices[2 * triangles[3 * tri]];
  const ay = vertices[2 * triangles[3 * tri] + 1];
  const abX = vertices[2 * triangles[3 * tri + 1]] - ax;
  const abY = vertices[2 * triangles[3 * tri + 1] + 1] - ay;
  const acX = vertices[2 * triangles[3 * tri + 2]] - ax;
  const acY = vertices[2 * triangles[3 * tri + 2] + 1] - ay;
  areas[tri] = Math.abs(abX * acY - abY * acX) / 2;
  centroids[2 * tri] = ax + (abX + acX) / 3;
  centroids[2 * tri + 1] = ay + (abY + acY) / 3;
}

export function findRegions(parts: MeshParts): Pick<NavMesh, 'regions' | 'regionCount'> {
  const { twins } = parts;
  const regions = new Int32Array(twins.length / 3).fill(-1);
  const stack = new Int32Array(regions.length);
  let regionCount = 0;
  for (let seed = 0; seed < regions.length; seed++) {
    if (regions[seed] >= 0 || isVacant(parts, seed)) continue;
    regions[seed] = regionCount;
    stack[0] = seed;
    for (let size = 1; size > 0; ) {
      const tri = stack[--size];
      for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
        if (twins[edge] < 0) continue;
        const neighbour = triangleOf(twins[edge]);
        if (regions[neighbour] >= 0) continue;
        regions[neighbour] = regionCount;
        stack[size++] = neighbour;
      }
    }
    regionCount++;
  }
  return { regions, regionCount };
}

/** The largest coordinate in a box, without its sign. */
export function magnitudeOf({ minX, minY, maxX, maxY }: Box): number {
  return Math.max(-minX, -minY, maxX, maxY);
}

export function findBounds(vertices: Float64Array): Box {
  let minX = vertices[0] ?? 0;
  let minY = vertices[1] ?? 0;
  let maxX = minX;
  let maxY = minY;
  for (let i = 2; i < vertices.length; i += 2) {
    if (vertices[i] < minX) minX = vertices[i];
    if (vertices[i] > maxX) maxX = vertices[i];
    if (vertices[i + 1] < minY) minY = vertices[i + 1];
    if (vertices[i + 1] > maxY) maxY = vertices[i + 1];
  }
  return { minX, minY, maxX, maxY };
}
