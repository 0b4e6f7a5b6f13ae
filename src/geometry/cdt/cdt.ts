import { withRoom } from '../primitives/arrays.js';
import { NavError } from '../primitives/errors.js';
import { nextEdge, previousEdge, triangleOf } from '../primitives/half-edges.js';
import { type CircleTest, orient } from '../primitives/predicates.js';
import { addSlot, type SlotSet } from '../primitives/slot-set.js';

/**
 * A constrained Delaunay triangulation that is being built or edited. The arrays have spare room and are replaced as they grow.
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
  /** Null while nothing is ever removed. */
  readonly upkeep: Upkeep | null;
}

/** What a triangulation needs in order to be edited: slots to reuse, and a record of those written. */
export interface Upkeep {
  /** The first free triangle, or -1. A free triangle has three equal corners, and the next one as its first twin. */
  freeTriangle: number;
  /** The first free vertex, or -1. A free vertex has `-2 - next` as its `edgeAt`. */
  freeVertex: number;
  /** Triangles whose corners or labels were written. Their neighbours may have new twins. */
  readonly touched: SlotSet;
  /** Vertices that were added or freed. */
  readonly moved: SlotSet;
  /** Whether points on one circle are ranked by place and not by number, so that history leaves no trace. */
  readonly ranksByPlace: boolean;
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
  const { upkeep } = cdt;
  const vertex = upkeep !== null && upkeep.freeVertex >= 0 ? upkeep.freeVertex : cdt.vertexCount++;
  if (upkeep !== null) {
    if (vertex === upkeep.freeVertex) upkeep.freeVertex = -2 - cdt.edgeAt[vertex];
    addSlot(upkeep.moved, vertex);
  }
  cdt.coords = withRoom(cdt.coords, 2 * cdt.vertexCount);
  cdt.edgeAt = withRoom(cdt.edgeAt, cdt.vertexCount);
  reserveTriangles(cdt, 2);
  cdt.coords[2 * vertex] = flushTiny(x);
  cdt.coords[2 * vertex + 1] = flushTiny(y);
  cdt.isIntegral &&= Number.isInteger(x) && Number.isInteger(y);
  return vertex;
}

/** Gives back a vertex that no triangle uses. Without upkeep it must be the last one added. */
export function freeVertex(cdt: Cdt, vertex: number): void {
  const { upkeep } = cdt;
  if (upkeep === null) {
    cdt.vertexCount--;
    return;
  }
  cdt.edgeAt[vertex] = -2 - upkeep.freeVertex;
  upkeep.freeVertex = vertex;
  addSlot(upkeep.moved, vertex);
}

/** A slot for a new triangle, for which there must be room. */
export function takeTriangle(cdt: Cdt): number {
  const { upkeep } = cdt;
  if (upkeep === null || upkeep.freeTriangle < 0) return cdt.triangleCount++;
  const tri = upkeep.freeTriangle;
  upkeep.freeTriangle = cdt.twins[3 * tri];
  return tri;
}

export function reserveTriangles(cdt: Cdt, count: number): void {
  cdt.zones = withRoom(cdt.zones, cdt.triangleCount + count);
  reserveEdges(cdt, 3 * count);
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

/** Makes two half-edges opposites, with this label. Every change to a triangle includes a call of this. */
export function joinEdges({ twins, labels, upkeep }: Cdt, one: number, other: number, label: number): void {
  if (upkeep !== null) {
    addSlot(upkeep.touched, triangleOf(one));
    addSlot(upkeep.touched, triangleOf(other));
  }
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

/** Whether vertex a comes before b, by x and then by y. */
export function isBefore(coords: Float64Array, a: number, b: number): boolean {
  return coords[2 * a] === coords[2 * b] ? coords[2 * a + 1] < coords[2 * b + 1] : coords[2 * a] < coords[2 * b];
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
