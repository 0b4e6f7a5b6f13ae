// A face is the triangles that reach one another without crossing a fixed edge.
import { triangleOf } from '../primitives/half-edges.js';
import type { Cdt } from './cdt.js';

/**
 * Sets the zone of the face that holds a triangle, whose triangles must all have the same other zone.
 * @param borders Gains the far half of each fixed edge that has that other zone behind it.
 */
export function fillFace({ zones, twins, labels }: Cdt, first: number, zone: number, borders: number[] = []): void {
  const old = zones[first];
  zones[first] = zone;
  const stack = [first];
  for (let tri = stack.pop(); tri !== undefined; tri = stack.pop()) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const behind = triangleOf(twins[edge]);
      if (twins[edge] < 0 || zones[behind] !== old) continue;
      if (labels[edge] !== 0) {
        borders.push(twins[edge]);
      } else {
        zones[behind] = zone;
        stack.push(behind);
      }
    }
  }
}

/**
 * Sets each triangle's zone to the number of its face. Face 0 is the outermost. Returns, for each other face, a fixed
 * half-edge of it that has an earlier face behind it.
 */
export function numberFaces(cdt: Cdt): number[] {
  cdt.zones.fill(-1);
  const entries: number[] = [];
  const borders: number[] = [];
  fillFace(cdt, triangleOf(cdt.edgeAt[0]), 0, borders);
  for (const entry of borders) {
    if (cdt.zones[triangleOf(entry)] < 0) fillFace(cdt, triangleOf(entry), entries.push(entry), borders);
  }
  return entries;
}
