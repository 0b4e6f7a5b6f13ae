import { takenOf } from '../../components/mirror.js';
import { type Booking, Claim, Reason, type Trip, type Way } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { rowOf } from '../../kernel/mover.js';
import { remainingLength } from '../planner/corridor.js';
import { BEAT_SECONDS } from './agenda.js';
import { resume, wait } from './asides.js';
import { canPass, PASSING_ROOM, secondsSince } from './bodies.js';
import { dropBooking, JUNCTION_RADII, setClaim } from './bookings.js';
import { waitsFor } from './delays.js';
import { findDeeper } from './ushering.js';

/** In radii: how far before a mouth an agent asks for the lane, and how far past one it lets go. */
const ASKING_RADII = 6;
const LEAVING_RADII = 1;
/** Passages whose entries are within this many radii more are taken together. */
const BUNCH_RADII = 3;
/** From this many radii before its entry, an agent counts as in a lane. */
const MOUTH_RADII = 3;
/** A waiter's turn comes after this long, plus this many times the walk through the lane. */
const PATIENCE_SECONDS = 4;
const PATIENCE_WALKS = 2;

/** Gives up the passages that the agent has left behind. Returns the length of corridor that is left. */
export function passLanes(crowd: CrowdState, id: number, { bookings }: Trip): number {
  const remaining = remainingLength(crowd, id);
  const left = remaining + LEAVING_RADII * takenOf(crowd).radius[id];
  while (bookings.length > 0 && left < bookings[0].to) {
    dropBooking(crowd.traffic, bookings[0]);
    bookings.shift();
  }
  return remaining;
}

/** Takes the lanes that the agent is coming to, or makes it wait for them. */
export function askForLanes(crowd: CrowdState, id: number, trip: Trip, remaining: number): void {
  const { bookings } = trip;
  // Until it is inside, one that will stop in a lane may still have to let another go first.
  const first = bookings.findIndex(({ claim, from, to }, at) => claim !== Claim.Holds || (at === 0 && to === 0 && remaining > from));
  const reach = askingDistanceOf(crowd, id);
  const isWaiting = crowd.traffic.asides.get(id)?.reason === Reason.Lane;
  if (first < 0 || (!isWaiting && remaining - bookings[first].from > reach)) {
    if (isWaiting) resume(crowd, id);
    return;
  }
  // It takes together all those that it could not wait between.
  let end = first + 1;
  const bunch = reach + BUNCH_RADII * takenOf(crowd).radius[id];
  while (end < bookings.length && bookings[end - 1].from - bookings[end].from < bunch) end++;

  let rival = -1;
  const isHeld = bookings[first].claim === Claim.Holds;
  for (let at = first; at < end && rival < 0 && !isHeld; at++) rival = findRival(crowd, id, trip, at);
  // Locks in a chain can form a cycle. Then it goes ahead, and whoever meets settles it.
  if (rival >= 0 && waitsFor(crowd, rival, id)) rival = -1;
  if (rival < 0 && end === 1 && bookings[0].to === 0) rival = findDeeper(crowd, trip, remaining);
  for (let at = first; at < end; at++) setClaim(bookings[at], rival < 0 ? Claim.Holds : Claim.Waits);
  if (rival >= 0) {
    if (trip.waitingSince < 0) trip.waitingSince = crowd.mover.settings.tick;
    wait(crowd, id, Reason.Lane, rival);
    return;
  }
  trip.waitingSince = -1;
  if (isWaiting) resume(crowd, id);
}

/** How soon it could have to ask for a passage. 0 while it holds one. */
export function secondsToLane(crowd: CrowdState, id: number, { bookings: [next] }: Trip): number {
  if (next.claim !== Claim.None) return 0;
  // A queue may reach out this far from the mouth.
  const queue = next.way.oncoming.count > 0 ? 2 * takenOf(crowd).radius[id] * Math.sqrt(next.way.count) : 0;
  const distance = remainingLength(crowd, id) - next.from - askingDistanceOf(crowd, id) - queue;
  return Math.max(0, distance) / takenOf(crowd).maxSpeed[id] || 0;
}

function askingDistanceOf(crowd: CrowdState, id: number): number {
  const { radius, maxSpeed, acceleration } = rowOf(crowd.mover, id);
  const stopping = maxSpeed * (Math.max(BEAT_SECONDS, crowd.dt) + maxSpeed / (2 * acceleration));
  return (ASKING_RADII - 1.4) * radius + stopping;
}

/** The least id among those that keep the agent out of one of its lanes, or -1. */
function findRival(crowd: CrowdState, id: number, trip: Trip, at: number): number {
  const { bookings } = trip;
  const { way } = bookings[at];
  const { radius, leader } = takenOf(crowd);
  const junction = JUNCTION_RADII * radius[id];
  let rival = Infinity;
  for (let i = at; i < bookings.length && (i === at || bookings[i - 1].to - bookings[i].from < junction); i++) {
    const { oncoming, width } = bookings[i].way;
    if (oncoming.count === 0) break;
    for (const claim of oncoming.claims) {
      if (claim.id >= rival || claim.id === id || canPass(crowd, id, claim.id, Math.max(width, way.width))) continue;
      // Hunter and quarry take no turns.
      if (leader[id] === claim.id || leader[claim.id] === id) continue;
      if (!hasBooked(crowd, claim.id, way.oncoming)) continue;
      if (claim.claim === Claim.Holds || hasBetterClaim(crowd, claim, id, trip)) rival = claim.id;
    }
  }
  return rival === Infinity ? -1 : rival;
}

function hasBooked({ traffic }: CrowdState, id: number, way: Way): boolean {
  return traffic.trips.get(id)?.bookings.some((booking) => booking.way === way) ?? false;
}

/** Whether it is the turn of one that waits at the other end. */
function hasBetterClaim(crowd: CrowdState, claim: Booking, id: number, trip: Trip): boolean {
  const { priority, maxSpeed } = takenOf(crowd);
  const since = crowd.traffic.trips.get(claim.id)?.waitingSince ?? -1;
  const [{ way, claim: ownClaim }] = trip.bookings;
  // It must clear a lane that the other is waiting for.
  if (since < 0 || (ownClaim === Claim.Holds && hasBooked(crowd, claim.id, way.oncoming))) return false;
  if (priority[claim.id] > priority[id]) return true;
  const patience = PATIENCE_SECONDS + (PATIENCE_WALKS * claim.way.length) / maxSpeed[claim.id];
  if (secondsSince(crowd, since) < patience * (1 + Math.sign(priority[id] - priority[claim.id]))) return false;
  // Those who waited through the last turn all go in this one.
  return trip.waitingSince < 0 || (secondsSince(crowd, trip.waitingSince) < patience && since < trip.waitingSince);
}

/** Whether the agent is in, or at the mouth of, a passage that leaves no room to pass `other`. */
export function isInLane(crowd: CrowdState, id: number, other = id): boolean {
  const bookings = crowd.traffic.trips.get(id)?.bookings;
  if (!bookings || bookings[0]?.claim !== Claim.Holds) return false;
  const { radius } = takenOf(crowd);
  const ahead = remainingLength(crowd, id) - MOUTH_RADII * radius[id];
  const room = 2 * PASSING_ROOM * (radius[id] + radius[other]);
  return bookings.some(({ claim, from, way }) => claim === Claim.Holds && ahead < from && way.width < room);
}
