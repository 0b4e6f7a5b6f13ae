// The band of floor that is in range of something, and the rows of places that fill it.
import { DOT, type Place } from '../../components/orders.js';
import { distanceBetween, pointBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { ringContains } from '../../geometry/primitives/polygon.js';
import { unitVector } from '../../geometry/primitives/rotation.js';

export interface Zone extends Place {
  /** About `x, y`, with a positive area; or `DOT`. */
  outline: readonly Point[];
  /** The least and the most distance from the outline to an agent's centre. */
  inner: number;
  outer: number;
  isMoving: boolean;
  /** A further condition on a place. */
  accepts: ((place: Place) => boolean) | null;
}

/** A row of places, of which only those `within` some distance of the agent count. */
export interface RowChoice {
  distance: number;
  spacing: number;
  within: number;
}

/** In radii: from place to place, and how far inside the range a place lies, so that a nudge does not matter. */
const SPACING = 2.08;
const MARGIN = 0.15;
const MAX_ROWS = 16;
/** In radii: rather than walk this much further round the first row, it goes to the next. */
const MAX_WAY_ROUND = 14;
/** When all places are taken, it looks between those of the first row at this many times as many. */
const FINE = 4;

const TURN_STEPS = 64;
/** A row is walked in this many steps for each place, so it wastes at most one such step between two. */
const STEPS_PER_PLACE = 64;
/** In a longer row the places are spread out, so that a vast range costs no more. */
const MAX_PLACES = 512;
const MAX_KEPT_ROWS = 64;

const keptRows = /* @__PURE__ */ new WeakMap<readonly Point[], Map<string, Point[]>>();

export function nearestOnSegment(a: Point, b: Point, point: Point): Point {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const share = Math.max(0, Math.min(1, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy))) || 0;
  return { x: a.x + share * dx, y: a.y + share * dy };
}

/** The point of the target that is nearest to `from`; `from` itself if that is inside. */
export function nearestOnTarget({ x, y, outline }: Zone, from: Point): Point {
  if (outline === DOT) return { x, y };
  const local = { x: from.x - x, y: from.y - y };
  if (ringContains(outline, local)) return from;
  let nearest = outline[0];
  outline.forEach((a, i) => {
    const foot = nearestOnSegment(a, outline[(i + 1) % outline.length], local);
    if (distanceBetween(foot, local) < distanceBetween(nearest, local)) nearest = foot;
  });
  return { x: x + nearest.x, y: y + nearest.y };
}

export function distanceToTarget(zone: Zone, from: Point): number {
  return distanceBetween(from, nearestOnTarget(zone, from));
}

export function isInZone(zone: Zone, place: Place): boolean {
  const distance = distanceToTarget(zone, place);
  return distance <= zone.outer && distance >= zone.inner && (zone.accepts?.(place) ?? true);
}

/** Whether the zone's condition would hold even for an agent that misses the place by `play`. */
export function isWellInZone(zone: Zone, place: Place, play: number): boolean {
  const { accepts } = zone;
  const { x, y, z } = place;
  const holds = (miss: number) => !accepts || (accepts({ x: x + miss, y, z }) && accepts({ x, y: y + miss, z }));
  return isInZone(zone, place) && holds(play) && holds(-play);
}

/** From the edge of the zone that the agent comes to first. */
export function rowsToTry(zone: Zone, from: Point, radius: number, isShared: boolean): RowChoice[] {
  const { inner, outer } = zone;
  const gap = distanceToTarget(zone, from);
  const spacing = SPACING * radius;
  const margin = Math.min(MARGIN * radius, (outer - inner) / 2);
  const depth = outer - inner - 2 * margin;
  const step = Math.max(spacing, depth / MAX_ROWS);
  const rows = Array.from({ length: 1 + Math.floor(Math.max(0, depth) / step) }, (_, rank) => ({
    distance: gap < inner ? inner + margin + rank * step : outer - margin - rank * step,
    spacing,
    within: Infinity,
  }));
  if (!isShared) return rows;
  const within = Math.max(0, gap - outer) + MAX_WAY_ROUND * radius;
  const nearby =
    rows.length > 1 && Math.PI * outer > 2 * MAX_WAY_ROUND * radius
      ? rows.slice(0, 2).map((row) => ({ ...row, within }))
      : [];
  return [...nearby, ...rows, { ...rows[0], spacing: spacing / FINE }];
}

/** With each one's distance from `from`. */
export function placesIn(zone: Zone, row: RowChoice, from: Point): (Place & { distance: number })[] {
  const places = [];
  for (const { x, y } of rowAround(zone.outline, row.distance, row.spacing)) {
    const place = { x: zone.x + x, y: zone.y + y, z: zone.z, distance: 0 };
    place.distance = distanceBetween(place, from);
    if (place.distance <= row.within) places.push(place);
  }
  return places;
}

/** The place at this distance from the target, on the straight line from it to `from`. */
export function placeInLine(zone: Zone, from: Point, distance: number): Place {
  const nearest = nearestOnTarget(zone, from);
  const gap = distanceBetween(nearest, from);
  const { x, y } = gap > 0 ? pointBetween(nearest, from, distance / gap) : from;
  return { x, y, z: zone.z };
}

/** Points all round an outline, `distance` from it and at least `spacing` from each other. */
export function rowAround(outline: readonly Point[], distance: number, spacing: number): readonly Point[] {
  const kept = keptRows.get(outline) ?? new Map<string, Point[]>();
  if (kept.size > MAX_KEPT_ROWS) kept.clear();
  const key = `${distance} ${spacing}`;
  const row = kept.get(key) ?? spaceOut(grow(outline, distance), spacing);
  keptRows.set(outline, kept.set(key, row));
  return row;
}

/** The outline moved outward, with round corners. It crosses itself in a hollow. */
function grow(outline: readonly Point[], distance: number): Point[] {
  const turn = unitVector((2 * Math.PI) / TURN_STEPS);
  const normalAfter = (i: number) => {
    const [a, b] = [outline[i % outline.length], outline[(i + 1) % outline.length]];
    const length = distanceBetween(a, b);
    return length > 0 ? { x: (b.y - a.y) / length, y: (a.x - b.x) / length } : { x: 1, y: 0 };
  };
  return outline.flatMap((corner, i) => {
    const last = normalAfter(i);
    const normals: Point[] = [];
    for (let n = normalAfter(i + outline.length - 1); normals.length < TURN_STEPS; ) {
      normals.push(n);
      n = { x: n.x * turn.x - n.y * turn.y, y: n.x * turn.y + n.y * turn.x };
      if (outline !== DOT && n.x * last.y <= n.y * last.x) break;
    }
    return [...normals, last].map(({ x, y }) => ({ x: corner.x + distance * x, y: corner.y + distance * y }));
  });
}

function spaceOut(ring: readonly Point[], least: number): Point[] {
  const after = (i: number) => ring[(i + 1) % ring.length];
  const spacing = Math.max(least, ring.reduce((sum, a, i) => sum + distanceBetween(a, after(i)), 0) / MAX_PLACES);
  const row = [ring[0]];
  ring.forEach((a, i) => {
    const steps = Math.ceil((STEPS_PER_PLACE * distanceBetween(a, after(i))) / spacing);
    for (let step = 1; step <= steps; step++) {
      const point = pointBetween(a, after(i), step / steps);
      const room = Math.min(distanceBetween(point, row[0]), distanceBetween(point, row[row.length - 1]));
      if (room >= spacing) row.push(point);
    }
  });
  return row;
}
