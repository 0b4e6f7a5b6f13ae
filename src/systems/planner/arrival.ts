// Reaching a goal, alone or in a group that has to share it.

import { Ending, Mode } from '../../components/agent-table.js';
import { hasCorridor, linkAt } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import { OrderKind } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../../kernel/spatial-hash.js';
import { TUNING } from '../../kernel/tuning.js';
import { distanceTo, distanceToWaypoint, isOnLastLeg, remainingLength } from './corridor.js';
import { distanceToGoal, driftOf } from './goals.js';
import { enterMode, hasGoal, standingMode, stateOfAgent } from './modes.js';
import { agentsBoundFor, isAwaitingRoute, requestRoute } from './search/queue.js';
import { seesPoint } from './sight.js';
import { FREE_RETURNS, MAX_RETURNS, standHere, stop } from './standing.js';
import { claimWhereStopped, pressIntoRange } from './wide-goals.js';

/** In radii: this near its stop, an agent is there. */
const STOP_TOLERANCE = 0.01;
/** A goal in reach as the crow flies counts only if the way there is at most this much longer. */
const MAX_DETOUR = 1.5;
/** A group comes from one side, so it leaves this many times its own area free inside the rim of a wide goal. */
const GROUP_AREAS = 3;
const FAR_RADII = 6;
const LARGE_GROUP_RADII = 6;

/** The radius of the circle that those bound for the agent's goal will fill if they are of its size; 0 if alone. */
export function groupRadiusOf(crowd: CrowdState, id: number): number {
  const count = hasGoal(crowd, id) && takenOf(crowd).leader[id] === 0 ? agentsBoundFor(crowd, id) : 1;
  return count > 1 ? takenOf(crowd).radius[id] * Math.sqrt(count / TUNING.packing) : 0;
}

export function arriveRadiusOf(crowd: CrowdState, id: number): number {
  return hasGoal(crowd, id) ? takenOf(crowd).arriveRadius[id] : 0;
}

/** How far from the corridor's end it stops: just inside a wide goal, unless it must make room for others there. */
export function stopDistanceOf(crowd: CrowdState, id: number): number {
  const { radius, leader } = takenOf(crowd);
  if (crowd.agents.ending[id] !== Ending.AtGoal) return 0;
  const rim = Math.max(0, arriveRadiusOf(crowd, id) - (leader[id] > 0 ? 0.25 : 1) * radius[id]);
  const group = rim > 0 ? groupRadiusOf(crowd, id) : 0;
  return Math.sqrt(Math.max(0, rim * rim - GROUP_AREAS * group * group));
}

/** Tells the mover how near to its waypoint the agent may come before there is something to decide. */
export function setAlarm(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  const isLast = (row.flags & Flag.LastLeg) !== 0;
  const isLink = !isLast && linkAt(corridors, agents.next[id]) >= 0;
  let alarm = isLast ? row.stopDistance + STOP_TOLERANCE * row.radius : (isLink ? 1 : 0.5) * row.radius;
  if (agents.mode[id] === Mode.Walking) {
    const reach = arriveRadiusOf(crowd, id);
    alarm = Math.max(alarm, isLast ? reach : MAX_DETOUR * reach - row.beyond);
    if (!isAwaitingRoute(crowd, id)) alarm = Math.max(alarm, driftOf(crowd, id) / TUNING.driftShare - row.beyond);
  }
  // Among others it would circle for ever, so it is watched even while it makes progress.
  const zone = Math.max(groupRadiusOf(crowd, id), arriveRadiusOf(crowd, id)) + 2 * row.radius - row.beyond;
  const isAmongOthers = distanceToWaypoint(row) <= zone * (1 + STOP_TOLERANCE) || agents.presses[id] > 0;
  row.flags = isAmongOthers ? row.flags | Flag.Watched : row.flags & ~Flag.Watched;
  row.alarm = isAmongOthers ? alarm : Math.max(alarm, zone);
}

export function noteArrival(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const reach = arriveRadiusOf(crowd, id);
  if (agents.mode[id] !== Mode.Walking || distanceToGoal(crowd, id) > reach) return;
  if (remainingLength(crowd, id) + driftOf(crowd, id) > MAX_DETOUR * reach) return;
  // Seen from above, a ladder has no length.
  const rise = corridors.z[agents.end[id] - 1] - takenOf(crowd).elevation[id];
  if (crowd.mesh.heights !== null && Math.abs(rise) > reach) return;
  rowOf(crowd.mover, id).stall = agents.presses[id] = 0;
  enterMode(crowd, id, Mode.Settling);
}

export function isAtStop(crowd: CrowdState, id: number): boolean {
  const row = rowOf(crowd.mover, id);
  // With room for the rounding of the mover's alarm.
  const tolerance = 2 * STOP_TOLERANCE * row.radius + 1e-6 * row.stopDistance;
  // An immovable one that walked on would drive through those before it.
  if (
    row.inverseMass === 0 &&
    (row.stopDistance > row.radius || crowd.claims.has(id)) &&
    crowd.agents.mode[id] === Mode.Settling
  ) {
    if (distanceToGoal(crowd, id) <= arriveRadiusOf(crowd, id) + tolerance) return true;
  }
  return (row.flags & Flag.LastLeg) !== 0 && distanceToWaypoint(row) <= row.stopDistance + tolerance;
}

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
  const mayGiveUp = isGoingBack || (sharesPoint && distance <= group);
  if (company === Company.Taker || (mayGiveUp && row.stall > TUNING.reviewSeconds)) agents.presses[id]++;

  // It is worth pressing on where there should be room: inside the goal, or in the group's circle.
  const hasRoom = group > 0 ? group <= reach + row.radius || distance > group + row.radius : !mayShare && reach > 0;
  const maxReturns = sharesPoint ? 1 : MAX_RETURNS / 2;
  const isPatient = distance > reach && hasRoom && agents.returns[id] < maxReturns;
  // A few that share a point are soon walked round.
  const width = sharesPoint ? Math.min(1, group / (LARGE_GROUP_RADII * row.radius)) : 1;
  const patience = width * width * (isPatient ? 3 : isGoingBack && agents.returns[id] > 0 ? 0 : 1);
  // In a file, each has pressed for as long as the one before it.
  const waited = isInFile ? row.stall : 0;
  return (
    Math.max(waited, agents.presses[id] * TUNING.reviewSeconds) > patience * TUNING.settleSeconds &&
    !pressIntoRange(crowd, id)
  );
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

/** Stands where it is. One that was still on its way has arrived, unless this is only where the goal used to be. */
export function settle(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const isOutdated = hasGoal(crowd, id) && (isAwaitingRoute(crowd, id) || driftOf(crowd, id) > 0);
  if (isOutdated && stateOfAgent(crowd, id) !== 'arrived' && isAtStop(crowd, id)) {
    stop(crowd, id, standingMode(crowd, id));
    if (!isAwaitingRoute(crowd, id)) requestRoute(crowd, id);
    return;
  }
  if (agents.mode[id] === Mode.Walking) enterMode(crowd, id, Mode.Settling);
  claimWhereStopped(crowd, id);
  standHere(crowd, id);
}
