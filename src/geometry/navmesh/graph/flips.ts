import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import { type Draft, evictGuests, rehouseGuests, setEdge, turnOf } from './draft.js';

/** Four points this near to one circle count as on it, so that rounding cannot flip an edge back and forth. */
const CIRCLE_TOLERANCE = 1e-12;

/** Lawson's flips, over every edge. */
export function restoreDelaunay(draft: Draft): void {
  for (let edge = 0; edge < 3 * draft.triangleCount; edge++) {
    if (draft.twins[edge] < edge || isDelaunay(draft, edge)) continue;
    draft.suspects.push(edge);
    flipSuspects(draft);
  }
}

export function flipSuspects(draft: Draft): void {
  for (let edge = draft.suspects.pop(); edge !== undefined; edge = draft.suspects.pop()) {
    if (draft.twins[edge] >= 0 && !isDelaunay(draft, edge) && flipTurn(draft, edge) > 0) flip(draft, edge);
  }
}

/** Whether the two angles that face the edge add up to at most half a turn. */
function isDelaunay({ vertices, triangles, twins }: Draft, edge: number): boolean {
  const a = 2 * triangles[edge];
  const b = 2 * triangles[twins[edge]];
  const c = 2 * triangles[previousEdge(edge)];
  const d = 2 * triangles[previousEdge(twins[edge])];
  const caX = vertices[a] - vertices[c];
  const caY = vertices[a + 1] - vertices[c + 1];
  const cbX = vertices[b] - vertices[c];
  const cbY = vertices[b + 1] - vertices[c + 1];
  const daX = vertices[a] - vertices[d];
  const daY = vertices[a + 1] - vertices[d + 1];
  const dbX = vertices[b] - vertices[d];
  const dbY = vertices[b + 1] - vertices[d + 1];
  const cosC = caX * cbX + caY * cbY;
  const sinC = caX * cbY - caY * cbX;
  const cosD = daX * dbX + daY * dbY;
  const sinD = dbX * daY - dbY * daX;
  const scale = (Math.abs(cosC) + sinC) * (Math.abs(cosD) + sinD);
  return sinC * cosD + cosC * sinD >= -CIRCLE_TOLERANCE * scale;
}

/** Above 0 if a flip gives two proper triangles, and 0 if the one at the edge's origin would have no area. */
export function flipTurn({ vertices, triangles, twins }: Draft, edge: number): number {
  const c = triangles[previousEdge(edge)];
  const d = triangles[previousEdge(twins[edge])];
  return turnOf(vertices, triangles[twins[edge]], c, d) > 0 ? turnOf(vertices, triangles[edge], d, c) : -1;
}

/** Swaps the diagonal a-b of the quadrilateral a, d, b, c for c-d, and suspects its four sides. */
export function flip(draft: Draft, edge: number): void {
  const { triangles, twins } = draft;
  const twin = twins[edge];
  const ca = previousEdge(edge);
  const db = previousEdge(twin);
  const c = triangles[ca];
  const d = triangles[db];
  const beyondCa = twins[ca];
  const beyondDb = twins[db];
  setEdge(draft, edge, d, beyondDb);
  setEdge(draft, twin, c, beyondCa);
  setEdge(draft, ca, c, db);
  setEdge(draft, db, d, ca);
  // The slots that a and b were leaving by have moved.
  setEdge(draft, nextEdge(edge), triangles[nextEdge(edge)], twins[nextEdge(edge)]);
  setEdge(draft, nextEdge(twin), triangles[nextEdge(twin)], twins[nextEdge(twin)]);
  const guests = evictGuests(draft, edge);
  rehouseGuests(draft, evictGuests(draft, twin), ca);
  rehouseGuests(draft, guests, ca);
  draft.suspects.push(edge, twin, nextEdge(edge), nextEdge(twin));
}
