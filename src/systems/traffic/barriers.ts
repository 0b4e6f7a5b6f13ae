// Standers that will not move. A walker that meets some goes round them. If they reach from wall to wall, the gate
// behind them is shut to all routes until one of them leaves.
import { takenOf } from '../../components/mirror.js';
import { OrderKind } from '../../components/orders.js';
import { type Closure, Reason } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { type Gate, gateAt, gateKey, widthOfGate } from '../../geometry/navmesh/passages/tolls.js';
import { createGraphSpot, createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { enterGraph } from '../../geometry/paths/places/enter.js';
import { createGround, setWalker } from '../../geometry/paths/places/ground.js';
import { walk } from '../../geometry/paths/places/walk.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { findCrossing, segmentDistSq } from '../../geometry/primitives/segment.js';
import { Flag } from '../../kernel/constants.js';
import type { Row } from '../../kernel/records.generated.js';
import { profileOf } from '../planner/body.js';
import { followsCorridor } from '../planner/corridor.js';
import { hasGoal } from '../planner/modes.js';
import { endOrder } from '../planner/orders/book.js';
import { requestBetterRoute } from '../planner/search/queue.js';
import { sidestep } from './asides.js';
import { bodyOf, isFirm, isOnFloor, secondsSince } from './bodies.js';
import { type Place, pathTo, STEP_RADII, scout } from './scout.js';
import { corridorTrack, distanceToTrack, type Track, trackBeyond } from './tracks.js';
import { isInside } from './yielding.js';

const MOST_PLACES = 2500;
/** The scout keeps within this many radii of them, so that it finds no way round a wall instead. */
const HUGGING_RADII = 4;
/** Shut gates are checked once in this many ticks. */
const CLOSURE_TICKS = 8;
/** What a walker has found out about a barrier holds for this long. The floor may have changed since. */
const TRUSTED_SECONDS = 10;

/** Returns whether the walker has a way round, or will look for another route. */
export function passBarrier(crowd: CrowdState, body: Row, blocker: Row): boolean {
  const { traffic } = crowd;
  const track = corridorTrack(crowd, body.id);
  const concerns = (closure: Closure) => closure.blocker === blocker.id && closure.radius <= body.radius;
  const known = traffic.closures.find((closure) => concerns(closure) && crosses(track, closure));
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
    if (followsCorridor(crowd, id) && crosses(corridorTrack(crowd, id), gate)) reroute(crowd, id, since);
  }
  return reroute(crowd, body.id, since);
}

/** Of the portals that the track crosses, a narrow one near the blocker. */
function findGateAhead(crowd: CrowdState, body: Row, blocker: Row, { points }: Track): Gate | null {
  const ground = setWalker(createGround(crowd.mesh), { radius: body.radius, costs: profileOf(crowd, body.id).costs });
  const start = setSpot(createSpot(), { x: body.x, y: body.y, z: takenOf(crowd).elevation[body.id] });
  let { triangle } = enterGraph(ground, start, createGraphSpot());
  const entered: number[] = [];
  for (let i = 1; i < points.length && triangle >= 0; i++)
    triangle = walk(ground.graph, triangle, points[i - 1], points[i], entered);
  const costOf = (gate: Gate) =>
    widthOfGate(gate) +
    Math.sqrt(segmentDistSq(blocker.x, blocker.y, gate.leftX, gate.leftY, gate.rightX, gate.rightY)) / 8;
  const gates = entered.slice(0, 4).map((edge) => gateAt(ground.graph, edge));
  return gates.reduce<Gate | null>((best, gate) => (best && costOf(best) <= costOf(gate) ? best : gate), null);
}

function crosses({ points }: Track, gate: Gate): boolean {
  const [left, right] = [
    { x: gate.leftX, y: gate.leftY },
    { x: gate.rightX, y: gate.rightY },
  ];
  return points.some((point, i) => i > 0 && findCrossing(points[i - 1], point, left, right) !== null);
}

export function hasLeft(crowd: CrowdState, id: number, place: Point): boolean {
  if (!isOnFloor(crowd, id)) return true;
  const body = bodyOf(crowd, id);
  return distanceBetween(body, place) > body.radius;
}

/** Opens the gates that have lost a blocker. */
export function reviewClosures(crowd: CrowdState): void {
  const { traffic } = crowd;
  if (traffic.closures.length === 0 || crowd.mover.settings.tick % CLOSURE_TICKS !== 0) return;
  const isGone = (closure: Closure) => {
    if (hasLeft(crowd, closure.blocker, closure)) return true;
    const { inverseMass, flags } = bodyOf(crowd, closure.blocker);
    return inverseMass > 0 && flags >>> Flag.PriorityShift === 0;
  };
  const opened = new Set(traffic.closures.filter(isGone).map(gateKey));
  if (opened.size > 0) traffic.closures = traffic.closures.filter((closure) => !opened.has(gateKey(closure)));
}
