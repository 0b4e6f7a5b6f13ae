import { takenOf } from '../../components/mirror.js';
import { type Booking, Claim, Reason, type Trip, type Way } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { rowOf } from '../../kernel/mover.js';
import { findLeaver } from './admission.js';
import { BEAT_SECONDS } from './agenda.js';
import { resume, wait } from './asides.js';
import { canPass, lengthLeft, PASSING_ROOM, secondsSince } from './bodies.js';
import { dropBooking, JUNCTION_RADII, setClaim } from './bookings.js';
import { waitsFor } from './delays.js';
import { findDeeper } from './ushering.js';

/** In radii: how far before a mouth an agent waits for the lane, and how far past one it lets go. */
const WAITING_RADII = 4.6;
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
  const remaining = lengthLeft(crowd, id);
  const left = remaining + LEAVING_RADII * takenOf(crowd).radius[id];
  while (bookings.length > 0 && left < bookings[0].to) {
    dropBooking(crowd.traffic, bookings[0]);
    bookings.shift();
  }
  return remaining;
}

export function needsAsking({ claim }: Booking): boolean {
  return claim === Claim.None || claim === Claim.Waits;
}

function isHeld({ claim }: Booking): boolean {
  return claim === Claim.Holds;
}

/** Takes the lanes that the agent is coming to, or makes it wait for them. */
export function askForLanes(crowd: CrowdState, id: number, trip: Trip, remaining: number): void {
  const { bookings } = trip;
  const nearest = bookings.find(({ claim }) => claim !== Claim.Needless);
  // Until it is inside, one that will stop in a lane may still have to let another go first.
  const isUshered = nearest !== undefined && nearest.to === 0 && remaining > nearest.from;
  const next = isUshered ? nearest : bookings.find(needsAsking);
  const reach = askingDistanceOf(crowd, id);
  const isWaiting = crowd.traffic.asides.get(id)?.reason === Reason.Lane;
  if (!next || (!isWaiting && remaining - next.from > reach)) {
    if (isWaiting) resume(crowd, id);
    return;
  }
  const bunch = bunchFrom(bookings, next, reach + BUNCH_RADII * takenOf(crowd).radius[id]);
  let rival = -1;
  for (const booking of bunch) if (rival < 0 && !isHeld(booking)) rival = findRival(crowd, trip, booking);
  if (rival < 0 && !bookings.some(isHeld)) rival = findLeaver(crowd, trip, next);
  // Locks in a chain can form a cycle. Then it goes ahead, and whoever meets settles it.
  if (rival >= 0 && waitsFor(crowd, rival, id)) rival = -1;
  if (rival < 0 && isUshered) rival = findDeeper(crowd, trip, next, remaining);
  for (const booking of bunch) setClaim(booking, rival < 0 ? Claim.Holds : Claim.Waits);
  if (rival >= 0) {
    if (trip.waitingSince < 0) trip.waitingSince = crowd.mover.settings.tick;
    wait(crowd, id, Reason.Lane, rival);
    return;
  }
  trip.waitingSince = -1;
  if (isWaiting) resume(crowd, id);
}

/** The lanes that begin within `gap` of each other, so that it could not wait between them. */
function bunchFrom(bookings: readonly Booking[], first: Booking, gap: number): Booking[] {
  const bunch = [first];
  for (let at = bookings.indexOf(first) + 1; at < bookings.length; at++) {
    if (bunch[bunch.length - 1].from - bookings[at].from >= gap) break;
    if (bookings[at].claim !== Claim.Needless) bunch.push(bookings[at]);
  }
  return bunch;
}

/** How soon it could have to ask for a lane. 0 while it holds one. */
export function secondsToLane(crowd: CrowdState, id: number, { bookings }: Trip): number {
  const next = bookings.find(({ claim }) => claim !== Claim.Needless);
  if (!next) return Infinity;
  if (next.claim !== Claim.None) return 0;
  const { radius, maxSpeed } = takenOf(crowd);
  // A queue may reach out this far from the mouth.
  const queue = next.way.oncoming.count > 0 ? 2 * radius[id] * Math.sqrt(next.way.count) : 0;
  const distance = lengthLeft(crowd, id) - next.from - askingDistanceOf(crowd, id) - queue;
  return Math.max(0, distance) / maxSpeed[id] || 0;
}

function askingDistanceOf(crowd: CrowdState, id: number): number {
  const { radius, maxSpeed, acceleration } = rowOf(crowd.mover, id);
  const stopping = maxSpeed * (Math.max(BEAT_SECONDS, crowd.dt) + maxSpeed / (2 * acceleration));
  return WAITING_RADII * radius + stopping;
}

/** The least id among those that keep the agent out of one of its lanes, or -1. */
function findRival(crowd: CrowdState, trip: Trip, booking: Booking): number {
  const { bookings } = trip;
  const { id, way } = booking;
  const at = bookings.indexOf(booking);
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
  const held = trip.bookings.find(isHeld);
  // It must clear a lane that the other is waiting for.
  if (since < 0 || (held && hasBooked(crowd, claim.id, held.way.oncoming))) return false;
  if (priority[claim.id] > priority[id]) return true;
  const patience = PATIENCE_SECONDS + (PATIENCE_WALKS * claim.way.length) / maxSpeed[claim.id];
  if (secondsSince(crowd, since) < patience * (1 + Math.sign(priority[id] - priority[claim.id]))) return false;
  // Those who waited through the last turn all go in this one.
  return trip.waitingSince < 0 || (secondsSince(crowd, trip.waitingSince) < patience && since < trip.waitingSince);
}

/** Whether the agent is in, or at the mouth of, a passage that leaves no room to pass `other`. */
export function isInLane(crowd: CrowdState, id: number, other = id): boolean {
  const bookings = crowd.traffic.trips.get(id)?.bookings;
  if (!bookings) return false;
  const { radius } = takenOf(crowd);
  const ahead = lengthLeft(crowd, id) - MOUTH_RADII * radius[id];
  const room = 2 * PASSING_ROOM * (radius[id] + radius[other]);
  return bookings.some(({ claim, from, way }) => claim === Claim.Holds && ahead < from && way.width < room);
}
