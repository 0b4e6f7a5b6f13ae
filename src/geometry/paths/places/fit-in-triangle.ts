// Where a disc fits is bounded by curves at its radius from the walls: a line beside each wall and a circle round each
// corner. The nearest such place is the target itself, the nearest point of one curve, or a crossing of two.
import { type SearchGraph, VertexKind } from '../../navmesh/graph/graph.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { nextEdge } from '../../primitives/half-edges.js';
import { segmentDistSq } from '../../primitives/segment.js';
import type { Disc } from '../disc.js';
import { copySpot, POINT, walk } from './enter.js';
import { aimAtTriangle, createNearby, gatherNearby } from './nearby.js';

/** A search for the place nearest to (x, y, z) where the disc fits. */
export interface FitSearch {
  graph: SearchGraph;
  disc: Disc;
  x: number;
  y: number;
  /** NaN if height does not count. */
  z: number;
  /** If set, only places that this spot can see count. */
  eye: Spot | null;
  /** The best so far, and the square of its distance. */
  best: Spot;
  distSq: number;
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

const nearby = /* @__PURE__ */ createNearby();
const candidate = /* @__PURE__ */ createSpot();

/** Improves on the best place so far with any in this triangle. */
export function fitInTriangle(search: FitSearch, tri: number): void {
  const { graph, disc } = search;
  aimAtTriangle(nearby, graph, tri);
  candidate.triangle = tri;
  if (!isPromising(search)) return;
  nearby.reach = disc.radius + disc.slack;
  gatherNearby(nearby, graph, tri);
  tryPoint(search, search.x, search.y);
  const curves: Curve[] = [];
  for (let i = 0; i < nearby.wallCount; i++) addCurves(search, nearby.walls[i], curves);
  curves.sort((a, b) => a.distSq - b.distSq);
  for (let i = 1; i < curves.length && curves[i].distSq < search.distSq; i++) {
    for (let j = 0; j < i; j++) {
      if (curves[j].isCircle) tryCrossings(search, curves[i], curves[j]);
      else tryCrossings(search, curves[j], curves[i]);
    }
  }
}

/**
 * Whether the triangle is near enough, and large enough: no point in it is further than longest side / √3 from a
 * vertex.
 */
function isPromising({ x, y, distSq, disc }: FitSearch): boolean {
  const { shape } = nearby;
  let longestSq = 0;
  let nearestSq = Infinity;
  let isOutside = false;
  for (let i = 0, j = 4; i < 6; j = i, i += 2) {
    const dx = shape[i] - shape[j];
    const dy = shape[i + 1] - shape[j + 1];
    longestSq = Math.max(longestSq, dx * dx + dy * dy);
    nearestSq = Math.min(nearestSq, segmentDistSq(x, y, shape[j], shape[j + 1], shape[i], shape[i + 1]));
    isOutside ||= dx * (y - shape[j + 1]) < dy * (x - shape[j]);
  }
  return 4 * longestSq >= 2.99 * disc.widthSq && (!isOutside || nearestSq < distSq);
}

/** Tries the nearest point of the wall's line and of its corner's circle, and keeps those that could do better. */
function addCurves(search: FitSearch, wall: number, curves: Curve[]): void {
  const { vertices, triangles, kinds } = search.graph;
  const { radius } = search.disc;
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
  const { radius } = search.disc;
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
  if (!(Math.abs(across) <= radius + search.disc.slack)) return;
  const half = Math.sqrt(Math.max(0, radius * radius - across * across));
  tryPoint(search, x + (along - half) * dx, y + (along - half) * dy);
  tryPoint(search, x + (along + half) * dx, y + (along + half) * dy);
}

/** Keeps the point if it is the best so far. Returns the square of its distance, seen from above. */
function tryPoint(search: FitSearch, x: number, y: number): number {
  const { graph, eye } = search;
  const distSq = (x - search.x) * (x - search.x) + (y - search.y) * (y - search.y);
  candidate.x = x;
  candidate.y = y;
  if (!(distSq < search.distSq) || !candidateFits(search)) return distSq;
  if (eye !== null && walk(graph, eye, candidate, POINT) !== candidate.triangle) return distSq;
  setHeight(graph, candidate);
  const rise = candidate.z - search.z || 0;
  if (distSq + rise * rise < search.distSq) {
    search.distSq = distSq + rise * rise;
    copySpot(search.best, candidate);
  }
  return distSq;
}

function candidateFits({ graph: { vertices, triangles }, disc }: FitSearch): boolean {
  const { shape, walls, wallCount } = nearby;
  const { x, y } = candidate;
  for (let i = 0, j = 4; i < 6; j = i, i += 2) {
    const dx = shape[i] - shape[j];
    const dy = shape[i + 1] - shape[j + 1];
    if (dy * (x - shape[j]) - dx * (y - shape[j + 1]) > (disc.slack / 2) * (Math.abs(dx) + Math.abs(dy))) return false;
  }
  const clearance = disc.radius - 0.75 * disc.slack;
  for (let i = 0; i < wallCount && clearance > 0; i++) {
    const a = 2 * triangles[walls[i]];
    const b = 2 * triangles[nextEdge(walls[i])];
    if (segmentDistSq(x, y, vertices[a], vertices[a + 1], vertices[b], vertices[b + 1]) < clearance * clearance)
      return false;
  }
  return true;
}
