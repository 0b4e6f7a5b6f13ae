// A route books the narrow passages that it will use, by direction.
import { takenOf } from '../../components/mirror.js';
import { OrderKind } from '../../components/orders.js';
import { type Booking, Claim, type Traffic, type Way } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { type Gate, reverseGate } from '../../geometry/navmesh/passages/tolls.js';
import type { Route } from '../../geometry/paths/route.js';
import { passagesOfRoute } from '../../geometry/paths/route-passages.js';
import { typicalRadius } from '../../kernel/spatial-hash.js';
import { profileOf } from '../planner/body.js';
import { remainingLength } from '../planner/corridor.js';
import { summon } from './agenda.js';
import { bodyOf } from './bodies.js';
import { hasRoomBeside, spotAt } from './scout.js';

/** Passages narrower than this many typical radii are booked. */
export const NARROW_RADII = 7;
/** In one narrower than this, two typical agents cannot pass: it is a lane. */
export const LANE_RADII = 4.4;
/** Less than this many radii between two lanes is no room to pass in. */
export const JUNCTION_RADII = 8;
/** How far ahead a marcher books. */
const MARCH_RADII = 20;

/** For the corridor just made from `route`. The agent keeps its turn, and the lanes that it holds and still needs. */
export function bookRoute(crowd: CrowdState, id: number, route: Route): void {
  const { traffic, mover, mesh } = crowd;
  const { radius, mask } = takenOf(crowd);
  const before = traffic.trips.get(id);
  const held = before?.bookings.filter(({ claim }) => claim === Claim.Holds).map(({ way }) => way.key);
  cancelTrip(traffic, id);
  if (mask[id] === 0) return;
  const walker = { radius: radius[id], costs: profileOf(crowd, id).costs };
  // A marcher's corridor is made anew several times a second.
  const reach = crowd.agents.order[id] === OrderKind.March ? MARCH_RADII * radius[id] : Infinity;
  const passages = passagesOfRoute(mesh, route, walker, NARROW_RADII * typicalRadius(mover), reach);
  if (passages.length === 0) return;

  const length = remainingLength(crowd, id);
  const body = bodyOf(crowd, id);
  const isTightAt = (at: number) => !hasRoomBeside(crowd, body, body, spotAt(crowd, { x: route.x[at], y: route.y[at], z: route.z[at] }));
  const bookings = passages.map((passage, i) => {
    // A blind alley has no portal at its far end, so its passage is only its mouth.
    const isLane = passage.width < LANE_RADII * radius[id];
    const startsInside = i === 0 && (!passage.crossesEntry || (isLane && isTightAt(0)));
    const endsInside = i === passages.length - 1 && (!passage.crossesExit || (isLane && isTightAt(route.count - 1)));
    const last = passages[i - 1];
    const followsLane = last?.width < LANE_RADII * radius[id] && passage.from - last.to < JUNCTION_RADII * radius[id];
    return addBooking(traffic, {
      id,
      way: wayOf(traffic, passage),
      from: startsInside ? Infinity : passage.restAtEntry,
      to: endsInside ? 0 : passage.restAtExit,
      lead: Math.round(Math.max(0, length - passage.restAtEntry) / radius[id]),
      rigid: 1 - crowd.agents.squeeze[id],
      cramped: followsLane && last.length > JUNCTION_RADII * radius[id] ? 1 : 0,
      claim: startsInside || held?.includes(passage.key) ? Claim.Holds : Claim.None,
    });
  });
  traffic.trips.set(id, { bookings, waitingSince: before?.waitingSince ?? -1 });
  summon(crowd, id);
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
  if (claim === Claim.None) booking.way.claims.delete(booking);
  else booking.way.claims.add(booking);
}

export function cancelTrip(traffic: Traffic, id: number): void {
  for (const booking of traffic.trips.get(id)?.bookings ?? []) dropBooking(traffic, booking);
  traffic.trips.delete(id);
}
