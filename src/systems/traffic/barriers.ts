// Standers that will not move. A walker that meets some goes round them. If they reach from wall to wall, the gate
// behind them is shut to all routes until one of them leaves.
import { OrderKind } from '../../components/orders.js';
import { type Closure, Reason } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { gateKey } from '../../geometry/navmesh/passages/tolls.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { Flag } from '../../kernel/constants.js';
import type { Row } from '../../kernel/records.generated.js';
import { followsCorridor } from '../planner/corridor.js';
import { hasGoal } from '../planner/modes.js';
import { endOrder } from '../planner/orders/book.js';
import { requestBetterRoute } from '../planner/search/queue.js';
import { sidestep } from './asides.js';
import { bodyOf, isFirm, isOnFloor, secondsSince } from './bodies.js';
import { crossingOf, findGateAhead } from './gates.js';
import { type Place, pathTo, STEP_RADII, scout } from './scout.js';
import { corridorTrack, distanceToTrack, type Track, trackBeyond } from './tracks.js';
import { isInside } from './yielding.js';

const MOST_PLACES = 2500;
/** The scout keeps within this many radii of them, so that it finds no way round a wall instead. */
const HUGGING_RADII = 4;
/** What a walker has found out about a barrier holds for this long. The floor may have changed since. */
const TRUSTED_SECONDS = 10;

/** Returns whether the walker has a way round, or will look for another route. */
export function passBarrier(crowd: CrowdState, body: Row, blocker: Row): boolean {
  const { traffic } = crowd;
  const track = corridorTrack(crowd, body.id);
  const concerns = (closure: Closure) => closure.blocker === blocker.id && closure.radius <= body.radius;
  const known = traffic.closures.find((closure) => concerns(closure) && crossingOf(track, closure) > 0);
  if (known && secondsSince(crowd, known.since) < TRUSTED_SECONDS) return reroute(crowd, body.id, known.since);

  const beyond = trackBeyond(track, distanceBetween(body, blocker) + blocker.radius);
  const [ahead] = beyond.points;
  const end = beyond.points[beyond.points.length - 1];
  const met = new Map([[blocker.id, blocker]]);
  const wallSides = new Set<boolean>();
  const firmAt = (place: Place) => place.touched.filter((each) => isFirm(crowd, each, body));
  const gapOf = (place: Point, each: Row) => distanceBetween(place, each) - each.radius - body.radius;
  const past = scout(crowd, body, {
    limit: MOST_PLACES,
    range: HUGGING_RADII * body.radius,
    priceOf(place) {
      const firm = firmAt(place);
      if (firm.length === 0 || firm.some((each) => isInside(place, body, each))) return Infinity;
      const near = firm.filter((each) => gapOf(place, each) < 2 * body.radius);
      for (const each of near) met.set(each.id, each);
      if (near.length > 0 && place.wallGap < STEP_RADII * body.radius)
        wallSides.add((place.x - blocker.x) * (ahead.y - body.y) > (place.y - blocker.y) * (ahead.x - body.x));
      return firm.some((each) => gapOf(place, each) < body.radius / 2) ? body.radius : 0;
    },
    // Its goal may be under one of them.
    isGoal: (place) =>
      place.before !== null &&
      (distanceToTrack(beyond, place) <= STEP_RADII * body.radius * 0.6 ||
        firmAt(place).some((each) => gapOf(end, each) < 0 && gapOf(place, each) < body.radius)),
    estimate: (place) => distanceToTrack(beyond, place),
  });
  // Nearer than a step or two, a guard stands on its goal, and there is nothing to go round.
  if (past && !past.before?.before) return false;
  if (past) sidestep(crowd, body.id, Reason.Round, blocker.id, blocker, pathTo(past));
  return past !== null || (wallSides.size === 2 && shutGate(crowd, body, blocker, track, [...met.values()]));
}

/** Asks for a route that knows of a gate shut at `since`, unless the agent has one. */
function reroute(crowd: CrowdState, id: number, since: number): boolean {
  const { agents } = crowd;
  if (agents.ignoresTraffic[id] || !hasGoal(crowd, id) || agents.tolledAt[id] > since + 1) return false;
  // A march would take it back to the group's route.
  if (agents.order[id] === OrderKind.March) endOrder(crowd, id);
  requestBetterRoute(crowd, id);
  return true;
}

function shutGate(crowd: CrowdState, body: Row, blocker: Row, track: Track, blockers: Row[]): boolean {
  const { traffic } = crowd;
  const gate = findGateAhead(crowd, body, blocker, track);
  if (!gate) return false;
  const since = crowd.mover.settings.tick;
  const others = traffic.closures.filter((each) => gateKey(each) !== gateKey(gate) || each.radius < body.radius);
  const isNews = others.length === traffic.closures.length;
  traffic.closures = [
    ...others,
    ...blockers.map(({ id, x, y }) => ({ ...gate, blocker: id, x, y, radius: body.radius, since })),
  ];
  for (let id = 0; isNews && id < crowd.mirror.span; id++) {
    if (followsCorridor(crowd, id) && crossingOf(corridorTrack(crowd, id), gate) > 0) reroute(crowd, id, since);
  }
  return reroute(crowd, body.id, since);
}

export function hasLeft(crowd: CrowdState, id: number, place: Point): boolean {
  if (!isOnFloor(crowd, id)) return true;
  const body = bodyOf(crowd, id);
  return distanceBetween(body, place) > body.radius;
}

/** Opens the gates that have lost a blocker. */
export function reviewClosures(crowd: CrowdState): void {
  const { traffic } = crowd;
  const isGone = (closure: Closure) => {
    if (hasLeft(crowd, closure.blocker, closure)) return true;
    const { inverseMass, flags } = bodyOf(crowd, closure.blocker);
    return inverseMass > 0 && flags >>> Flag.PriorityShift === 0;
  };
  const opened = new Set(traffic.closures.filter(isGone).map(gateKey));
  if (opened.size > 0) traffic.closures = traffic.closures.filter((closure) => !opened.has(gateKey(closure)));
}
