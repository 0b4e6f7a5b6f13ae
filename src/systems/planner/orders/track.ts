// A group's route, measured along its length.
import type { NavMesh } from '../../../geometry/navmesh/mesh.js';
import { hasLineOfSight } from '../../../geometry/paths/queries/line-of-sight.js';
import { distanceBetween, pointBetween } from '../../../geometry/primitives/between.js';
import type { Point } from '../../../geometry/primitives/point.js';

export interface Track {
  /** Two or more. */
  readonly points: readonly Point[];
  /** How far along each point is. */
  readonly marks: readonly number[];
  readonly length: number;
}

const tracks = /* @__PURE__ */ new WeakMap<readonly Point[], Track>();

export function trackOf(points: readonly Point[]): Track {
  let track = tracks.get(points);
  if (!track) {
    const marks = [0];
    for (let i = 1; i < points.length; i++) marks.push(marks[i - 1] + distanceBetween(points[i - 1], points[i]));
    track = { points, marks, length: marks[marks.length - 1] };
    tracks.set(points, track);
  }
  return track;
}

/** The number of the point that begins the leg at this distance. */
function legAt({ marks }: Track, along: number): number {
  let [low, high] = [0, marks.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (marks[middle] <= along) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function pointAt(track: Track, along: number): Point {
  const { points, marks } = track;
  const leg = legAt(track, along);
  const share = (along - marks[leg]) / (marks[leg + 1] - marks[leg]);
  return pointBetween(points[leg], points[leg + 1], Math.max(0, Math.min(1, share)) || 0);
}

/** The unit direction, smoothed over `span` before and after. */
export function directionAt(track: Track, along: number, span: number): Point {
  const middle = Math.max(0, Math.min(track.length, along));
  const [from, to] = [pointAt(track, middle - span), pointAt(track, middle + span)];
  const length = distanceBetween(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** How far along the track passes nearest to a point, on the legs between two distances. Negative before its start. */
export function progressNear(track: Track, point: Point, from: number, to: number): number {
  const { points, marks } = track;
  let [best, least] = [from, Infinity];
  for (let leg = legAt(track, from), last = legAt(track, to); leg <= last; leg++) {
    const [a, b] = [points[leg], points[leg + 1]];
    const length = marks[leg + 1] - marks[leg];
    const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / length || 0;
    const progress = marks[leg] + Math.min(length, leg === 0 ? along : Math.max(0, along));
    const distance = distanceBetween(point, pointAt(track, progress));
    if (distance < least) [best, least] = [progress, distance];
  }
  return best;
}

/** Whether this stretch still runs over the floor. */
export function isOpen(mesh: NavMesh, track: Track, from: number, length: number): boolean {
  const bends = track.points.slice(legAt(track, from) + 1, legAt(track, from + length) + 1);
  const line = [pointAt(track, from), ...bends, pointAt(track, from + length)];
  return line.every((point, i) => i === 0 || hasLineOfSight(mesh, line[i - 1], point));
}

/** The bends after `along`, but for those within `rest` of the end. */
export function pointsBeyond(track: Track, along: number, rest: number): Point[] {
  return track.points.slice(legAt(track, along) + 1, legAt(track, track.length - rest) + 1);
}
