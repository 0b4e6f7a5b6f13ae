// An agent leaves its route for a while: to wait, or to walk a short path of its own. Any new order or route ends that.
import { Mode } from '../../components/agent-table.js';
import { hasCorridor } from '../../components/corridor-pool.js';
import { type Aside, Reason } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { distanceToWaypoint, startCorridor } from '../planner/corridor.js';
import { enterAside, enterMode, hasGoal, modeOf, standingMode } from '../planner/modes.js';
import { cancelRoute, isAwaitingRoute, requestRoute } from '../planner/search/queue.js';
import { hasLostSight } from '../planner/sight.js';
import { stop } from '../planner/standing.js';
import { BEAT_SECONDS, summon } from './agenda.js';
import { bodyOf } from './bodies.js';

/** In radii: this near to a point of its path, or to the last, it has reached it. */
const PASSING_RADII = 0.8;
const STOPPING_RADII = 0.25;

function beginAside(crowd: CrowdState, id: number, reason: Reason, other: number, place: Point, path: Point[]): void {
  const row = rowOf(crowd.mover, id);
  const home = row.alarm === Infinity ? { x: row.x, y: row.y } : { x: row.waypointX, y: row.waypointY };
  const trail = hasGoal(crowd, id) ? [] : (crowd.traffic.asides.get(id)?.trail ?? [home]);
  if (trail.length > 0) trail.push({ x: row.x, y: row.y });
  const since = crowd.mover.settings.tick;
  const aside = { reason, other, x: place.x, y: place.y, since, mode: modeOf(crowd, id), path, trail };
  headAlong(crowd, id, aside);
  if (reason !== Reason.Turn) summon(crowd, id, BEAT_SECONDS);
}

/** Stands, and makes room for walkers as any stander does. */
export function wait(crowd: CrowdState, id: number, reason: Reason, other: number): void {
  const aside = crowd.traffic.asides.get(id);
  if (aside?.reason === reason && aside.other === other) return;
  beginAside(crowd, id, reason, other, bodyOf(crowd, other), []);
}

export function sidestep(
  crowd: CrowdState,
  id: number,
  reason: Reason,
  other: number,
  place: Point,
  path: Point[],
): void {
  // A route that came now would end the aside. It asks for one when it resumes.
  if (reason > Reason.Impasse) cancelRoute(crowd, id);
  beginAside(crowd, id, reason, other, place, path);
}

function headAlong(crowd: CrowdState, id: number, aside: Aside): void {
  const [point, next] = aside.path;
  enterAside(crowd, id, aside, point ? Mode.Sidestepping : Mode.Waiting);
  const row = rowOf(crowd.mover, id);
  row.flags = (row.flags & ~(Flag.Watched | Flag.LastLeg)) | (point && !next ? Flag.LastLeg : 0);
  row.turnRadius = row.exitX = row.exitY = row.exitSpeed = row.stopDistance = 0;
  row.stall = row.shunnedRank = row.reviewIn = 0;
  row.closest = row.speedLimit = row.alarm = Infinity;
  if (!point) return;
  row.waypointX = point.x;
  row.waypointY = point.y;
  row.alarm = (next ? PASSING_RADII : STOPPING_RADII) * row.radius;
  if (!next) return;
  // It is passed at the line that halves the turn.
  const [inward, outward] = [distanceToWaypoint(row) || 1, distanceBetween(point, next) || 1];
  row.exitX = (point.x - row.x) / inward + (next.x - point.x) / outward;
  row.exitY = (point.y - row.y) / inward + (next.y - point.y) / outward;
  row.exitSpeed = row.maxSpeed;
}

/** For one that the mover has listed. */
export function reviewAside(crowd: CrowdState, id: number, aside: Aside): void {
  const row = rowOf(crowd.mover, id);
  if (aside.path.length === 0) return;
  if (distanceToWaypoint(row) > 1.01 * row.alarm && !crowd.mover.kernel.hasPassedWaypoint(row.at)) return;
  const [reached] = aside.path.splice(0, 1);
  if (aside.reason === Reason.Return) aside.trail.length = Math.max(1, aside.path.length);
  else if (aside.trail.length > 0) aside.trail.push(reached);
  if (aside.path.length === 0 && aside.reason >= Reason.Round) resume(crowd, id);
  else headAlong(crowd, id, aside);
}

/** Stops short of the end of its path. */
export function haltAside(crowd: CrowdState, id: number, aside: Aside): void {
  aside.path = [];
  if (aside.reason >= Reason.Round) resume(crowd, id);
  else headAlong(crowd, id, aside);
}

/** Takes up its order again, from wherever it now is. */
export function resume(crowd: CrowdState, id: number): void {
  const aside = crowd.traffic.asides.get(id);
  if (!aside) return;
  if (!hasGoal(crowd, id)) {
    if (aside.reason === Reason.Return) stop(crowd, id, Mode.Idle);
    else headAlong(crowd, id, { ...aside, reason: Reason.Return, other: id, path: [...aside.trail].reverse() });
    return;
  }
  const hasStrayed = aside.reason >= Reason.Yield;
  if (hasStrayed || !hasCorridor(crowd.agents, id)) {
    const mode = aside.mode === Mode.Walking ? Mode.Planning : standingMode(crowd, id);
    stop(crowd, id, mode);
    requestRoute(crowd, id);
    return;
  }
  enterMode(crowd, id, aside.mode);
  startCorridor(crowd, id);
  if (hasLostSight(crowd, id) && !isAwaitingRoute(crowd, id)) requestRoute(crowd, id);
}
