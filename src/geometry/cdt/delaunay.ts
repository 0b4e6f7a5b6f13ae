// Incremental insertion in rounds of growing density, each along a space-filling curve (Amenta, Choi and Rote, 2003).
// The curve keeps walks short, and the rounds keep flips few on lines, circles and lattices.
import type { CircleTest } from '../primitives/predicates.js';
import { type Cdt, Frame, flushTiny, type Upkeep } from './cdt.js';
import { insertVertex } from './insert-point.js';
import { orderInRounds, orderInSpace } from './order.js';

export interface Delaunay {
  readonly cdt: Cdt;
  /** Input point -> its vertex. Vertices are numbered along the curve, and repeated points share one. */
  readonly vertexOf: Int32Array;
}

/** Triangulates x, y pairs. Points within `weldDistance` of each other count as repeated. */
export function createDelaunay(points: Float64Array, inCircle: CircleTest, weldDistance = 0): Delaunay {
  const order = orderInSpace(points);
  const cdt = createFramed(points, order, inCircle);
  const vertexOf = new Int32Array(order.length);
  const ranks = orderInRounds(order.length);
  for (let i = 0, last = 0; i < ranks.length; i++) {
    last = insertVertex(cdt, cdt.edgeAt[last], Frame.VertexCount + ranks[i], weldDistance);
    vertexOf[order[ranks[i]]] = last;
  }
  return { cdt, vertexOf };
}

/** The frame as the only triangle, and the points as vertices yet to be inserted. */
function createFramed(points: Float64Array, order: Uint32Array, inCircle: CircleTest): Cdt {
  const vertexCount = Frame.VertexCount + order.length;
  const coords = new Float64Array(2 * vertexCount);
  let extent = 0;
  let isIntegral = true;
  for (let i = 0; i < points.length; i++) {
    const value = flushTiny(points[2 * order[i >> 1] + (i & 1)]);
    coords[2 * Frame.VertexCount + i] = value;
    extent = Math.max(extent, Math.abs(value - coords[2 * Frame.VertexCount + (i & 1)]));
    if (Math.floor(value) !== value) isIntegral = false;
  }
  const [x = 0, y = 0] = coords.subarray(2 * Frame.VertexCount);
  coords.set(frameRound(x, y, extent, isIntegral));
  return createFrame(coords, isIntegral, inCircle, null);
}

/** One triangle, of the first three vertices. */
export function createFrame<Kept extends Upkeep | null>(
  coords: Float64Array,
  isIntegral: boolean,
  inCircle: CircleTest,
  upkeep: Kept,
): Cdt & { upkeep: Kept } {
  const vertexCount = coords.length / 2;
  // Two triangles a vertex, and some spare room in which to rebuild the cavity of a segment.
  const capacity = 2 * vertexCount + (vertexCount >> 6) + 64;
  const cdt = {
    coords,
    edgeAt: new Int32Array(vertexCount),
    corners: new Int32Array(3 * capacity),
    twins: new Int32Array(3 * capacity).fill(-1, 0, 3),
    labels: new Int32Array(3 * capacity).fill(Frame.Label, 0, 3),
    zones: new Int32Array(capacity),
    vertexCount,
    triangleCount: 1,
    isIntegral,
    inCircle,
    suspects: [],
    upkeep,
  };
  cdt.corners.set([0, 1, 2]);
  cdt.edgeAt.set([0, 1, 2]);
  return cdt;
}

/**
 * A triangle well clear of all that lies within `extent` of x, y. It follows the points and not the origin: with a
 * distant frame, slivers form behind a segment whose pieces rounding has bent, and keep them from being split again.
 */
function frameRound(x: number, y: number, extent: number, isIntegral: boolean): number[] {
  const least = 1e-12 * (Math.abs(x) + Math.abs(y));
  const reach = Math.max(32 * extent, least) || 1;
  const far = isIntegral ? Math.ceil(reach) : reach;
  return [x - far, y - far, x + far, y - far, x, y + far];
}
