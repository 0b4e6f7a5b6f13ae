// A mesh carries the graph of its whole floor. Graphs with area types blocked are made on first use, and remembered.
import type { Bvh } from '../bvh/bvh.js';
import { buildSearchGraph } from '../navmesh/graph/build.js';
import type { SearchGraph } from '../navmesh/graph/graph.js';
import { isLive, type NavMesh } from '../navmesh/mesh.js';
import type { Costs } from '../primitives/costs.js';

export interface Variant {
  /** Area type -> 1 if it is solid. */
  readonly blocked: Uint8Array;
  readonly graph: SearchGraph;
}

const MAX_VARIANTS = 16;

// Keyed by the BVH, which a mesh shares with its copies from `withLinks`.
const deferred = /* @__PURE__ */ new WeakMap<Bvh, SearchGraph>();
export const variants = /* @__PURE__ */ new WeakMap<Bvh, Variant[]>();

/** A graph also lasts as long as the prices that asked for it, so a crowd keeps one for each of its profiles. */
const held = /* @__PURE__ */ new WeakMap<Bvh, WeakMap<Costs, Variant>>();

export function wholeGraphOf(mesh: NavMesh): SearchGraph {
  if (isLive(mesh)) return mesh.graphWithout(null);
  let graph = mesh.graph ?? deferred.get(mesh.bvh);
  if (graph === undefined) {
    graph = buildSearchGraph(mesh, null);
    deferred.set(mesh.bvh, graph);
  }
  return graph;
}

/** The graph in which the area types that the costs forbid are solid. */
export function graphOf(mesh: NavMesh, costs: Costs | null): SearchGraph {
  const whole = wholeGraphOf(mesh);
  if (costs === null) return whole;
  const blocks = (type: number) => (costs[type] === Infinity ? 1 : 0);
  if (!whole.types.some(blocks)) return whole;
  if (isLive(mesh)) return mesh.graphWithout(blocks);
  const matches = ({ blocked }: Variant) => whole.types.every((type) => blocked[type] === blocks(type));
  const holders = held.get(mesh.bvh) ?? new WeakMap<Costs, Variant>();
  let variant = holders.get(costs);
  if (variant === undefined || !matches(variant)) {
    variant = remember(variants, mesh.bvh, matches, () => {
      const blocked = new Uint8Array(256).map((_, type) => blocks(type));
      return { blocked, graph: buildSearchGraph(mesh, blocked) };
    });
    held.set(mesh.bvh, holders.set(costs, variant));
  }
  return variant.graph;
}

/** Finds or makes one of the few entries kept for an owner. The one unused for longest gives way. */
export function remember<Owner extends object, Entry>(
  cache: WeakMap<Owner, Entry[]>,
  owner: Owner,
  matches: (entry: Entry) => boolean,
  make: () => Entry,
  limit = MAX_VARIANTS,
): Entry {
  const entries = cache.get(owner) ?? [];
  const entry = entries.find(matches) ?? make();
  if (entry === entries[0]) return entry;
  cache.set(owner, [entry, ...entries.filter((other) => other !== entry).slice(0, limit - 1)]);
  return entry;
}
