import { triangleOf } from '../primitives/half-edges.js';
import type { Cdt } from './cdt.js';

/**
 * Sets each triangle's zone to its face: the triangles that it reaches without crossing a fixed edge. Face 0 is the
 * outermost. Returns, for each face, a fixed half-edge of it that has an earlier face behind it (or the frame).
 */
export function numberFaces({ zones, twins, labels, edgeAt, triangleCount }: Cdt): number[] {
  zones.fill(-1);
  const entries: number[] = [];
  const borders = [edgeAt[0]];
  const stack = new Int32Array(triangleCount);
  for (const entry of borders) {
    if (zones[triangleOf(entry)] >= 0) continue;
    const face = entries.push(entry) - 1;
    stack[0] = triangleOf(entry);
    zones[stack[0]] = face;
    for (let size = 1; size > 0; ) {
      const tri = stack[--size];
      for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
        const behind = triangleOf(twins[edge]);
        if (twins[edge] < 0 || zones[behind] >= 0) continue;
        if (labels[edge] !== 0) {
          borders.push(twins[edge]);
        } else {
          zones[behind] = face;
          stack[size++] = behind;
        }
      }
    }
  }
  return entries;
}

/** Replaces each triangle's face number by that face's zone. */
export function paintFaces({ zones, triangleCount }: Cdt, zoneOfFace: ArrayLike<number>): void {
  for (let tri = 0; tri < triangleCount; tri++) zones[tri] = zoneOfFace[zones[tri]];
}
