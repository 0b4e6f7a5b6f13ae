import { Gait, hasGoal, Presence, wake } from '../../components/agent-table.js';
import { type CrowdState, type CrowdWorld, isCarried, stateOf } from '../../components/world.js';
import { checkNavMesh } from '../../geometry/navmesh/check.js';
import { locate } from '../../geometry/navmesh/locate.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import type { Box } from '../../geometry/primitives/point.js';
import { locateAgent, placeAgent, publishPosition } from '../../systems/ground/place.js';
import { Step, step } from '../../systems/ground/slide.js';
import { MAX_WALL_RADII } from '../../systems/ground/walls.js';
import { remainingLength } from '../../systems/replan/arrival.js';
import { rerouteFromHere } from '../../systems/replan/goals.js';
import { restartPlanner } from '../../systems/replan/planner.js';
import { requestRoute } from '../../systems/replan/queue.js';
import { listMembers } from '../../systems/sync/membership.js';
import { noteJump } from '../../systems/sync/read-body.js';
import { type Border, type BorderIndex, bordersNear, indexBorders, WALL } from './borders.js';
import { compareMeshes } from './compare.js';
import { isCorridorBroken, isSameLink, isUsable } from './corridor-check.js';
import { evictAgent } from './evict.js';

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
  /** Round the walls that gave way to floor. */
  readonly openings: Box;
  readonly hasNewLinks: boolean;
  readonly mayUnblock: boolean;
}

/** A way must promise to be this much shorter to be worth a search. */
const WORTH_A_SEARCH = 0.99;

/**
 * Puts the crowd on another mesh. Corridors that are still walkable are kept, and only the rest are planned again.
 * Agents that may gain from an opening look for a shorter way as they walk on, blocked ones try again, and one under
 * a new obstacle moves to the nearest floor on its own side of any wall.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function setNavMesh(world: CrowdWorld, mesh: NavMesh): MeshSwap {
  const crowd = stateOf(world);
  checkNavMesh(mesh, 'mesh');
  const swap = { rerouted: 0, displaced: 0 };
  if (mesh === crowd.mesh) return swap;
  const change = describeChange(crowd.mesh, mesh);
  listMembers(crowd);
  crowd.mesh = mesh;
  crowd.revision++;
  restartPlanner(crowd);

  const { members, agents } = crowd;
  for (let i = 0; i < members.count; i++) {
    const id = members.ids[i];
    if (agents.presence[id] !== Presence.Member) continue;
    if (agents.gait[id] !== Gait.Cross && regainFooting(crowd, id, change)) swap.displaced++;
    if (!hasGoal(agents, id)) continue;
    const isUnderWay = agents.gait[id] === Gait.Walk || agents.gait[id] === Gait.Cross;
    if (isUnderWay && isCorridorBroken(crowd, id, change.added, change.oldMesh.links)) {
      rerouteFromHere(crowd, id);
      swap.rerouted++;
    } else if (agents.fallsShort[id] ? change.mayUnblock : isUnderWay && mayFindShortcut(crowd, id, change)) {
      requestRoute(crowd, id);
    }
  }
  return swap;
}

function describeChange(oldMesh: NavMesh, mesh: NavMesh): Change {
  const { successors, added, removed } = compareMeshes(oldMesh, mesh);
  // A wall can also vanish by being buried in a thicker one.
  const isOpening = ({ from, to, beyond }: Border) =>
    beyond === WALL && locate(mesh, { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }) >= 0;
  const hasNewLinks = mesh.links.costs.some(
    (_, link) => isUsable(mesh.links, link) && !isSameLink(oldMesh.links, mesh.links, link),
  );
  return {
    oldMesh,
    successors,
    added: indexBorders(added),
    all: indexBorders(added.concat(removed)),
    openings: indexBorders(removed.filter(isOpening)).bounds,
    hasNewLinks,
    mayUnblock: hasNewLinks || removed.length > 0 || oldMesh.triangleCount === 0,
  };
}

/** Finds the agent's triangle on the new mesh, and moves it if it no longer fits. Returns whether it moved. */
function regainFooting(crowd: CrowdState, id: number, { successors, all, oldMesh }: Change): boolean {
  const { agents, scratch, mesh } = crowd;
  const x = agents.x[id];
  const y = agents.y[id];
  const wasOnFloor = agents.triangle[id] >= 0;
  const reach = MAX_WALL_RADII * agents.radius[id];
  const isNear = distanceToBox(all.bounds, x, y) <= reach && bordersNear(all, { x, y }, { x, y }, reach).length > 0;
  agents.triangle[id] = wasOnFloor ? successors[agents.triangle[id]] : -1;
  if (agents.triangle[id] >= 0 && !isNear) return false;

  locateAgent(crowd, id);
  if (!isCarried(crowd, id)) {
    scratch.toX = x;
    scratch.toY = y;
    const tri = agents.triangle[id];
    const isAllowed = tri >= 0 && crowd.profiles[agents.profile[id]]?.[mesh.areaTypes[tri]] !== Infinity;
    if (!wasOnFloor) placeAgent(crowd, id);
    else if (!isAllowed || step(crowd, id) === Step.Refused) evictAgent(crowd, id, oldMesh);
  }
  crowd.components.Elevation.value[id] = agents.z[id];
  const isStranded = wasOnFloor && agents.triangle[id] < 0 && !isCarried(crowd, id);
  if (agents.x[id] === x && agents.y[id] === y && !isStranded) return false;

  // A Position that the game has written since the last tick still wins.
  const { Position } = crowd.components;
  if (Position.x[id] === agents.seenX[id] && Position.y[id] === agents.seenY[id]) publishPosition(crowd, id);
  wake(agents, id);
  noteJump(crowd, id);
  return true;
}

function mayFindShortcut(crowd: CrowdState, id: number, { openings, all, hasNewLinks }: Change): boolean {
  const { agents } = crowd;
  const costs = crowd.profiles[agents.profile[id]];
  const box = costs === null ? openings : all.bounds;
  if (hasNewLinks || box.minX === Infinity) return hasNewLinks;
  const there = distanceToBox(box, agents.x[id], agents.y[id]);
  const onward = distanceToBox(box, agents.homeX[id], agents.homeY[id]);
  // A link may stand in for either half of the way, and a longer way may be a cheaper one.
  const shortest = crowd.mesh.links.count > 0 ? Math.min(there, onward) : there + onward;
  const spread = costs === null ? 1 : Math.max(1, ...costs.filter(Number.isFinite)) / Math.min(1, ...costs);
  return shortest < WORTH_A_SEARCH * spread * remainingLength(crowd, id);
}

function distanceToBox({ minX, minY, maxX, maxY }: Box, x: number, y: number): number {
  const dx = Math.max(minX - x, 0, x - maxX);
  const dy = Math.max(minY - y, 0, y - maxY);
  return Math.sqrt(dx * dx + dy * dy);
}
