// Inserting a vertex whose place is known. The caller has made room with `addVertex`.
import { nextEdge, previousEdge, triangleOf } from '../primitives/half-edges.js';
import { apexOf, type Cdt, headOf, joinEdges, moveEdge, takeTriangle, turn } from './cdt.js';
import { restoreFacing } from './flip.js';

/** Inserts a vertex that lies strictly inside the triangle of `edge`. */
export function splitTriangle(cdt: Cdt, edge: number, vertex: number): void {
  const after = nextEdge(edge);
  const before = previousEdge(edge);
  const second = fanOut(cdt, after, vertex);
  const third = fanOut(cdt, before, vertex);
  cdt.corners[second + 1] = cdt.corners[third];
  cdt.corners[third + 1] = cdt.corners[edge];
  cdt.corners[before] = vertex;
  cdt.edgeAt[vertex] = before;
  joinEdges(cdt, after, second + 2, 0);
  joinEdges(cdt, second + 1, third + 2, 0);
  joinEdges(cdt, third + 1, before, 0);
  restoreFacing(cdt, edge);
  restoreFacing(cdt, second);
  restoreFacing(cdt, third);
}

/** Inserts a vertex on an edge, or so near that `canSplitEdge` holds. Both halves keep the label. */
export function splitEdge(cdt: Cdt, edge: number, vertex: number): void {
  const twin = cdt.twins[edge];
  const label = cdt.labels[edge];
  const left = halveTriangle(cdt, edge, vertex);
  const right = halveTriangle(cdt, twin, vertex);
  joinEdges(cdt, edge, right + 2, label);
  joinEdges(cdt, twin, left + 2, label);
  cdt.edgeAt[vertex] = left + 2;
  restoreFacing(cdt, previousEdge(edge));
  restoreFacing(cdt, previousEdge(twin));
  restoreFacing(cdt, left);
  restoreFacing(cdt, right);
}

/** Whether all four triangles would have positive area. */
export function canSplitEdge(cdt: Cdt, edge: number, vertex: number): boolean {
  return canHalve(cdt, edge, vertex) && canHalve(cdt, cdt.twins[edge], vertex);
}

function canHalve(cdt: Cdt, edge: number, vertex: number): boolean {
  const apex = apexOf(cdt, edge);
  return turn(cdt, cdt.corners[edge], vertex, apex) > 0 && turn(cdt, vertex, headOf(cdt, edge), apex) > 0;
}

/** Ends `edge` at the vertex, and returns the first half-edge of a new triangle that covers the rest. */
function halveTriangle(cdt: Cdt, edge: number, vertex: number): number {
  const after = nextEdge(edge);
  const added = fanOut(cdt, after, vertex);
  cdt.corners[added + 1] = apexOf(cdt, edge);
  cdt.corners[after] = vertex;
  joinEdges(cdt, after, added + 1, 0);
  return added;
}

/** Moves `side` to the first slot of a new triangle whose apex is the vertex, and returns that slot. */
function fanOut(cdt: Cdt, side: number, vertex: number): number {
  const tri = takeTriangle(cdt);
  cdt.zones[tri] = cdt.zones[triangleOf(side)];
  moveEdge(cdt, side, 3 * tri);
  cdt.corners[3 * tri + 2] = vertex;
  cdt.edgeAt[cdt.corners[side]] = 3 * tri;
  return 3 * tri;
}
