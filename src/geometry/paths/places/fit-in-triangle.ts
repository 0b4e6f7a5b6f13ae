// Where a disc fits is bounded by curves at its radius from the walls: a line beside each wall and a circle round each
// corner. The nearest such place is the target itself, the nearest point of one curve, or a crossing of two.
import { floodAlong } from '../../navmesh/flood.js';
import { type Floor, VertexKind } from '../../navmesh/graph/graph.js';
import { lengthSqOf } from '../../navmesh/passages/passages.js';
import { copySpot, createGraphSpot, type Spot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { nextEdge } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { segmentDistSq } from '../../primitives/segment.js';
import type { Ground } from './ground.js';
import { walk } from './walk.js';

/** A search for the place nearest to (x, y, z) where the disc fits. */
export interface FitSearch {
  readonly ground: Ground;
  readonly x: number;
  readonly y: number;
  /** NaN if height does not count. */
  z: number;
  /** If set, only places that this spot can see count. */
  eye: Spot<'graph'> | null;
  /** The best so far, and the square of its distance. */
  readonly best: Spot<'graph'>;
  distSq: number;
  /** The place being tried, and the walls within a radius of its triangle. */
  readonly candidate: Spot<'graph'>;
  walls: number[];
}

/** A line through (x, y) along the unit vector (dx, dy), or a circle round (x, y). */
interface Curve {
  isCircle: boolean;
  x: number;
  y: number;
  dx: number;
  dy: number;
  /** From the target to the curve's nearest point. */
  distSq: number;
}

const enum Steps {
  Triangle = 60,
}

export function createFitSearch(ground: Ground, { x, y }: Point): FitSearch {
  const [best, candidate] = [createGraphSpot(), createGraphSpot()];
  return { ground, x, y, z: NaN, eye: null, best, distSq: Infinity, candidate, walls: [] };
}

/** Improves on the best place so far with any in this triangle. */
export function fitInTriangle(search: FitSearch, tri: number): void {
  const { ground, candidate } = search;
  const { graph, disc } = ground;
  // No point in a triangle is further than its longest side over √3 from a vertex.
  const longestSq = Math.max(
    lengthSqOf(graph, 3 * tri),
    lengthSqOf(graph, 3 * tri + 1),
    lengthSqOf(graph, 3 * tri + 2),
  );
  if (4 * longestSq < 2.99 * disc.widthSq) return;
  ground.steps += Steps.Triangle;
  candidate.triangle = tri;
  search.walls = findWallsNear(ground, candidate);
  tryPoint(search, search.x, search.y);
  const curves: Curve[] = [];
  for (const wall of search.walls) addCurves(search, wall, curves);
  curves.sort((a, b) => a.distSq - b.distSq);
  for (let i = 1; i < curves.length && curves[i].distSq < search.distSq; i++) {
    for (let j = 0; j < i; j++) {
      if (curves[j].isCircle) tryCrossings(search, curves[i], curves[j]);
      else tryCrossings(search, curves[j], curves[i]);
    }
  }
}

/** Moves the spot about in its triangle. */
function findWallsNear({ graph, disc, flood }: Ground, spot: Spot<'graph'>): number[] {
  const { vertices, triangles } = graph;
  const walls = new Set<number>();
  for (let edge = 3 * spot.triangle; edge < 3 * spot.triangle + 3; edge++) {
    const end = 2 * triangles[nextEdge(edge)];
    spot.x = vertices[2 * triangles[edge]];
    spot.y = vertices[2 * triangles[edge] + 1];
    floodAlong(flood, graph, spot, { x: vertices[end], y: vertices[end + 1] }, disc.radius + disc.slack);
    for (let i = 0; i < flood.wallCount; i++) walls.add(flood.walls[i]);
  }
  return [...walls];
}

/** 0 inside it. */
export function distSqToTriangle({ vertices, triangles }: Floor, tri: number, { x, y }: Point): number {
  let least = Infinity;
  let isOutside = false;
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const a = 2 * triangles[edge];
    const b = 2 * triangles[nextEdge(edge)];
    least = Math.min(least, segmentDistSq(x, y, vertices[a], vertices[a + 1], vertices[b], vertices[b + 1]));
    isOutside ||=
      (vertices[b] - vertices[a]) * (y - vertices[a + 1]) < (vertices[b + 1] - vertices[a + 1]) * (x - vertices[a]);
  }
  return isOutside ? least : 0;
}

/** Tries the nearest point of the wall's line and of its corner's circle, and keeps those that could do better. */
function addCurves(search: FitSearch, wall: number, curves: Curve[]): void {
  const { vertices, triangles, kinds } = search.ground.graph;
  const { radius } = search.ground.disc;
  const x = vertices[2 * triangles[wall]];
  const y = vertices[2 * triangles[wall] + 1];
  const spanX = vertices[2 * triangles[nextEdge(wall)]] - x;
  const spanY = vertices[2 * triangles[nextEdge(wall)] + 1] - y;
  const length = Math.sqrt(spanX * spanX + spanY * spanY);
  const dx = spanX / length;
  const dy = spanY / length;
  const toX = search.x - x;
  const toY = search.y - y;
  const along = Math.max(0, Math.min(length, toX * dx + toY * dy));
  const nearX = x - radius * dy + along * dx;
  const nearY = y + radius * dx + along * dy;
  const distSq = tryPoint(search, nearX, nearY);
  if (radius === 0) return;
  if (distSq < search.distSq) curves.push({ isCircle: false, x: nearX, y: nearY, dx, dy, distSq });
  if (kinds[triangles[wall]] !== VertexKind.Corner) return;
  const scale = radius / Math.sqrt(toX * toX + toY * toY);
  // From its centre, all of a circle is equally near.
  const toCircleSq = tryPoint(search, x + toX * scale, y + toY * scale) || 0;
  if (toCircleSq < search.distSq) curves.push({ isCircle: true, x, y, dx, dy, distSq: toCircleSq });
}

/** `one` is a circle only if `other` is too. Curves that just miss are taken to touch. */
function tryCrossings(search: FitSearch, one: Curve, other: Curve): void {
  const { radius } = search.ground.disc;
  const toX = other.x - one.x;
  const toY = other.y - one.y;
  let { x, y, dx, dy } = one;
  if (!other.isCircle) {
    const along = (toX * other.dy - toY * other.dx) / (dx * other.dy - dy * other.dx);
    tryPoint(search, x + along * dx, y + along * dy);
    return;
  }
  if (one.isCircle) {
    // Equal circles cross on the line halfway between their centres.
    const distance = Math.sqrt(toX * toX + toY * toY);
    x += toX / 2;
    y += toY / 2;
    dx = -toY / distance;
    dy = toX / distance;
  }
  const along = (other.x - x) * dx + (other.y - y) * dy;
  const across = (other.y - y) * dx - (other.x - x) * dy;
  if (!(Math.abs(across) <= radius + search.ground.disc.slack)) return;
  const half = Math.sqrt(Math.max(0, radius * radius - across * across));
  tryPoint(search, x + (along - half) * dx, y + (along - half) * dy);
  tryPoint(search, x + (along + half) * dx, y + (along + half) * dy);
}

/** Keeps the point if it is the best so far. Returns the square of its distance, seen from above. */
function tryPoint(search: FitSearch, x: number, y: number): number {
  const {
    ground: { graph },
    eye,
    candidate,
  } = search;
  const distSq = (x - search.x) * (x - search.x) + (y - search.y) * (y - search.y);
  candidate.x = x;
  candidate.y = y;
  if (!(distSq < search.distSq) || !candidateFits(search)) return distSq;
  if (eye !== null && walk(graph, eye.triangle, eye, candidate) !== candidate.triangle) return distSq;
  setHeight(graph, candidate);
  const rise = candidate.z - search.z || 0;
  if (distSq + rise * rise < search.distSq) {
    search.distSq = distSq + rise * rise;
    copySpot(search.best, candidate);
  }
  return distSq;
}

function candidateFits({ ground: { graph, disc }, candidate, walls }: FitSearch): boolean {
  const { vertices, triangles } = graph;
  const { x, y, triangle } = candidate;
  for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
    const a = 2 * triangles[edge];
    const dx = vertices[2 * triangles[nextEdge(edge)]] - vertices[a];
    const dy = vertices[2 * triangles[nextEdge(edge)] + 1] - vertices[a + 1];
    const outside = dy * (x - vertices[a]) - dx * (y - vertices[a + 1]);
    if (outside > (disc.slack / 2) * (Math.abs(dx) + Math.abs(dy))) return false;
  }
  const clearance = Math.max(0, disc.radius - 0.75 * disc.slack);
  return walls.every((wall) => {
    const a = 2 * triangles[wall];
    const b = 2 * triangles[nextEdge(wall)];
    return segmentDistSq(x, y, vertices[a], vertices[a + 1], vertices[b], vertices[b + 1]) >= clearance * clearance;
  });
}
