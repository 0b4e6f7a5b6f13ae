// Two throngs can lock even in a passage that is too wide to be booked. Then one gate in it is made one-way for a while:
// those who would cross it the other way stand and let the stream through, and it carries a toll for as long as it lasts.
import { Mode } from '../../components/agent-table.js';
import { Claim, Reason, type Standoff } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { reverseGate, widthOfGate } from '../../geometry/navmesh/passages/tolls.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { summon } from './agenda.js';
import { resume, sidestep, wait } from './asides.js';
import { bodiesNear, bodyOf, lengthLeft, secondsSince } from './bodies.js';
import { delayedWithin } from './delays.js';
import { crossingOf, findGateAhead, middleOf } from './gates.js';
import { corridorTrack, type Track, trackBeyond } from './tracks.js';

/** It takes this many that are delayed in its throat, and enough to fill this many ranks across the gate. */
const LEAST_THRONG = 30;
const LEAST_RANKS = 6;
/** More than this share of them must have the gate ahead. */
const CROSSING_SHARE = 0.4;
/** In radii: how far from the gate agents heed it, and the widest gate. */
const REACH_RADII = 130;
const WIDEST_RADII = 40;
/** Within this many radii of the gate, an agent is in its throat. */
const THROAT_RADII = 30;
/** It backs away further out too, with more than this many within a radius, and this many radii at a time. */
const PACKED = 3;
const STEP_BACK_RADII = 6;
/** With at most this many others within two radii, it is at the edge of the throng. */
const EDGE_COMPANY = 7;
/** How often it is reviewed, and the bounds on a turn, in seconds. */
const COUNT_SECONDS = 2;
/** Those near it are looked at in this many batches between reviews. */
const SPREAD = 16;
const SHORTEST_TURN = 8;
const LONGEST_TURN = 60;
/** With fewer comers than this for each that waits, only stragglers are left, and it ends. */
const STRAGGLERS = 0.15;

function isNear(standoff: Standoff, place: Point): boolean {
  return distanceBetween(middleOf(standoff), place) < REACH_RADII * standoff.radius;
}

/** Lanes have their own turns. One that also heeded a standoff could hold a lane while it waits. */
function isAtLane(crowd: CrowdState, id: number): boolean {
  const lane = crowd.traffic.trips.get(id)?.bookings.find(({ claim }) => claim !== Claim.Needless);
  if (!lane) return false;
  return lane.claim !== Claim.None || lengthLeft(crowd, id) - lane.from < THROAT_RADII * rowOf(crowd.mover, id).radius;
}

function delayedNear(crowd: CrowdState, place: Point, radius: number): number[] {
  return delayedWithin(crowd, place, THROAT_RADII * radius).filter((id) => !isAtLane(crowd, id));
}

/** For one that has long been locked with `other` in a throng. Its direction goes first. */
export function beginStandoff(crowd: CrowdState, body: Row, other: Row): void {
  const { traffic, mover } = crowd;
  if (crowd.agents.mode[body.id] !== Mode.Walking || traffic.delays.size < LEAST_THRONG) return;
  if (isAtLane(crowd, body.id) || isAtLane(crowd, other.id)) return;
  // Two so near would each undo the other.
  if (traffic.standoffs.some((each) => isNear(each, body))) return;
  const gate = findGateAhead(crowd, body, other, corridorTrack(crowd, body.id));
  if (!gate || widthOfGate(gate) > WIDEST_RADII * body.radius) return;
  // Two that come at one door from either side only seem to meet head-on.
  if (crossingOf(corridorTrack(crowd, other.id), gate) === 1) return;
  const delayed = delayedNear(crowd, body, body.radius);
  const count = delayed.length;
  if (count < Math.max(LEAST_THRONG, (LEAST_RANKS * widthOfGate(gate)) / (2 * body.radius))) return;
  // The mouth of a nook beside the throng would hold nobody back.
  traffic.scoutBudget -= count;
  const { tick } = mover.settings;
  if (delayed.filter((id) => crossingOf(corridorTrack(crowd, id), gate) !== 0).length > CROSSING_SHARE * count)
    traffic.standoffs.push({ ...gate, radius: body.radius, count, since: tick, comers: 0, countedAt: tick });
}

/** The standoffs near the agent that it would cross in their turn (1), or against it (-1). */
function standoffsOf(crowd: CrowdState, id: number, side: number): Standoff[] {
  const near = crowd.traffic.standoffs.filter((each) => isNear(each, rowOf(crowd.mover, id)));
  return near.filter((each) => sideOf(corridorTrack(crowd, id), each) === side);
}

/** One that is just past the gate still stands in the way of the other direction. */
function sideOf(track: Track, standoff: Standoff): number {
  const crossing = crossingOf(track, standoff);
  if (crossing !== 0 || distanceBetween(middleOf(standoff), track.points[0]) > THROAT_RADII * standoff.radius)
    return crossing;
  const [from, [to]] = [track.points[0], trackBeyond(track, THROAT_RADII * standoff.radius).points];
  const { leftX, leftY, rightX, rightY } = standoff;
  return (rightX - leftX) * (to.y - from.y) < (rightY - leftY) * (to.x - from.x) ? -1 : 0;
}

/** Whether it is at the edge of a standoff's throng. From within, another route would only lead against the rest. */
export function mayLeaveStandoff(crowd: CrowdState, id: number): boolean {
  const body = bodyOf(crowd, id);
  const isIn = standoffsOf(crowd, id, 1).length + standoffsOf(crowd, id, -1).length > 0;
  return isIn && bodiesNear(crowd, body, 2 * body.radius).length <= EDGE_COMPANY;
}

/** Makes a walker wait if it is not its turn, and back away if it is in the way. Returns whether it has to. */
export function heedStandoffs(crowd: CrowdState, id: number): boolean {
  const aside = crowd.traffic.asides.get(id);
  if (aside ? aside.reason !== Reason.Turn : crowd.agents.mode[id] !== Mode.Walking) return false;
  const body = bodyOf(crowd, id);
  const [against] = standoffsOf(crowd, id, -1);
  if (!against || isAtLane(crowd, id)) {
    if (aside) resume(crowd, id);
    else for (const each of standoffsOf(crowd, id, 1)) each.comers++;
    return false;
  }
  const isInTheWay =
    distanceBetween(middleOf(against), body) < THROAT_RADII * against.radius ||
    bodiesNear(crowd, body, body.radius).length > PACKED;
  if (isInTheWay) sidestep(crowd, id, Reason.Turn, id, body, [stepBack(against, body)]);
  else wait(crowd, id, Reason.Turn, id);
  return true;
}

/** With the stream as far as the gate, and then fanning out from it. */
function stepBack(standoff: Standoff, body: Row): Point {
  const { leftX, leftY, rightX, rightY } = standoff;
  const width = widthOfGate(standoff);
  const [forwardX, forwardY] = [(leftY - rightY) / width, (rightX - leftX) / width];
  const middle = middleOf(standoff);
  const isBefore = (body.x - middle.x) * forwardX + (body.y - middle.y) * forwardY < 0;
  const from = isBefore ? body : { x: middle.x - forwardX * width, y: middle.y - forwardY * width };
  const to = isBefore ? { x: middle.x + forwardX * width, y: middle.y + forwardY * width } : body;
  const scale = (STEP_BACK_RADII * body.radius) / distanceBetween(from, to);
  return { x: body.x + scale * (to.x - from.x), y: body.y + scale * (to.y - from.y) };
}

export function reviewStandoffs(crowd: CrowdState): void {
  const { traffic } = crowd;
  traffic.standoffs = traffic.standoffs.filter(
    (each) => secondsSince(crowd, each.countedAt) < COUNT_SECONDS || goesOn(crowd, each),
  );
}

function goesOn(crowd: CrowdState, standoff: Standoff): boolean {
  const { traffic, mover } = crowd;
  const { tick } = mover.settings;
  const { comers, since } = standoff;
  let waiting = 0;
  for (const [id, { reason }] of traffic.asides)
    if (reason === Reason.Turn && isNear(standoff, rowOf(mover, id))) waiting++;
  Object.assign(standoff, {
    count: waiting + delayedNear(crowd, middleOf(standoff), standoff.radius).length,
    comers: 0,
    countedAt: tick,
  });
  if (standoff.count < LEAST_THRONG / 2 || (comers === 0 && waiting < LEAST_THRONG)) return false;
  // Those who draw near stop short of the throng, or take another way.
  for (let id = 0; id < crowd.mirror.span; id++) {
    if (crowd.agents.mode[id] === Mode.Walking && isNear(standoff, rowOf(mover, id)))
      summon(crowd, id, ((id % SPREAD) / SPREAD) * COUNT_SECONDS);
  }
  const seconds = secondsSince(crowd, since);
  // Under endless work, each turn would gather the waiters for the next.
  if (seconds > SHORTEST_TURN && comers < STRAGGLERS * waiting) return false;
  if (waiting > 0 && seconds > LONGEST_TURN) Object.assign(standoff, reverseGate(standoff), { since: tick });
  return true;
}
