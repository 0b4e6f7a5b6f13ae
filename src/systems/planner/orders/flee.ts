// Keeps a walking distance from a threat.
import { takenOf } from '../../../components/mirror.js';
import { type Order, Report } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { locate } from '../../../geometry/navmesh/locate.js';
import { hasLineOfSight } from '../../../geometry/paths/queries/line-of-sight.js';
import { distanceBetween } from '../../../geometry/primitives/between.js';
import type { Point } from '../../../geometry/primitives/point.js';
import { rowOf } from '../../../kernel/mover.js';
import { profileOf } from '../body.js';
import { findWay, placeOf, pointsOf, walkThrough } from '../errands.js';
import { moveGoal } from '../goals.js';
import { report } from './book.js';
import { lengthOfTrail, planEscape } from './escape.js';
import { STEPS_PER_RAY, speedOf, stay, targetRadiusOf, targetStands, watchTarget } from './steps.js';

const WATCH_SECONDS = 0.15;
/** It plans again when it has run this share of the gap, or for this long. */
const REPLAN_SHARE = 0.3;
const MAX_RUN_SECONDS = 1;
/** A review this late shows that the budget is short, and then a poor plan is better than a later one. */
const LATE_SECONDS = 0.15;
const STRIDES = 12;
const HASTY_STRIDES = 3;
const CORNERED_SECONDS = 1;
/** Once it runs, it gains this much more than it must, so that it does not stop and start at every step. */
const SPARE = 1.1;
/** The speed that it expects of a threat that moves, as a share of its own. Against a faster one no plan would work. */
const SLOWEST_HUNTER = 0.5;
const FASTEST_HUNTER = 0.9;
/** A threat slower than this share of the agent's speed stands still. */
const STILL = 0.05;
/** In radii: it plans to miss the hunter by this much, since neither moves quite as planned. */
const MARGIN = 0.75;

export function reviewFlight(crowd: CrowdState, id: number, order: Order): void {
  const speed = speedOf(watchTarget(crowd, id, order));
  const { radius, maxSpeed, velocityX, velocityY } = rowOf(crowd.mover, id);
  const wanted = order.range * (order.report === Report.Moving ? SPARE : 1);
  const trail = distanceBetween(placeOf(crowd, id), order) < wanted ? trailFromThreat(crowd, id, order) : null;
  const gap = trail ? lengthOfTrail(trail) : Infinity;
  const strides = order.age > order.period + LATE_SECONDS + crowd.dt ? HASTY_STRIDES : STRIDES;
  order.period = WATCH_SECONDS;
  if (!trail || gap >= wanted) {
    rest(crowd, id, order, Report.Arrived);
    return;
  }
  const pace = hunterPace(crowd, id, speed / maxSpeed);
  const { costs } = profileOf(crowd, id);
  const contact = (1 + MARGIN) * radius + (targetRadiusOf(crowd, id) || radius);
  const heading = { x: velocityX / maxSpeed || 0, y: velocityY / maxSpeed || 0 };
  const ignoresWalls = locate(crowd.mesh, trail[0]) < 0;
  const plan = planEscape({ mesh: crowd.mesh, radius, costs, contact, pace, strides, ignoresWalls }, trail, heading);
  crowd.searches.owed += plan.steps;
  if (plan.points.length === 0 || (pace === 0 && plan.gap < gap + radius)) {
    order.period = CORNERED_SECONDS / (pace === 0 ? 1 : 4);
    rest(crowd, id, order, gap >= order.range ? Report.Arrived : Report.NoRoom);
    return;
  }
  moveGoal(crowd, id, plan.points[plan.points.length - 1], 0);
  walkThrough(crowd, id, plan.points);
  order.period = Math.min(MAX_RUN_SECONDS, (REPLAN_SHARE * gap) / maxSpeed);
  report(crowd, id, order, Report.Moving);
}

function rest(crowd: CrowdState, id: number, order: Order, news: Report): void {
  if (order.report !== news) stay(crowd, id, takenOf(crowd).radius[id]);
  report(crowd, id, order, news);
}

/** An agent that has somewhere to go is taken at its top speed, however slow it is just now. */
function hunterPace(crowd: CrowdState, id: number, seen: number): number {
  const { leader, maxSpeed } = takenOf(crowd);
  const isHunting = targetRadiusOf(crowd, id) > 0 && !targetStands(crowd, id);
  const pace = Math.max(seen, isHunting ? maxSpeed[leader[id]] / maxSpeed[id] : 0) || 0;
  return pace < STILL ? 0 : Math.max(SLOWEST_HUNTER, Math.min(FASTEST_HUNTER, pace));
}

/** The way from the threat to the agent, or null if it stands on floor that is cut off. */
function trailFromThreat(crowd: CrowdState, id: number, { x, y, z }: Order): Point[] | null {
  const threat = Number.isNaN(z) ? { x, y } : { x, y, z };
  const here = placeOf(crowd, id);
  crowd.searches.owed += STEPS_PER_RAY;
  // It may come over ground, or through a gap, that the agent cannot.
  if (locate(crowd.mesh, threat) < 0 || hasLineOfSight(crowd.mesh, here, threat)) return [threat, here];
  const route = findWay(crowd, id, [threat]);
  const trail = pointsOf(route).reverse();
  if (route.status === 'found' && trail.length > 1) return trail;
  const isCutOff = trail.length === 0 || distanceBetween(trail[0], threat) > 2 * takenOf(crowd).radius[id];
  return isCutOff ? null : [threat, ...trail];
}
