// Rebuilds the triangles that a new segment crosses. Each side of the cavity is visible from the segment, so one scan
// that cuts off ears fills it in linear time (Toussaint and Avis, 1982).
import { nextEdge, previousEdge, triangleOf } from '../primitives/half-edges.js';
import { type Cdt, joinEdges, moveEdge, reserveEdges, turn } from './cdt.js';

/**
 * Replaces the crossed edges by one that joins the segment's ends, and returns a half of it. The new edges are left
 * as suspects.
 * @param crossed In order, each from the segment's right to its left.
 */
export function rebuildCavity(cdt: Cdt, crossed: readonly number[]): number {
  reserveEdges(cdt, crossed.length + 3);
  const { corners, twins } = cdt;
  const start = corners[previousEdge(crossed[0])];
  const right = [previousEdge(crossed[0])];
  const left = [nextEdge(crossed[0])];
  const freed = [triangleOf(crossed[0])];
  for (let i = 0; i < crossed.length; i++) {
    const entry = twins[crossed[i]];
    const exit = i + 1 < crossed.length ? crossed[i + 1] : -1;
    freed.push(triangleOf(entry));
    if (exit !== nextEdge(entry)) right.push(nextEdge(entry));
    if (exit !== previousEdge(entry)) left.push(previousEdge(entry));
  }
  left.reverse();
  const end = corners[left[0]];

  // The outline waits past the last triangle, since the slots that it had are about to be reused.
  const rightStart = 3 * cdt.triangleCount;
  const leftStart = rightStart + right.length;
  for (let i = 0; i < right.length; i++) moveEdge(cdt, right[i], rightStart + i);
  for (let i = 0; i < left.length; i++) moveEdge(cdt, left[i], leftStart + i);
  const backward = fillSide(cdt, rightStart, leftStart, end, freed);
  const forward = fillSide(cdt, leftStart, leftStart + left.length, start, freed);
  joinEdges(cdt, forward, backward, 0);
  return forward;
}

/** Fills the chain of waiting half-edges that ends at `lastVertex`, and returns the half-edge that closes it. */
function fillSide(cdt: Cdt, start: number, end: number, lastVertex: number, freed: number[]): number {
  const { corners, edgeAt, suspects } = cdt;
  // The slots from `start` to `top` are a stack: the part of the chain that has no ear yet.
  for (let top = start, next = start + 1; next < end; next++) {
    const head = next + 1 < end ? corners[next + 1] : lastVertex;
    moveEdge(cdt, next, ++top);
    for (; top > start && turn(cdt, corners[top - 1], corners[top], head) > 0; top--) {
      const ear = 3 * (freed.pop() as number);
      moveEdge(cdt, top - 1, ear);
      moveEdge(cdt, top, ear + 1);
      corners[ear + 2] = head;
      joinEdges(cdt, ear + 2, top - 1, 0);
      for (let edge = ear; edge < ear + 3; edge++) edgeAt[corners[edge]] = edge;
      suspects.push(ear, ear + 1);
    }
  }
  return cdt.twins[start];
}
