import type { Floor } from '../../navmesh/graph/graph.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';

/**
 * Follows a straight line from a point in `first`, and returns the triangle where it ends or meets a wall. Adds to
 * `entered` the half-edge by which it enters each further triangle.
 */
export function walk(floor: Floor, first: number, from: Point, to: Point, entered?: number[]): number {
  const { vertices, triangles, twins } = floor;
  const { x, y } = to;
  const dx = x - from.x;
  const dy = y - from.y;
  let tri = first;
  let entry = -1;
  for (let edge = 3 * tri, stepsLeft = twins.length; edge < 3 * tri + 3 && stepsLeft > 0; edge++) {
    // At a vertex, another edge may lead on past a wall.
    if (edge === entry || twins[edge] < 0) continue;
    const ax = vertices[2 * triangles[edge]] - x;
    const ay = vertices[2 * triangles[edge] + 1] - y;
    const bx = vertices[2 * triangles[nextEdge(edge)]] - x;
    const by = vertices[2 * triangles[nextEdge(edge)] + 1] - y;
    if (ax * by >= ay * bx || dx * ay > dy * ax || dx * by < dy * bx) continue;
    entry = twins[edge];
    tri = triangleOf(entry);
    entered?.push(entry);
    edge = 3 * tri - 1;
    stepsLeft--;
  }
  return tri;
}
