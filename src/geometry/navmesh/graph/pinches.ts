// A bottleneck is a chord between two walls whose diametral disc is empty. Between two vertices it is a Delaunay edge
// already. Between a corner and the middle of a wall it becomes one when the wall is split at the corner's foot.
import { withRoom } from '../../primitives/arrays.js';
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import { type Draft, evictGuests, rehouseGuests, setEdge, turnOf } from './draft.js';
import { flipSuspects } from './flips.js';
import { VertexKind } from './graph.js';

/** A foot nearer to a wall's end than this share of the chord is left out; the end is then as near, to 5e-11. */
export const END_SHARE = 1e-5;

/** How many edges a look crosses at first, before it is put off. */
const FIRST_LOOK = 24;

/** The search for one foot. */
interface FootSearch {
  /** Edges still to look beyond, three numbers each: the half-edge, and the stretch of wall where a foot may lie. */
  readonly windows: number[];
  readonly tolerance: number;
  /** How far along the wall the foot lies, from 0 to 1. */
  share: number;
  edgeCount: number;
  maxEdges: number;
}

export function splitWallsAtPinches(draft: Draft, tolerance: number): void {
  const foot: FootSearch = { windows: [], tolerance, share: NaN, edgeCount: 0, maxEdges: 0 };
  let waiting: number[] = [];
  let next = 0;
  // Until a long wall is split, those that face it look through a fan of slivers. So long looks are put off.
  for (foot.maxEdges = FIRST_LOOK; ; foot.maxEdges *= FIRST_LOOK) {
    const putOff: number[] = [];
    const look = (vertex: number) => {
      while (findFoot(draft, draft.edgesOut[vertex], foot) && splitWall(draft, draft.edgesOut[vertex], foot))
        flipSuspects(draft);
      if (foot.edgeCount > foot.maxEdges) putOff.push(vertex);
    };
    waiting.forEach(look);
    // A split adds a vertex, whose wall is the second half.
    for (; next < draft.vertexCount; next++) if (draft.kinds[next] !== VertexKind.Inner) look(next);
    if (putOff.length === 0) return;
    waiting = putOff;
  }
}

/** Looks straight out from the wall for a corner that pinches against it, and sets `foot.share`. */
function findFoot({ vertices, triangles, twins, kinds }: Draft, wall: number, foot: FootSearch): boolean {
  const { windows } = foot;
  // In the wall's frame, t runs along it from 0 to 1, and h away from it in the same unit.
  const x = vertices[2 * triangles[wall]];
  const y = vertices[2 * triangles[wall] + 1];
  const dx = vertices[2 * triangles[nextEdge(wall)]] - x;
  const dy = vertices[2 * triangles[nextEdge(wall)] + 1] - y;
  const scale = 1 / (dx * dx + dy * dy);
  const leastMargin = foot.tolerance * Math.sqrt(scale);
  let edge = wall;
  let low = 0;
  let high = 1;
  foot.edgeCount = 0;
  for (let size = 0; ; ) {
    const a = 2 * triangles[edge];
    const b = 2 * triangles[nextEdge(edge)];
    const aT = ((vertices[a] - x) * dx + (vertices[a + 1] - y) * dy) * scale;
    const aH = ((vertices[a + 1] - y) * dx - (vertices[a] - x) * dy) * scale;
    const bT = ((vertices[b] - x) * dx + (vertices[b + 1] - y) * dy) * scale;
    const bH = ((vertices[b + 1] - y) * dx - (vertices[b] - x) * dy) * scale;
    // A disc that stands on the wall and holds neither end of this edge reaches past it only from this stretch.
    const slope = (bH - aH) / (bT - aT);
    low = Math.max(low, aT, aT + slope * aH);
    high = Math.min(high, bT, bT + slope * bH);
    if (high - low > leastMargin) {
      const c = triangles[previousEdge(edge)];
      const t = ((vertices[2 * c] - x) * dx + (vertices[2 * c + 1] - y) * dy) * scale;
      const h = ((vertices[2 * c + 1] - y) * dx - (vertices[2 * c] - x) * dy) * scale;
      const margin = Math.max(leastMargin, END_SHARE * h);
      const isInside = t >= low && t <= high && t > margin && t < 1 - margin;
      const isEmpty = (aT - t) * (aT - t) >= aH * (h - aH) && (bT - t) * (bT - t) >= bH * (h - bH);
      if (kinds[c] === VertexKind.Corner && isInside && isEmpty) {
        foot.share = t;
        return true;
      }
      for (let side = nextEdge(edge), i = 0; i < 2; i++, side = nextEdge(side)) {
        if (twins[side] < 0 || (i === 0 ? t >= high : t <= low)) continue;
        windows[size++] = twins[side];
        windows[size++] = low;
        windows[size++] = high;
      }
    }
    if (size === 0 || ++foot.edgeCount > foot.maxEdges) return false;
    high = windows[--size];
    low = windows[--size];
    edge = windows[--size] | 0;
  }
}

/** Splits the wall a-b of the triangle a, b, c at the foot, unless rounding would turn a half inside out. */
function splitWall(draft: Draft, wall: number, foot: FootSearch): boolean {
  makeRoom(draft);
  const { vertices, triangles, twins, heights } = draft;
  const bc = nextEdge(wall);
  const a = triangles[wall];
  const b = triangles[bc];
  const c = triangles[previousEdge(wall)];
  const added = draft.vertexCount;
  vertices[2 * added] = vertices[2 * a] + foot.share * (vertices[2 * b] - vertices[2 * a]);
  vertices[2 * added + 1] = vertices[2 * a + 1] + foot.share * (vertices[2 * b + 1] - vertices[2 * a + 1]);
  if (turnOf(vertices, a, added, c) <= 0 || turnOf(vertices, added, b, c) <= 0) return false;
  if (heights) heights[added] = heights[a] + foot.share * (heights[b] - heights[a]);
  draft.vertexCount++;
  draft.firstGuests[draft.triangleCount] = -1;
  const half = 3 * draft.triangleCount++;
  setEdge(draft, half, added, -1);
  setEdge(draft, half + 1, b, twins[bc]);
  setEdge(draft, half + 2, c, bc);
  triangles[bc] = added;
  rehouseGuests(draft, evictGuests(draft, wall), bc);
  draft.suspects.push(half + 1, previousEdge(wall));
  return true;
}

function makeRoom(draft: Draft): void {
  const vertexCount = draft.vertexCount + 1;
  draft.vertices = withRoom(draft.vertices, 2 * vertexCount);
  draft.kinds = withRoom(draft.kinds, vertexCount);
  draft.edgesOut = withRoom(draft.edgesOut, vertexCount);
  draft.heights &&= withRoom(draft.heights, vertexCount);
  const triangleCount = draft.triangleCount + 1;
  draft.triangles = withRoom(draft.triangles, 3 * triangleCount);
  draft.twins = withRoom(draft.twins, 3 * triangleCount);
  draft.firstGuests = withRoom(draft.firstGuests, triangleCount);
}
