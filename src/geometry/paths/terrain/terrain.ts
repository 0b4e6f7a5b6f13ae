import type { Flood } from '../../navmesh/flood.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { createDisc, type Disc } from '../disc.js';
import type { Ground } from '../places/ground.js';
import type { Prices } from './prices.js';
import type { Span } from './spans.js';

/** The navmesh as one disc with one set of prices finds it. It keeps copies of both, so it can be remembered. */
export interface Terrain {
  readonly mesh: NavMesh;
  readonly disc: Disc;
  /** Area type -> its price. */
  readonly table: readonly number[];
  readonly plain: number;
  /** Triangle -> -1 if it is forbidden. */
  readonly homes: Int32Array;
  readonly flood: Flood;
  /** Working space for `findSpans`. */
  readonly spans: Span[];
  readonly openSpans: Span[];
}

export function createTerrain(ground: Ground, { costs, plain }: Prices, disc = ground.disc): Terrain {
  const { mesh, graph, flood } = ground;
  const table = Array.from({ length: Math.max(0, ...graph.types) + 1 }, (_, type) => costs?.[type] ?? 1);
  return {
    mesh,
    disc: Object.assign(createDisc(), disc),
    table,
    plain,
    homes: graph.homes,
    flood,
    spans: [],
    openSpans: [],
  };
}

export function priceOf({ mesh, table }: Terrain, tri: number): number {
  return table[mesh.areaTypes[tri]];
}

/** The price on the far side of a half-edge; `Infinity` at a wall. */
export function priceBehind(terrain: Terrain, edge: number): number {
  const twin = terrain.mesh.twins[edge];
  return twin < 0 ? Infinity : priceOf(terrain, triangleOf(twin));
}
