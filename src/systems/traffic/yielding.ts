// Making way where two cannot pass: one walks to the nearest bay beside the other's track, and waits there until the
// other has gone by. Whoever it meets on the way yields to the same agent, which is priority inheritance (Okumura and
// others, 2019). In a blind alley the only bay lies behind the other, and then the one leaving wins.
import { Mode } from '../../components/agent-table.js';
import { type Aside, Reason } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { findLast } from '../../geometry/primitives/lists.js';
import type { Point } from '../../geometry/primitives/point.js';
import { Flag } from '../../kernel/constants.js';
import type { Row } from '../../kernel/records.generated.js';
import { followsCorridor } from '../planner/corridor.js';
import { hasGoal, modeOf } from '../planner/modes.js';
import { isAwaitingRoute } from '../planner/search/queue.js';
import { sidestep } from './asides.js';
import { bodiesNear, bodyOf, isFirm, isOnFloor } from './bodies.js';
import { cancelTrip } from './bookings.js';
import { type Place, pathTo, placesTo, scout } from './scout.js';
import { asideTrack, distanceToTrack, onwardTrack, type Track } from './tracks.js';

const MOST_PLACES = 1200;
/** A bay is this multiple of the two radii from the track. */
const BAY_ROOM = 1.1;
/** In radii: the price of a place that an agent must first leave, and of one that the agent to yield to must. */
const TAKEN_PRICE = 4;
const LEAVING_PRICE = 1e4;

/** Those who left a lane together wait within this many radii of each other. */
const FELLOW_RADII = 12;

/** How one agent could get out of another's way. */
export interface Retreat {
  readonly id: number;
  readonly reason: Reason;
  readonly other: number;
  /** The last place on the other's track. */
  readonly fork: Point;
  readonly bay: Place;
}

export function isYielding(aside: Aside | undefined): aside is Aside {
  return aside !== undefined && aside.reason >= Reason.Yield && aside.reason <= Reason.BackOff;
}

/** How `body` could make way for `pusher`, or null. It costs at most `limit`. */
export function planRetreat(crowd: CrowdState, body: Row, pusher: Row, limit = Infinity): Retreat | null {
  const { asides } = crowd.traffic;
  if (body.inverseMass === 0 || !(body.flags & Flag.Mobile) || body.flags & Flag.Steered) return null;
  const errand = crowd.agents.mode[pusher.id] === Mode.Sidestepping ? asides.get(pusher.id) : undefined;
  const pushing = isYielding(errand) ? errand : undefined;
  const inherits =
    pushing && pushing.reason !== Reason.Leave && pushing.other !== body.id && isOnFloor(crowd, pushing.other);
  const other = inherits ? pushing.other : pusher.id;
  const reason = inherits ? pushing.reason : pushing ? Reason.BackOff : Reason.Yield;
  const track = trackFor(crowd, reason, other);
  const tracks = inherits ? [track, asideTrack(crowd, pusher.id)] : [track];
  // It stays out of the way of one that it was making way for already.
  const own = asides.get(body.id);
  if (isYielding(own) && own.other !== other && isOnFloor(crowd, own.other))
    tracks.push(trackFor(crowd, own.reason, own.other));
  const end = track.points[track.points.length - 1];
  const ending = reason === Reason.Yield && !(body.flags & Flag.Walker) ? 2 * LEAVING_PRICE * body.radius : 0;
  const isClear = (each: Track, place: Point) => distanceToTrack(each, place) >= BAY_ROOM * (each.radius + body.radius);
  const taken = [...asides].flatMap(([id, { path }]) => (id !== body.id && path.length > 0 ? path.slice(-1) : []));
  const touchesPusher = (place: Place) => isInside(place, body, pusher);

  const bay = scout(crowd, body, {
    limit: MOST_PLACES,
    range: 0,
    priceOf(place) {
      if (place.cost > limit || place.touched.some((each) => isFirm(crowd, each, body) && isInside(place, body, each)))
        return Infinity;
      if (touchesPusher(place)) return pushing ? Infinity : LEAVING_PRICE * body.radius;
      // Once the other stands at its goal, it would shut the way back.
      if (place.wallGap < track.radius && distanceBetween(place, end) < body.radius + track.radius) return ending;
      return place.touched.length > 0 ? TAKEN_PRICE * body.radius : 0;
    },
    isGoal: (place) =>
      tracks.every((each) => isClear(each, place)) &&
      (place.wallGap >= track.radius || isBeside(track, place)) &&
      place.touched.every(({ flags }) => flags & Flag.Walker) &&
      taken.every((point) => distanceBetween(point, place) >= 2 * body.radius),
  });
  if (!bay) return null;
  const places = placesTo(bay);
  const passed = places.find(touchesPusher);
  const fork = passed ?? findLast(places, (place) => !isClear(track, place)) ?? body;
  return { id: body.id, reason: passed ? Reason.Leave : reason, other, fork, bay };
}

/** Whether a place is well within another's disc, and deeper than the agent is now. */
export function isInside(place: Point, body: Row, other: Row): boolean {
  return (
    distanceBetween(place, other) < Math.min(0.95 * (body.radius + other.radius), 0.99 * distanceBetween(body, other))
  );
}

/** Before or beyond a track, in a lane, an agent is still not passed. */
function isBeside(track: Track, place: Point): boolean {
  const { points } = track;
  const toEnd = Math.min(distanceBetween(points[0], place), distanceBetween(points[points.length - 1], place));
  return distanceToTrack(track, place) < 0.9 * toEnd;
}

function trackFor(crowd: CrowdState, reason: Reason, other: number): Track {
  return reason === Reason.BackOff ? asideTrack(crowd, other) : onwardTrack(crowd, other);
}

export function retreat(crowd: CrowdState, { id, reason, other, fork, bay }: Retreat): void {
  const { retreats } = crowd.agents;
  if (!isYielding(crowd.traffic.asides.get(id))) retreats[id] = Math.min(0xff, retreats[id] + 1);
  cancelTrip(crowd.traffic, id);
  sidestep(crowd, id, reason, other, fork, pathTo(bay));
}

/** Whether the one that it yields to has still to come by. */
export function isStillAwaited(crowd: CrowdState, id: number, aside: Aside): boolean {
  const { other, reason } = aside;
  if (!isOnFloor(crowd, other)) return false;
  const isComing = reason === Reason.BackOff ? crowd.agents.mode[other] === Mode.Sidestepping : isBound(crowd, other);
  if (!isComing) return false;
  if (reason === Reason.Leave && aside.path.length > 0) return true;
  // Two must not wait for each other.
  const theirs = crowd.traffic.asides.get(other);
  if (
    theirs &&
    theirs.path.length === 0 &&
    (reason !== Reason.Leave || (theirs.reason === Reason.Lane && theirs.other === id))
  )
    return false;
  const track = trackFor(crowd, reason, other);
  return distanceToTrack(track, aside) < 1.3 * (track.radius + bodyOf(crowd, id).radius);
}

/** For one with no order, which can ask for no lane: it lets walkers go by, and those whose homes lie beyond its own. */
export function mayReturn(crowd: CrowdState, id: number, { trail: [home] }: Aside): boolean {
  const body = bodyOf(crowd, id);
  const hasMetWalker = (body.flags & Flag.MetWalker) !== 0;
  body.flags &= ~Flag.MetWalker;
  const passes = (one: number, place: Point) => distanceToTrack(onwardTrack(crowd, one), place) < body.radius;
  const goesFirst = (other: Row) => {
    const theirs = crowd.traffic.asides.get(other.id)?.trail[0];
    return other.id !== id && theirs !== undefined && passes(other.id, home) && !passes(id, theirs);
  };
  return !hasMetWalker && !bodiesNear(crowd, body, FELLOW_RADII * body.radius).some(goesFirst);
}

function isBound(crowd: CrowdState, id: number): boolean {
  const mode = modeOf(crowd, id);
  const isAway = !hasGoal(crowd, id) && crowd.traffic.asides.has(id);
  return followsCorridor(crowd, id) || isAway || mode === Mode.Returning || isAwaitingRoute(crowd, id);
}
