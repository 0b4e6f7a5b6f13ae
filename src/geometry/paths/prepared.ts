// A worker builds the graphs that cost profiles will need, so that the game's thread does not have to.
import type { NavMesh } from '../navmesh/mesh.js';
import type { Costs } from '../primitives/costs.js';
import { graphOf, type Variant, variants } from './graphs.js';

/** Plain data that survives `structuredClone`. */
export type PreparedCosts = Variant[];

export function prepareCosts(mesh: NavMesh, profiles: readonly Costs[]): PreparedCosts {
  for (const costs of profiles) graphOf(mesh, costs);
  return variants.get(mesh.bvh) ?? [];
}

/** `prepared` must have been made for this mesh, or for the one that it is a clone of. */
export function adoptPrepared(mesh: NavMesh, prepared: PreparedCosts): void {
  variants.set(mesh.bvh, prepared);
}
