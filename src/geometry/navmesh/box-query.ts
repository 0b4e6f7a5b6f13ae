import { visitBox } from '../bvh/traverse.js';
import { checkFinite, checkObject, refuse } from '../primitives/checks.js';
import { nextEdge } from '../primitives/half-edges.js';
import type { Box } from '../primitives/point.js';
import { orient } from '../primitives/predicates.js';
import { checkNavMesh } from './check.js';
import type { NavMesh } from './mesh.js';

/**
 * The triangles that overlap or touch a box, on every floor, in rising order. The test is exact.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function trianglesInBox(mesh: NavMesh, box: Box): number[] {
  checkNavMesh(mesh, 'mesh');
  checkObject(box, 'box');
  const { minX, minY, maxX, maxY } = box;
  const bounds = { minX, minY, maxX, maxY };
  for (const [key, value] of Object.entries(bounds)) checkFinite(value, `box.${key}`);
  if (maxX < minX) refuse('box.maxX', maxX, `at least box.minX, ${minX}`);
  if (maxY < minY) refuse('box.maxY', maxY, `at least box.minY, ${minY}`);

  const found: number[] = [];
  const collect = (list: number[], tri: number) => {
    if (meetsBox(mesh, tri, bounds)) list.push(tri);
    return false;
  };
  visitBox(mesh.bvh, bounds, collect, found);
  return found.sort((a, b) => a - b);
}

/** Two convex shapes meet unless a side of one separates them. */
function meetsBox({ vertices, triangles }: NavMesh, tri: number, { minX, minY, maxX, maxY }: Box): boolean {
  let sidesBeyond = 0b1111;
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const ax = vertices[2 * triangles[edge]];
    const ay = vertices[2 * triangles[edge] + 1];
    const bx = vertices[2 * triangles[nextEdge(edge)]];
    const by = vertices[2 * triangles[nextEdge(edge)] + 1];
    if (orient(ax, ay, bx, by, by > ay ? minX : maxX, bx > ax ? maxY : minY) < 0) return false;
    sidesBeyond &= (ax < minX ? 1 : 0) | (ax > maxX ? 2 : 0) | (ay < minY ? 4 : 0) | (ay > maxY ? 8 : 0);
  }
  return sidesBeyond === 0;
}
