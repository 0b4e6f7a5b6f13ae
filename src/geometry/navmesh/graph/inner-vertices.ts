// A vertex on no wall (on a border between areas, or on a hill) would bend paths for no reason, and hide bottlenecks.
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { scramble } from '../../primitives/random.js';
import { type Draft, evictGuests, GONE, setEdge } from './draft.js';
import { flip, flipSuspects, flipTurn } from './flips.js';
import { VertexKind } from './graph.js';

export function removeInnerVertices(draft: Draft): void {
  // In shuffled order a vertex has six edges on average when its turn comes; in rows they would pile up.
  const order: number[] = [];
  for (let vertex = 0; vertex < draft.vertexCount; vertex++) {
    if (draft.kinds[vertex] !== VertexKind.Inner) continue;
    const slot = (scramble(vertex) >>> 0) % (order.length + 1);
    order.push(order[slot] ?? vertex);
    order[slot] = vertex;
  }
  for (const vertex of order) {
    if (flipDownToThreeEdges(draft, vertex)) mergeTriangles(draft, draft.edgesOut[vertex]);
    flipSuspects(draft);
  }
}

/** Fails only where the floor winds more than once round the vertex. */
function flipDownToThreeEdges(draft: Draft, vertex: number): boolean {
  const { twins, edgesOut } = draft;
  let edge = edgesOut[vertex];
  let degree = 0;
  do {
    edge = twins[previousEdge(edge)];
    degree++;
  } while (edge !== edgesOut[vertex]);

  for (let misses = 0; degree > 3 && misses < degree; ) {
    if (flipTurn(draft, edge) >= 0) {
      flip(draft, edge);
      edge = edgesOut[vertex];
      degree--;
      misses = 0;
    } else {
      edge = twins[previousEdge(edge)];
      misses++;
    }
  }
  return degree === 3;
}

/** Makes one triangle of the three round the origin of `first`. */
function mergeTriangles(draft: Draft, first: number): void {
  const { triangles, twins, firstGuests, nextGuests } = draft;
  const kept = triangleOf(first);
  const second = twins[previousEdge(first)];
  const third = twins[previousEdge(second)];
  for (const [spoke, slot] of [
    [second, previousEdge(first)],
    [third, first],
  ]) {
    const rim = nextEdge(spoke);
    setEdge(draft, slot, triangles[rim], twins[rim]);
    for (let guest = evictGuests(draft, spoke); guest >= 0; ) {
      const next = nextGuests[guest];
      nextGuests[guest] = firstGuests[kept];
      firstGuests[kept] = guest;
      guest = next;
    }
    for (let edge = spoke, i = 0; i < 3; i++, edge = nextEdge(edge)) {
      triangles[edge] = GONE;
      twins[edge] = -1;
    }
  }
  setEdge(draft, nextEdge(first), triangles[nextEdge(first)], twins[nextEdge(first)]);
  draft.suspects.push(3 * kept, 3 * kept + 1, 3 * kept + 2);
}
