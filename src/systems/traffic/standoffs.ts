// Two throngs can lock even in a passage that is too wide to be booked. Then one gate in it is made one-way for a while:
// those who would cross it the other way stand and let the stream through, and it carries a toll for as long as it lasts.
import { Mode } from '../../components/agent-table.js';
import { type Booking, Claim, Reason, type Standoff } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { type Gate, reverseGate, widthOfGate } from '../../geometry/navmesh/passages/tolls.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { summon } from './agenda.js';
import { resume, sidestep, wait } from './asides.js';
import { bodiesNear, bodyOf, secondsSince } from './bodies.js';
import { crossingOf, findGateAhead } from './gates.js';
import { corridorTrack, type Track, trackBeyond } from './tracks.js';

/** It takes this many that are delayed in its throat. */
const LEAST_THRONG = 30;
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
/** With fewer comers than this for each that waits, only stragglers are left, and the turn ends. */
const STRAGGLERS = 0.15;

function middleOf({ leftX, leftY, rightX, rightY }: Gate): Point {
  return { x: (leftX + rightX) / 2, y: (leftY + rightY) / 2 };
}

function isNear(standoff: Standoff, place: Point): boolean {
  return distanceBetween(middleOf(standoff), place) < REACH_RADII * standoff.radius;
}

function isClaimed({ claim }: Booking): boolean {
  return claim === Claim.Holds || claim === Claim.Waits;
}

function countDelayed({ traffic, mover }: CrowdState, place: Point, radius: number): number {
  let count = 0;
  for (const id of traffic.delays.keys()) if (distanceBetween(rowOf(mover, id), place) < THROAT_RADII * radius) count++;
  return count;
}

/** For one that has long been locked with `other` in a throng. Its direction goes first. */
export function beginStandoff(crowd: CrowdState, body: Row, other: Row): void {
  const { traffic, mover } = crowd;
  if (crowd.agents.mode[body.id] !== Mode.Walking || traffic.delays.size < LEAST_THRONG) return;
  // Lanes have their own turns.
  if ([body, other].some(({ id }) => traffic.trips.get(id)?.bookings.some(isClaimed))) return;
  // Two so near would each undo the other.
  if (traffic.standoffs.some((each) => isNear(each, body))) return;
  const gate = findGateAhead(crowd, body, other, corridorTrack(crowd, body.id));
  if (!gate || widthOfGate(gate) > WIDEST_RADII * body.radius) return;
  const count = countDelayed(crowd, body, body.radius);
  const { tick } = mover.settings;
  if (count >= LEAST_THRONG)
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
  if (!against) {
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
    count: waiting + countDelayed(crowd, middleOf(standoff), standoff.radius),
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
  const isSpent = seconds > LONGEST_TURN || (seconds > SHORTEST_TURN && comers < STRAGGLERS * waiting);
  if (waiting > 0 && isSpent) Object.assign(standoff, reverseGate(standoff), { since: tick });
  return true;
}
