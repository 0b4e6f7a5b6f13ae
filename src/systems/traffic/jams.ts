// Finds who is in a walker's way, and decides which of the two does what about it.
import { Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import { type Aside, Reason } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { Flag } from '../../kernel/constants.js';
import type { Row } from '../../kernel/records.generated.js';
import { TUNING } from '../../kernel/tuning.js';
import { distanceToWaypoint, followsCorridor, remainingLength } from '../planner/corridor.js';
import { hasGoal, stateOfAgent } from '../planner/modes.js';
import { resume, sidestep, wait } from './asides.js';
import { passBarrier } from './barriers.js';
import { bodiesNear, bodyOf, canPass, findBlocker, isFirm, priorityOf, secondsSince } from './bodies.js';
import { JAM_SECONDS, waitsFor } from './delays.js';
import { needsAsking } from './lanes.js';
import { hasRoomBeside } from './scout.js';
import { beginStandoff } from './standoffs.js';
import { isOnTrack, trackOf } from './tracks.js';
import { isYielding, planRetreat, retreat } from './yielding.js';

/** It looks this many radii ahead. */
const SIGHT_RADII = 3;
/** How long avoidance gets to settle a meeting by itself: at the mouth of a lane, and in the open. */
const MOUTH_STALL_SECONDS = 0.5;
const OPEN_STALL_SECONDS = 3;
/** Near its goal it goes round a guard only after this long, as it may yet settle beside it. */
const BARRED_SECONDS = 1.5;
/** How often one at an impasse looks for a way on. */
const RETRY_SECONDS = 2;
/** One that shuffles back through a throng lets itself be carried along after a stall this long. */
const DRIFT_SECONDS = 0.5;
/** More neighbours than this, within a radius, are a throng. */
const THRONG = 2;
/** One that shuffles back from less than this many radii away counts as standing there. */
const HOME_RADII = 8;
/** Once either of two has made way this often on one order, the older order goes first, whatever that costs. */
const MOST_COURTESIES = 2;

/** For one that is stalled or hindered. */
export function easeJam(crowd: CrowdState, id: number): void {
  const body = bodyOf(crowd, id);
  if (!(body.flags & Flag.UnderWay) || crowd.traffic.scoutBudget <= 0) return;
  const other = findBlocker(crowd, body, SIGHT_RADII * body.radius);
  if (!other || canPass(crowd, id, other.id, 0) || crowd.agents.mode[other.id] === Mode.Planning) return;
  const isSidestepping = crowd.agents.mode[id] === Mode.Sidestepping;
  if (other.flags & Flag.Walker && !(other.flags & Flag.UnderWay)) return;
  // Who gets which place at a goal is for arrival to settle.
  const isArriving = !isSidestepping && (body.flags & Flag.Watched) !== 0;
  const cause = isSidestepping ? (crowd.traffic.asides.get(id)?.other ?? id) : id;
  const isEitherThere = isArriving || hasArrived(crowd, cause) || hasArrived(crowd, other.id);
  const isForArrival = isEitherThere && cause !== other.id && sharesGoal(crowd, cause, other.id);
  const isBarred = isFirm(crowd, other, body) && body.stall > BARRED_SECONDS;
  if (isForArrival && !isBarred) return;
  if (
    !(body.flags & Flag.Walker) &&
    other.flags & Flag.Walker &&
    body.stall > DRIFT_SECONDS &&
    isInThrong(crowd, body)
  ) {
    // To press back to its place would dam the stream.
    sidestep(crowd, id, Reason.Yield, other.id, body, []);
    return;
  }
  if (other.flags & Flag.Walker && (goesSameWay(body, other) || merges(crowd, id, other.id))) {
    const isWedged = body.stall > JAM_SECONDS && !isInThrong(crowd, other);
    if (isWedged && waitsFor(crowd, other.id, id)) meet(crowd, body, other);
    return;
  }
  const isLocked = body.stall > JAM_SECONDS && (other.flags & Flag.Walker) !== 0;
  if (isLocked && isInThrong(crowd, other)) beginStandoff(crowd, body, other);
  const isTight = !hasRoomBeside(crowd, other, body);
  const patience = isTight || isSidestepping ? MOUTH_STALL_SECONDS : OPEN_STALL_SECONDS;
  const isStalled = body.stall > patience && (isTight || isFirm(crowd, other, body) || !isInThrong(crowd, other));
  const isShut = isTight && isOnTrack(trackOf(crowd, id), other);

  if (isFirm(crowd, other, body)) {
    const mustAct =
      !isSidestepping && (isShut || body.stall > TUNING.reviewSeconds) && (isTight || !isArriving || isBarred);
    if (mustAct && !passBarrier(crowd, body, other) && isStalled && (isTight || !isArriving)) halt(crowd, body, other);
  } else if (!(other.flags & Flag.UnderWay) && !isSidestepping && queuesBehind(crowd, body, other, isTight)) {
    wait(crowd, id, Reason.Queue, other.id);
  } else if (isArriving && !isTight && !(isStalled && hasOwnPlace(crowd, body, other))) {
    return;
  } else if (!(other.flags & Flag.UnderWay) || isAtHome(crowd, other, body)) {
    if (isShut || isStalled) displace(crowd, other, body, isStalled);
  } else if (goesSameWay(body, other)) {
    return;
  } else if (isAtHome(crowd, body, other)) {
    if (isTight) displace(crowd, body, other, false);
  } else if (isStalled || (isShut && !hasRoomBeside(crowd, body, other) && isOnTrack(trackOf(crowd, other.id), body))) {
    meet(crowd, body, other);
  }
}

/** There nobody can make way, and pressing on works better. */
function isInThrong(crowd: CrowdState, body: Row): boolean {
  return bodiesNear(crowd, body, body.radius).length > THRONG;
}

function goesSameWay(one: Row, other: Row): boolean {
  return one.desiredX * other.desiredX + one.desiredY * other.desiredY > 0;
}

/** Whether both make for the same passage, in the same direction. */
function merges({ traffic: { trips } }: CrowdState, one: number, other: number): boolean {
  const way = trips.get(one)?.bookings[0]?.way;
  return way !== undefined && way === trips.get(other)?.bookings[0]?.way;
}

function hasArrived(crowd: CrowdState, id: number): boolean {
  const state = stateOfAgent(crowd, id);
  return state === 'arrived' || state === 'blocked';
}

function sharesGoal(crowd: CrowdState, one: number, other: number): boolean {
  const { goalKey, leaderEid, eid } = crowd.agents;
  if (leaderEid[one] !== 0 && (leaderEid[one] === leaderEid[other] || leaderEid[one] === eid[other])) return true;
  return hasGoal(crowd, one) && hasGoal(crowd, other) && goalKey[one] === goalKey[other];
}

/** Whether both could stand on their goals at once. */
function hasOwnPlace(crowd: CrowdState, one: Row, other: Row): boolean {
  const { goalX, goalY } = takenOf(crowd);
  const [own, theirs] = [one, other].map((each) =>
    hasGoal(crowd, each.id) ? { x: goalX[each.id], y: goalY[each.id] } : each,
  );
  return distanceBetween(own, theirs) >= one.radius + other.radius;
}

/** Whether it only shuffles back to its place, and has less far to go than `other`. */
function isAtHome(crowd: CrowdState, body: Row, other: Row): boolean {
  if (body.flags & Flag.Walker) return false;
  const leftOf = (each: Row) =>
    followsCorridor(crowd, each.id) ? remainingLength(crowd, each.id) : distanceToWaypoint(each);
  return leftOf(body) < HOME_RADII * body.radius && ((other.flags & Flag.Walker) !== 0 || leftOf(body) < leftOf(other));
}

/** Returns whether the stander makes way. */
function displace(crowd: CrowdState, stander: Row, walker: Row, isStalled: boolean): boolean {
  const plan = planRetreat(crowd, stander, walker);
  if (plan) retreat(crowd, plan);
  else if (isStalled && !hasRoomBeside(crowd, stander, walker)) halt(crowd, walker, stander);
  return plan !== null;
}

/** Now and then it looks for a way on, without stirring. */
export function retryImpasse(crowd: CrowdState, id: number, aside: Aside): void {
  if (secondsSince(crowd, aside.since) < RETRY_SECONDS || crowd.traffic.scoutBudget <= 0) return;
  aside.since = crowd.mover.settings.tick;
  const [body, other] = [bodyOf(crowd, id), bodyOf(crowd, aside.other)];
  // An order may have found it a better place by now.
  if (crowd.agents.order[id] !== 0 || other.flags & Flag.UnderWay || canPass(crowd, id, other.id, 0)) resume(crowd, id);
  else if (isFirm(crowd, other, body)) passBarrier(crowd, body, other);
  else if (hasRoomBeside(crowd, other, body) || displace(crowd, other, body, false)) resume(crowd, id);
}

function halt(crowd: CrowdState, body: Row, other: Row): void {
  if (hasGoal(crowd, body.id) && !crowd.traffic.asides.has(body.id)) wait(crowd, body.id, Reason.Impasse, other.id);
}

/** It waits behind one that waits, unless that wait is in the end for itself. */
function queuesBehind(crowd: CrowdState, body: Row, other: Row, isTight: boolean): boolean {
  const { asides, trips } = crowd.traffic;
  const reason = asides.get(other.id)?.reason;
  if (reason === undefined || reason > Reason.Impasse || !hasGoal(crowd, body.id)) return false;
  if (waitsFor(crowd, other.id, body.id)) return false;
  const nextOf = (id: number) => trips.get(id)?.bookings.find(needsAsking)?.way;
  const isSameQueue = nextOf(body.id) !== undefined && nextOf(body.id) === nextOf(other.id);
  return isSameQueue || (isTight && !isOnTrack(trackOf(crowd, other.id), body));
}

/** Two walkers head-on. The one that has precedence, or else the further to go back, keeps its way. */
function meet(crowd: CrowdState, one: Row, other: Row): void {
  const lead = precedence(crowd, one, other);
  if (Number.isNaN(lead)) return;
  const [first, second] = lead >= 0 ? [one, other] : [other, one];
  const plan = planRetreat(crowd, second, first);
  const isFair = lead === 0 || !plan || plan.reason === Reason.Leave;
  const rival = isFair ? planRetreat(crowd, first, second, plan?.bay.cost) : null;
  const best = rival && !(plan && plan.bay.cost <= rival.bay.cost) ? rival : plan;
  if (best) retreat(crowd, best);
  else if (!hasRoomBeside(crowd, other, one)) {
    halt(crowd, one, other);
    halt(crowd, other, one);
  }
}

/** Above 0 if `one` goes first, below if `other` does, and NaN if they are on the same errand. */
function precedence({ traffic: { asides }, agents }: CrowdState, one: Row, other: Row): number {
  const [own, theirs] = [asides.get(one.id), asides.get(other.id)];
  if (isYielding(own) && own.other === other.id) return own.reason === Reason.Leave ? 1 : NaN;
  if (isYielding(theirs) && theirs.other === one.id) return theirs.reason === Reason.Leave ? -1 : NaN;
  if (isYielding(own) && isYielding(theirs)) return theirs.since - own.since || other.id - one.id;
  const lead = Number(isYielding(own)) - Number(isYielding(theirs)) || priorityOf(one) - priorityOf(other);
  if (lead !== 0 || Math.max(agents.retreats[one.id], agents.retreats[other.id]) < MOST_COURTESIES) return lead;
  return agents.orderedAt[other.id] - agents.orderedAt[one.id] || other.id - one.id;
}
