import type { Floor } from '../../navmesh/graph/graph.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import { clearMarks, createMarks, type Marks, mark } from '../marks.js';

/** What lies within reach of a shape, over floor that is joined to it. Other floors above and below stay out. */
export interface Nearby {
  /** The shape: x, y of a point, of the two ends of a segment, or of the three corners of a triangle. */
  readonly shape: Float64Array;
  cornerCount: number;
  reach: number;
  readonly triangles: number[];
  triangleCount: number;
  /** Half-edges. */
  readonly walls: number[];
  wallCount: number;
  readonly seen: Marks;
}

export function createNearby(): Nearby {
  return {
    shape: new Float64Array(6),
    cornerCount: 1,
    reach: NaN,
    triangles: [],
    triangleCount: 0,
    walls: [],
    wallCount: 0,
    seen: createMarks(),
  };
}

export function aimAtPoint(nearby: Nearby, { x, y }: { x: number; y: number }): void {
  nearby.shape[0] = x;
  nearby.shape[1] = y;
  nearby.cornerCount = 1;
}

export function aimAtTriangle(nearby: Nearby, { vertices, triangles }: Floor, tri: number): void {
  for (let i = 0; i < 3; i++) {
    nearby.shape[2 * i] = vertices[2 * triangles[3 * tri + i]];
    nearby.shape[2 * i + 1] = vertices[2 * triangles[3 * tri + i] + 1];
  }
  nearby.cornerCount = 3;
}

/** Floods from a triangle that meets the shape. On a navmesh, a graph's `homes` make what it blocks count as wall. */
export function gatherNearby(nearby: Nearby, floor: Floor, seed: number, homes?: Int32Array): void {
  const { triangles, walls, seen } = nearby;
  const { twins } = floor;
  clearMarks(seen, twins.length / 3);
  mark(seen, seed);
  triangles[0] = seed;
  let triangleCount = 1;
  let wallCount = 0;
  for (let i = 0; i < triangleCount; i++) {
    for (let edge = 3 * triangles[i]; edge < 3 * triangles[i] + 3; edge++) {
      const twin = twins[edge];
      if ((twin >= 0 && seen.stamps[triangleOf(twin)] === seen.stamp) || !isWithinReach(nearby, floor, edge)) continue;
      if (twin < 0 || (homes !== undefined && homes[triangleOf(twin)] < 0)) walls[wallCount++] = edge;
      else if (mark(seen, triangleOf(twin))) triangles[triangleCount++] = triangleOf(twin);
    }
  }
  nearby.triangleCount = triangleCount;
  nearby.wallCount = wallCount;
}

/** Exact for a point. For a longer shape it may say yes to an edge that passes just beyond a corner. */
function isWithinReach(nearby: Nearby, { vertices, triangles }: Floor, edge: number): boolean {
  const { shape, cornerCount, reach } = nearby;
  const ax = vertices[2 * triangles[edge]];
  const ay = vertices[2 * triangles[edge] + 1];
  const dx = vertices[2 * triangles[nextEdge(edge)]] - ax;
  const dy = vertices[2 * triangles[nextEdge(edge)] + 1] - ay;
  const lengthSq = dx * dx + dy * dy;
  if (cornerCount === 1) {
    const share = Math.max(0, Math.min(1, ((shape[0] - ax) * dx + (shape[1] - ay) * dy) / lengthSq));
    const offX = shape[0] - ax - share * dx;
    const offY = shape[1] - ay - share * dy;
    return offX * offX + offY * offY <= reach * reach;
  }
  // Look for a line that parts them: beside or past the edge, or beyond a side of the shape.
  const margin = reach * Math.sqrt(lengthSq);
  let beyond = 0b1111;
  for (let i = 0; i < 2 * cornerCount; i += 2) {
    const x = shape[i] - ax;
    const y = shape[i + 1] - ay;
    const along = x * dx + y * dy;
    const across = y * dx - x * dy;
    beyond &=
      +(along < -margin) | (+(along > lengthSq + margin) << 1) | (+(across < -margin) << 2) | (+(across > margin) << 3);
    const next = (i + 2) % (2 * cornerCount);
    const sideX = shape[next] - shape[i];
    const sideY = shape[next + 1] - shape[i + 1];
    const outside = Math.min(y * sideX - x * sideY, (y - dy) * sideX - (x - dx) * sideY);
    if (outside > 0 && outside * outside > reach * reach * (sideX * sideX + sideY * sideY)) return false;
  }
  return beyond === 0;
}
