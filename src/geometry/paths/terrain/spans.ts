// What a straight leg passes over, and what it costs.
import { aimCapsule, alongCapsule, type Capsule, leftOfCapsule } from '../../navmesh/capsule.js';
import { beginFlood, findInFlood, floodAlong, isFlooded, rayRadius, spreadFlood } from '../../navmesh/flood.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import type { Spot } from '../../navmesh/spot.js';
import { projectOnTriangle } from '../../navmesh/triangle.js';
import { keepToOneFloor } from './one-floor.js';
import { priceOf, type Terrain } from './terrain.js';

/** A part of a leg, as distances from its start. */
export interface Span {
  from: number;
  to: number;
  price: number;
  /** The triangle under the disc's centre, or -1 for something that the disc only touches. */
  triangle: number;
}

/** What a disc pays for a unit of length at a spot. `Infinity` if it does not fit there. */
export function priceAt(terrain: Terrain, spot: Spot): number {
  const { mesh, disc, flood, plain } = terrain;
  floodLeg(terrain, spot, spot, false);
  if (disc.radius > 0 && flood.wallCount > 0) return Infinity;
  let under = priceOf(terrain, spot.triangle);
  let touched = 0;
  for (let i = 0; i < flood.count; i++) {
    const price = priceOf(terrain, flood.triangles[i]);
    if (disc.radius > 0 && price > plain) touched = Math.max(touched, price);
    if (price >= under) continue;
    projectOnTriangle(mesh, flood.triangles[i], spot, flood.probe);
    if (flood.probe.distance <= rayRadius(mesh)) under = price;
  }
  return Math.max(under, touched);
}

/**
 * The exact cost of going straight from one spot to another. `Infinity` if a wall is in the way, unless the disc
 * `mayTouch` walls. Sets `to.triangle` if that is -1; `to.z` may be NaN.
 */
export function priceLeg(terrain: Terrain, from: Spot, to: Spot, mayTouch = false): number {
  const { mesh, disc, flood } = terrain;
  floodLeg(terrain, from, to, mayTouch);
  if (disc.radius > 0 && flood.wallCount > 0 && !mayTouch) return Infinity;
  if (to.triangle < 0 && findInFlood(flood, mesh, to, flood.probe)) to.triangle = flood.probe.triangle;
  if (to.triangle < 0 || !isFlooded(flood, to.triangle)) return Infinity;

  const price = priceOf(terrain, from.triangle);
  let sameCount = 1;
  while (sameCount < flood.count && priceOf(terrain, flood.triangles[sameCount]) === price) sameCount++;
  if (sameCount === flood.count) return price * flood.capsule.length;
  return sumSpans(terrain, disc.radius > 0 ? findDiscSpans(terrain) : findCentreSpans(terrain, to));
}

/** The spans under a leg's centre, in order of their starts. Sets `to.triangle`, to -1 if the leg does not get there. */
export function findSpans(terrain: Terrain, from: Spot, to: Spot): Span[] {
  const { mesh, flood, homes } = terrain;
  floodAlong(flood, mesh, from, to, rayRadius(mesh), homes);
  to.triangle = -1;
  const count = findCentreSpans(terrain, to);
  return terrain.spans.slice(0, count);
}

/** A disc is shrunk by the rounding, so that it may run along a border. A point is swollen by it. */
function floodLeg({ mesh, disc, flood, homes }: Terrain, from: Spot, to: Spot, mayTouch: boolean): void {
  aimCapsule(flood.capsule, from, to);
  flood.capsule.radius = Math.max(rayRadius(mesh), disc.radius - 2 * disc.slack);
  beginFlood(flood, mesh, from.triangle);
  spreadFlood(flood, mesh, disc.radius > 0 && !mayTouch, homes);
}

/** Fills `terrain.spans` from the flood, and returns their number. Plain floor has none. */
function findDiscSpans(terrain: Terrain): number {
  const { mesh, flood, plain } = terrain;
  const reach = flood.capsule.radius;
  let count = 0;
  for (let i = 0; i < flood.count; i++) {
    const tri = flood.triangles[i];
    const price = priceOf(terrain, tri);
    if (price === plain) continue;
    flood.capsule.radius = price > plain ? reach : rayRadius(mesh);
    count = addSpan(terrain, count, tri, price > plain);
  }
  return count;
}

/** The same for the centre alone, on all ground. */
function findCentreSpans(terrain: Terrain, to: Spot): number {
  const { mesh, flood, spans } = terrain;
  let count = 0;
  for (let i = 0; i < flood.count; i++) count = addSpan(terrain, count, flood.triangles[i], false);
  for (let i = 0; i < count && to.triangle < 0; i++) {
    if (spans[i].to >= flood.capsule.length) to.triangle = spans[i].triangle;
  }
  if (mesh.heights === null) return count;
  const kept = keepToOneFloor(mesh, flood.capsule, spans.slice(0, count), to);
  spans.splice(0, count, ...kept);
  return kept.length;
}

/** Sorts a triangle's span in among the first `count`, if it has one. Returns the new count. */
function addSpan(terrain: Terrain, count: number, tri: number, isTouched: boolean): number {
  const { mesh, flood, spans } = terrain;
  spans[count] ??= { from: NaN, to: NaN, price: NaN, triangle: -1 };
  const span = spans[count];
  if (!measureSpan(mesh, flood.capsule, tri, span)) return count;
  span.price = priceOf(terrain, tri);
  span.triangle = isTouched ? -1 : tri;
  let place = count;
  for (; place > 0 && spans[place - 1].from > span.from; place--) spans[place] = spans[place - 1];
  spans[place] = span;
  return count + 1;
}

/** Finds the part of the line that is within its radius of a triangle. Returns false if that misses the leg. */
function measureSpan({ vertices, triangles, tolerance }: NavMesh, line: Capsule, tri: number, span: Span): boolean {
  const { radius } = line;
  let from = Infinity;
  let to = -Infinity;
  let along = alongCapsule(line, vertices, triangles[3 * tri + 2]);
  let left = leftOfCapsule(line, vertices, triangles[3 * tri + 2]);
  for (let corner = 3 * tri; corner < 3 * tri + 3; corner++) {
    const nextAlong = alongCapsule(line, vertices, triangles[corner]);
    const nextLeft = leftOfCapsule(line, vertices, triangles[corner]);
    const dAlong = nextAlong - along;
    const dLeft = nextLeft - left;
    if (Math.abs(left + nextLeft) - Math.abs(dLeft) <= 2 * radius + tolerance) {
      // The discs along the edge reach furthest each way at an end of it, or where they touch the line squarely.
      const scale = radius / Math.sqrt(dAlong * dAlong + dLeft * dLeft);
      for (let sign = -1; sign <= 1; sign += 2) {
        const share = Math.max(0, Math.min(1, dLeft === 0 ? sign : (sign * scale * dAlong - left) / dLeft));
        const offset = left + share * dLeft;
        if (Math.abs(offset) > radius + tolerance / 2) continue;
        const half = Math.sqrt(Math.max(0, radius * radius - offset * offset));
        from = Math.min(from, along + share * dAlong - half);
        to = Math.max(to, along + share * dAlong + half);
      }
    }
    along = nextAlong;
    left = nextLeft;
  }
  span.from = Math.max(0, from);
  span.to = Math.min(line.length, to);
  return to >= 0 && from <= line.length;
}

/** Each part costs the highest price touched, or else the lowest under the centre, or else that of plain floor. */
function sumSpans({ spans, openSpans: open, flood, plain }: Terrain, count: number): number {
  const { length } = flood.capsule;
  let cost = 0;
  for (let from = 0, next = 0, openCount = 0; from < length; ) {
    while (next < count && spans[next].from <= from) open[openCount++] = spans[next++];
    let to = next < count ? spans[next].from : length;
    let under = Infinity;
    let touched = 0;
    let kept = 0;
    for (let i = 0; i < openCount; i++) {
      const span = open[i];
      if (!(span.to > from)) continue;
      open[kept++] = span;
      to = Math.min(to, span.to);
      if (span.triangle < 0) touched = Math.max(touched, span.price);
      else under = Math.min(under, span.price);
    }
    openCount = kept;
    cost += (touched || (under < Infinity ? under : plain)) * (to - from);
    from = to;
  }
  return cost;
}
