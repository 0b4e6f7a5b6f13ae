import { nextEdge } from '../primitives/half-edges.js';
import { RIM } from './mesh.js';

/**
 * Half-edge -> the half-edge that joins the same two vertices the other way, or `RIM`. Linear in time, whatever the
 * vertices' degrees. Where more than two share an edge, opposites are still only matched in pairs.
 */
export function findTwins(triangles: Uint32Array, vertexCount: number): Int32Array {
  // Each half-edge is listed at the lower of its two vertices.
  const firstAt = new Int32Array(vertexCount).fill(-1);
  const following = new Int32Array(triangles.length);
  for (let edge = triangles.length - 1; edge >= 0; edge--) {
    const low = Math.min(triangles[edge], triangles[nextEdge(edge)]);
    following[edge] = firstAt[low];
    firstAt[low] = edge;
  }

  const twins = new Int32Array(triangles.length).fill(RIM);
  const waiting = new Int32Array(2 * vertexCount).fill(-1); // the higher vertex and a direction -> a lone half-edge
  const slotOf = (edge: number, low: number) =>
    triangles[edge] === low ? 2 * triangles[nextEdge(edge)] : 2 * triangles[edge] + 1;
  for (let low = 0; low < vertexCount; low++) {
    for (let edge = firstAt[low]; edge >= 0; edge = following[edge]) {
      const slot = slotOf(edge, low);
      const opposite = waiting[slot ^ 1];
      if (opposite < 0) {
        waiting[slot] = edge;
      } else {
        twins[edge] = opposite;
        twins[opposite] = edge;
        waiting[slot ^ 1] = -1;
      }
    }
    for (let edge = firstAt[low]; edge >= 0; edge = following[edge]) waiting[slotOf(edge, low)] = -1;
  }
  return twins;
}
