// Incremental insertion in rounds of growing density, each along a space-filling curve (Amenta, Choi and Rote, 2003).
// The curve keeps walks short, and the rounds keep flips few on lines, circles and lattices.
import type { CircleTest } from '../primitives/predicates.js';
import { type Cdt, Frame, flushTiny } from './cdt.js';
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
  let magnitude = 0;
  let isIntegral = true;
  for (let i = 0; i < points.length; i++) {
    const value = flushTiny(points[2 * order[i >> 1] + (i & 1)]);
    coords[2 * Frame.VertexCount + i] = value;
    magnitude = Math.max(magnitude, Math.abs(value));
    if (Math.floor(value) !== value) isIntegral = false;
  }
  const far = 32 * magnitude || 1;
  coords.set([-far, -far, far, -far, 0, far]);
  // Two triangles a vertex, and some spare room in which to rebuild the cavity of a segment.
  const capacity = 2 * vertexCount + (vertexCount >> 6) + 64;
  const cdt: Cdt = {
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
  };
  cdt.corners.set([0, 1, 2]);
  cdt.edgeAt.set([0, 1, 2]);
  return cdt;
}
