// Lawson's flips (1977), which turn any triangulation into the constrained Delaunay one.
import { nextEdge, previousEdge } from '../primitives/half-edges.js';
import { apexOf, type Cdt, isBefore, joinEdges, moveEdge } from './cdt.js';

/**
 * Exactly: whether vertex d lies inside the circle through a, b, c, which have positive area. On the circle, the
 * diagonal (a, b or c, d) that avoids the highest-ranked vertex wins, as if that vertex lay a little further out
 * (Edelsbrunner and Mücke, 1990). So flips end, and the triangles do not depend on the order of insertion.
 */
export function circleHolds(cdt: Cdt, a: number, b: number, c: number, d: number): boolean {
  const { coords } = cdt;
  const ax = coords[2 * a] - coords[2 * d];
  const ay = coords[2 * a + 1] - coords[2 * d + 1];
  const bx = coords[2 * b] - coords[2 * d];
  const by = coords[2 * b + 1] - coords[2 * d + 1];
  const cx = coords[2 * c] - coords[2 * d];
  const cy = coords[2 * c + 1] - coords[2 * d + 1];
  const aSq = ax * ax + ay * ay;
  const bSq = bx * bx + by * by;
  const cSq = cx * cx + cy * cy;
  const depth = aSq * (bx * cy - by * cx) + bSq * (cx * ay - cy * ax) + cSq * (ax * by - ay * bx);
  // `size` bounds the sum of the terms, and so the rounding error. Whole numbers under 2^53 have none, which spares
  // a grid's many co-circular corners the slow test.
  const size = aSq * (bSq + cSq) + bSq * cSq;
  const isSure = Math.abs(depth) > 2e-15 * size || (cdt.isIntegral && size < 9e15);
  const side = isSure ? depth : exactSide(cdt, 2 * a, 2 * b, 2 * c, 2 * d);
  return side > 0 || (side === 0 && outranks(cdt, a, b, c, d));
}

/** Whether the highest-ranked of four vertices is a or b. */
function outranks({ coords, upkeep }: Cdt, a: number, b: number, c: number, d: number): boolean {
  if (!upkeep?.ranksByPlace) return Math.max(a, b) > Math.max(c, d);
  return isBefore(coords, isBefore(coords, c, d) ? d : c, isBefore(coords, a, b) ? b : a);
}

function exactSide({ coords: xy, inCircle }: Cdt, a: number, b: number, c: number, d: number): number {
  return Math.sign(inCircle(xy[a], xy[a + 1], xy[b], xy[b + 1], xy[c], xy[c + 1], xy[d], xy[d + 1])) | 0;
}

/** Whether the triangles on either side of an edge keep out of each other's circles. */
export function isDelaunay(cdt: Cdt, edge: number): boolean {
  const twin = cdt.twins[edge];
  return !circleHolds(cdt, cdt.corners[twin], cdt.corners[edge], apexOf(cdt, twin), apexOf(cdt, edge));
}

/**
 * Swaps an edge for the other diagonal of its two triangles. Afterwards the four outer sides are `edge`, its old twin
 * and the half-edges that follow those two.
 */
export function flipEdge(cdt: Cdt, edge: number): void {
  const twin = cdt.twins[edge];
  const before = previousEdge(edge);
  const beforeTwin = previousEdge(twin);
  cdt.edgeAt[cdt.corners[edge]] = nextEdge(twin);
  cdt.edgeAt[cdt.corners[twin]] = nextEdge(edge);
  moveEdge(cdt, beforeTwin, edge);
  moveEdge(cdt, before, twin);
  joinEdges(cdt, before, beforeTwin, 0);
}

/** Flips until no suspect is left. */
export function restoreDelaunay(cdt: Cdt): void {
  const { suspects, labels, twins } = cdt;
  for (let edge = suspects.pop(); edge !== undefined; edge = suspects.pop()) {
    if (labels[edge] !== 0 || isDelaunay(cdt, edge)) continue;
    const twin = twins[edge];
    flipEdge(cdt, edge);
    suspects.push(edge, nextEdge(edge), twin, nextEdge(twin));
  }
}

/** The same in half the tests, for an edge that faces a vertex just inserted: only edges that face it can be wrong. */
export function restoreFacing(cdt: Cdt, firstEdge: number): void {
  const { suspects, labels, twins, corners } = cdt;
  const vertex = apexOf(cdt, firstEdge);
  for (let edge: number | undefined = firstEdge; edge !== undefined; ) {
    const twin: number = twins[edge];
    if (labels[edge] === 0 && circleHolds(cdt, corners[twin], corners[edge], corners[previousEdge(twin)], vertex)) {
      suspects.push(nextEdge(twin));
      flipEdge(cdt, edge);
    } else {
      edge = suspects.pop();
    }
  }
}
