// A route books the narrow passages that it will use, by direction.
import { linkAt, sideAt } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import { OrderKind } from '../../components/orders.js';
import { type Booking, Claim, type Traffic, type Way } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { type Gate, reverseGate } from '../../geometry/navmesh/passages/tolls.js';
import { addPoint, createRoute, type Route } from '../../geometry/paths/route.js';
import { mayHaveNarrows, passagesOfRoute } from '../../geometry/paths/route-passages.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { rowOf } from '../../kernel/mover.js';
import { largestRadius, typicalRadius } from '../../kernel/spatial-hash.js';
import { profileOf } from '../planner/body.js';
import { remainingLength } from '../planner/corridor.js';
import { summon } from './agenda.js';
import { bodyOf, PASSING_ROOM } from './bodies.js';
import { hasRoomBeside, spotAt } from './scout.js';

/** Passages narrower than this many typical radii are booked. */
export const NARROW_RADII = 7;
/** In one narrower than this, two typical agents cannot pass: it is a lane. */
export const LANE_RADII = 4.4;
/** Less than this many radii between two lanes is no room to pass in. */
export const JUNCTION_RADII = 8;
/** How many radii ahead an agent books. A marcher books less, as its corridor is made anew several times a second. */
const HORIZON_RADII = 300;
const MARCH_RADII = 20;

const stretch = /* @__PURE__ */ createRoute();

/** Books the next stretch of its corridor. The agent keeps its turn, and the lanes that it holds and still needs. */
export function bookCorridor(crowd: CrowdState, id: number): void {
  const { traffic, agents, mover, mesh } = crowd;
  const before = traffic.trips.get(id);
  const held = before?.bookings.filter(({ claim }) => claim === Claim.Holds).map(({ way }) => way.key);
  cancelTrip(traffic, id);
  const radius = takenOf(crowd).radius[id];
  const walker = { radius, costs: profileOf(crowd, id).costs };
  const width = NARROW_RADII * typicalRadius(mover);
  if (takenOf(crowd).mask[id] === 0 || !mayHaveNarrows(mesh, walker, width)) return;
  const horizon = radius * (agents.order[id] === OrderKind.March ? MARCH_RADII : HORIZON_RADII);
  const length = remainingLength(crowd, id);
  const isWhole = agents.end[id] === copyStretch(crowd, id, horizon);
  const beyond = isWhole ? 0 : length - lengthOf(stretch);
  const passages = passagesOfRoute(mesh, stretch, walker, width);
  if (passages.length === 0 && isWhole) return;

  const room = 2 * PASSING_ROOM * (radius + largestRadius(mover));
  const bookings = passages.map((passage, i) => {
    // A blind alley has no portal at its far end, so its passage is only its mouth.
    const isLane = passage.width < LANE_RADII * radius;
    const startsInside = i === 0 && (!passage.crossesEntry || (isLane && isTightAt(crowd, id, 0)));
    const isLast = isWhole && i === passages.length - 1;
    const endsInside = isLast && (!passage.crossesExit || (isLane && isTightAt(crowd, id, stretch.count - 1)));
    const last = passages[i - 1];
    const followsLane = last?.width < LANE_RADII * radius && passage.from - last.to < JUNCTION_RADII * radius;
    const isHeld = startsInside || held?.includes(passage.key);
    return addBooking(traffic, {
      id,
      way: wayOf(traffic, passage),
      from: startsInside ? Infinity : beyond + passage.restAtEntry,
      to: endsInside ? 0 : beyond + passage.restAtExit,
      lead: Math.round(Math.max(0, length - beyond - passage.restAtEntry) / radius),
      rigid: 1 - agents.squeeze[id],
      cramped: followsLane && last.length > JUNCTION_RADII * radius ? 1 : 0,
      claim: passage.width >= room ? Claim.Needless : isHeld ? Claim.Holds : Claim.None,
    });
  });
  const renewAt = isWhole ? -1 : beyond + horizon / 2;
  traffic.trips.set(id, { bookings, waitingSince: before?.waitingSince ?? -1, renewAt });
  summon(crowd, id);
}

/** From the agent to the first corner that is more than `horizon` past its waypoint. Returns the place after that. */
function copyStretch(crowd: CrowdState, id: number, horizon: number): number {
  const { agents, corridors } = crowd;
  stretch.count = 0;
  const add = (x: number, y: number, z: number) => {
    const i = addPoint(stretch);
    stretch.x[i] = x;
    stretch.y[i] = y;
    stretch.z[i] = z;
    return i;
  };
  const { x, y } = rowOf(crowd.mover, id);
  add(x, y, takenOf(crowd).elevation[id]);
  let at = agents.next[id];
  for (let length = 0; at < agents.end[id] && length <= horizon; at++) {
    const i = add(corridors.x[at], corridors.y[at], corridors.z[at]);
    stretch.link[i] = Math.max(-1, linkAt(corridors, at));
    stretch.side[i] = sideAt(corridors, at);
    if (i > 1) length += legOf(stretch, i);
  }
  stretch.side[stretch.count - 1] = 0;
  stretch.link[stretch.count - 1] = -1;
  return at;
}

function legOf({ x, y }: Route, to: number): number {
  return distanceBetween({ x: x[to - 1], y: y[to - 1] }, { x: x[to], y: y[to] });
}

function lengthOf(route: Route): number {
  let length = 0;
  for (let i = 1; i < route.count; i++) length += legOf(route, i);
  return length;
}

/** Whether two of the agent's size could not pass at a point of the stretch. */
function isTightAt(crowd: CrowdState, id: number, at: number): boolean {
  const body = bodyOf(crowd, id);
  return !hasRoomBeside(crowd, body, body, spotAt(crowd, { x: stretch.x[at], y: stretch.y[at], z: stretch.z[at] }));
}

export type WayShape = Pick<Way, 'key' | 'entry' | 'exit' | 'width' | 'length'> & { oncomingKey: number };

export function wayOf({ ways }: Traffic, { key, oncomingKey, entry, exit, width, length }: WayShape): Way {
  const known = ways.get(key);
  if (known) return known;
  const create = (key: number, entry: Gate, exit: Gate) => {
    const counts = { count: 0, rigidCount: 0, crampedCount: 0, leadSum: 0, charged: 0 };
    return { key, entry, exit, width, length, ...counts, claims: new Set(), stoppers: new Set() } as Way;
  };
  const way = create(key, entry, exit);
  way.oncoming = create(oncomingKey, reverseGate(exit), reverseGate(entry));
  way.oncoming.oncoming = way;
  ways.set(key, way).set(oncomingKey, way.oncoming);
  return way;
}

export function addBooking(traffic: Traffic, booking: Booking): Booking {
  countBooking(traffic, booking, 1);
  setClaim(booking, booking.claim);
  if (booking.to === 0) booking.way.stoppers.add(booking);
  return booking;
}

export function dropBooking(traffic: Traffic, booking: Booking): void {
  countBooking(traffic, booking, -1);
  setClaim(booking, Claim.None);
  const { way } = booking;
  way.stoppers.delete(booking);
  if (way.count + way.oncoming.count > 0) return;
  traffic.ways.delete(way.key);
  traffic.ways.delete(way.oncoming.key);
}

export function countBooking({ changed }: Traffic, { way, rigid, cramped, lead }: Booking, change: number): void {
  way.count += change;
  way.rigidCount += change * rigid;
  way.crampedCount += change * cramped;
  way.leadSum += change * lead;
  changed.add(way).add(way.oncoming);
}

export function setClaim(booking: Booking, claim: Claim): void {
  booking.claim = claim;
  if (claim === Claim.None || claim === Claim.Needless) booking.way.claims.delete(booking);
  else booking.way.claims.add(booking);
}

export function cancelTrip(traffic: Traffic, id: number): void {
  for (const booking of traffic.trips.get(id)?.bookings ?? []) dropBooking(traffic, booking);
  traffic.trips.delete(id);
}
