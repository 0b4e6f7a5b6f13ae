import { Gait, hasGoal, Presence, wake } from '../../components/agent-table.js';
import { type CrowdState, type CrowdWorld, isCarried, stateOf } from '../../components/world.js';
import { checkNavMesh } from '../../geometry/navmesh/check.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { locateAgent, placeAgent, publishPosition } from '../../systems/ground/place.js';
import { Step, step } from '../../systems/ground/slide.js';
import { MAX_WALL_RADII } from '../../systems/ground/walls.js';
import { rerouteFromHere } from '../../systems/replan/goals.js';
import { restartPlanner } from '../../systems/replan/planner.js';
import { requestRoute } from '../../systems/replan/queue.js';
import { listMembers } from '../../systems/sync/membership.js';
import { noteJump } from '../../systems/sync/read-body.js';
import { type BorderIndex, bordersNear, indexBorders } from './borders.js';
import { compareMeshes } from './compare.js';
import { isCorridorBroken } from './corridor-check.js';
import { evictAgent } from './evict.js';
import { findGains, type Gains, mayGain } from './gains.js';

/** What a change of mesh did to the crowd. */
export interface MeshSwap {
  /** Agents whose corridor the change broke. They wait for a new one. */
  rerouted: number;
  /** Agents that no longer fitted where they stood, and were moved. */
  displaced: number;
}

interface Change {
  readonly oldMesh: NavMesh;
  readonly successors: Int32Array;
  readonly added: BorderIndex;
  readonly all: BorderIndex;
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
  const oldMesh = crowd.mesh;
  const { successors, added, removed } = compareMeshes(oldMesh, mesh);
  const change = { oldMesh, successors, added: indexBorders(added), all: indexBorders(added.concat(removed)) };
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
  requestBetterWays(crowd, findGains(crowd, oldMesh, change.added, removed));
  return swap;
}

function isUnderWay({ agents, components }: CrowdState, id: number): boolean {
  return (agents.gait[id] === Gait.Walk || agents.gait[id] === Gait.Cross) && components.Corridor.length[id] > 0;
}

/** Renumbers the triangles of the agents that the change is far from, and returns the rest. */
function carryOver({ members, agents }: CrowdState, { successors, all }: Change): number[] {
  const { minX, minY, maxX, maxY } = all.bounds;
  const { triangle, presence, gait, radius } = agents;
  const unsettled: number[] = [];
  for (let i = 0; i < members.count; i++) {
    const id = members.ids[i];
    if (presence[id] !== Presence.Member || gait[id] === Gait.Cross) continue;
    const x = agents.x[id];
    const y = agents.y[id];
    const reach = MAX_WALL_RADII * radius[id];
    const successor = triangle[id] < 0 ? -1 : successors[triangle[id]];
    const isInBounds = x + reach >= minX && x - reach <= maxX && y + reach >= minY && y - reach <= maxY;
    if (successor < 0 || (isInBounds && bordersNear(all, { x, y }, { x, y }, reach).length > 0)) unsettled.push(id);
    else triangle[id] = successor;
  }
  return unsettled;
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

/** Finds the agent's triangle on the new mesh, and moves it if it no longer fits. Returns whether it moved. */
function regainFooting(crowd: CrowdState, id: number, { added, oldMesh }: Change): boolean {
  const { agents, scratch, mesh } = crowd;
  const x = agents.x[id];
  const y = agents.y[id];
  const wasOnFloor = agents.triangle[id] >= 0;
  locateAgent(crowd, id);
  if (!isCarried(crowd, id)) {
    scratch.toX = x;
    scratch.toY = y;
    const tri = agents.triangle[id];
    const isAllowed = tri >= 0 && crowd.profiles[agents.profile[id]]?.[mesh.areaTypes[tri]] !== Infinity;
    if (!wasOnFloor) placeAgent(crowd, id);
    else if (!isAllowed || step(crowd, id) === Step.Refused) evictAgent(crowd, id, oldMesh, added.borders);
  }
  crowd.components.Elevation.value[id] = agents.z[id];
  const lostOrFoundFloor = wasOnFloor !== agents.triangle[id] >= 0 && !isCarried(crowd, id);
  if (agents.x[id] === x && agents.y[id] === y && !lostOrFoundFloor) return false;

  // A Position that the game has written since the last tick still wins.
  const { Position } = crowd.components;
  if (Position.x[id] === agents.seenX[id] && Position.y[id] === agents.seenY[id]) publishPosition(crowd, id);
  wake(agents, id);
  noteJump(crowd, id);
  return true;
}
