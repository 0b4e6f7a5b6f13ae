import { Gait, hasGoal } from '../../components/agent-table.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../../components/world.js';
import { checkNavMesh } from '../../geometry/navmesh/check.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { rerouteFromHere } from '../../systems/replan/goals.js';
import { restartPlanner } from '../../systems/replan/planner.js';
import { requestRoute } from '../../systems/replan/queue.js';
import { listMembers } from '../../systems/sync/membership.js';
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
  listMembers(crowd);
  crowd.mesh = mesh;
  crowd.revision++;
  restartPlanner(crowd);

  const swap = { rerouted: 0, displaced: 0 };
  for (const id of carryOver(crowd, change)) {
    const wasUnderWay = isUnderWay(crowd, id);
    if (!regainFooting(crowd, id, change)) continue;
    swap.displaced++;
    if (!wasUnderWay || !hasGoal(crowd.agents, id)) continue;
    rerouteFromHere(crowd, id);
    swap.rerouted++;
  }
  // Those who cannot walk on join the queue ahead of those who only hope for a better way.
  swap.rerouted += rerouteBroken(crowd, change);
  requestBetterWays(crowd, findGains(crowd, change));
  return swap;
}

function isUnderWay({ agents, components }: CrowdState, id: number): boolean {
  return (agents.gait[id] === Gait.Walk || agents.gait[id] === Gait.Cross) && components.Corridor.length[id] > 0;
}

function rerouteBroken(crowd: CrowdState, { added, oldMesh }: Change): number {
  if (added.borders.length === 0 && oldMesh.links.count === 0) return 0;
  const { ids, count } = crowd.members;
  let broken = 0;
  for (let i = 0; i < count; i++) {
    if (!isUnderWay(crowd, ids[i]) || !isCorridorBroken(crowd, ids[i], added, oldMesh.links)) continue;
    rerouteFromHere(crowd, ids[i]);
    broken++;
  }
  return broken;
}

function requestBetterWays(crowd: CrowdState, gains: Gains): void {
  if (gains.repriced.length === 0 && !gains.hasBetterLinks) return;
  const { ids, count } = crowd.members;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (hasGoal(crowd.agents, id) && mayGain(crowd, id, gains, isUnderWay(crowd, id))) requestRoute(crowd, id);
  }
}
