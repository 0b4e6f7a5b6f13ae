import type { Point, Ring } from './point.js';
import { orient } from './predicates.js';

/** Positive for a ring that runs counter-clockwise with y up. */
export function signedArea(ring: Ring): number {
  let twice = 0;
  // Measured from the first point, so that a ring far from the origin loses nothing.
  for (let i = 2; i < ring.length; i++) {
    twice += orient(ring[0].x, ring[0].y, ring[i - 1].x, ring[i - 1].y, ring[i].x, ring[i].y);
  }
  return twice / 2;
}

/** Exactly where a point lies against a ring that is filled even-odd: 1 inside, 0 on the outline, -1 outside. */
export function sideOfRing(ring: Ring, { x, y }: Point): number {
  let side = -1;
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const a = ring[j];
    const b = ring[i];
    if (y < Math.min(a.y, b.y) || y > Math.max(a.y, b.y) || x > Math.max(a.x, b.x)) continue;
    const turn = orient(a.x, a.y, b.x, b.y, x, y);
    if (turn === 0 && x >= Math.min(a.x, b.x)) return 0;
    if (a.y > y !== b.y > y && turn > 0 === b.y > a.y) side = -side;
  }
  return side;
}

/** A point well inside a ring, even a concave or self-crossing one, or null if none is found, as with no area. */
export function interiorPoint(ring: Ring): Point | null {
  // A level line half-way between two neighbouring heights meets no vertex. The widest such band is the safest.
  const heights = Float64Array.from(ring, (point) => point.y).sort();
  const bands = Array.from(heights.subarray(1), (top, i) => ({ y: (heights[i] + top) / 2, size: top - heights[i] }));
  for (const { y } of bands.filter(({ size }) => size > 0).sort((one, other) => other.size - one.size)) {
    const point = middleOfWidestSpan(ring, y);
    if (point && sideOfRing(ring, point) > 0) return point;
  }
  return null;
}

function middleOfWidestSpan(ring: Ring, y: number): Point | null {
  const crossings: number[] = [];
  for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
    const [low, high] = ring[i].y < ring[j].y ? [ring[i], ring[j]] : [ring[j], ring[i]];
    if (low.y <= y && y < high.y) crossings.push(low.x + ((y - low.y) * (high.x - low.x)) / (high.y - low.y));
  }
  crossings.sort((one, other) => one - other);
  let middle: Point | null = null;
  for (let i = 0, widest = 0; i < crossings.length; i += 2) {
    if (crossings[i + 1] - crossings[i] <= widest) continue;
    widest = crossings[i + 1] - crossings[i];
    middle = { x: crossings[i] + widest / 2, y };
  }
  return middle;
}
