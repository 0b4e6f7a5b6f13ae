// Gets in range of a target and stays there. From afar an agent only makes for the target; near it, it claims a place,
// or waits for one.
import { takenOf } from '../../../components/mirror.js';
import { type Order, OrderKind, type Place, Report } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { nearestPoint } from '../../../geometry/navmesh/locate.js';
import { raycast } from '../../../geometry/paths/queries/raycast.js';
import { distanceBetween } from '../../../geometry/primitives/between.js';
import type { Point } from '../../../geometry/primitives/point.js';
import { Flag } from '../../../kernel/constants.js';
import { rowOf } from '../../../kernel/mover.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../../../kernel/spatial-hash.js';
import { TUNING } from '../../../kernel/tuning.js';
import { followsCorridor, remainingLength } from '../corridor.js';
import { placeOf } from '../errands.js';
import { moveGoal, steerGoal } from '../goals.js';
import { isUnderWay, stateOfAgent } from '../modes.js';
import { claimHere, Found, PLACE_RADII, seizePlace, tradePlaces, walkToPlace, walkToZone } from '../places.js';
import { isAwaitingRoute, requestRoute } from '../search/queue.js';
import { distanceToTarget, isInZone, nearestOnTarget, type Zone } from '../zone.js';
import { report } from './book.js';
import { speedOf, stay, targetRadiusOf, watchTarget } from './steps.js';

/** In radii. Discs never quite touch, so a range is at least this. */
const MIN_RANGE = 0.2;
/** In radii outside the range: here it claims a place or waits, which leaves a lane for those that go round. */
const NEAR = 5;
/** So many after one target make for its middle, which they can do with one search. */
const THRONG = 48;
/** Seconds between reviews: near the target, waiting, and at most. */
const SOON = 0.12;
const LATER = 0.4;
const LATEST = 1;
/** It aims where a moving target will be in this many seconds: more if the range is deep enough to allow it. */
const LEAD_SECONDS = 0.35;
const MAX_LEAD_SECONDS = 1;
/** A target slower than this share of the agent's speed is only being jostled. */
const STILL = 0.1;
/** Seconds of stall after which it trades places or queues, and after which it gives up its place. */
const HELD_UP = 0.4;
const SHUT_OUT = 3;
const STEPS_PER_RAY = 3;

export function reviewApproach(crowd: CrowdState, id: number, order: Order): void {
  const velocity = watchTarget(crowd, id, order);
  const { radius, maxSpeed } = rowOf(crowd.mover, id);
  const zone = zoneOf(crowd, id, order);
  const here = placeOf(crowd, id);
  const gap = distanceToTarget(zone, here) - zone.outer;
  const isMoving = speedOf(velocity) > STILL * maxSpeed;
  const isNear = gap <= (order.report === Report.NoRoom ? NEAR + 1 : NEAR) * radius;
  order.period = isNear ? SOON : Math.min(LATEST, SOON + (0.2 * gap) / (maxSpeed + speedOf(velocity)));
  const aim = isMoving ? leadOf(zone, velocity, maxSpeed) : zone;
  const mustKite = order.minRange > 0 && (isMoving || distanceToTarget(zone, here) < zone.inner);
  if (isNear && mustKite) keepDistance(crowd, id, order, aim);
  else if (isNear) comeNear(crowd, id, order, aim);
  else comeFromAfar(crowd, id, order, zone, gap);

  const hasStopped = isMoving || !isUnderWay(crowd, id) || order.report === Report.Arrived;
  if (hasStopped && isInZone(zone, here)) report(crowd, id, order, Report.Arrived);
  else if (order.report === Report.Arrived || order.report === Report.Planning) report(crowd, id, order, Report.Moving);
}

function zoneOf(crowd: CrowdState, id: number, order: Order): Zone {
  const { x, y, z, points: outline, range, minRange, needsSight } = order;
  const radius = takenOf(crowd).radius[id];
  const bodies = radius + targetRadiusOf(crowd, id);
  const outer = bodies + Math.max(range, MIN_RANGE * radius);
  const least = Math.min(bodies + minRange, outer - MIN_RANGE * radius);
  const zone: Zone = {
    x,
    y,
    z,
    outline,
    inner: minRange > 0 ? least : bodies - MIN_RANGE * radius,
    outer,
    isMoving: false,
    accepts: null,
  };
  if (needsSight || crowd.mesh.heights !== null) {
    zone.accepts = (place) => !(Math.abs(place.z - z) > outer) && (!needsSight || sees(crowd, zone, place, radius));
  }
  return zone;
}

/** A target that is itself solid is seen when the ray ends on its face. */
function sees({ mesh, searches }: CrowdState, zone: Zone, from: Place, radius: number): boolean {
  const target = nearestOnTarget(zone, from);
  const ray = raycast(mesh, from, target);
  searches.owed += STEPS_PER_RAY;
  if (ray.status !== 'hit') return ray.status === 'clear';
  const depth = nearestPoint(mesh, target).distance;
  return distanceBetween(ray.point, target) <= Math.SQRT2 * depth + 0.01 * radius;
}

/** A target that has jumped is not expected to go on so. */
function leadOf(zone: Zone, velocity: Point, maxSpeed: number): Zone {
  const speed = speedOf(velocity);
  const toMiddle = Math.min(MAX_LEAD_SECONDS, (zone.outer - zone.inner) / (2 * speed));
  const seconds = Math.max(LEAD_SECONDS, toMiddle) * Math.min(1, maxSpeed / speed);
  return { ...zone, isMoving: true, x: zone.x + seconds * velocity.x, y: zone.y + seconds * velocity.y };
}

/** It has no time to walk round to a free place, so it takes the shortest way and the others make room. */
function keepDistance(crowd: CrowdState, id: number, order: Order, zone: Zone): void {
  crowd.claims.delete(id);
  if (!isInZone(zone, placeOf(crowd, id))) act(crowd, id, order, zone, walkToZone(crowd, id, zone, false));
  else if (isUnderWay(crowd, id)) stay(crowd, id, zone.outer);
}

function comeNear(crowd: CrowdState, id: number, order: Order, zone: Zone): void {
  const { isMoving } = zone;
  const { stall } = rowOf(crowd.mover, id);
  const claim = crowd.claims.get(id);
  const isWalking = isUnderWay(crowd, id) || isAwaitingRoute(crowd, id);
  const isThere = isInZone(zone, placeOf(crowd, id));
  const holdsPlace = claim !== undefined && isInZone(zone, claim) && stateOfAgent(crowd, id) !== 'blocked';
  if (holdsPlace && (isWalking ? stall < HELD_UP : isThere)) {
    if (!isWalking && !isMoving) order.period = 2 * SOON;
    return;
  }
  // Places taken at random would leave gaps that nobody fits in, so one that is under way keeps to the rows.
  if (isThere && (!isWalking || stall >= SHUT_OUT) && holdGround(crowd, id, zone)) return;
  if (holdsPlace && stall < SHUT_OUT) {
    const isSettled = tradePlaces(crowd, id, (other) => isFellow(crowd, id, other)) || isWalking;
    if (isSettled || walkToPlace(crowd, id, [claim], true)) return;
  }
  crowd.claims.delete(id);
  // A place that frees is for those at the head of the queue.
  const waits = order.report === Report.NoRoom && !isMoving && !isThere && isQueueing(crowd, id, zone);
  let found = waits ? Found.NoRoom : walkToZone(crowd, id, zone, true);
  if (found === Found.NoRoom && seizePlace(crowd, id, zone, (other) => isFellow(crowd, id, other))) found = Found.Place;
  if (found !== Found.Place && isThere && holdGround(crowd, id, zone)) return;
  // Nobody waits for a place beside a target that is running away.
  if (found !== Found.Place && isMoving && !isThere && order.minRange === 0) chase(crowd, id, zone);
  else act(crowd, id, order, zone, found);
}

function holdGround(crowd: CrowdState, id: number, zone: Zone): boolean {
  const isFree = claimHere(crowd, id, zone);
  if (isFree) stay(crowd, id, PLACE_RADII * takenOf(crowd).radius[id]);
  return isFree;
}

function comeFromAfar(crowd: CrowdState, id: number, order: Order, zone: Zone, gap: number): void {
  const { radius, stall } = rowOf(crowd.mover, id);
  const drift = distanceBetween(order, { x: order.plannedX, y: order.plannedY });
  const stands = !isUnderWay(crowd, id) && !isAwaitingRoute(crowd, id);
  // It may have to go a long way round to the place that it has claimed.
  const claim = crowd.claims.get(id);
  if (claim && !stands && stall < SHUT_OUT && isInZone(zone, claim)) return;
  crowd.claims.delete(id);
  if ((stands || stall > HELD_UP) && drift < radius && isQueueing(crowd, id, zone)) {
    act(crowd, id, order, zone, Found.NoRoom);
    return;
  }
  if (drift >= radius && order.report === Report.NoRoom) report(crowd, id, order, Report.Moving);
  const isThrong = (crowd.followers.get(crowd.agents.leaderEid[id])?.size ?? 0) >= THRONG;
  const isOnErrand = takenOf(crowd).arriveRadius[id] < radius;
  const isOutdated = stands || drift > TUNING.driftShare * gap;
  if (isOnErrand && !isOutdated) return;
  if (isThrong && !mayFindShorterWay(crowd, id, order, gap)) {
    chase(crowd, id, zone);
    notePlan(order);
    if (order.report === Report.NoRoute) report(crowd, id, order, Report.Moving);
  } else act(crowd, id, order, zone, walkToZone(crowd, id, zone, false));
}

/** Whether its range may span what its route to the target's middle goes round, or cannot pass. */
function mayFindShorterWay(crowd: CrowdState, id: number, order: Order, gap: number): boolean {
  if (stateOfAgent(crowd, id) === 'blocked') return true;
  const isRanged = order.range > NEAR * takenOf(crowd).radius[id];
  return isRanged && followsCorridor(crowd, id) && remainingLength(crowd, id) > 2 * (gap + order.range);
}

function chase(crowd: CrowdState, id: number, zone: Zone): void {
  crowd.searches.owed += STEPS_PER_RAY;
  steerGoal(crowd, id, zone, takenOf(crowd).radius[id]);
}

function act(crowd: CrowdState, id: number, order: Order, zone: Zone, found: Found): void {
  const radius = takenOf(crowd).radius[id];
  const isNew = order.report !== Report.NoRoute || order.plannedX !== order.x || order.plannedY !== order.y;
  notePlan(order);
  if (found === Found.Place) {
    // One that only moves up in the queue is still waiting.
    const isWaiting = order.report === Report.NoRoom && !crowd.claims.has(id);
    if (!isWaiting && order.report !== Report.Arrived) report(crowd, id, order, Report.Moving);
    return;
  }
  order.period = found === Found.NoRoom ? LATER : LATEST;
  if (found === Found.NoRoom && (isUnderWay(crowd, id) || order.report !== Report.NoRoom)) stay(crowd, id, 4 * radius);
  if (found === Found.NoRoute && isNew) {
    moveGoal(crowd, id, zone, radius);
    requestRoute(crowd, id);
  }
  if (!isInZone(zone, placeOf(crowd, id)))
    report(crowd, id, order, found === Found.NoRoom ? Report.NoRoom : Report.NoRoute);
}

function notePlan(order: Order): void {
  order.plannedX = order.x;
  order.plannedY = order.y;
}

/** Whether the two could take each other's place. */
function isFellow(crowd: CrowdState, id: number, other: number): boolean {
  const { leaderEid } = crowd.agents;
  const [mine, theirs] = [crowd.orders.get(id), crowd.orders.get(other)];
  if (!mine || theirs?.kind !== OrderKind.Approach || leaderEid[id] !== leaderEid[other]) return false;
  const isSameTarget = leaderEid[id] !== 0 || (mine.x === theirs.x && mine.y === theirs.y);
  const isSameRange = mine.range === theirs.range && mine.minRange === theirs.minRange;
  return isSameTarget && isSameRange && mine.needsSight === theirs.needsSight;
}

/** Whether it touches a fellow who is nearer, and waits for room. */
function isQueueing(crowd: CrowdState, id: number, zone: Zone): boolean {
  const { mover, orders } = crowd;
  const distance = distanceToTarget(zone, placeOf(crowd, id));
  for (let i = findNeighbours(mover, id) - 1; i >= 0; i--) {
    const { id: other, x, y, radius, flags } = neighbourAt(mover, i);
    if (flags & Flag.Walker || gapToNeighbour(mover, i) > 2 * radius || orders.get(other)?.report !== Report.NoRoom)
      continue;
    if (isFellow(crowd, id, other) && distanceToTarget(zone, { x, y }) < distance) return true;
  }
  return false;
}
