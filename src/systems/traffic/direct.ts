// Traffic's part of the tick: a look at each agent whose time has come. docs/traffic.md has the rules.
import { Mode } from '../../components/agent-table.js';
import { OrderKind } from '../../components/orders.js';
import { type Aside, Claim, Reason, type Trip } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { followsCorridor } from '../planner/corridor.js';
import { hasGoal } from '../planner/modes.js';
import { countWaiting, isAwaitingRoute, requestBetterRoute } from '../planner/search/queue.js';
import { BEAT_SECONDS, leisureOf, summon, takeDue } from './agenda.js';
import { haltAside, resume } from './asides.js';
import { hasLeft, reviewClosures } from './barriers.js';
import { secondsSince } from './bodies.js';
import { bookCorridor, cancelTrip } from './bookings.js';
import { countStuck, waitsFor, watchDelay } from './delays.js';
import { easeJam, retryImpasse } from './jams.js';
import { askForLanes, passLanes, secondsToLane } from './lanes.js';
import { markSqueezing } from './squeezing.js';
import { heedStandoffs, mayLeaveStandoff, reviewStandoffs } from './standoffs.js';
import { tollOf } from './tolls.js';
import { isStillAwaited, isYielding, mayReturn } from './yielding.js';

/** Places that scouts may visit in a tick. The last search is finished, whatever it costs. */
const SCOUT_BUDGET = 1000;
/** A route is thought over this often, if its tolls come to this many radii, and while few searches wait. */
const RETHINK_SECONDS = 4;
const RETHINK_RADII = 5;
/** A long route takes long to search for, so it is thought over less often. */
const SECONDS_PER_CORNER = 0.7;
/** A route found this soon after the order lasts for this share of that. */
const FIRST_SECONDS = 0.5;
const FIRST_SHARE = 0.2;
const MOST_SEARCHES_WAITING = 2;
/** Those that find the queue busy try again, spread over this many beats. */
const RETRY_BEATS = 8;
/** The time between looks at one that is only delayed, and the ticks between those at shut and one-way gates. */
const DELAY_SECONDS = 0.9;
const GATE_TICKS = 8;
/** One that gets nowhere on a path of its own for this long gives it up. */
const FUTILE_SECONDS = 2.5;

export function directTraffic(crowd: CrowdState): void {
  const { traffic } = crowd;
  traffic.scoutBudget = SCOUT_BUDGET;
  if (crowd.mover.settings.tick % GATE_TICKS === 0) {
    reviewClosures(crowd);
    reviewStandoffs(crowd);
  }
  for (let id = takeDue(crowd); id >= 0; id = takeDue(crowd)) visit(crowd, id);
  crowd.stats.stuck += countStuck(crowd);
}

function visit(crowd: CrowdState, id: number): void {
  const { traffic, mover } = crowd;
  const aside = traffic.asides.get(id);
  if (aside) checkAside(crowd, id, aside);
  const trip = followTrip(crowd, id);
  const untilLane = trip ? secondsToLane(crowd, id, trip) : Infinity;
  const { stall, flags } = rowOf(mover, id);
  const isStalled = stall > TUNING.reviewSeconds;
  const isHindered = (flags & (Flag.Dodging | Flag.Touched)) !== 0;
  const isSqueezing = markSqueezing(crowd, id);
  const waitsItsTurn = (traffic.standoffs.length > 0 || aside?.reason === Reason.Turn) && heedStandoffs(crowd, id);
  if ((isStalled || isHindered) && !waitsItsTurn) easeJam(crowd, id);
  watchDelay(crowd, id);
  if (trip || traffic.standoffs.length > 0) rethink(crowd, id, trip);

  if (isSqueezing || (traffic.asides.get(id)?.reason ?? Reason.Turn) !== Reason.Turn) summon(crowd, id, BEAT_SECONDS);
  const leisure = leisureOf(rowOf(mover, id));
  if (traffic.asides.has(id) || traffic.delays.has(id)) summon(crowd, id, leisure * DELAY_SECONDS);
  if (trip) summon(crowd, id, leisure * Math.max(BEAT_SECONDS, Math.min(untilLane, RETHINK_SECONDS / 2)));
}

function followTrip(crowd: CrowdState, id: number): Trip | null {
  const { traffic, agents } = crowd;
  const trip = traffic.trips.get(id);
  if (!trip) return null;
  if (agents.mode[id] === Mode.Crossing || agents.mode[id] === Mode.Sidestepping) return trip;
  const remaining = followsCorridor(crowd, id) ? passLanes(crowd, id, trip) : -1;
  if (remaining >= 0 && remaining < trip.renewAt) {
    // This summons it again.
    bookCorridor(crowd, id);
    return null;
  }
  if (remaining >= 0) askForLanes(crowd, id, trip, remaining);
  if (remaining >= 0 && (trip.bookings.length > 0 || trip.renewAt >= 0)) return trip;
  cancelTrip(traffic, id);
  return null;
}

function rethink(crowd: CrowdState, id: number, trip: Trip | null): void {
  const { agents, searches } = crowd;
  // A first route knew nothing of the orders that were given along with its own.
  const isFirst = secondsSince(crowd, agents.orderedAt[id]) - secondsSince(crowd, agents.tolledAt[id]) < FIRST_SECONDS;
  const usual = Math.max(RETHINK_SECONDS, SECONDS_PER_CORNER * (agents.end[id] - agents.next[id]));
  const period = isFirst ? FIRST_SHARE * usual : usual;
  if (agents.tolledAt[id] !== 0 && secondsSince(crowd, agents.tolledAt[id]) < period) return;
  if (agents.ignoresTraffic[id] || agents.order[id] === OrderKind.March) return;
  if (isYielding(crowd.traffic.asides.get(id)) || crowd.traffic.asides.get(id)?.reason === Reason.Round) return;
  if (isAwaitingRoute(crowd, id) || !followsCorridor(crowd, id)) return;
  if (!hasGoal(crowd, id) || !facesTolls(crowd, id, trip)) return;
  if (countWaiting(searches) < MOST_SEARCHES_WAITING) requestBetterRoute(crowd, id);
  else summon(crowd, id, leisureOf(rowOf(crowd.mover, id)) * BEAT_SECONDS * (1 + (id % RETRY_BEATS)));
}

function facesTolls(crowd: CrowdState, id: number, trip: Trip | null): boolean {
  const { radius } = rowOf(crowd.mover, id);
  let toll = 0;
  for (const { way, claim } of trip?.bookings ?? []) if (claim !== Claim.Holds) toll += tollOf(way, radius);
  return toll >= RETHINK_RADII * radius || mayLeaveStandoff(crowd, id);
}

/** Ends an aside that has served its purpose. */
function checkAside(crowd: CrowdState, id: number, aside: Aside): void {
  if (isOver(crowd, id, aside)) resume(crowd, id);
  else if (aside.reason === Reason.Impasse) retryImpasse(crowd, id, aside);
  else if (aside.path.length > 0 && rowOf(crowd.mover, id).stall > FUTILE_SECONDS) haltAside(crowd, id, aside);
}

function isOver(crowd: CrowdState, id: number, aside: Aside): boolean {
  const { asides, trips } = crowd.traffic;
  const { reason, other } = aside;
  if (reason === Reason.Lane) return !trips.has(id);
  if (reason === Reason.Queue)
    return (asides.get(other)?.reason ?? Reason.Yield) > Reason.Impasse || waitsFor(crowd, other, id);
  if (reason === Reason.Turn) return false;
  if (reason === Reason.Impasse) return hasLeft(crowd, other, aside);
  if (reason >= Reason.Round || isStillAwaited(crowd, id, aside)) return false;
  return hasGoal(crowd, id) || mayReturn(crowd, id, aside);
}
