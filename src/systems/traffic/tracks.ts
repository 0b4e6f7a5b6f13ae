// The line that an agent is about to walk, for others to keep clear of.
import { Mode } from '../../components/agent-table.js';
import { hasCorridor, linkAt, sideAt } from '../../components/corridor-pool.js';
import { Reason } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { distanceBetween, pointBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { segmentDistSq } from '../../geometry/primitives/segment.js';
import type { Row } from '../../kernel/records.generated.js';
import { bodyOf } from './bodies.js';

export interface Track {
  readonly points: Point[];
  readonly radius: number;
}

const MOST_CORNERS = 24;

/** Its corridor as far as the next link, a radius wide of each corner. */
export function corridorTrack(crowd: CrowdState, id: number): Track {
  const { agents, corridors } = crowd;
  const { x, y, radius, waypointX, waypointY } = bodyOf(crowd, id);
  const points = [{ x, y }];
  if (!hasCorridor(agents, id)) return { points: [...points, { x: waypointX, y: waypointY }], radius };
  const cornerAt = (at: number) => ({ x: corridors.x[at], y: corridors.y[at] });
  for (let at = agents.next[id]; at < agents.end[id] && points.length <= MOST_CORNERS; at++) {
    const [corner, side] = [cornerAt(at), sideAt(corridors, at)];
    points.push(side === 0 ? corner : wideOf(points[points.length - 1], corner, cornerAt(at + 1), side * radius));
    if (linkAt(corridors, at) >= 0) break;
  }
  return { points, radius };
}

function wideOf(before: Point, corner: Point, after: Point, offset: number): Point {
  const [inward, outward] = [distanceBetween(before, corner) || 1, distanceBetween(corner, after) || 1];
  const dx = (corner.x - before.x) / inward + (after.x - corner.x) / outward;
  const dy = (corner.y - before.y) / inward + (after.y - corner.y) / outward;
  const scale = offset / (Math.sqrt(dx * dx + dy * dy) || 1);
  return { x: corner.x + scale * dy, y: corner.y - scale * dx };
}

/** The path of one that sidesteps. */
export function asideTrack(crowd: CrowdState, id: number): Track {
  const { x, y, radius } = bodyOf(crowd, id);
  return { points: [{ x, y }, ...(crowd.traffic.asides.get(id)?.path ?? [])], radius };
}

/** Where it is bound, once it has done with making way. */
export function onwardTrack(crowd: CrowdState, id: number): Track {
  const aside = crowd.traffic.asides.get(id);
  if (aside && aside.reason >= Reason.Round) return asideTrack(crowd, id);
  if (!aside || aside.trail.length === 0) return corridorTrack(crowd, id);
  const { x, y, radius } = bodyOf(crowd, id);
  return { points: [...aside.trail, { x, y }].reverse(), radius };
}

export function trackOf(crowd: CrowdState, id: number): Track {
  return crowd.agents.mode[id] === Mode.Sidestepping ? asideTrack(crowd, id) : corridorTrack(crowd, id);
}

/** Whether a body stands in the way of whoever walks the track, and not just beside where that is now. */
export function isOnTrack(track: Track, body: Row): boolean {
  const distance = distanceToTrack(track, body);
  return distance < track.radius + body.radius && distance < 0.9 * distanceBetween(track.points[0], body);
}

export function distanceToTrack({ points }: Track, { x, y }: Point): number {
  let least = Infinity;
  for (let i = 0; i < points.length; i++) {
    const [a, b] = [points[i], points[i + 1] ?? points[i]];
    least = Math.min(least, segmentDistSq(x, y, a.x, a.y, b.x, b.y));
  }
  return Math.sqrt(least);
}

/** What is left of it after `distance`: at least its end. */
export function trackBeyond({ points, radius }: Track, distance: number): Track {
  for (let i = 1; i < points.length; i++) {
    const length = distanceBetween(points[i - 1], points[i]);
    if (distance < length)
      return { points: [pointBetween(points[i - 1], points[i], distance / length), ...points.slice(i)], radius };
    distance -= length;
  }
  return { points: points.slice(-1), radius };
}
