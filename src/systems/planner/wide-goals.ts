// A plain goal that cannot be stood on, since it lies in something solid, is reached from anywhere within its radius.
import { Ending, Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import { DOT } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { rowOf } from '../../kernel/mover.js';
import { noteArrival } from './arrival.js';
import { profileOf } from './body.js';
import { placeOf } from './errands.js';
import { distanceToGoal } from './goals.js';
import { claimHere, Found, tradePlaces, walkToPlace, walkToZone } from './places.js';
import { MAX_RETURNS, standHere } from './standing.js';
import { isInZone, type Zone } from './zone.js';

function zoneOfGoal(crowd: CrowdState, id: number): Zone {
  const { goalX, goalY, goalZ, arriveRadius } = takenOf(crowd);
  return { x: goalX[id], y: goalY[id], z: goalZ[id], outline: DOT, inner: 0, outer: arriveRadius[id], accepts: null };
}

/** For an agent whose search fell short of its goal. Returns whether it now has a better place to go. */
export function reachSolidGoal(crowd: CrowdState, id: number): boolean {
  const { mesh, agents } = crowd;
  const zone = zoneOfGoal(crowd, id);
  if (agents.order[id] !== 0 || zone.outer <= takenOf(crowd).radius[id]) return false;
  const tri = locateSpot(mesh, setSpot(createSpot(), zone));
  if (tri >= 0 && profileOf(crowd, id).costs?.[mesh.areaTypes[tri]] !== Infinity) return false;
  const here = placeOf(crowd, id);
  if (mesh.heights !== null) zone.accepts = ({ z }) => !(Math.abs(z - zone.z) > zone.outer);
  if (isInZone(zone, here) && claimHere(crowd, id, zone) && walkToPlace(crowd, id, [here], true)) return true;
  crowd.claims.delete(id);
  const found = walkToZone(crowd, id, zone, true);
  return (found === Found.NoRoom ? walkToZone(crowd, id, zone, false) : found) === Found.Place;
}

/** For one that has just been given a route: if it is within a wide goal already, it stays. */
export function stayIfInRange(crowd: CrowdState, id: number): void {
  const { radius, arriveRadius } = takenOf(crowd);
  const isWide = crowd.agents.ending[id] === Ending.AtGoal && arriveRadius[id] > 2 * radius[id];
  if (!isWide || crowd.agents.order[id] !== 0) return;
  noteArrival(crowd, id);
  if (crowd.agents.mode[id] === Mode.Settling) standHere(crowd, id);
}

/** For one that others keep out of range, though it has a place there. Returns whether it tries on. */
export function pressIntoRange(crowd: CrowdState, id: number): boolean {
  const { agents, claims } = crowd;
  if (!claims.has(id) || agents.order[id] !== 0 || agents.returns[id] >= MAX_RETURNS) return false;
  if (distanceToGoal(crowd, id) <= takenOf(crowd).arriveRadius[id]) return false;
  agents.returns[id]++;
  agents.presses[id] = 0;
  tradePlaces(crowd, id, (other) => agents.goalKey[other] === agents.goalKey[id]);
  return rowOf(crowd.mover, id).inverseMass > 0;
}
