import { withRoom } from '../primitives/arrays.js';
import { NavError } from '../primitives/errors.js';
import { nextEdge, previousEdge } from '../primitives/half-edges.js';
import { type CircleTest, orient } from '../primitives/predicates.js';

/**
 * A constrained Delaunay triangulation that is being built. The arrays have spare room and are replaced as they grow.
 * All points lie inside a frame, the triangle of vertices 0, 1 and 2, so that none is a special case on the hull.
 */
export interface Cdt {
  /** Vertex -> x, y. */
  coords: Float64Array;
  /** Vertex -> a half-edge that leaves it. */
  edgeAt: Int32Array;
  /** Half-edge -> the vertex it leaves. */
  corners: Int32Array;
  /** Half-edge -> its opposite, or -1 on the frame. */
  twins: Int32Array;
  /** Half-edge -> 0 if it may be flipped, else the label of the segment that fixes it. Opposites agree. */
  labels: Int32Array;
  /** Triangle -> any number that its parts inherit when it is split. */
  zones: Int32Array;
  vertexCount: number;
  triangleCount: number;
  /** Whether all coordinates are whole, which makes plain arithmetic exact for nearby points. */
  isIntegral: boolean;
  /** Decides what plain arithmetic leaves in doubt. */
  readonly inCircle: CircleTest;
  /** Half-edges that wait for the Delaunay test. Empty between operations. */
  readonly suspects: number[];
}

export const enum Frame {
  VertexCount = 3,
  Label = -1,
}

export const MAX_POINTS = 16_777_216;

export function checkPointCount(count: number, subject: string): void {
  if (count <= MAX_POINTS) return;
  throw new NavError('LIMIT_EXCEEDED', `${subject} has more than ${MAX_POINTS} entries, which is the limit.`);
}

/** Smaller values count as 0, since the exact predicates would underflow on their differences. */
export function flushTiny(value: number): number {
  return Math.abs(value) < 1e-40 ? 0 : value;
}

/** Adds a vertex that no triangle uses yet, and room for the two triangles that inserting it will add. */
export function addVertex(cdt: Cdt, x: number, y: number): number {
  const vertex = cdt.vertexCount++;
  cdt.coords = withRoom(cdt.coords, 2 * cdt.vertexCount);
  cdt.edgeAt = withRoom(cdt.edgeAt, cdt.vertexCount);
  cdt.zones = withRoom(cdt.zones, cdt.triangleCount + 2);
  reserveEdges(cdt, 6);
  cdt.coords[2 * vertex] = flushTiny(x);
  cdt.coords[2 * vertex + 1] = flushTiny(y);
  cdt.isIntegral &&= Number.isInteger(x) && Number.isInteger(y);
  return vertex;
}

/** Makes room for `count` half-edges past the last triangle. */
export function reserveEdges(cdt: Cdt, count: number): void {
  const length = 3 * cdt.triangleCount + count;
  if (length <= cdt.corners.length) return;
  cdt.corners = withRoom(cdt.corners, length);
  cdt.twins = withRoom(cdt.twins, length);
  cdt.labels = withRoom(cdt.labels, length);
}

/** Copies a half-edge to another slot, and points its opposite there. */
export function moveEdge({ corners, twins, labels }: Cdt, from: number, to: number): void {
  const twin = twins[from];
  corners[to] = corners[from];
  labels[to] = labels[from];
  twins[to] = twin;
  if (twin >= 0) twins[twin] = to;
}

/** Makes two half-edges opposites, with this label. */
export function joinEdges({ twins, labels }: Cdt, one: number, other: number, label: number): void {
  twins[one] = other;
  twins[other] = one;
  labels[one] = label;
  labels[other] = label;
}

/** The vertex that a half-edge leads to. */
export function headOf({ corners }: Cdt, edge: number): number {
  return corners[nextEdge(edge)];
}

/** The corner of a half-edge's triangle that faces it. */
export function apexOf({ corners }: Cdt, edge: number): number {
  return corners[previousEdge(edge)];
}

/** The next half-edge that leaves the same vertex, counter-clockwise. */
export function nextSpoke({ twins }: Cdt, edge: number): number {
  return twins[previousEdge(edge)];
}

/** Exactly: 1 if vertex c lies left of a -> b, -1 if right, 0 if in line. */
export function turn({ coords }: Cdt, a: number, b: number, c: number): number {
  const area = orient(
    coords[2 * a],
    coords[2 * a + 1],
    coords[2 * b],
    coords[2 * b + 1],
    coords[2 * c],
    coords[2 * c + 1],
  );
  return area > 0 ? 1 : area < 0 ? -1 : 0;
}

export function distSq({ coords }: Cdt, a: number, b: number): number {
  const dx = coords[2 * b] - coords[2 * a];
  const dy = coords[2 * b + 1] - coords[2 * a + 1];
  return dx * dx + dy * dy;
}

/** The dot product of the vectors from vertex `from` to a and to b: negative where the angle is obtuse. */
export function dotAt({ coords }: Cdt, from: number, a: number, b: number): number {
  const x = coords[2 * from];
  const y = coords[2 * from + 1];
  return (coords[2 * a] - x) * (coords[2 * b] - x) + (coords[2 * a + 1] - y) * (coords[2 * b + 1] - y);
}
