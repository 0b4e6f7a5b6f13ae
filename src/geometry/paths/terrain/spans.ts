// What a straight leg passes over, and what it costs. Spots here hold triangles of the navmesh.
import { aimCapsule, alongCapsule, createCapsule, leftOfCapsule } from '../../navmesh/capsule.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import type { Spot } from '../../navmesh/spot.js';
import { nextEdge } from '../../primitives/half-edges.js';
import type { Ground } from '../places/fit.js';
import { aimAtPoint, createNearby, gatherNearby } from '../places/nearby.js';
import { keepToOneFloor } from './one-floor.js';
import { type Prices, priceOf } from './prices.js';

export interface Terrain extends Ground {
  readonly prices: Prices;
}

/** A part of a leg, as distances from its start. */
export interface Span {
  from: number;
  to: number;
  price: number;
  /** The triangle under the disc's centre, or -1 for something that the disc only touches. */
  triangle: number;
}

const line = /* @__PURE__ */ createCapsule();
const nearby = /* @__PURE__ */ createNearby();

/**
 * The overlapping spans of all that the leg crosses or its disc touches, in order of their starts. A wall counts as
 * plain floor, as the disc cannot be on a road there. Sets `to.triangle`, to -1 if the leg does not get there.
 * `to.z` is NaN if it is not known.
 */
export function findSpans({ mesh, graph, disc, prices }: Terrain, from: Spot, to: Spot): Span[] {
  aimCapsule(line, from, to);
  aimAtPoint(nearby, from);
  nearby.shape[2] = to.x;
  nearby.shape[3] = to.y;
  nearby.cornerCount = line.length > 0 ? 2 : 1;
  const hair = 2 * mesh.tolerance;
  const reach = prices.isUniform ? 0 : disc.radius - 2 * disc.slack;
  nearby.reach = Math.max(hair, reach);
  gatherNearby(nearby, mesh, from.triangle, graph.homes);
  const spans: Span[] = [];
  to.triangle = -1;
  for (let i = 0; i < nearby.triangleCount; i++) {
    const triangle = nearby.triangles[i];
    const price = priceOf(prices, mesh, triangle);
    line.radius = hair;
    if (addSpan(spans, mesh, 3 * triangle, 3, price, triangle) && spans[spans.length - 1].to >= line.length)
      to.triangle = triangle;
    line.radius = reach;
    if (reach > 0 && price > prices.plain) addSpan(spans, mesh, 3 * triangle, 3, price, -1);
  }
  for (let i = 0; i < nearby.wallCount && reach > 0; i++) addSpan(spans, mesh, nearby.walls[i], 1, prices.plain, -1);
  spans.sort((a, b) => a.from - b.from);
  return mesh.heights === null ? spans : keepToOneFloor(mesh, line, spans, to);
}

/** Adds the part of the line that is within its radius of one edge, or of a triangle's three, if it meets the leg. */
function addSpan(spans: Span[], mesh: NavMesh, first: number, count: number, price: number, triangle: number): boolean {
  const { vertices, triangles } = mesh;
  const { radius } = line;
  let from = Infinity;
  let to = -Infinity;
  for (let edge = first; edge < first + count; edge++) {
    const along = alongCapsule(line, vertices, triangles[edge]);
    const left = leftOfCapsule(line, vertices, triangles[edge]);
    const dLeft = leftOfCapsule(line, vertices, triangles[nextEdge(edge)]) - left;
    if (Math.abs(2 * left + dLeft) - Math.abs(dLeft) > 2 * radius + mesh.tolerance) continue;
    const dAlong = alongCapsule(line, vertices, triangles[nextEdge(edge)]) - along;
    // The discs along the edge reach furthest each way at an end of it, or where they touch the line squarely.
    const scale = radius / Math.sqrt(dAlong * dAlong + dLeft * dLeft);
    for (let sign = -1; sign <= 1; sign += 2) {
      const share = Math.max(0, Math.min(1, dLeft === 0 ? sign : (sign * scale * dAlong - left) / dLeft));
      const offset = left + share * dLeft;
      if (Math.abs(offset) > radius + mesh.tolerance / 2) continue;
      const half = Math.sqrt(Math.max(0, radius * radius - offset * offset));
      from = Math.min(from, along + share * dAlong - half);
      to = Math.max(to, along + share * dAlong + half);
    }
  }
  if (to < 0 || from > line.length) return false;
  spans.push({ from: Math.max(0, from), to: Math.min(line.length, to), price, triangle });
  return true;
}

/** The leg cut into parts of one price, with no overlap. Where it leaves the floor, the list stops short. */
export function flattenSpans(spans: Span[]): Span[] {
  const parts: Span[] = [];
  const open: Span[] = [];
  let openCount = 0;
  for (let from = 0, next = 0; ; ) {
    while (next < spans.length && spans[next].from <= from) open[openCount++] = spans[next++];
    let to = next < spans.length ? spans[next].from : Infinity;
    let under: Span | undefined;
    let touched = 0;
    let kept = 0;
    for (let i = 0; i < openCount; i++) {
      const span = open[i];
      if (!(span.to > from)) continue;
      open[kept++] = span;
      to = Math.min(to, span.to);
      if (span.triangle < 0) touched = Math.max(touched, span.price);
      else if (under === undefined || span.price < under.price) under = span;
    }
    openCount = kept;
    if (under === undefined) return parts;
    const price = Math.max(touched, under.price);
    const last = parts.at(-1);
    if (last?.price === price) last.to = to;
    else parts.push({ from, to, price, triangle: under.triangle });
    from = to;
  }
}

/** The cost of the leg to `to` whose spans were found last. `Infinity` if it leaves the floor. */
export function priceSpans(spans: Span[], to: Spot): number {
  const parts = flattenSpans(spans);
  if (to.triangle < 0 || (parts.at(-1)?.to ?? 0) < line.length) return Infinity;
  return parts.reduce((sum, part) => sum + part.price * (part.to - part.from), 0);
}

/** The point at a distance along the leg. */
export function spotAlong(from: Spot, to: Spot, distance: number, triangle: number): Spot {
  aimCapsule(line, from, to);
  return { x: from.x + distance * line.dirX, y: from.y + distance * line.dirY, z: NaN, triangle, distance };
}

/** The triangles that the disc covers or touches at a spot. */
export function trianglesUnder({ mesh, graph, disc }: Terrain, spot: Spot): number[] {
  aimAtPoint(nearby, spot);
  nearby.reach = disc.radius + 2 * disc.slack;
  gatherNearby(nearby, mesh, spot.triangle, graph.homes);
  return nearby.triangles.slice(0, nearby.triangleCount);
}
