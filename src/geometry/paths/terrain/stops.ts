// The places where a way over unequal prices may bend: round corners, along borders, and where two curves cross.
import { findInFlood, floodAlong, rayRadius } from '../../navmesh/flood.js';
import { comesFirst } from '../../navmesh/passages/passages.js';
import { createSpot, type Spot, setSpot } from '../../navmesh/spot.js';
import { setHeight, triangleHolds } from '../../navmesh/triangle.js';
import { distanceBetween } from '../../primitives/between.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { segmentDistSq } from '../../primitives/segment.js';
import { baseOf, type Curve, crossingsOf, curvesNear, curvesOf, isBorder, pointOnLine, spans } from './curves.js';
import type { View } from './look.js';
import type { Roadmap } from './roadmap.js';
import { priceAt } from './spans.js';
import { priceBehind, type Terrain } from './terrain.js';

export interface Stop extends Spot {
  /** Even for a stop of the roadmap, odd for one that lasts a single search, and -1 until it needs one. */
  id: number;
  /** What the disc pays here. */
  readonly price: number;
  /** The curves that it lies on, and may slide along. */
  readonly curves: readonly Curve[];
  /** The arc that it helps to go round, if any. */
  readonly rounds: Curve | null;
  /** For a foot: the stop that it was made for, and the cost of the way there. */
  inner: Stop | null;
  innerCost: number;
  view: View | null;
  /** The last look that saw it, and the place of its hop there. */
  seenBy: number;
  seenAt: number;
}

/** An arc is gone round by a polygon whose sides turn by no more than this cosine, or 45 degrees. */
const SIDE_COSINE = 0.7;
/** That polygon stands out from the arc by up to 9% of the radius, which matters in a gap this many radii wide. */
const TIGHT_GAP = 2.18;
const MAX_PARTS = 256;

export function createStop(spot: Spot, price: number, curves: readonly Curve[], rounds: Curve | null): Stop {
  const { on, x, y, z, triangle } = spot;
  return {
    on,
    x,
    y,
    z,
    triangle,
    distance: NaN,
    id: -1,
    price,
    curves,
    rounds,
    inner: null,
    innerCost: 0,
    view: null,
    seenBy: 0,
    seenAt: 0,
  };
}

/** A stop on or just outside some curves. Null if the disc does not fit there, or if costlier ground covers it. */
export function placeStop(terrain: Terrain, point: Point, curves: Curve[], rounds: Curve | null = null): Stop | null {
  const { mesh, flood, homes } = terrain;
  const spot = setSpot(createSpot(), point);
  spot.triangle = triangleOf(curves[0].edge);
  if (!triangleHolds(mesh, spot.triangle, spot)) {
    const base = setSpot(createSpot(), baseOf(curves[0], point));
    base.triangle = spot.triangle;
    floodAlong(flood, mesh, base, spot, rayRadius(mesh), homes);
    if (!findInFlood(flood, mesh, spot, base)) return null;
    spot.triangle = base.triangle;
  }
  setHeight(mesh, spot);
  const price = priceAt(terrain, spot);
  return curves.every(({ level }) => price < level) ? createStop(spot, price, curves, rounds) : null;
}

/** The stops at the vertex that all these half-edges leave. They go once round it, or from wall to wall. */
export function findVertexStops(roadmap: Roadmap, fan: readonly number[]): Stop[] {
  const { terrain } = roadmap;
  const { mesh, disc } = terrain;
  const borders = fan.flatMap((edge) => [edge, previousEdge(edge)]).filter((edge) => isBorder(terrain, edge));
  const lines = borders.map((edge) => curvesOf(roadmap, edge)[0]);
  const arcs = fan.filter((edge) => borders.includes(edge)).flatMap((edge) => curvesOf(roadmap, edge).slice(1));
  const stops: (Stop | null)[] = [];
  if (disc.radius > 0 && lines.some(({ offset }) => offset > 0)) {
    for (const arc of arcs) stops.push(...findArcStops(roadmap, arc));
    // Where a border runs straight on, its two lines meet with no arc and no crossing.
    for (const line of lines) {
      const isJoint = line.level < Infinity && fan.includes(line.edge) && !arcs.some(({ edge }) => edge === line.edge);
      if (isJoint) stops.push(placeStop(terrain, pointOnLine(line, 0), [line]));
    }
  } else if (arcs.length > 0 || lines.length === 0 || lines.some(({ level }) => level < Infinity)) {
    const spot = createSpot();
    spot.x = mesh.vertices[2 * mesh.triangles[fan[0]]];
    spot.y = mesh.vertices[2 * mesh.triangles[fan[0]] + 1];
    spot.triangle = triangleOf(fan[0]);
    setHeight(mesh, spot);
    const price = priceAt(terrain, spot);
    const slides = lines.filter(({ level }) => level < Infinity);
    const wallArc = arcs.find(({ level }) => level === Infinity) ?? null;
    if (price < Infinity) stops.push(createStop(spot, price, slides, wallArc));
  }
  return stops.filter((stop) => stop !== null);
}

/** The half-edges that leave the same vertex as `corner`, on its side of any wall, in an order that is always the same. */
export function fanOf(terrain: Terrain, corner: number): number[] {
  const { twins } = terrain.mesh;
  let first = corner;
  while (priceBehind(terrain, first) < Infinity && nextEdge(twins[first]) !== corner) first = nextEdge(twins[first]);
  const fan = [first];
  for (let edge = previousEdge(first); priceBehind(terrain, edge) < Infinity && twins[edge] !== first; ) {
    fan.push(twins[edge]);
    edge = previousEdge(twins[edge]);
  }
  return fan.sort((one, other) => one - other);
}

function findArcStops(roadmap: Roadmap, arc: Curve): (Stop | null)[] {
  const { terrain } = roadmap;
  const { radius, slack } = terrain.disc;
  const near = curvesNear(roadmap, arc, TIGHT_GAP * radius);
  // The polygon's sides touch the arc in these directions: its ends, where a gap is tight, and where it is crossed.
  const touches = [{ x: arc.dx, y: arc.dy }];
  for (const other of near) {
    const base = baseOf(other, arc);
    const gap = distanceBetween(arc, base);
    const isTight = other.offset > 0 && gap >= 2 * radius - slack && gap < TIGHT_GAP * radius;
    if (isTight && spans(arc, base, 0)) touches.push({ x: (base.x - arc.x) / gap, y: (base.y - arc.y) / gap });
    if (other.offset === 0) continue;
    for (const { x, y } of crossingsOf(arc, other, slack))
      touches.push({ x: (x - arc.x) / radius, y: (y - arc.y) / radius });
  }
  touches.sort((one, other) => (other.x - one.x) * arc.dx + (other.y - one.y) * arc.dy);
  touches.push({ x: arc.endX, y: arc.endY });
  const corners = touches.slice(1).flatMap((touch, i) => cornersBetween(touches[i], touch));
  const stops = corners.map(({ x, y }) =>
    placeStop(terrain, { x: arc.x + radius * x, y: arc.y + radius * y }, [arc], arc),
  );
  return [...stops, ...findCrossingStops(terrain, arc, near)];
}

/** The corners of a polygon round the unit circle, between two directions in which it touches. */
function cornersBetween(from: Point, to: Point): Point[] {
  const cosine = from.x * to.x + from.y * to.y;
  if (cosine > 0 && from.x * to.y - from.y * to.x <= 1e-9) return [];
  if (cosine >= SIDE_COSINE) return [{ x: (from.x + to.x) / (1 + cosine), y: (from.y + to.y) / (1 + cosine) }];
  const chord = distanceBetween(from, to);
  const middle = { x: (to.y - from.y) / chord, y: (from.x - to.x) / chord };
  return [...cornersBetween(from, middle), ...cornersBetween(middle, to)];
}

/** Of two curves that cross, only one makes the stop, and never a wall. */
function findCrossingStops(terrain: Terrain, curve: Curve, near: Curve[]): (Stop | null)[] {
  if (curve.level === Infinity) return [];
  const yieldsTo = (other: Curve) =>
    other.level < Infinity &&
    (other.isArc === curve.isArc ? comesFirst(terrain.mesh, other.edge, curve.edge) : other.isArc);
  return near
    .filter((other) => other.offset + curve.offset > 0 && !yieldsTo(other))
    .flatMap((other) =>
      crossingsOf(curve, other, terrain.disc.slack).map((point) => placeStop(terrain, point, [curve, other])),
    );
}

/** The stops beside a border between two prices: first those that part it evenly, in order, and then the crossings. */
export function findLineStops(roadmap: Roadmap, line: Curve): Stop[] {
  const { terrain } = roadmap;
  const { radius } = terrain.disc;
  const parts = partsOf(roadmap, line);
  const stops = Array.from({ length: parts - 1 }, (_, i) =>
    placeStop(terrain, pointOnLine(line, ((i + 1) * line.length) / parts), [line]),
  );
  if (radius > 0) stops.push(...findCrossingStops(terrain, line, curvesNear(roadmap, line, line.offset + radius)));
  return stops.filter((stop) => stop !== null);
}

/** A border needs more stops the longer it is beside what lies near it. */
export function partsOf({ terrain, detail }: Roadmap, { edge, length }: Curve): number {
  const { vertices, triangles, twins } = terrain.mesh;
  const [a, b] = [2 * triangles[edge], 2 * triangles[nextEdge(edge)]];
  const depthSqOf = (side: number) => {
    const apex = 2 * triangles[previousEdge(side)];
    return segmentDistSq(
      vertices[apex],
      vertices[apex + 1],
      vertices[a],
      vertices[a + 1],
      vertices[b],
      vertices[b + 1],
    );
  };
  const depth = Math.max(terrain.disc.radius, Math.sqrt(Math.min(depthSqOf(edge), depthSqOf(twins[edge]))));
  return Math.min(MAX_PARTS, Math.ceil(detail.density * Math.sqrt(length / depth)));
}
