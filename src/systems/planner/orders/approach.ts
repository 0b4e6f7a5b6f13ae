// Gets in range of a target and stays there. From afar an agent only makes for the target; near it, it claims a place,
// or waits for one.
import { Mode } from '../../../components/agent-table.js';
import { takenOf } from '../../../components/mirror.js';
import { type Order, Report } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { distanceBetween } from '../../../geometry/primitives/between.js';
import { rowOf } from '../../../kernel/mover.js';
import { TUNING } from '../../../kernel/tuning.js';
import { followsCorridor, remainingLength } from '../corridor.js';
import { placeOf } from '../errands.js';
import { moveGoal, steerGoal } from '../goals.js';
import { isUnderWay, stateOfAgent } from '../modes.js';
import { claimHere, Found, isPlaceCovered, PLACE_RADII, walkToPlace, walkToZone } from '../places.js';
import { isAwaitingRoute, requestRoute } from '../search/queue.js';
import { seizePlace, tradePlaces } from '../trades.js';
import { distanceToTarget, isInZone, type Zone } from '../zone.js';
import { report } from './book.js';
import { resistPack } from './brace.js';
import { isFellow, isInBrawl, isInThrong, isQueueing } from './fellows.js';
import { leadOf, zoneOf } from './range.js';
import { STEPS_PER_RAY, speedOf, stay, targetStands, watchTarget } from './steps.js';

/** In radii outside the range: here it claims a place or waits, which leaves a lane for those that go round. */
const NEAR = 5;
/** Seconds between reviews: near the target, waiting, and at most. */
const SOON = 0.12;
const LATER = 0.4;
const LATEST = 1;
const LATEST_IN_THRONG = 3;
/** A target slower than this share of the agent's speed is only being jostled; more so an agent that means to stand. */
const STILL = 0.1;
const STANDER_STILL = 0.6;
/** Seconds of stall after which it trades places or queues, and after which it gives up its place. */
const HELD_UP = 0.4;
const SHUT_OUT = 4;
/** Each second of progress makes up for this much of that. */
const RECOVERY = 0.5;
/** After that it waits this long, since the place may be one that nobody can get to. */
const RETRY_SECONDS = 3;

export function reviewApproach(crowd: CrowdState, id: number, order: Order): void {
  const velocity = watchTarget(crowd, id, order);
  const { radius, maxSpeed } = rowOf(crowd.mover, id);
  const zone = zoneOf(crowd, id, order);
  const here = placeOf(crowd, id);
  const gap = distanceToTarget(zone, here) - zone.outer;
  const isNear = gap <= (order.report === Report.NoRoom ? NEAR + 1 : NEAR) * radius;
  const isBrawl = isNear && isInBrawl(crowd, id);
  const isMoving = !isBrawl && speedOf(velocity) > (targetStands(crowd, id) ? STANDER_STILL : STILL) * maxSpeed;
  order.period = isNear
    ? SOON
    : Math.min(isInThrong(crowd, id) ? LATEST_IN_THRONG : LATEST, SOON + (0.2 * gap) / (maxSpeed + speedOf(velocity)));
  const aim = isMoving ? leadOf(zone, velocity, maxSpeed) : zone;
  const mustKite = order.minRange > 0 && (isMoving || distanceToTarget(zone, here) < zone.inner);
  if (isNear && mustKite) keepDistance(crowd, id, order, aim);
  else if (isBrawl && isInZone(zone, here)) standFast(crowd, id, order, zone);
  else if (isBrawl && !targetStands(crowd, id)) keepDistance(crowd, id, order, zone);
  else if (isNear) comeNear(crowd, id, order, aim);
  else comeFromAfar(crowd, id, order, zone, gap);
  if (order.minRange > 0) resistPack(crowd, id, order, zone, mustKite);

  const hasStopped = isMoving || crowd.agents.mode[id] !== Mode.Walking || order.report === Report.Arrived;
  if (hasStopped && isInZone(zone, here)) report(crowd, id, order, Report.Arrived);
  else if (order.report === Report.Arrived || order.report === Report.Planning) report(crowd, id, order, Report.Moving);
}

/** It has no time to walk round to a free place, so it takes the shortest way and the others make room. */
function keepDistance(crowd: CrowdState, id: number, order: Order, zone: Zone): void {
  crowd.claims.delete(id);
  if (!isInZone(zone, placeOf(crowd, id))) act(crowd, id, order, zone, walkToZone(crowd, id, zone, false));
  else if (isUnderWay(crowd, id)) stay(crowd, id, zone.outer);
}

/** A step to a better place would move its attackers' places, and theirs its own. */
function standFast(crowd: CrowdState, id: number, order: Order, zone: Zone): void {
  order.heldUp = order.retryIn = 0;
  if (!isWalking(crowd, id)) return;
  crowd.claims.set(id, placeOf(crowd, id));
  stay(crowd, id, zone.outer);
}

function comeNear(crowd: CrowdState, id: number, order: Order, zone: Zone): void {
  const isThere = isInZone(zone, placeOf(crowd, id));
  order.retryIn = zone.isMoving ? 0 : Math.max(0, order.retryIn - order.age);
  if (keepPlace(crowd, id, order, zone, isThere)) return;
  // Places taken at random would leave gaps that nobody fits in, so in a narrow range it keeps to the row.
  const isRoomy = zone.outer - zone.inner > 2 * takenOf(crowd).radius[id];
  const mayStay = order.report === Report.Planning || (isRoomy && (order.retryIn > 0 || !isWalking(crowd, id)));
  if (isThere && mayStay && holdGround(crowd, id, zone)) return;
  // A place that frees is for those at the head of the queue.
  const queues = order.report === Report.NoRoom && !zone.isMoving && !isThere && isQueueing(crowd, id, zone);
  let found = queues || order.retryIn > 0 ? Found.NoRoom : walkToZone(crowd, id, zone, true);
  const maySeize = found === Found.NoRoom && (isThere || order.retryIn === 0);
  if (maySeize && seizePlace(crowd, id, zone, (other) => isFellow(crowd, id, other))) found = Found.Place;
  if (found !== Found.Place && isThere && isRoomy && holdGround(crowd, id, zone)) return;
  // Nobody waits for a place beside a target that is running away.
  if (found !== Found.Place && zone.isMoving && !isThere) chase(crowd, id, zone);
  else act(crowd, id, order, zone, found);
}

/** Returns false if it has no place, or gives it up. */
function keepPlace(crowd: CrowdState, id: number, order: Order, zone: Zone, isThere: boolean): boolean {
  const { stall, radius } = rowOf(crowd.mover, id);
  const claim = crowd.claims.get(id);
  if (!claim || !isInZone(zone, claim) || stateOfAgent(crowd, id) === 'blocked') {
    crowd.claims.delete(id);
    return false;
  }
  const stands = !isWalking(crowd, id);
  if (zone.isMoving || (stands && isThere)) order.heldUp = 0;
  // A vehicle may circle its place without ever stalling.
  else if (stall >= HELD_UP || distanceBetween(claim, placeOf(crowd, id)) < radius) order.heldUp += order.age;
  else order.heldUp = Math.max(0, order.heldUp - RECOVERY * order.age);
  if (order.heldUp > SHUT_OUT) {
    order.heldUp = 0;
    order.retryIn = RETRY_SECONDS;
    crowd.claims.delete(id);
    return false;
  }
  if (stands && isThere && !zone.isMoving) order.period = 2 * SOON;
  if (stands ? isThere : stall < HELD_UP) return true;
  const hasTraded = tradePlaces(crowd, id, (other) => isFellow(crowd, id, other));
  if (hasTraded || !stands || walkToPlace(crowd, id, [claim], true)) return true;
  crowd.claims.delete(id);
  return false;
}

function isWalking(crowd: CrowdState, id: number): boolean {
  return isUnderWay(crowd, id) || isAwaitingRoute(crowd, id);
}

function holdGround(crowd: CrowdState, id: number, zone: Zone): boolean {
  const isFree = claimHere(crowd, id, zone);
  if (isFree) stay(crowd, id, PLACE_RADII * takenOf(crowd).radius[id]);
  return isFree;
}

function comeFromAfar(crowd: CrowdState, id: number, order: Order, zone: Zone, gap: number): void {
  const { radius, stall } = rowOf(crowd.mover, id);
  const drift = distanceBetween(order, { x: order.plannedX, y: order.plannedY });
  const stands = !isWalking(crowd, id);
  // It may have to go a long way round to the place that it has claimed.
  const claim = crowd.claims.get(id);
  if (claim && !stands && stall < SHUT_OUT && isInZone(zone, claim)) return;
  crowd.claims.delete(id);
  if (drift < radius && isQueueing(crowd, id, zone)) {
    act(crowd, id, order, zone, Found.NoRoom);
    return;
  }
  if (drift >= radius && order.report === Report.NoRoom) report(crowd, id, order, Report.Moving);
  const isOnErrand = takenOf(crowd).arriveRadius[id] < radius;
  const isOutdated = stands || drift > TUNING.driftShare * gap;
  if (isOnErrand && !isOutdated) {
    if (isPlaceCovered(crowd, id)) act(crowd, id, order, zone, walkToZone(crowd, id, zone, true));
    return;
  }
  if (isInThrong(crowd, id) && !mayFindShorterWay(crowd, id, order, gap)) {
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
    // One that waits for room does so until it is in range.
    const isWaiting = order.report === Report.NoRoom && !zone.isMoving;
    if (!isWaiting && order.report !== Report.Arrived) report(crowd, id, order, Report.Moving);
    return;
  }
  order.period = found === Found.NoRoom ? LATER : LATEST;
  const isBound = isUnderWay(crowd, id) || crowd.agents.mode[id] === Mode.Waiting;
  if (found === Found.NoRoom && (isBound || order.report !== Report.NoRoom)) stay(crowd, id, 4 * radius);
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
