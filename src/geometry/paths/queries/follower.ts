import { checkNavMesh } from '../../navmesh/check.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { distanceBetween, pointBetween } from '../../primitives/between.js';
import {
  checkArray,
  checkNonNegative,
  checkObject,
  checkPoint,
  checkPositive,
  refuse,
} from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { nearestShare } from '../../primitives/segment.js';
import type { PathPoint } from '../round.js';
import { canHeadFor, findWayBack } from './sight.js';

/** How a follower steers. Lengths are in the game's units, seen from above. */
export interface PathFollowerOptions {
  /** How far along the path the target runs ahead. Longer is smoother, and cuts more off each corner. */
  lookahead: number;
  /** 0 to 1: how much a corner holds the target back. At 1, a right angle is not cut at all. Default: 0.5. */
  cornerBias?: number;
  /** How near counts as at the end, or at a corner that holds the target. Default: a twentieth of `lookahead`. */
  arriveRadius?: number;
  /** With a mesh, the target is always one that the walker can go straight to. Default: none, and walls are ignored. */
  mesh?: NavMesh;
  /** Of the walker's disc. It needs `mesh`. Default: 0. */
  radius?: number;
}

/** One walker's way along a polyline. It is plain data, which `followPath` updates. */
export interface PathFollower extends Readonly<Required<Omit<PathFollowerOptions, 'mesh'>>> {
  readonly mesh?: NavMesh;
  readonly points: readonly Point[];
  /** The points from which a link leads to the next. */
  readonly linkStarts: readonly number[];
  /** Point -> the length of the path up to it. */
  readonly lengths: readonly number[];
  /** The length of path behind the walker. It never falls. */
  progress: number;
  /** The last point at or before `progress`. */
  segment: number;
}

/** What a walker should do now. */
export interface FollowPathResult {
  /** The point to steer for. It is on the path, unless walls hide the path from the walker. */
  target: Point;
  /** The position moved by `stride` towards the target, and never past it. */
  next: Point;
  /** The length of path behind the walker. */
  progress: number;
  /** The length of path ahead. */
  remaining: number;
  /** Whether the walker has come along the path to within `arriveRadius` of its end. */
  arrived: boolean;
}

/** A turn of over 120 degrees always holds the target: past it, the target would come back towards the walker. */
const HAIRPIN_COSINE = -0.5;
/** As a share of the lookahead. Of two equally near points the later wins, so that a tight loop is no trap. */
const TIE_SHARE = 1e-9;
/** How often the stretch in which sight ends is halved. */
const SIGHT_HALVINGS = 4;

/**
 * Starts following a polyline, of which it keeps a copy. It needs no mesh, but keeps off the walls if it has one.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function createPathFollower(points: readonly PathPoint[], options: PathFollowerOptions): PathFollower {
  checkArray(points, 'points');
  checkPoint(points[0], 'points[0]');
  checkObject(options, 'options');
  checkPositive(options.lookahead, 'options.lookahead');
  const { lookahead, cornerBias = 0.5, arriveRadius = lookahead / 20, mesh, radius = 0 } = options;
  if (typeof cornerBias !== 'number' || !(cornerBias >= 0 && cornerBias <= 1)) {
    refuse('options.cornerBias', cornerBias, 'a number from 0 to 1');
  }
  checkNonNegative(arriveRadius, 'options.arriveRadius');
  checkNonNegative(radius, 'options.radius');
  if (mesh !== undefined || radius > 0) checkNavMesh(mesh, 'options.mesh');

  const kept: Point[] = [];
  const lengths: number[] = [];
  const linkStarts: number[] = [];
  for (let i = 0; i < points.length; i++) {
    checkPoint(points[i], `points[${i}]`);
    const { x, y, z } = points[i];
    const last = kept.length - 1;
    const length = i === 0 ? 0 : lengths[last] + distanceBetween(kept[last], points[i]);
    // A step straight up or down has no length, but is kept for its height.
    if (length === lengths[last] && z === kept[last].z) continue;
    if (points[i - 1]?.link !== undefined) linkStarts.push(last);
    kept.push(z === undefined ? { x, y } : { x, y, z });
    lengths.push(length);
  }
  return {
    points: kept,
    lengths,
    linkStarts,
    ...(mesh && { mesh }),
    radius,
    lookahead,
    cornerBias,
    arriveRadius,
    progress: 0,
    segment: lengths.lastIndexOf(0),
  };
}

/**
 * Advances a follower to the walker's position, and says where to go. Call it once a step.
 * @param stride How far the walker can go in this step: its speed times the time step. It gives `next`.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function followPath(follower: PathFollower, position: Point, stride = 0): FollowPathResult {
  if (!Array.isArray(follower?.points) || !follower.lengths || !follower.points[follower.segment]) {
    refuse('follower', follower, 'what createPathFollower returned');
  }
  checkPoint(position, 'position');
  checkNonNegative(stride, 'stride');
  const { points, lengths, arriveRadius } = follower;
  const total = lengths[lengths.length - 1];
  const reach = Math.max(follower.lookahead, stride);

  // Only the stretch just ahead is searched, so a later part of the path that crosses this one is not mistaken for it.
  const strayed = distanceBetween(position, pointAt(follower, follower.progress));
  const nearest = findNearest(follower, position, lookAhead(follower, Math.max(reach, strayed), stride));
  advanceTo(follower, lastInSight(follower, position, nearest) ?? follower.progress);
  let ahead = lookAhead(follower, reach, stride);
  const isHeld = ahead === lengths[segmentAt(follower, ahead)];
  const isNear = isHeld && distanceBetween(position, pointAt(follower, ahead)) <= arriveRadius;
  if (isNear && isInSight(follower, position, ahead)) {
    advanceTo(follower, ahead);
    ahead = lookAhead(follower, reach, stride);
  }

  const target = findTarget(follower, position, ahead);
  const gap = distanceBetween(position, target);
  const { progress } = follower;
  return {
    target,
    next: pointBetween(position, target, gap > stride ? stride / gap : 1),
    progress,
    remaining: total - progress,
    arrived: progress === total && distanceBetween(position, points[points.length - 1]) <= arriveRadius,
  };
}

function findTarget(follower: PathFollower, position: Point, ahead: number): Point {
  const { mesh, radius, progress } = follower;
  const seen = lastInSight(follower, position, ahead);
  const target = pointAt(follower, seen ?? progress);
  const isStuck = seen === null || (seen < ahead && distanceBetween(position, target) === 0);
  return mesh && isStuck ? findWayBack(mesh, position, pointAt(follower, ahead), radius) : target;
}

/** About the last place in sight between the progress so far and `end`, as a length of path; null if there is none. */
function lastInSight(follower: PathFollower, position: Point, end: number): number | null {
  if (isInSight(follower, position, end)) return end;
  const { lengths, progress, segment } = follower;
  let hidden = end;
  for (let i = segmentAt(follower, end); i >= segment; i--) {
    let seen = Math.max(progress, lengths[i]);
    if (isInSight(follower, position, seen)) {
      for (let halving = 0; halving < SIGHT_HALVINGS; halving++) {
        const middle = (seen + hidden) / 2;
        if (isInSight(follower, position, middle)) seen = middle;
        else hidden = middle;
      }
      return seen;
    }
    hidden = seen;
  }
  return null;
}

/** On a link walls do not count, and nothing beyond it is in sight. */
function isInSight(follower: PathFollower, position: Point, length: number): boolean {
  const { mesh, radius, lengths, linkStarts, segment } = follower;
  if (mesh === undefined) return true;
  if (linkStarts.includes(segment)) return length <= lengths[segment + 1];
  return canHeadFor(mesh, position, pointAt(follower, length), radius);
}

/** The length of path up to the point `reach` ahead of the walker, less what the corners between take off. */
function lookAhead(follower: PathFollower, reach: number, stride: number): number {
  const { points, lengths, progress, segment } = follower;
  const last = points.length - 1;
  if (segment === last) return lengths[last];
  let end = progress + reach;
  for (let i = segment + 1, inward = segment; i < last && lengths[i] < end; i++) {
    if (lengths[i + 1] === lengths[i]) continue;
    end = lengths[i] + keptShare(follower, cosineBetween(points, inward, i)) * (end - lengths[i]);
    inward = i;
  }
  // A rounded corner is many small turns, which count as one at the next. That must not shorten the stride.
  const corner = lengths[segment + 1];
  const whole = corner + keptShare(follower, wholeTurn(follower, reach)) * Math.max(0, progress + reach - corner);
  return Math.min(end, Math.max(whole, progress + stride), lengths[last]);
}

/** The cosine of all the turning within `reach` before and after the next corner. */
function wholeTurn({ points, lengths, segment }: PathFollower, reach: number): number {
  const corner = lengths[segment + 1];
  let first = segment;
  for (let i = segment - 1; i >= 0 && lengths[i + 1] > corner - reach; i--) if (lengths[i + 1] > lengths[i]) first = i;
  let least = 1;
  for (let i = segment + 1; i < points.length - 1 && lengths[i] < corner + reach; i++) {
    if (lengths[i + 1] === lengths[i]) continue;
    least = Math.min(least, cosineBetween(points, segment, i), cosineBetween(points, first, i));
  }
  return least;
}

/** How much of the lookahead goes on past a turn. */
function keptShare({ cornerBias }: PathFollower, cosine: number): number {
  return cosine < HAIRPIN_COSINE ? 0 : 1 - cornerBias * Math.min(1, 1 - cosine);
}

/** Between two segments, each named by its first point. */
function cosineBetween(points: readonly Point[], i: number, j: number): number {
  const dotX = (points[i + 1].x - points[i].x) * (points[j + 1].x - points[j].x);
  const dotY = (points[i + 1].y - points[i].y) * (points[j + 1].y - points[j].y);
  return (dotX + dotY) / (distanceBetween(points[i], points[i + 1]) * distanceBetween(points[j], points[j + 1]));
}

/** The length of path up to its point nearest to `position`, from the progress so far up to `end`. */
function findNearest(follower: PathFollower, position: Point, end: number): number {
  const { points, lengths, progress } = follower;
  let nearest = progress;
  let least = Infinity;
  for (let i = follower.segment; i < points.length - 1 && lengths[i] < end; i++) {
    const share = nearestShare(position.x, position.y, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y);
    const span = lengths[i + 1] - lengths[i];
    if (span === 0) continue;
    const length = Math.min(end, Math.max(progress, share < 1 ? lengths[i] + share * span : lengths[i + 1]));
    const distance = distanceBetween(position, pointBetween(points[i], points[i + 1], (length - lengths[i]) / span));
    if (distance > least + TIE_SHARE * follower.lookahead) continue;
    nearest = length;
    least = distance;
  }
  return nearest;
}

function advanceTo(follower: PathFollower, progress: number): void {
  follower.segment = segmentAt(follower, progress);
  follower.progress = progress;
}

function segmentAt({ lengths, segment }: PathFollower, length: number): number {
  let i = segment;
  while (i < lengths.length - 1 && lengths[i + 1] <= length) i++;
  return i;
}

function pointAt(follower: PathFollower, length: number): Point {
  const { points, lengths } = follower;
  const i = segmentAt(follower, length);
  if (i === points.length - 1) return { ...points[i] };
  return pointBetween(points[i], points[i + 1], (length - lengths[i]) / (lengths[i + 1] - lengths[i]));
}
