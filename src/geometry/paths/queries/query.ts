import { createFlood, type Flood } from '../../navmesh/flood.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { createHeap, type Heap } from '../../primitives/heap.js';

/** The working space of the queries on one mesh. It goes when the mesh does. Nothing in it outlasts a call. */
export interface Query {
  readonly mesh: NavMesh;
  readonly flood: Flood;
  readonly heap: Heap;
  readonly start: Spot;
  readonly end: Spot;
  /** Where a move stopped. */
  readonly stop: Spot;
  /** For a step that calls nothing else which takes the query. */
  readonly probe: Spot;
}

const queries = /* @__PURE__ */ new WeakMap<NavMesh, Query>();

export function queryOf(mesh: NavMesh): Query {
  let query = queries.get(mesh);
  if (query === undefined) {
    const [start, end, stop, probe] = [createSpot(), createSpot(), createSpot(), createSpot()];
    query = { mesh, flood: createFlood(), heap: createHeap(), start, end, stop, probe };
    queries.set(mesh, query);
  }
  return query;
}
