// Puts each agent on a triangle of the new mesh.
import { Gait, Presence, wake } from '../../components/agent-table.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { locateAgent, placeAgent, publishPosition } from '../../systems/ground/place.js';
import { Step, step } from '../../systems/ground/slide.js';
import { standOn, triangleUnder } from '../../systems/ground/walk.js';
import { MAX_WALL_RADII } from '../../systems/ground/walls.js';
import { noteJump } from '../../systems/sync/read-body.js';
import { bordersNear } from './borders.js';
import type { Change } from './compare.js';
import { evictAgent } from './evict.js';

/** Renumbers the triangles of the agents that the change is far from, and returns the rest. */
export function carryOver(crowd: CrowdState, change: Change): number[] {
  const { members, agents } = crowd;
  const { successors, isUnchanged, all } = change;
  const { minX, minY, maxX, maxY } = all.bounds;
  const { triangle, presence, gait, radius } = agents;
  const unsettled: number[] = [];
  for (let i = 0; i < members.count; i++) {
    const id = members.ids[i];
    if (presence[id] !== Presence.Member || gait[id] === Gait.Cross) continue;
    const x = agents.x[id];
    const y = agents.y[id];
    const old = triangle[id];
    const reach = MAX_WALL_RADII * radius[id];
    const isInBounds = x + reach >= minX && x - reach <= maxX && y + reach >= minY && y - reach <= maxY;
    const isFar = old >= 0 && !(isInBounds && bordersNear(all, { x, y }, { x, y }, reach).length > 0);
    const successor = !isFar ? -1 : isUnchanged[old] ? successors[old] : walkFromCentroid(crowd, id, change);
    if (successor < 0) unsettled.push(id);
    else triangle[id] = successor;
  }
  return unsettled;
}

/** A rebuild may cut the same floor into other triangles. This is far quicker than to locate the agent afresh. */
function walkFromCentroid(crowd: CrowdState, id: number, { oldMesh, successors }: Change): number {
  const { agents, mesh } = crowd;
  const old = agents.triangle[id];
  const isFlat = mesh.heights === null && oldMesh.heights === null;
  if (!isFlat || successors[old] < 0 || mesh.areaTypes[successors[old]] !== oldMesh.areaTypes[old]) return -1;
  agents.groundX[id] = oldMesh.centroids[2 * old];
  agents.groundY[id] = oldMesh.centroids[2 * old + 1];
  agents.triangle[id] = successors[old];
  const reached = triangleUnder(crowd, id);
  // Lost or not, the agent stays marked as having been on the floor.
  standOn(agents, id, reached < 0 ? old : reached);
  return reached;
}

/** Finds the agent's triangle on the new mesh, and moves it if it no longer fits. Returns whether it moved. */
export function regainFooting(crowd: CrowdState, id: number, { added, oldMesh }: Change): boolean {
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
