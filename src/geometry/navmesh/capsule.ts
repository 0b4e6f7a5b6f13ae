import { nextEdge } from '../primitives/half-edges.js';
import type { Point } from '../primitives/point.js';
import type { Floor } from './graph/graph.js';

/** The ground that a disc covers as it moves in a straight line. With no length it is the disc. */
export interface Capsule {
  x: number;
  y: number;
  /** The unit direction. */
  dirX: number;
  dirY: number;
  length: number;
  radius: number;
}

export function createCapsule(): Capsule {
  return { x: NaN, y: NaN, dirX: NaN, dirY: NaN, length: NaN, radius: NaN };
}

/** Lays the capsule from one point to another. The radius is left as it is. */
export function aimCapsule(capsule: Capsule, from: Point, to: Point): void {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const length = Math.sqrt(dx * dx + dy * dy);
  capsule.x = from.x;
  capsule.y = from.y;
  capsule.dirX = length > 0 ? dx / length : 1;
  capsule.dirY = length > 0 ? dy / length : 0;
  capsule.length = length;
}

/** How far along the capsule's line a vertex lies. */
export function alongCapsule({ x, y, dirX, dirY }: Capsule, vertices: Float64Array, vertex: number): number {
  return (vertices[2 * vertex] - x) * dirX + (vertices[2 * vertex + 1] - y) * dirY;
}

/** How far to the left of the capsule's line a vertex lies. */
export function leftOfCapsule({ x, y, dirX, dirY }: Capsule, vertices: Float64Array, vertex: number): number {
  return (vertices[2 * vertex + 1] - y) * dirX - (vertices[2 * vertex] - x) * dirY;
}

export function edgeMeetsCapsule({ vertices, triangles }: Floor, edge: number, capsule: Capsule): boolean {
  const { length, radius } = capsule;
  const a = triangles[edge];
  const b = triangles[nextEdge(edge)];
  const aLeft = leftOfCapsule(capsule, vertices, a);
  const bLeft = leftOfCapsule(capsule, vertices, b);
  if ((aLeft > radius && bLeft > radius) || (aLeft < -radius && bLeft < -radius)) return false;
  const aAlong = alongCapsule(capsule, vertices, a);
  const bAlong = alongCapsule(capsule, vertices, b);
  if (aLeft < 0 !== bLeft < 0) {
    const crossing = aAlong + ((bAlong - aAlong) * aLeft) / (aLeft - bLeft);
    if (crossing >= 0 && crossing <= length) return true;
  }
  // Segments that do not cross are nearest at an end of one of them. This is written out, as a call would box doubles.
  const aBeyond = Math.max(0, -aAlong, aAlong - length);
  const bBeyond = Math.max(0, -bAlong, bAlong - length);
  if (Math.min(aBeyond * aBeyond + aLeft * aLeft, bBeyond * bBeyond + bLeft * bLeft) <= radius * radius) return true;
  const run = bAlong - aAlong;
  const rise = bLeft - aLeft;
  const sizeSq = run * run + rise * rise;
  for (let end = 0; end < 2; end++) {
    const foot = (end * length - aAlong) * run - aLeft * rise;
    const offset = (end * length - aAlong) * rise + aLeft * run;
    if (foot > 0 && foot < sizeSq && offset * offset <= radius * radius * sizeSq) return true;
  }
  return false;
}
