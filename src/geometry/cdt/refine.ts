// Delaunay refinement (Ruppert, 1995; Shewchuk, 2002). A segment is split only when a bad triangle's new point
// encroaches on it, or when it is not Delaunay and has to be.

import { nextEdge, triangleOf } from '../primitives/half-edges.js';
import { createHeap, type Heap, popHeap, pushHeap } from '../primitives/heap.js';
import { unitVectorOfDegrees } from '../primitives/rotation.js';
import { addVertex, type Cdt, distSq, dotAt, headOf, nextSpoke } from './cdt.js';
import { findEncroached } from './encroach.js';
import { circleHolds, isDelaunay } from './flip.js';
import { insertVertex } from './insert-point.js';
import { areaAt, edgeLengthSq, findOffCentre, shellShare, shortestEdge, sineFacing } from './quality.js';
import { canSplitEdge, splitEdge } from './split.js';

export interface Goals {
  /** In degrees. */
  readonly minAngle: number;
  /** Zone -> its largest triangle. Zone 0 is not refined. */
  readonly maxAreas: readonly number[];
  readonly conforming: boolean;
  readonly maxAddedPoints: number;
  /** No point is added nearer than this to another. */
  readonly tolerance: number;
}

interface Refinement {
  readonly cdt: Cdt;
  readonly goals: Goals;
  readonly minSine: number;
  /** Bad triangles by the squared length of their shortest edge. An entry whose key no longer fits is stale. */
  readonly bad: Heap;
  /** Fixed half-edges that were not Delaunay when last seen. */
  readonly unconforming: number[];
  /** A vertex added on a segment -> that segment's ends. */
  readonly hosts: Map<number, readonly [number, number]>;
  /** Whether some point could not be placed within the precision of doubles. */
  isStuck: boolean;
}

export function hasGoal({ minAngle, conforming, maxAreas }: Goals): boolean {
  return minAngle > 0 || conforming || maxAreas.some((area) => area < Infinity);
}

/** Adds points until the goals are met, and returns whether they were. */
export function refine(cdt: Cdt, goals: Goals): boolean {
  const minSine = unitVectorOfDegrees(goals.minAngle).y;
  const work: Refinement = {
    cdt,
    goals,
    minSine,
    bad: createHeap(),
    unconforming: [],
    hosts: new Map(),
    isStuck: false,
  };
  const { bad, unconforming } = work;
  const vertexLimit = cdt.vertexCount + goals.maxAddedPoints;
  for (let tri = 0; tri < cdt.triangleCount; tri++) inspect(work, tri);
  while (unconforming.length > 0 || bad.size > 0) {
    const edge = unconforming.pop();
    const key = bad.keys[0];
    const tri = edge === undefined ? popHeap(bad) : -1;
    if (edge === undefined ? urgency(work, tri) !== key : !isUnconforming(cdt, edge)) continue;
    if (cdt.vertexCount >= vertexLimit) return false;
    const isSplit = edge === undefined ? splitBadTriangle(work, tri) : splitSegment(work, edge);
    if (!isSplit) work.isStuck = true;
  }
  return !work.isStuck;
}

function inspect(work: Refinement, tri: number): void {
  const key = urgency(work, tri);
  if (key < Infinity) pushHeap(work.bad, tri, key);
  if (!work.goals.conforming) return;
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) if (isUnconforming(work.cdt, edge)) work.unconforming.push(edge);
}

/** Inserting a vertex changes just the triangles round it. */
function inspectAround(work: Refinement, vertex: number): void {
  const first = work.cdt.edgeAt[vertex];
  let spoke = first;
  do {
    inspect(work, triangleOf(spoke));
    spoke = nextSpoke(work.cdt, spoke);
  } while (spoke !== first);
}

function isUnconforming(cdt: Cdt, edge: number): boolean {
  return cdt.labels[edge] !== 0 && cdt.twins[edge] >= 0 && !isDelaunay(cdt, edge);
}

/** A bad triangle's key in the heap, or Infinity for a good one. */
function urgency(work: Refinement, tri: number): number {
  const { cdt } = work;
  if (cdt.zones[tri] === 0) return Infinity;
  const shortest = shortestEdge(cdt, tri);
  const isBad =
    areaAt(cdt, shortest) > work.goals.maxAreas[cdt.zones[tri]] ||
    (work.minSine > 0 && sineFacing(cdt, shortest) < work.minSine && !spansSharpCorner(work, shortest));
  return isBad ? edgeLengthSq(cdt, shortest) : Infinity;
}

/** As a share of the squared radius: far more than rounding, and far less than the step between two circles. */
const SAME_SHELL = 1e-3;

/**
 * Whether an edge joins two segments that meet at under 60 degrees, at the same distance from their corner. Splitting
 * its triangle would only make a smaller one like it (Miller, Pav and Walkington, 2003).
 */
function spansSharpCorner({ cdt, hosts }: Refinement, edge: number): boolean {
  const a = cdt.corners[edge];
  const b = headOf(cdt, edge);
  const [aHost, bHost] = [hosts.get(a), hosts.get(b)];
  const corner = aHost === bHost ? undefined : aHost?.find((end) => bHost?.includes(end));
  if (corner === undefined) return false;
  const radiusSq = distSq(cdt, corner, a);
  return Math.abs(distSq(cdt, corner, b) - radiusSq) < SAME_SHELL * radiusSq && 2 * dotAt(cdt, corner, a, b) > radiusSq;
}

function splitBadTriangle(work: Refinement, tri: number): boolean {
  const { cdt } = work;
  const shortest = shortestEdge(cdt, tri);
  const { x, y } = findOffCentre(cdt, shortest, work.minSine);
  if (!Number.isFinite(x + y)) return false;
  const vertex = addVertex(cdt, x, y);
  const { corners } = cdt;
  const isPlaced = circleHolds(cdt, corners[3 * tri], corners[3 * tri + 1], corners[3 * tri + 2], vertex);
  const encroached = isPlaced ? findEncroached(cdt, tri, vertex) : -1;
  if (isPlaced && encroached < 0 && insertVertex(cdt, shortest, vertex, work.goals.tolerance) === vertex) {
    inspectAround(work, vertex);
    return true;
  }
  cdt.vertexCount--;
  if (encroached < 0 || !splitSegment(work, encroached)) return false;
  inspect(work, tri);
  return true;
}

function splitSegment(work: Refinement, edge: number): boolean {
  const { cdt, hosts } = work;
  const a = cdt.corners[edge];
  const b = cdt.corners[nextEdge(edge)];
  const length = Math.sqrt(distSq(cdt, a, b));
  if (length <= 4 * work.goals.tolerance) return false;
  const share = hosts.has(a) === hosts.has(b) ? 0.5 : hosts.has(b) ? shellShare(length) : 1 - shellShare(length);
  const along = (axis: number) =>
    cdt.coords[2 * a + axis] + share * (cdt.coords[2 * b + axis] - cdt.coords[2 * a + axis]);
  const vertex = addVertex(cdt, along(0), along(1));
  if (!canSplitEdge(cdt, edge, vertex)) {
    cdt.vertexCount--;
    return false;
  }
  hosts.set(vertex, hosts.get(a) ?? hosts.get(b) ?? [a, b]);
  splitEdge(cdt, edge, vertex);
  inspectAround(work, vertex);
  return true;
}
