import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { orient } from '../../primitives/predicates.js';
import { type Floor, type GraphSource, type SearchGraph, VertexKind } from './graph.js';

/** The search graph while it is being changed. The arrays may be longer than the counts. */
export interface Draft {
  vertices: Float64Array;
  kinds: Uint8Array;
  heights: Float64Array | null;
  /** Vertex -> the wall that leaves it; for an inner vertex, any half-edge that leaves it. */
  edgesOut: Int32Array;
  vertexCount: number;
  /** A triangle whose vertices are `GONE` is no longer part of the floor. */
  triangles: Int32Array;
  twins: Int32Array;
  triangleCount: number;
  /**
   * The anchors of the navmesh's triangles are the guests. Triangle -> the first guest inside it, and guest -> the
   * next; or -1.
   */
  firstGuests: Int32Array;
  readonly nextGuests: Int32Array;
  readonly anchors: Float64Array;
  /** Half-edges that may not be Delaunay. */
  readonly suspects: number[];
}

export const GONE = -1;

export function createDraft(source: GraphSource, blocked: Uint8Array | null, anchors: Float64Array): Draft {
  const { areaTypes } = source;
  const triangleCount = areaTypes.length;
  const isBlocked = (edge: number) => blocked !== null && blocked[areaTypes[triangleOf(edge)]] === 1;
  const twins = new Int32Array(3 * triangleCount);
  let wallCount = 0;
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = source.twins[edge];
    twins[edge] = twin < 0 || isBlocked(edge) || isBlocked(twin) ? -1 : twin;
    if (twins[edge] < 0) wallCount++;
  }
  // Each wall starts one fan of triangles, and any other fan has at least three half-edges.
  const capacity = wallCount + Math.ceil((twins.length - wallCount) / 3);
  const draft: Draft = {
    vertices: new Float64Array(2 * capacity),
    kinds: new Uint8Array(capacity),
    heights: source.heights && new Float64Array(capacity),
    edgesOut: new Int32Array(capacity),
    vertexCount: 0,
    triangles: new Int32Array(twins.length).fill(GONE),
    twins,
    triangleCount,
    firstGuests: new Int32Array(triangleCount),
    nextGuests: new Int32Array(triangleCount).fill(-1),
    anchors,
    suspects: [],
  };
  for (let tri = 0; tri < triangleCount; tri++) draft.firstGuests[tri] = tri;
  for (let edge = 0; edge < twins.length; edge++) if (twins[edge] < 0 && !isBlocked(edge)) addFan(draft, source, edge);
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] >= 0 && draft.triangles[edge] === GONE) addFan(draft, source, edge);
  }
  return draft;
}

/** Makes one vertex for the triangles round the origin of `first`, from there to the next wall. */
function addFan(draft: Draft, source: GraphSource, first: number): void {
  const vertex = draft.vertexCount++;
  const original = source.triangles[first];
  draft.vertices[2 * vertex] = source.vertices[2 * original];
  draft.vertices[2 * vertex + 1] = source.vertices[2 * original + 1];
  if (draft.heights && source.heights) draft.heights[vertex] = source.heights[original];
  draft.edgesOut[vertex] = first;
  const ahead = source.triangles[nextEdge(first)];
  let juts = false;
  for (let edge = first; edge >= 0 && draft.triangles[edge] === GONE; edge = draft.twins[previousEdge(edge)]) {
    draft.triangles[edge] = vertex;
    // The two walls alone cannot tell: beside a ramp the floor spans more than a full turn. But no triangle spans half
    // a turn, so a fan that does has a spoke to the right of its first.
    juts ||= turnOf(source.vertices, original, ahead, source.triangles[previousEdge(edge)]) < 0;
  }
  if (draft.twins[first] >= 0) draft.kinds[vertex] = VertexKind.Inner;
  else if (juts) draft.kinds[vertex] = VertexKind.Corner;
}

/** The exact sign of the area of three vertices. */
export function turnOf(vertices: Float64Array, a: number, b: number, c: number): number {
  const ax = vertices[2 * a];
  const ay = vertices[2 * a + 1];
  const area = orient(ax, ay, vertices[2 * b], vertices[2 * b + 1], vertices[2 * c], vertices[2 * c + 1]);
  return area > 0 ? 1 : area < 0 ? -1 : 0;
}

/** Makes `edge` leave `vertex` and face `twin`. */
export function setEdge(draft: Draft, edge: number, vertex: number, twin: number): void {
  draft.triangles[edge] = vertex;
  draft.twins[edge] = twin;
  if (twin >= 0) draft.twins[twin] = edge;
  if (twin < 0 || draft.kinds[vertex] === VertexKind.Inner) draft.edgesOut[vertex] = edge;
}

/** Moves a list of guests to the two triangles beside the open half-edge `edge`, each to the side it is on. */
export function rehouseGuests(draft: Draft, guests: number, edge: number): void {
  const { vertices, triangles, firstGuests, nextGuests, anchors } = draft;
  const a = 2 * triangles[edge];
  const b = 2 * triangles[nextEdge(edge)];
  for (let guest = guests; guest >= 0; ) {
    const next = nextGuests[guest];
    const isLeft =
      (vertices[b] - vertices[a]) * (anchors[2 * guest + 1] - vertices[a + 1]) >=
      (vertices[b + 1] - vertices[a + 1]) * (anchors[2 * guest] - vertices[a]);
    const tri = triangleOf(isLeft ? edge : draft.twins[edge]);
    nextGuests[guest] = firstGuests[tri];
    firstGuests[tri] = guest;
    guest = next;
  }
}

/** Empties the triangle of `edge`, and returns the first of the guests that it had. */
export function evictGuests({ firstGuests }: Draft, edge: number): number {
  const guests = firstGuests[triangleOf(edge)];
  firstGuests[triangleOf(edge)] = -1;
  return guests;
}

/** Copies out the triangles that remain, numbered without gaps. */
export function finishDraft(draft: Draft): Floor & Pick<SearchGraph, 'kinds' | 'heights' | 'homes'> {
  const { triangleCount, vertexCount, nextGuests } = draft;
  const shifts = new Int32Array(triangleCount);
  const homes = new Int32Array(nextGuests.length).fill(-1);
  let count = 0;
  for (let tri = 0; tri < triangleCount; tri++) {
    if (draft.triangles[3 * tri] === GONE) continue;
    for (let guest = draft.firstGuests[tri]; guest >= 0; guest = nextGuests[guest]) homes[guest] = count;
    shifts[tri] = 3 * (tri - count++);
  }
  const triangles = new Uint32Array(3 * count);
  const twins = new Int32Array(3 * count);
  for (let edge = 0, kept = 0; kept < twins.length; edge++) {
    if (draft.triangles[edge] === GONE) continue;
    const twin = draft.twins[edge];
    triangles[kept] = draft.triangles[edge];
    twins[kept++] = twin < 0 ? -1 : twin - shifts[triangleOf(twin)];
  }
  return {
    vertices: draft.vertices.slice(0, 2 * vertexCount),
    triangles,
    twins,
    kinds: draft.kinds.slice(0, vertexCount),
    heights: draft.heights?.slice(0, vertexCount) ?? null,
    homes,
  };
}
