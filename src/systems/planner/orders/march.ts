// A group's members share one route. Each keeps its own distance to the side of it, as far as the walls allow, and
// those that are ahead of their place slow down.

import { Ending } from '../../../components/agent-table.js';
import { accept, takenOf } from '../../../components/mirror.js';
import type { Order } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { createSpot, setSpot } from '../../../geometry/navmesh/spot.js';
import { hasLineOfSight } from '../../../geometry/paths/queries/line-of-sight.js';
import { raycast } from '../../../geometry/paths/queries/raycast.js';
import { addSpot } from '../../../geometry/paths/route.js';
import type { Point } from '../../../geometry/primitives/point.js';
import { unitVector } from '../../../geometry/primitives/rotation.js';
import { Written } from '../../../kernel/constants.js';
import { rowOf } from '../../../kernel/mover.js';
import { followsCorridor, remainingLength } from '../corridor.js';
import { findWay, placeOf, walkRoute, walkThrough } from '../errands.js';
import { isUnderWay, refreshRow, stateOfAgent } from '../modes.js';
import { isAwaitingRoute, requestFirstRoute, requestRoute } from '../search/queue.js';
import { seesPoint } from '../sight.js';
import { endOrder } from './book.js';
import { STEPS_PER_RAY } from './steps.js';
import { directionAt, isOpen, pointAt, pointsBeyond, progressNear, type Track, trackOf } from './track.js';

const REVIEW_SECONDS = 0.25;
const MIN_DT = 0.001;
/** It steers for a point this far ahead: the further of these. */
const LOOK_SECONDS = 1;
const LOOK_RADII = 5;
/** The group waits for all but this share of its members, so that one who is stuck does not hold it up. */
const STRAGGLERS = 0.15;
/** A member's speed, as a share of the common one. */
const SLOWEST = 0.4;
const FASTEST = 1.5;
/** What it tries in turn: the share of the look ahead, and of its distance to the side. */
const AIMS = [
  [1, 1],
  [1, 0.5],
  [1, 0],
  [0.5, 0],
];
/** A little under 1, since it may lean on a wall. */
const SIGHT_RADII = 0.9;
/** In `progress`, once it has left the route for its own place, or if it never takes it. */
export const FORMING_UP = Infinity;

export function reviewMarch(crowd: CrowdState, id: number, order: Order, memo: Map<object, number>): void {
  const state = stateOfAgent(crowd, id);
  if (state === 'arrived' || state === 'blocked') {
    order.left = 0;
    order.period = REVIEW_SECONDS;
    const isDone = state === 'blocked' || (order.facingX === 0 && order.facingY === 0);
    // Those that come later may yet make it step aside.
    if (isDone || (turnToFacing(crowd, id, order) && rearOf(crowd, order, memo) === 0)) endOrder(crowd, id);
    return;
  }
  if (order.period === 0 && order.progress === FORMING_UP) requestFirstRoute(crowd, id);
  const look = Math.max(LOOK_SECONDS * order.pace, LOOK_RADII * takenOf(crowd).radius[id]);
  const lag = order.left - rearOf(crowd, order, memo);
  const isHemmedIn = order.progress !== FORMING_UP && !keepToRoute(crowd, id, order, look);
  if (order.progress === FORMING_UP && followsCorridor(crowd, id)) order.left = remainingLength(crowd, id);
  // To slow down in a gate would hold up those that it waits for.
  const share = Math.max(isHemmedIn ? 1 : SLOWEST, Math.min(FASTEST, 1 + lag / look));
  order.speedLimit = share * order.pace;
  if (isUnderWay(crowd, id)) rowOf(crowd.mover, id).speedLimit = order.speedLimit;
  if (order.period < REVIEW_SECONDS) setOutTogether(crowd, id);
  // A newcomer looks round in its first tick whatever it is told, so the start takes two reviews.
  order.period = order.period === 0 ? crowd.dt / 2 : REVIEW_SECONDS;
}

/** It avoids nobody until all are up to speed, or it would swerve round those in front. */
function setOutTogether(crowd: CrowdState, id: number): void {
  refreshRow(crowd, id);
  rowOf(crowd.mover, id).thinkAt = crowd.mover.settings.tick + Math.ceil(REVIEW_SECONDS / Math.max(crowd.dt, MIN_DT));
}

/** Returns whether it stands, and faces the front. */
function turnToFacing(crowd: CrowdState, id: number, order: Order): boolean {
  const row = rowOf(crowd.mover, id);
  const { facingX, facingY } = order;
  if (isUnderWay(crowd, id) || row.velocityX !== 0 || row.velocityY !== 0) return false;
  const { x, y } = unitVector(Math.min(Math.PI, (takenOf(crowd).turnRate[id] || Infinity) * crowd.dt));
  const isWithinReach = row.headingX * facingX + row.headingY * facingY >= x || x <= -1;
  const sine = row.headingX * facingY > row.headingY * facingX ? y : -y;
  const { Heading } = crowd.components;
  Heading.x[id] = isWithinReach ? facingX : row.headingX * x - row.headingY * sine;
  Heading.y[id] = isWithinReach ? facingY : row.headingY * x + row.headingX * sine;
  [row.headingX, row.headingY] = [Heading.x[id], Heading.y[id]];
  accept(crowd, id, Written.Heading);
  if (!isWithinReach) order.period = crowd.dt / 2;
  return isWithinReach;
}

/** How far the rear of the group had to go, at its last review. */
function rearOf({ orders }: CrowdState, { points }: Order, memo: Map<object, number>): number {
  if (!memo.has(points)) {
    const groups = new Map<object, number[]>();
    for (const { points, left, pace } of orders.values()) {
      if (pace > 0) (groups.get(points) ?? groups.set(points, []).get(points))?.push(left);
    }
    for (const [route, lefts] of groups) {
      memo.set(route, Float64Array.from(lefts).sort()[lefts.length - 1 - Math.floor(STRAGGLERS * lefts.length)]);
    }
  }
  return memo.get(points) ?? 0;
}

/** Returns false if walls keep it from its place in the formation. */
function keepToRoute(crowd: CrowdState, id: number, order: Order, look: number): boolean {
  const { goalX, goalY, goalZ } = takenOf(crowd);
  const track = trackOf(order.points);
  const here = placeOf(crowd, id);
  const slot = { x: goalX[id], y: goalY[id], z: goalZ[id] };
  const window = order.period === 0 ? order.range + look : look;
  order.progress = progressNear(track, here, order.progress - look, order.progress + window);
  const ahead = track.length - order.progress;
  const isLastStretch = ahead <= order.range + look || order.points.length === 2;
  if (isLastStretch && canWalkTo(crowd, id, slot)) walkThrough(crowd, id, [slot]);
  // Where the route has been built over, each finds its own.
  else if (ahead > look && isOpen(crowd.mesh, track, order.progress, 2 * look))
    return steerBesideRoute(crowd, id, order, track, slot, look);
  else if (!isAwaitingRoute(crowd, id)) requestRoute(crowd, id);
  order.progress = FORMING_UP;
  return true;
}

function steerBesideRoute(
  crowd: CrowdState,
  id: number,
  order: Order,
  track: Track,
  slot: Point,
  look: number,
): boolean {
  const radius = takenOf(crowd).radius[id];
  const offset = { x: slot.x - order.x, y: slot.y - order.y };
  const heading = directionAt(track, order.progress, look);
  order.left = track.length - order.progress + offset.x * heading.x + offset.y * heading.y;
  for (const [lookShare, sideShare] of AIMS) {
    const along = Math.max(0, order.progress + lookShare * look);
    const centre = pointAt(track, along);
    const { x, y } = directionAt(track, along, look);
    const side = sideShare * (offset.y * x - offset.x * y);
    const ray = raycast(crowd.mesh, centre, { x: centre.x - side * y, y: centre.y + side * x }, { radius });
    if (!canWalkTo(crowd, id, ray.point)) continue;
    walkThrough(crowd, id, [ray.point, ...pointsBeyond(track, along + look, order.range), slot]);
    return sideShare === 1 && ray.status === 'clear';
  }
  // Out of sight of the route, it finds its own way back.
  const route = findWay(crowd, id, [pointAt(track, Math.max(0, order.progress) + 2 * look)]);
  if (route.status === 'found') {
    addSpot(route, setSpot(createSpot(), { ...slot, z: slot.z || 0 }));
    walkRoute(crowd, id, route, Ending.AtGoal);
  } else {
    requestRoute(crowd, id);
    order.progress = FORMING_UP;
  }
  return false;
}

function canWalkTo(crowd: CrowdState, id: number, point: Point): boolean {
  const radius = SIGHT_RADII * takenOf(crowd).radius[id];
  crowd.searches.owed += 2 * STEPS_PER_RAY;
  // The mover's thin ray knows what ground is forbidden, and the mesh's wide one what gaps are too narrow.
  return (
    seesPoint(crowd, id, point.x, point.y, point.z ?? 0) &&
    hasLineOfSight(crowd.mesh, placeOf(crowd, id), { x: point.x, y: point.y, z: point.z || 0 }, { radius })
  );
}
