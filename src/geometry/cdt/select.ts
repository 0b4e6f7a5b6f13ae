import { type Cdt, Frame } from './cdt.js';

/** The triangles whose zone is above 0, in the order of their lowest vertex: near in space is then near in number. */
export function selectTriangles({ corners, zones, vertexCount, triangleCount }: Cdt): Int32Array {
  const lowestOf = (tri: number) => Math.min(corners[3 * tri], corners[3 * tri + 1], corners[3 * tri + 2]);
  const starts = new Int32Array(vertexCount + 1);
  for (let tri = 0; tri < triangleCount; tri++) if (zones[tri] > 0) starts[lowestOf(tri) + 1]++;
  for (let vertex = 0; vertex < vertexCount; vertex++) starts[vertex + 1] += starts[vertex];
  const selected = new Int32Array(starts[vertexCount]);
  for (let tri = 0; tri < triangleCount; tri++) if (zones[tri] > 0) selected[starts[lowestOf(tri)]++] = tri;
  return selected;
}

/** Whether a corner of the triangle belongs to the frame. */
export function touchesFrame({ corners }: Cdt, tri: number): boolean {
  return Math.min(corners[3 * tri], corners[3 * tri + 1], corners[3 * tri + 2]) < Frame.VertexCount;
}
