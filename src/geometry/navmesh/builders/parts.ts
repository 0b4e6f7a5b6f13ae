import type { Cdt } from '../../cdt/cdt.js';
import { selectTriangles } from '../../cdt/select.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { acrossWall, type MeshParts, RIM } from '../mesh.js';

/**
 * The floor of a triangulation whose zones are cell values: 0 for no floor, else the area type plus 1.
 * @param markerOf The marker, or 0 for an open edge, of a labelled half-edge.
 */
export function extractParts(cdt: Cdt, markerOf: (label: number, hasFloorBehind: boolean) => number): MeshParts {
  const selected = selectTriangles(cdt);
  const numberOf = new Int32Array(cdt.triangleCount).fill(-1);
  const areaTypes = new Uint8Array(selected.length);
  for (let tri = 0; tri < selected.length; tri++) {
    numberOf[selected[tri]] = tri;
    areaTypes[tri] = cdt.zones[selected[tri]] - 1;
  }
  const triangles = new Uint32Array(3 * selected.length);
  const twins = new Int32Array(triangles.length);
  const markers = new Int32Array(triangles.length);
  for (let tri = 0; tri < selected.length; tri++) {
    for (let edge = 3 * tri, source = 3 * selected[tri]; edge < 3 * tri + 3; edge++, source++) {
      const behind = triangleOf(cdt.twins[source]);
      const twin = cdt.twins[source] + 3 * (numberOf[behind] - behind);
      const marker = cdt.labels[source] === 0 ? 0 : markerOf(cdt.labels[source], twin >= 0);
      triangles[edge] = cdt.corners[source];
      twins[edge] = twin < 0 ? RIM : marker === 0 ? twin : acrossWall(twin);
      markers[edge] = marker;
    }
  }
  return { vertices: compactVertices(cdt, triangles), triangles, twins, markers, areaTypes, heights: null };
}

/** Renumbers the corners in order of first use, and returns the coordinates of just those vertices. */
function compactVertices({ coords, vertexCount }: Cdt, triangles: Uint32Array): Float64Array {
  const numberOf = new Int32Array(vertexCount).fill(-1);
  let count = 0;
  for (let edge = 0; edge < triangles.length; edge++) {
    const vertex = triangles[edge];
    if (numberOf[vertex] < 0) numberOf[vertex] = count++;
    triangles[edge] = numberOf[vertex];
  }
  const vertices = new Float64Array(2 * count);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (numberOf[vertex] < 0) continue;
    vertices[2 * numberOf[vertex]] = coords[2 * vertex];
    vertices[2 * numberOf[vertex] + 1] = coords[2 * vertex + 1];
  }
  return vertices;
}
