// A plain goal with room round it. One that lies in something solid is reached from anywhere within its radius, and a
// few that share a goal take places along its rim.
import { Ending, Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import { DOT } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { hasLineOfSight } from '../../geometry/paths/queries/line-of-sight.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { noteArrival } from './arrival.js';
import { profileOf } from './body.js';
import { remainingLength } from './corridor.js';
import { placeOf } from './errands.js';
import { distanceToGoal } from './goals.js';
import { hasGoal, stateOfAgent } from './modes.js';
import { claimHere, Found, walkToPlace, walkToZone } from './places.js';
import { agentsBoundFor, isAwaitingRoute } from './search/queue.js';
import { MAX_RETURNS, standHere } from './standing.js';
import { tradePlaces } from './trades.js';
import { isInZone, type Zone } from './zone.js';

/** In radii outside the goal: here it claims a place. */
const NEAR = 4;
/** More than this many at one goal are a throng, in which nobody looks for a place. */
const MAX_SHARERS = 64;

function isInSolid(crowd: CrowdState, id: number): boolean {
  const { mesh } = crowd;
  const { goalX, goalY, goalZ } = takenOf(crowd);
  const tri = locateSpot(mesh, setSpot(createSpot(), { x: goalX[id], y: goalY[id], z: goalZ[id] }));
  return tri < 0 || profileOf(crowd, id).costs?.[mesh.areaTypes[tri]] === Infinity;
}

function zoneOfGoal(crowd: CrowdState, id: number, isSolid: boolean): Zone {
  const { mesh, agents } = crowd;
  const { goalX, goalY, goalZ, arriveRadius, radius, leader } = takenOf(crowd);
  const [x, y, z, outer] = [goalX[id], goalY[id], goalZ[id], arriveRadius[id]];
  const hasBody = leader[id] > 0 && agents.mode[leader[id]] >= Mode.Idle;
  const inner = hasBody ? Math.min(outer, radius[id] + radius[leader[id]]) : 0;
  const goal = Number.isNaN(z) ? { x, y } : { x, y, z };
  const accepts: Zone['accepts'] = (place) =>
    !(mesh.heights !== null && Math.abs(place.z - z) > outer) && (isSolid || hasLineOfSight(mesh, place, goal));
  return { x, y, z, outline: DOT, inner, outer, isMoving: false, accepts };
}

function sharersOf(crowd: CrowdState, id: number): number {
  return crowd.followers.get(crowd.agents.leaderEid[id])?.size ?? agentsBoundFor(crowd, id);
}

function isWide(crowd: CrowdState, id: number): boolean {
  const { arriveRadius, radius } = takenOf(crowd);
  return hasGoal(crowd, id) && crowd.agents.order[id] === 0 && arriveRadius[id] > 2 * radius[id];
}

/** For an agent whose search fell short of its goal. Returns whether it now has a better place to go. */
export function reachSolidGoal(crowd: CrowdState, id: number): boolean {
  const { arriveRadius, radius } = takenOf(crowd);
  if (crowd.agents.order[id] !== 0 || arriveRadius[id] <= radius[id] || !isInSolid(crowd, id)) return false;
  const zone = zoneOfGoal(crowd, id, true);
  const here = placeOf(crowd, id);
  if (isInZone(zone, here) && claimHere(crowd, id, zone) && walkToPlace(crowd, id, [here], true)) return true;
  crowd.claims.delete(id);
  return walkToZone(crowd, id, zone, false) === Found.Place;
}

/** For one that has just been given a route: if it is within a wide goal already, it stays. */
export function stayIfInRange(crowd: CrowdState, id: number): void {
  if (crowd.agents.ending[id] !== Ending.AtGoal || !isWide(crowd, id)) return;
  noteArrival(crowd, id);
  if (crowd.agents.mode[id] === Mode.Settling) standHere(crowd, id);
}

/** One that draws near a wide goal with a few others claims a place on the rim. */
export function spreadOut(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { arriveRadius, radius, leader } = takenOf(crowd);
  if (agents.mode[id] !== Mode.Walking || !isWide(crowd, id) || crowd.claims.has(id)) return;
  const count = sharersOf(crowd, id);
  const near = (agents.ending[id] === Ending.AtGoal ? arriveRadius[id] : 0) + NEAR * radius[id];
  if (count < 2 || !isAmongFew(crowd, id) || remainingLength(crowd, id) > near || isAwaitingRoute(crowd, id)) return;
  // More than fill the near half of an open goal's rim are a gathering. Followers may surround their leader.
  const rim = leader[id] === 0 ? Math.PI : hasStandingLeader(crowd, id) ? 2 * Math.PI : 0;
  if (2 * radius[id] * count <= rim * arriveRadius[id] || agents.ending[id] === Ending.NearGoal) takePlace(crowd, id);
}

function hasStandingLeader(crowd: CrowdState, id: number): boolean {
  const leader = takenOf(crowd).leader[id];
  return leader > 0 && crowd.agents.mode[leader] >= Mode.Idle && !(rowOf(crowd.mover, leader).flags & Flag.Walker);
}

/** Whether those who share its goal are few, and might all fit in it. */
function isAmongFew(crowd: CrowdState, id: number): boolean {
  const { arriveRadius, radius } = takenOf(crowd);
  const across = arriveRadius[id] / radius[id] + 1;
  return sharersOf(crowd, id) <= Math.min(MAX_SHARERS, TUNING.packing * across * across);
}

/** Another than the one that it has, if any. */
function takePlace(crowd: CrowdState, id: number): boolean {
  return walkToZone(crowd, id, zoneOfGoal(crowd, id, isInSolid(crowd, id)), true) === Found.Place;
}

/** One that stops in range but short of its place, or with none, claims the ground that it stands on. */
export function claimWhereStopped(crowd: CrowdState, id: number): void {
  const { arriveRadius, radius } = takenOf(crowd);
  if (!isWide(crowd, id) || crowd.agents.ending[id] !== Ending.NearGoal) return;
  if (distanceToGoal(crowd, id) > arriveRadius[id] || sharersOf(crowd, id) < 2 || !isAmongFew(crowd, id)) return;
  const [claim, here] = [crowd.claims.get(id), placeOf(crowd, id)];
  if (!claim || distanceBetween(claim, here) > radius[id] / 2) crowd.claims.set(id, here);
}

/** For one that others keep out of a wide goal. Returns whether it tries on, for a place that is free. */
export function pressIntoRange(crowd: CrowdState, id: number): boolean {
  const { agents, claims } = crowd;
  if (!isWide(crowd, id) || agents.returns[id] >= MAX_RETURNS || !isAmongFew(crowd, id)) return false;
  if (distanceToGoal(crowd, id) <= takenOf(crowd).arriveRadius[id] || stateOfAgent(crowd, id) === 'blocked')
    return false;
  agents.returns[id]++;
  const sharesGoal = (other: number) => agents.order[other] === 0 && agents.goalKey[other] === agents.goalKey[id];
  return (claims.has(id) && tradePlaces(crowd, id, sharesGoal)) || takePlace(crowd, id) || claims.has(id);
}
