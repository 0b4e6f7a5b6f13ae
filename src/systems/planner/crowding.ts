// When an agent gives up pressing toward a place that others have taken.
import { Mode } from '../../components/agent-table.js';
import { hasCorridor } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import { OrderKind } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import { hasLineOfSight } from '../../geometry/paths/queries/line-of-sight.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../../kernel/spatial-hash.js';
import { TUNING } from '../../kernel/tuning.js';
import { arriveRadiusOf, groupRadiusOf } from './arrival.js';
import { distanceTo, distanceToWaypoint, isOnLastLeg, remainingLength } from './corridor.js';
import { seesPoint } from './sight.js';
import { FREE_RETURNS, MAX_RETURNS } from './standing.js';
import { pressIntoRange } from './wide-goals.js';

/** In radii beyond its group: it is not yet there. */
const FAR_RADII = 6;
/** In radii: a group this wide takes the full time to walk round. */
const LARGE_GROUP_RADII = 6;
/** Walls outside this share of a group's circle cost it little room. */
const CLEAR_SHARE = 0.7;

/** Whether it has pressed long enough toward a place that others have taken. */
export function isCrowdedOut(crowd: CrowdState, id: number): boolean {
  const { agents } = crowd;
  const row = rowOf(crowd.mover, id);
  // These orders see to their own places.
  if (agents.order[id] === OrderKind.Approach || agents.order[id] === OrderKind.Flee) return false;
  if (crowd.claims.has(id)) return row.stall > 2 * TUNING.reviewSeconds && !pressIntoRange(crowd, id);
  const mode = agents.mode[id];
  const isGoingBack = mode === Mode.Nearing ? agents.returns[id] > 0 : mode !== Mode.Walking;
  const distance = hasCorridor(agents, id) ? remainingLength(crowd, id) : distanceToWaypoint(row);
  const reach = arriveRadiusOf(crowd, id);
  const group = groupRadiusOf(crowd, id);
  const mayShare = group > 0 || takenOf(crowd).leader[id] > 0;
  if (!mayShare && !isGoingBack && !isOnLastLeg(crowd, id)) return false;

  const company = surveyCompany(crowd, id);
  const sharesPoint = group > reach + row.radius;
  const isInFile = sharesPoint && company === Company.Taker;
  // So far from its place it is only held up, as in the queue for a lane.
  const isFar = distance > 2 * Math.max(reach, group) + FAR_RADII * row.radius;
  if (mode === Mode.Settling && isFar && !isInFile && row.stall < TUNING.maxStallSeconds) return false;

  if (company === Company.None && !isGoingBack && row.stall <= TUNING.reviewSeconds)
    agents.presses[id] = Math.max(0, agents.presses[id] - 1);
  // A walker will soon be gone, and is no reason to give up a place.
  if (company === Company.Walker && isGoingBack && (distance > reach || reach <= 2 * row.radius)) return false;
  // A stall takes time to pay off, so it does not show that one with a place of its own is still held up.
  const mayGiveUp = sharesPoint ? isGoingBack || distance <= group : isGoingBack && !isAdvancing(row);
  if (company === Company.Taker || (mayGiveUp && row.stall > TUNING.reviewSeconds)) agents.presses[id]++;

  return (
    agents.presses[id] > 0 && hasLostPatience(crowd, id, distance, isGoingBack, isInFile) && !pressIntoRange(crowd, id)
  );
}

function isAdvancing({ velocityX, velocityY, desiredX, desiredY }: Row): boolean {
  return velocityX * desiredX + velocityY * desiredY > TUNING.stallPace * (desiredX * desiredX + desiredY * desiredY);
}

function hasLostPatience(
  crowd: CrowdState,
  id: number,
  distance: number,
  isGoingBack: boolean,
  isInFile: boolean,
): boolean {
  const { returns, presses } = crowd.agents;
  const { radius, stall } = rowOf(crowd.mover, id);
  const reach = arriveRadiusOf(crowd, id);
  const group = groupRadiusOf(crowd, id);
  const sharesPoint = group > reach + radius;
  const isHemmedIn = sharesPoint && !hasRoomAround(crowd, id, group);
  // It is worth pressing on where there should be room: inside the goal, or in the group's circle.
  const isAlone = takenOf(crowd).leader[id] <= 0 && reach > 0;
  const hasRoom = group > 0 ? !sharesPoint || distance > group + radius : isAlone;
  const isPatient = distance > reach && hasRoom && returns[id] < (isHemmedIn ? 1 : MAX_RETURNS / 2);
  // A few that share a point are soon walked round.
  const width = sharesPoint ? Math.min(1, group / (LARGE_GROUP_RADII * radius)) : 1;
  const patience = width * width * (isPatient ? 3 : isGoingBack && returns[id] > 0 ? 0 : 1);
  // In a file, each has pressed for as long as the one before it.
  const pressed = Math.max(isInFile && isHemmedIn ? stall : 0, presses[id] * TUNING.reviewSeconds);
  return pressed > patience * TUNING.settleSeconds;
}

/** Whether the group's circle is clear of walls, so that it is worth pressing into. */
function hasRoomAround({ mesh, agents, corridors }: CrowdState, id: number, group: number): boolean {
  const end = agents.end[id] - 1;
  const centre = { x: corridors.x[end], y: corridors.y[end], z: corridors.z[end] };
  return hasCorridor(agents, id) && hasLineOfSight(mesh, centre, centre, { radius: CLEAR_SHARE * group });
}

const enum Company {
  None,
  Walker,
  /** It touches one that has settled on its place, or shares the place and is nearer to it. */
  Taker,
}

function surveyCompany(crowd: CrowdState, id: number): Company {
  const { mover } = crowd;
  let company = Company.None;
  for (let i = findNeighbours(mover, id) - 1; i >= 0; i--) {
    const other = neighbourAt(mover, i);
    const touches = gapToNeighbour(mover, i) < TUNING.touchRadii * rowOf(mover, id).radius;
    if (other.flags & Flag.Walker) company = Company.Walker;
    else if (touches && takesPlace(crowd, id, other)) return Company.Taker;
  }
  return company;
}

function takesPlace(crowd: CrowdState, id: number, other: Row): boolean {
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  const x = hasCorridor(agents, id) ? corridors.x[agents.end[id] - 1] : row.waypointX;
  const y = hasCorridor(agents, id) ? corridors.y[agents.end[id] - 1] : row.waypointY;
  // With a corner still to round, nearer as the crow flies may be further on foot.
  const isBefore = isOnLastLeg(crowd, id)
    ? distanceTo(other, x, y) < distanceTo(row, x, y)
    : (other.x - row.x) * row.desiredX + (other.y - row.y) * row.desiredY > 0;
  if (!isBefore || !seesPoint(crowd, id, other.x, other.y, takenOf(crowd).elevation[other.id])) return false;

  const room = row.radius + other.radius;
  const end = agents.end[other.id] - 1;
  const isPlaceShared =
    hasCorridor(agents, other.id) && Math.abs(corridors.x[end] - x) + Math.abs(corridors.y[end] - y) < room;
  const isOnPlace = distanceTo(other, x, y) < room && !(other.flags & Flag.UnderWay);
  return isPlaceShared || isOnPlace || agents.returns[id] > FREE_RETURNS;
}
