// Puts each agent on a triangle of the new mesh.
import { isAdmitted, Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { Step, Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { profileOf } from '../../systems/planner/body.js';
import { intrude, locateAgent, placeAgent, publishPosition } from '../../systems/planner/footing.js';
import { noteJump } from '../../systems/planner/goals.js';
import { isCarried } from '../../systems/planner/modes.js';
import { bordersNear } from './borders.js';
import type { Change } from './compare.js';
import { evictAgent } from './evict.js';

/** No wall that an agent knows of, or counts on not being there, is further from it than this many radii. */
const KNOWN_RADII = 12;

/** Renumbers the triangles of the agents that the change is far from, and returns the rest. None may have drifted. */
export function carryOver(crowd: CrowdState, ids: Int32Array, change: Change): number[] {
  const { agents, mover, mesh } = crowd;
  const { successors, isUnchanged, all, oldMesh } = change;
  const { minX, minY, maxX, maxY } = all.bounds;
  const isFlat = mesh.heights === null && oldMesh.heights === null;
  const spot = createSpot();
  const unsettled: number[] = [];
  for (const id of ids) {
    if (!isAdmitted(agents, id) || agents.mode[id] === Mode.Crossing) continue;
    const row = rowOf(mover, id);
    const { x, y, triangle: old } = row;
    const reach = KNOWN_RADII * row.radius;
    const isInBounds = x + reach >= minX && x - reach <= maxX && y + reach >= minY && y - reach <= maxY;
    const isFar = old >= 0 && !(isInBounds && bordersNear(all, { x, y }, { x, y }, reach).length > 0);
    spot.x = x;
    spot.y = y;
    // A rebuild may cut the same floor into other triangles.
    const successor = !isFar ? -1 : isUnchanged[old] ? successors[old] : isFlat ? locateSpot(mesh, spot) : -1;
    if (successor < 0 || mesh.areaTypes[successor] !== oldMesh.areaTypes[old]) unsettled.push(id);
    else row.triangle = successor;
  }
  return unsettled;
}

/** Finds the agent's triangle on the new mesh, and moves it if it no longer fits. Returns whether it moved. */
export function regainFooting(crowd: CrowdState, id: number, { added, oldMesh }: Change): boolean {
  const { mover, mesh } = crowd;
  const row = rowOf(mover, id);
  const { x, y } = row;
  const wasOnFloor = row.triangle >= 0;
  locateAgent(crowd, id);
  if (isCarried(crowd, id)) return false;
  const isAllowed = row.triangle >= 0 && profileOf(crowd, id).costs?.[mesh.areaTypes[row.triangle]] !== Infinity;
  if (!wasOnFloor) placeAgent(crowd, id);
  else if (!isAllowed || mover.kernel.step(row.at, 0, 0) === Step.Refused)
    evictAgent(crowd, id, oldMesh, added.borders);
  if (row.x === x && row.y === y && wasOnFloor === row.triangle >= 0) return false;

  // A Position that the game has written since the last tick still wins.
  const { Position } = crowd.components;
  const { positionX, positionY } = takenOf(crowd);
  const isMarked = (mover.heap.bytes[mover.settings.written + id] & Written.Position) !== 0;
  if (!isMarked && Position.x[id] === positionX[id] && Position.y[id] === positionY[id]) publishPosition(crowd, id);
  intrude(crowd, id);
  noteJump(crowd, id);
  return true;
}
