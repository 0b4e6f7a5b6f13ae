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

/** How a follower steers. Lengths are in the game's units, seen from above. */
export interface PathFollowerOptions {
  /** How far along the path the target runs ahead. Longer is smoother, and cuts more off each corner. */
  lookahead: number;
  /** 0 to 1: how much a corner holds the target back. At 1, a right angle is not cut at all. Default: 0.5. */
  cornerBias?: number;
  /** How near counts as at the end, or at a corner that holds the target. Default: a twentieth of `lookahead`. */
  arriveRadius?: number;
}

/** One walker's way along a polyline. It is plain data, which `followPath` updates. */
export interface PathFollower extends Readonly<Required<PathFollowerOptions>> {
  readonly points: readonly Point[];
  /** Point -> the length of the path up to it. */
  readonly lengths: readonly number[];
  /** The length of path behind the walker. It never falls. */
  progress: number;
  /** The last point at or before `progress`. */
  segment: number;
}

/** What a walker should do now. */
export interface FollowPathResult {
  /** The point of the path to steer for. */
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

/**
 * Starts following a polyline, of which it keeps a copy. No mesh is needed.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function createPathFollower(points: readonly Point[], options: PathFollowerOptions): PathFollower {
  checkArray(points, 'points');
  checkPoint(points[0], 'points[0]');
  checkObject(options, 'options');
  checkPositive(options.lookahead, 'options.lookahead');
  const { lookahead, cornerBias = 0.5, arriveRadius = lookahead / 20 } = options;
  if (typeof cornerBias !== 'number' || !(cornerBias >= 0 && cornerBias <= 1)) {
    refuse('options.cornerBias', cornerBias, 'a number from 0 to 1');
  }
  checkNonNegative(arriveRadius, 'options.arriveRadius');

  const kept: Point[] = [];
  const lengths: number[] = [];
  for (let i = 0; i < points.length; i++) {
    checkPoint(points[i], `points[${i}]`);
    const { x, y, z } = points[i];
    const last = kept.length - 1;
    const length = i === 0 ? 0 : lengths[last] + distanceBetween(kept[last], points[i]);
    // A step straight up or down has no length, but is kept for its height.
    if (length === lengths[last] && z === kept[last].z) continue;
    kept.push(z === undefined ? { x, y } : { x, y, z });
    lengths.push(length);
  }
  return {
    points: kept,
    lengths,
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
  advanceTo(follower, findNearest(follower, position, lookAhead(follower, Math.max(reach, strayed), stride)));
  let ahead = lookAhead(follower, reach, stride);
  const isHeld = ahead === lengths[segmentAt(follower, ahead)];
  if (isHeld && distanceBetween(position, pointAt(follower, ahead)) <= arriveRadius) {
    advanceTo(follower, ahead);
    ahead = lookAhead(follower, reach, stride);
  }

  const target = pointAt(follower, ahead);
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
