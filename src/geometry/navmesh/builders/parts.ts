import type { Cdt } from '../../cdt/cdt.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { acrossWall, type MeshParts, RIM } from '../mesh.js';

/** The marker of an edge with this label, or 0 if it is open. */
type MarkerOf = (label: number, hasFloorBehind: boolean) => number;

/** The floor of a triangulation whose zones are cell values: 0 for no floor, else the area type plus 1. */
export function extractParts(cdt: Cdt, markerOf: MarkerOf): MeshParts {
  const selected = selectTriangles(cdt);
  const triangles = new Uint32Array(3 * selected.length);
  const areaTypes = new Uint8Array(selected.length);
  const { corners, zones } = cdt;
  for (let tri = 0; tri < selected.length; tri++) {
    for (let i = 0; i < 3; i++) triangles[3 * tri + i] = corners[3 * selected[tri] + i];
    areaTypes[tri] = zones[selected[tri]] - 1;
  }
  const { twins, markers } = linkTriangles(cdt, selected, markerOf);
  return { vertices: compactVertices(cdt, triangles), triangles, twins, markers, areaTypes, heights: null };
}

function linkTriangles(cdt: Cdt, selected: Int32Array, markerOf: MarkerOf): Pick<MeshParts, 'twins' | 'markers'> {
  const { twins: sourceTwins, labels } = cdt;
  const numberOf = new Int32Array(cdt.triangleCount).fill(-1);
  for (let tri = 0; tri < selected.length; tri++) numberOf[selected[tri]] = tri;
  const twins = new Int32Array(3 * selected.length);
  const markers = new Int32Array(twins.length);
  for (let tri = 0; tri < selected.length; tri++) {
    for (let edge = 3 * tri, source = 3 * selected[tri]; edge < 3 * tri + 3; edge++, source++) {
      const behind = triangleOf(sourceTwins[source]);
      const twin = sourceTwins[source] + 3 * (numberOf[behind] - behind);
      twins[edge] = twin;
      if (labels[source] === 0) continue;
      markers[edge] = markerOf(labels[source], twin >= 0);
      if (markers[edge] !== 0) twins[edge] = twin < 0 ? RIM : acrossWall(twin);
    }
  }
  return { twins, markers };
}

/** The triangles whose zone is above 0, in the order of their lowest vertex: near in space is then near in number. */
function selectTriangles({ corners, zones, vertexCount, triangleCount }: Cdt): Int32Array {
  const lowestOf = (tri: number) => Math.min(corners[3 * tri], corners[3 * tri + 1], corners[3 * tri + 2]);
  const starts = new Int32Array(vertexCount + 1);
  for (let tri = 0; tri < triangleCount; tri++) if (zones[tri] > 0) starts[lowestOf(tri) + 1]++;
  for (let vertex = 0; vertex < vertexCount; vertex++) starts[vertex + 1] += starts[vertex];
  const selected = new Int32Array(starts[vertexCount]);
  for (let tri = 0; tri < triangleCount; tri++) if (zones[tri] > 0) selected[starts[lowestOf(tri)]++] = tri;
  return selected;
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
