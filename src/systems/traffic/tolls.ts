// A toll is the wait to expect at a passage, as the distance that could be walked meanwhile (after Chen and others,
// 2024). It follows from the bookings alone, and is brought up to date only as a search begins.

import { takenOf } from '../../components/mirror.js';
import { OrderKind } from '../../components/orders.js';
import { Need } from '../../components/searches.js';
import type { Traffic, Way } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { addToll, reverseGate, type Tolls, widthOfGate } from '../../geometry/navmesh/passages/tolls.js';
import type { Row } from '../../kernel/records.generated.js';
import { typicalRadius } from '../../kernel/spatial-hash.js';
import { bodyOf, canPass, isFirm, isOnFloor } from './bodies.js';
import { countBooking, LANE_RADII, NARROW_RADII } from './bookings.js';

/** Each agent holds up a passage for as long as it takes to walk this many radii squared, over its width. */
const HEADWAY = 8.2;
/** Changing a lane's direction costs this many radii more than its length. */
const TURNOVER_RADII = 10;
/** The share of that which is charged even if no queue forms. */
const CROWDING = 0.1;
/** In a lane, one that comes the other way counts as this many. */
const ONCOMING_WEIGHT = 2;
/** The bounds on how many turns of a lane an agent is charged. */
const LEAST_TURNS = 0.3;
const MOST_TURNS = 3;
/** A wait inside another lane holds up all behind, and so costs this many times more. */
const CRAMPED_HARM = 7;
/** The share of the tolls that an agent counts on the route that it has. */
const LOYALTY = 0.85;
/** In radii: tolls are rounded to steps, so that few change between searches. Then that of a gate that is shut. */
const TOLL_STEP = 0.75;
const SHUT_TOLL = 4096;

/** Whether the agent's search is for the sake of tolls, which a shared search does not know. */
export function needsTolls({ searches, traffic }: CrowdState, id: number): boolean {
  return (
    searches.need === Need.BetterRoute &&
    (traffic.trips.has(id) || traffic.closures.length + traffic.standoffs.length > 0)
  );
}

/** The tolls for a search that begins now. They stay as they are until the next one begins. */
export function tollsFor(crowd: CrowdState, id: number): Tolls | null {
  const { traffic } = crowd;
  const radius = typicalRadius(crowd.mover);
  if (radius !== traffic.tollRadius) resetTolls(traffic, radius);

  // Nobody waits for itself, and the route that it has is given up only for a clear gain.
  const own = traffic.trips.get(id)?.bookings ?? [];
  for (const booking of own) countBooking(traffic, booking, -1);
  for (const way of traffic.changed) charge(traffic, way, tollOf(way, radius), radius);
  for (const { way } of own) charge(traffic, way, LOYALTY * tollOf(way, radius), radius);
  traffic.changed.clear();
  for (const booking of own) countBooking(traffic, booking, 1);

  chargeExtras(crowd, id, radius);
  crowd.agents.tolledAt[id] = crowd.mover.settings.tick + 1;
  const { ignoresTraffic, order } = crowd.agents;
  return ignoresTraffic[id] || order[id] === OrderKind.Flee || takenOf(crowd).mask[id] === 0 ? null : traffic.tolls;
}

function resetTolls(traffic: Traffic, radius: number): void {
  traffic.tollRadius = radius;
  traffic.tolls.charges.clear();
  traffic.changed.clear();
  traffic.extras = [];
  for (const way of traffic.ways.values()) {
    way.charged = 0;
    traffic.changed.add(way);
  }
}

export function tollOf(way: Way, radius: number): number {
  const { oncoming } = way;
  const count = way.count + oncoming.count;
  if (count === 0) return 0;
  const isLane = oncoming.rigidCount > 0 && way.width < LANE_RADII * radius;
  // They come over about as long a time as they booked ahead. A queue forms of those that cannot be served in it.
  const spread = radius * (TURNOVER_RADII + (way.leadSum + oncoming.leadSum) / count);
  const load = (HEADWAY * radius * radius * (way.count + (isLane ? ONCOMING_WEIGHT : 1) * oncoming.count)) / way.width;
  const queue = CROWDING * load + (1 - CROWDING) * Math.max(0, load - spread);
  if (!isLane) return queue;

  const turn = way.length + TURNOVER_RADII * radius;
  const meetings = (2 * oncoming.rigidCount * turn) / spread;
  // The fewer that go its way, the more of a turn falls to each. So lanes side by side become one-way.
  const turns = LEAST_TURNS + Math.min(MOST_TURNS, Math.sqrt(oncoming.count / (1 + way.count)));
  const harm = 1 + (CRAMPED_HARM * (way.crampedCount + oncoming.crampedCount)) / count;
  return queue + (harm * turns * turn * meetings) / (1 + meetings);
}

function charge({ tolls }: Traffic, way: Way, toll: number, radius: number): void {
  // Sums of a few such float32s are exact, so their order does not matter.
  const half = Math.fround(TOLL_STEP * radius * Math.round(toll / (2 * TOLL_STEP * radius)));
  if (half === way.charged) return;
  // Half at each mouth, so that a route which starts or ends inside pays too.
  addToll(tolls, way.entry, half - way.charged);
  addToll(tolls, way.exit, half - way.charged);
  way.charged = half;
}

/** Charges for the gates that are shut to this agent, and for standoffs. */
function chargeExtras(crowd: CrowdState, id: number, radius: number): void {
  const { traffic } = crowd;
  for (const { gate, toll } of traffic.extras) addToll(traffic.tolls, gate, -toll);
  const body = bodyOf(crowd, id);
  const shut = traffic.closures.filter(
    ({ blocker, radius }) => body.radius >= radius && isOnFloor(crowd, blocker) && isBarrierTo(crowd, blocker, body),
  );
  traffic.extras = shut.map((gate) => ({ gate, toll: Math.fround(SHUT_TOLL * radius) }));
  for (const standoff of traffic.standoffs) {
    const toll = Math.fround((HEADWAY * radius * radius * standoff.count) / widthOfGate(standoff));
    // Both are copies, since a standoff's own gate turns round.
    const back = reverseGate(standoff);
    traffic.extras.push({ gate: back, toll }, { gate: reverseGate(back), toll: toll / 2 });
  }
  let width = NARROW_RADII * radius;
  for (const { gate, toll } of traffic.extras) {
    addToll(traffic.tolls, gate, toll);
    width = Math.max(width, widthOfGate(gate) + radius);
  }
  traffic.tolls = { width, charges: traffic.tolls.charges };
}

function isBarrierTo(crowd: CrowdState, blocker: number, body: Row): boolean {
  return !canPass(crowd, blocker, body.id, 0) && isFirm(crowd, bodyOf(crowd, blocker), body);
}
