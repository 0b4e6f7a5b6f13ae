// A triangulation of the whole plane that is edited for as long as it lives (Kallmann, Bieri and Thalmann, 2003).
import { nextEdge, previousEdge, triangleOf } from '../primitives/half-edges.js';
import type { Box } from '../primitives/point.js';
import { inCircle } from '../primitives/predicates.js';
import { addSlot, clearSlots, createSlotSet, type SlotSet } from '../primitives/slot-set.js';
import { addVertex, type Cdt, freeVertex, joinEdges, reserveTriangles, type Upkeep } from './cdt.js';
import { createFrame } from './delaunay.js';
import { insertVertex, walkTo } from './insert-point.js';
import { orderInRounds, orderInSpace } from './order.js';

export interface Plane extends Cdt {
  readonly upkeep: Upkeep;
}

export const enum Vertex {
  /** The first after the frame. It is in no triangle, and stands for any point that is being located. */
  Probe = 3,
  First = 4,
}

/** With fewer points than this, sorting them costs more than it saves. */
const FEW_POINTS = 32;

/** An empty plane that can take any point within `reach` of x, y. */
export function createPlane(x: number, y: number, reach: number, ranksByPlace: boolean): Plane {
  const far = 4 * reach;
  const coords = Float64Array.of(x - far, y - far, x + far, y - far, x, y + far, x, y);
  const upkeep = { freeTriangle: -1, freeVertex: -1, touched: createSlotSet(), moved: createSlotSet(), ranksByPlace };
  return createFrame(coords, coords.every(Number.isInteger), inCircle, upkeep);
}

export function isInUse({ corners, triangleCount }: Cdt, tri: number): boolean {
  return tri >= 0 && tri < triangleCount && corners[3 * tri] !== corners[3 * tri + 1];
}

/** As `walkTo`, for any point. */
export function locatePoint(plane: Plane, startEdge: number, x: number, y: number): number {
  plane.coords[2 * Vertex.Probe] = x;
  plane.coords[2 * Vertex.Probe + 1] = y;
  return walkTo(plane, startEdge, Vertex.Probe);
}

/** Inserts x, y pairs, walking from `startEdge`, and returns the vertex of each. */
export function insertPoints(plane: Plane, startEdge: number, points: Float64Array, weldDistance: number): Int32Array {
  const vertexOf = new Int32Array(points.length / 2);
  const order = vertexOf.length < FEW_POINTS ? vertexOf.map((_, point) => point) : orderInSpace(points);
  reserveTriangles(plane, 2 * order.length);
  for (let i = 0; i < order.length; i++) {
    vertexOf[order[i]] = addVertex(plane, points[2 * order[i]], points[2 * order[i] + 1]);
  }
  const ranks = orderInRounds(order.length);
  for (let i = 0, edge = startEdge; i < ranks.length; i++) {
    const point = order[ranks[i]];
    const added = vertexOf[point];
    vertexOf[point] = insertVertex(plane, edge, added, weldDistance);
    if (vertexOf[point] !== added) freeVertex(plane, added);
    edge = plane.edgeAt[vertexOf[point]];
  }
  return vertexOf;
}

/** Gives an edge another label. One that becomes free is left as a suspect. */
export function relabelEdge(plane: Plane, edge: number, label: number): void {
  if (plane.labels[edge] === label) return;
  joinEdges(plane, edge, plane.twins[edge], label);
  if (label === 0) plane.suspects.push(edge);
}

/** Fills `found` with the triangles that meet a box. The first must be one of them. */
export function floodBox(plane: Plane, first: number, box: Box, found: SlotSet): void {
  const { twins } = plane;
  clearSlots(found);
  addSlot(found, first);
  for (const tri of found.items) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      if (twins[edge] >= 0 && edgeMeetsBox(plane, edge, box)) addSlot(found, triangleOf(twins[edge]));
    }
  }
}

function edgeMeetsBox({ coords, corners }: Plane, edge: number, { minX, minY, maxX, maxY }: Box): boolean {
  // Measured from the higher-numbered end, which is never on the distant frame unless both are.
  const a = 2 * Math.max(corners[edge], corners[nextEdge(edge)]);
  const b = 2 * Math.min(corners[edge], corners[nextEdge(edge)]);
  const dx = coords[b] - coords[a];
  const dy = coords[b + 1] - coords[a + 1];
  const lowX = minX - coords[a];
  const lowY = minY - coords[a + 1];
  const highX = maxX - coords[a];
  const highY = maxY - coords[a + 1];
  if (lowX > Math.max(0, dx) || lowY > Math.max(0, dy) || highX < Math.min(0, dx) || highY < Math.min(0, dy)) {
    return false;
  }
  return (
    Math.min(dx * lowY, dx * highY) <= Math.max(dy * lowX, dy * highX) &&
    Math.max(dx * lowY, dx * highY) >= Math.min(dy * lowX, dy * highX)
  );
}

/** Adds to the touched triangles their neighbours, whose twins may have changed. */
export function touchNeighbours(plane: Plane): void {
  const { twins, upkeep } = plane;
  for (let i = 0, count = upkeep.touched.items.length; i < count; i++) {
    const tri = upkeep.touched.items[i];
    if (!isInUse(plane, tri)) continue;
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      if (twins[edge] >= 0) addSlot(upkeep.touched, triangleOf(twins[edge]));
    }
  }
}

/** Touches every triangle round a vertex that is not on the frame. */
export function touchFan({ twins, edgeAt, upkeep }: Plane, vertex: number): void {
  let spoke = edgeAt[vertex];
  do {
    addSlot(upkeep.touched, triangleOf(spoke));
    spoke = twins[previousEdge(spoke)];
  } while (spoke !== edgeAt[vertex]);
}
