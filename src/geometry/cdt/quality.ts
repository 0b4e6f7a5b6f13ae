// The geometry of refinement: which triangles are bad, and where their new points go.
import { nextEdge } from '../primitives/half-edges.js';
import type { Point } from '../primitives/point.js';
import { apexOf, type Cdt, distSq, dotAt, headOf } from './cdt.js';

export function edgeLengthSq(cdt: Cdt, edge: number): number {
  return distSq(cdt, cdt.corners[edge], headOf(cdt, edge));
}

export function shortestEdge(cdt: Cdt, tri: number): number {
  const shorter = edgeLengthSq(cdt, 3 * tri) <= edgeLengthSq(cdt, 3 * tri + 1) ? 3 * tri : 3 * tri + 1;
  return edgeLengthSq(cdt, shorter) <= edgeLengthSq(cdt, 3 * tri + 2) ? shorter : 3 * tri + 2;
}

/** Of the triangle that `edge` belongs to. */
export function areaAt(cdt: Cdt, edge: number): number {
  const xy = cdt.coords;
  const a = 2 * cdt.corners[edge];
  const b = 2 * headOf(cdt, edge);
  const c = 2 * apexOf(cdt, edge);
  return ((xy[b] - xy[a]) * (xy[c + 1] - xy[a + 1]) - (xy[b + 1] - xy[a + 1]) * (xy[c] - xy[a])) / 2;
}

/** The sine of the angle that faces an edge. */
export function sineFacing(cdt: Cdt, edge: number): number {
  const after = nextEdge(edge);
  return (2 * areaAt(cdt, edge)) / Math.sqrt(edgeLengthSq(cdt, after) * edgeLengthSq(cdt, nextEdge(after)));
}

/** Puts an off-centre a little nearer than it need be, so that the new triangle passes with room to spare. */
const OFF_CENTRE_MARGIN = 0.95;

/**
 * The circumcentre of a triangle, or a point nearer to its shortest edge that already sees that edge at the smallest
 * angle allowed. Such off-centres need fewer points (Üngör, 2004).
 */
export function findOffCentre(cdt: Cdt, shortest: number, minSine: number): Point {
  const xy = cdt.coords;
  const a = cdt.corners[shortest];
  const b = headOf(cdt, shortest);
  const dx = xy[2 * b] - xy[2 * a];
  const dy = xy[2 * b + 1] - xy[2 * a + 1];
  // Both are heights above the edge's middle, in edge lengths.
  const centre = dotAt(cdt, apexOf(cdt, shortest), a, b) / (4 * Math.abs(areaAt(cdt, shortest)));
  const offCentre = (OFF_CENTRE_MARGIN * (1 + Math.sqrt(1 - minSine * minSine))) / (2 * minSine);
  const height = Math.min(centre, offCentre);
  return { x: xy[2 * a] + (dx / 2 - height * dy), y: xy[2 * a + 1] + (dy / 2 + height * dx) };
}

/**
 * The point between a third and two thirds of the way from a corner whose distance is a power of two. Segments that
 * meet there are then cut on the same circles, and stop forcing each other to split (Ruppert, 1995).
 */
export function shellShare(length: number): number {
  let radius = 1;
  while (3 * radius > 2 * length) radius /= 2;
  while (3 * radius < length) radius *= 2;
  return radius / length;
}
