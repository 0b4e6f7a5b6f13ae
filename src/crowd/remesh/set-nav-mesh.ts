import { type CrowdState, type CrowdWorld, stateOf } from '../../components/world.js';
import { checkNavMesh } from '../../geometry/navmesh/check.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { copyMesh } from '../../kernel/mesh-copy.js';
import { rowOf } from '../../kernel/mover.js';
import { listAgents } from '../../systems/sync/membership.js';
import { applyChange, type MeshSwap } from './apply.js';
import { compareMeshes } from './compare.js';
import { followEdits } from './follow-edits.js';
import { carryOver } from './footing.js';
import { noteFollowed } from './stale.js';

/**
 * Puts the crowd on another mesh. Corridors that are still walkable are kept, and only the rest are planned again.
 * Agents that may gain from an opening look for a shorter way as they walk on, blocked ones try again, and one under
 * a new obstacle moves to the nearest floor on its own side of any wall.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function setNavMesh(world: CrowdWorld, mesh: NavMesh): MeshSwap {
  const crowd = stateOf(world);
  checkNavMesh(mesh, 'mesh');
  const followed = followEdits(crowd);
  if (mesh === crowd.mesh) return followed ?? { rerouted: 0, displaced: 0 };
  const change = compareMeshes(crowd.mesh, mesh);
  const ids = listAgents(crowd);
  for (const id of ids) crowd.mover.kernel.touchGround(rowOf(crowd.mover, id).at);
  useMesh(crowd, mesh);
  return applyChange(crowd, change, carryOver(crowd, ids, change));
}

/** The agents and their searches are the caller's to see to. */
export function useMesh(crowd: CrowdState, mesh: NavMesh): void {
  crowd.mesh = mesh;
  copyMesh(crowd.mover, mesh);
  noteFollowed(crowd);
}
