// Shares out the places in range of something. An agent claims the one that it makes for, until its next order.
import { Ending, Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import type { Place } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import { createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { moveToFit } from '../../geometry/paths/places/fit.js';
import { setWalker } from '../../geometry/paths/places/ground.js';
import { enterGoals, enterStart, findTargets, moveStart, reachOf } from '../../geometry/paths/places/trip.js';
import type { Route } from '../../geometry/paths/route.js';
import { finish } from '../../geometry/paths/work.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { rowOf } from '../../kernel/mover.js';
import { findNeighbours, neighbourAt } from '../../kernel/spatial-hash.js';
import { TUNING } from '../../kernel/tuning.js';
import { bodyOf, isFirm } from '../traffic/bodies.js';
import { beginErrand, findWay, placeOf, walkRoute, walkThrough } from './errands.js';
import { moveGoal } from './goals.js';
import { seesPoint } from './sight.js';
import { type Disc, findDetour } from './way-round.js';
import { distanceToTarget, isWellInZone, placeInLine, placesIn, rowsToTry, type Zone } from './zone.js';

export const enum Found {
  Place,
  /** Every place is taken. */
  NoRoom,
  NoRoute,
}

/** In radii: how far a place may be moved to clear a wall, and how near its place an agent is there. */
const MAX_SHIFT = 1.5;
export const PLACE_RADII = 0.1;
/** The search chooses among this many of the nearest places, and if those are out of sight, a spread of the rest. */
const NEAREST = 4;
const SPREAD = 24;
/** Comparisons of two discs that cost as much as a search step. */
const CHECKS_PER_STEP = 32;
const STEPS_PER_FIT = 4;

/** The places that are claimed in a zone, even by the agent itself, and those of any neighbours that will not make way. */
function takenIn(crowd: CrowdState, id: number, zone: Zone): Disc[] {
  const { radius } = takenOf(crowd);
  const extent = zone.outline.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
  const taken = firmNeighbours(crowd, id);
  for (const [other, { x, y, z }] of crowd.claims) {
    const reach = extent + zone.outer + radius[id] + radius[other];
    if (Math.abs(x - zone.x) > reach || Math.abs(y - zone.y) > reach) continue;
    taken.push({ x, y, z, radius: radius[other] });
  }
  for (const other of fellowsWithoutClaims(crowd, id)) taken.push({ ...placeOf(crowd, other), radius: radius[other] });
  crowd.searches.owed += Math.ceil(crowd.claims.size / CHECKS_PER_STEP);
  return taken;
}

/** The standers next to it that will not make way, but for its target. */
function firmNeighbours(crowd: CrowdState, id: number): Disc[] {
  const { elevation, leader } = takenOf(crowd);
  const body = bodyOf(crowd, id);
  const discs: Disc[] = [];
  for (let i = findNeighbours(crowd.mover, id) - 1; i >= 0; i--) {
    const other = neighbourAt(crowd.mover, i);
    if (other.id === leader[id] || !isFirm(crowd, other, body)) continue;
    discs.push({ x: other.x, y: other.y, z: elevation[other.id], radius: other.radius });
  }
  return discs;
}

/** Whether it has stalled at a stander that will not make way, and that covers or crowds the place it makes for. */
export function isPlaceCovered(crowd: CrowdState, id: number): boolean {
  if (rowOf(crowd.mover, id).stall <= TUNING.reviewSeconds) return false;
  const { goalX, goalY, goalZ, radius } = takenOf(crowd);
  return !isFree(firmNeighbours(crowd, id), { x: goalX[id], y: goalY[id], z: goalZ[id] }, 2 * radius[id]);
}

/** Plain followers of one leader stop where they come into range, and claim nothing. */
function fellowsWithoutClaims({ agents, followers, claims }: CrowdState, id: number): number[] {
  const fellows = agents.order[id] === 0 ? (followers.get(agents.leaderEid[id]) ?? []) : [];
  return [...fellows].filter((other) => other !== id && agents.mode[other] === Mode.Arrived && !claims.has(other));
}

function isFree(taken: readonly Disc[], place: Place, radius: number): boolean {
  return !taken.some((disc) => {
    const room = radius + disc.radius;
    return (
      Math.abs(disc.x - place.x) < room && distanceBetween(disc, place) < room && !(Math.abs(disc.z - place.z) > room)
    );
  });
}

/** Claims the ground that the agent stands on, unless another has. */
export function claimHere(crowd: CrowdState, id: number, zone: Zone): boolean {
  const here = placeOf(crowd, id);
  // Those who stand side by side may be pressed a little into each other's claims.
  if (!isFree(takenIn(crowd, id, zone), here, (1 - 2 * PLACE_RADII) * takenOf(crowd).radius[id])) return false;
  crowd.claims.set(id, here);
  return true;
}

/** Sends the agent to a place in a zone, the cheapest of its row. With `claims` it must be free, and is claimed. */
export function walkToZone(crowd: CrowdState, id: number, zone: Zone, claims: boolean): Found {
  const radius = takenOf(crowd).radius[id];
  const here = placeOf(crowd, id);
  const taken = claims ? takenIn(crowd, id, zone) : [];
  const fit = createFitter(crowd, id);
  let found = Found.NoRoute;
  const rows = rowsToTry(zone, here, radius, taken.length > 0);
  const ahead = claims ? null : fit(placeInLine(zone, here, rows[0].distance));
  if (ahead && isWellInZone(zone, ahead, PLACE_RADII * radius) && seesPoint(crowd, id, ahead.x, ahead.y, ahead.z)) {
    if (walkToPlace(crowd, id, [ahead], false)) return Found.Place;
  }
  for (const choice of rows) {
    const row = placesIn(zone, choice, here);
    const onRow = taken.filter(
      (disc) => Math.abs(distanceToTarget(zone, disc) - choice.distance) < radius + disc.radius,
    );
    const free = row.filter((place) => isFree(onRow, place, radius));
    crowd.searches.owed += Math.ceil((row.length * (8 + onRow.length) + 8 * taken.length) / CHECKS_PER_STEP);
    if (free.length < row.length) found = Found.NoRoom;
    free.sort((a, b) => a.distance - b.distance);

    const places: Place[] = [];
    for (let i = 0; i < free.length; i += places.length < NEAREST ? 1 : Math.ceil(free.length / SPREAD)) {
      const place = fit(free[i]);
      if (!place || !isWellInZone(zone, place, PLACE_RADII * radius)) continue;
      if (isFree(taken, place, radius)) places.push(place);
      else found = Found.NoRoom;
      if (places.length === NEAREST && seesPoint(crowd, id, places[0].x, places[0].y, places[0].z)) break;
    }
    const route = places.length > 0 ? findWayToPlace(crowd, id, places) : null;
    if (!route) continue;
    const place = places[route.goal];
    const detour = claims ? findDetour(crowd, id, zone, zone.isMoving ? [] : taken, route) : null;
    // One that has the zone to itself has nothing better to try.
    if (detour === 'barred' && found === Found.NoRoom) continue;
    setOut(crowd, id, place, route, claims);
    if (Array.isArray(detour)) walkThrough(crowd, id, [...detour, place], Ending.NearGoal);
    return Found.Place;
  }
  return found;
}

/** Gives the nearest spot to a place, close by, where the agent fits and can get to. It is valid until the next errand. */
function createFitter(crowd: CrowdState, id: number): (place: Place) => Place | null {
  const search = beginErrand(crowd, id);
  const trip = setWalker(search.trip, search);
  const hasStart = enterStart(trip, search.start) || finish(moveStart(trip), trip);
  return (place) => {
    crowd.searches.owed += STEPS_PER_FIT;
    enterGoals(trip, [setSpot(createSpot(), place)]);
    const [spot] = trip.goals;
    const shift = MAX_SHIFT * search.radius;
    const fits = hasStart && (findTargets(trip) || finish(moveToFit(trip, spot, shift, reachOf(trip)), trip));
    return fits ? { x: spot.x, y: spot.y, z: crowd.mesh.heights === null ? 0 : spot.z } : null;
  };
}

/** Sends the agent to the cheapest of some places. Returns false if there is no way to any. */
export function walkToPlace(crowd: CrowdState, id: number, places: readonly Place[], claims: boolean): boolean {
  const route = findWayToPlace(crowd, id, places);
  if (route) setOut(crowd, id, places[route.goal], route, claims);
  return route !== null;
}

function findWayToPlace(crowd: CrowdState, id: number, places: readonly Place[]): Route | null {
  const route = findWay(crowd, id, places);
  if (route.status === 'none') return null;
  const end = { x: route.x[route.count - 1], y: route.y[route.count - 1] };
  return distanceBetween(end, places[route.goal]) > PLACE_RADII * takenOf(crowd).radius[id] ? null : route;
}

function setOut(crowd: CrowdState, id: number, place: Place, route: Route, claims: boolean): void {
  if (claims) {
    crowd.claims.set(id, place);
    rowOf(crowd.mover, id).stall = 0;
  }
  // A plain goal is the game's, and stays as it is.
  if (crowd.agents.order[id] !== 0) moveGoal(crowd, id, place, PLACE_RADII * takenOf(crowd).radius[id]);
  walkRoute(crowd, id, route, Ending.NearGoal);
}
