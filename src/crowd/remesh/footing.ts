// Puts each agent on a triangle of the new mesh.
import { isAdmitted, Mode } from '../../components/agent-table.js';
import { accept, takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { Step, Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { profileOf } from '../../systems/planner/body.js';
import {
  ASLEEP,
  intrude,
  isUnloaded,
  locateAgent,
  placeAgent,
  publishPosition,
} from '../../systems/planner/footing.js';
import { noteJump } from '../../systems/planner/goals.js';
import { isCarried } from '../../systems/planner/modes.js';
import { bordersNear } from './borders.js';
import type { Change, MeshChange } from './compare.js';
import { evictAgent } from './evict.js';

/** No wall that an agent knows of, or counts on not being there, is further from it than this many radii. */
export const KNOWN_RADII = 12;

export const enum Footing {
  Kept,
  /** It is where it was, but has lost the floor or found it again. */
  Changed,
  Displaced,
}

export function isNearChange({ x, y, radius }: Row, { all }: Change): boolean {
  const { minX, minY, maxX, maxY } = all.bounds;
  const reach = KNOWN_RADII * radius;
  const isInBounds = x + reach >= minX && x - reach <= maxX && y + reach >= minY && y - reach <= maxY;
  return isInBounds && bordersNear(all, { x, y }, { x, y }, reach).length > 0;
}

/** Renumbers the triangles of the agents that the change is far from, and returns the rest. None may have drifted. */
export function carryOver(crowd: CrowdState, ids: Int32Array, change: MeshChange): number[] {
  const { agents, mover, mesh } = crowd;
  const { successors, isUnchanged, oldMesh } = change;
  const isFlat = mesh.heights === null && oldMesh.heights === null;
  const spot = createSpot();
  const unsettled: number[] = [];
  for (const id of ids) {
    if (!isAdmitted(agents, id) || agents.mode[id] === Mode.Crossing) continue;
    const row = rowOf(mover, id);
    const { x, y, triangle: old } = row;
    const isFar = old >= 0 && !isNearChange(row, change);
    spot.x = x;
    spot.y = y;
    // A rebuild may cut the same floor into other triangles.
    const successor = !isFar ? -1 : isUnchanged[old] ? successors[old] : isFlat ? locateSpot(mesh, spot) : -1;
    if (successor < 0 || mesh.areaTypes[successor] !== oldMesh.areaTypes[old]) unsettled.push(id);
    else row.triangle = successor;
  }
  return unsettled;
}

/** Finds the agent's triangle on the new mesh, and moves it if it no longer fits. */
export function regainFooting(crowd: CrowdState, id: number, change: Change): Footing {
  const { mover, mesh } = crowd;
  const row = rowOf(mover, id);
  const { x, y } = row;
  const wasOnFloor = row.triangle >= 0;
  locateAgent(crowd, id);
  if (isCarried(crowd, id)) return Footing.Kept;
  const isAllowed = row.triangle >= 0 && profileOf(crowd, id).costs?.[mesh.areaTypes[row.triangle]] !== Infinity;
  if (!wasOnFloor || (row.triangle < 0 && isUnloaded(crowd, id))) placeAgent(crowd, id);
  else if (!isAllowed || mover.kernel.step(row.at, 0, 0) === Step.Refused) evictAgent(crowd, id, change);
  const hasMoved = row.x !== x || row.y !== y;
  if (!hasMoved && wasOnFloor === row.triangle >= 0) return Footing.Kept;
  if (row.triangle === ASLEEP) halt(crowd, id);
  // One that stands where it should has no need of a route for having slept.
  if (!hasMoved && (crowd.agents.mode[id] === Mode.Arrived || crowd.agents.mode[id] === Mode.Idle)) return Footing.Kept;

  // A Position that the game has written since the last tick still wins.
  const { Position } = crowd.components;
  const { positionX, positionY } = takenOf(crowd);
  const isMarked = (mover.heap.bytes[mover.settings.written + id] & Written.Position) !== 0;
  if (!isMarked && Position.x[id] === positionX[id] && Position.y[id] === positionY[id]) publishPosition(crowd, id);
  intrude(crowd, id);
  noteJump(crowd, id);
  return hasMoved ? Footing.Displaced : Footing.Changed;
}

/** The mover passes over an agent that is off the mesh, so what it last published would remain. */
function halt(crowd: CrowdState, id: number): void {
  const row = rowOf(crowd.mover, id);
  const { Velocity } = crowd.components;
  row.velocityX = row.velocityY = row.desiredX = row.desiredY = Velocity.x[id] = Velocity.y[id] = 0;
  accept(crowd, id, Written.Velocity);
}
