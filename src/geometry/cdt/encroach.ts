import { nextEdge, previousEdge } from '../primitives/half-edges.js';
import { apexOf, type Cdt, dotAt, headOf, turn } from './cdt.js';
import { circleHolds } from './flip.js';

/**
 * Looks through the triangles that a vertex would replace, from `tri`, whose circle holds it. Returns a fixed
 * half-edge that hides the vertex or has it in its diametral circle, or -1 if the vertex can go in.
 */
export function findEncroached(cdt: Cdt, tri: number, vertex: number): number {
  const { corners, twins, labels } = cdt;
  const sides = [3 * tri, 3 * tri + 1, 3 * tri + 2];
  // The triangles form a tree, so none is met twice.
  for (const side of sides) {
    const from = corners[side];
    const to = headOf(cdt, side);
    const twin = twins[side];
    if (labels[side] !== 0) {
      if (dotAt(cdt, vertex, from, to) < 0 || turn(cdt, from, to, vertex) <= 0) return side;
    } else if (circleHolds(cdt, to, from, apexOf(cdt, twin), vertex)) {
      sides.push(nextEdge(twin), previousEdge(twin));
    }
  }
  return -1;
}
