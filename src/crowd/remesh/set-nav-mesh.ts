import { type CrowdState, type CrowdWorld, stateOf } from '../../components/world.js';
import { checkNavMesh } from '../../geometry/navmesh/check.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { copyMesh } from '../../kernel/mesh-copy.js';
import { rowOf } from '../../kernel/mover.js';
import { followsCorridor } from '../../systems/planner/corridor.js';
import { rerouteFromHere } from '../../systems/planner/goals.js';
import { hasGoal } from '../../systems/planner/modes.js';
import { requestRoute } from '../../systems/planner/search/queue.js';
import { restartSearches } from '../../systems/planner/search/serve.js';
import { listAgents } from '../../systems/sync/membership.js';
import { type Change, describeChange } from './compare.js';
import { isCorridorBroken } from './corridor-check.js';
import { carryOver, regainFooting } from './footing.js';
import { findGains, type Gains, mayGain } from './gains.js';

/** What a change of mesh did to the crowd. */
export interface MeshSwap {
  /** Agents whose corridor the change broke. They wait for a new one. */
  rerouted: number;
  /** Agents that no longer fitted where they stood, and were moved. */
  displaced: number;
}

/**
 * Puts the crowd on another mesh. Corridors that are still walkable are kept, and only the rest are planned again.
 * Agents that may gain from an opening look for a shorter way as they walk on, blocked ones try again, and one under
 * a new obstacle moves to the nearest floor on its own side of any wall.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function setNavMesh(world: CrowdWorld, mesh: NavMesh): MeshSwap {
  const crowd = stateOf(world);
  checkNavMesh(mesh, 'mesh');
  if (mesh === crowd.mesh) return { rerouted: 0, displaced: 0 };
  const change = describeChange(crowd.mesh, mesh);
  const ids = listAgents(crowd);
  for (const id of ids) crowd.mover.kernel.touchGround(rowOf(crowd.mover, id).at);
  crowd.mesh = mesh;
  copyMesh(crowd.mover, mesh);
  restartSearches(crowd);

  const swap = { rerouted: 0, displaced: 0 };
  for (const id of carryOver(crowd, ids, change)) {
    const wasUnderWay = followsCorridor(crowd, id);
    if (!regainFooting(crowd, id, change)) continue;
    swap.displaced++;
    if (!wasUnderWay || !hasGoal(crowd, id)) continue;
    rerouteFromHere(crowd, id);
    swap.rerouted++;
  }
  // Those who cannot walk on join the queue ahead of those who only hope for a better way.
  swap.rerouted += rerouteBroken(crowd, ids, change);
  requestBetterWays(crowd, ids, findGains(crowd, change));
  return swap;
}

function rerouteBroken(crowd: CrowdState, ids: Int32Array, { added, oldMesh }: Change): number {
  if (added.borders.length === 0 && oldMesh.links.count === 0) return 0;
  let broken = 0;
  for (const id of ids) {
    if (!followsCorridor(crowd, id) || !isCorridorBroken(crowd, id, added, oldMesh.links)) continue;
    rerouteFromHere(crowd, id);
    broken++;
  }
  return broken;
}

function requestBetterWays(crowd: CrowdState, ids: Int32Array, gains: Gains): void {
  if (gains.repriced.length === 0 && !gains.hasBetterLinks) return;
  for (const id of ids) {
    if (hasGoal(crowd, id) && mayGain(crowd, id, gains, followsCorridor(crowd, id))) requestRoute(crowd, id);
  }
}
