// Triangles of floor to draw random points from.
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot, vertexPoint } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import type { Point } from '../../primitives/point.js';

/** A triangle of floor: all or part of the mesh's triangle `tri`. */
export interface Shard {
  readonly tri: number;
  readonly corners: readonly Point[];
}

/** Floor is cut to a polygon with 16 sides round the circle, so that about 99 draws in 100 fall inside. */
const SIDE_SLOPES = [-1, -0.4, 0, 0.4];

export function isInCircle({ x, y }: Point, centre: Point, radius: number): boolean {
  return (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= radius * radius;
}

export function wholeTriangle(mesh: NavMesh, tri: number): Shard {
  return { tri, corners: [0, 1, 2].map((i) => vertexPoint(mesh, mesh.triangles[3 * tri + i])) };
}

export function cutToCircle({ tri, corners }: Shard, centre: Point, radius: number): Shard[] {
  let ring = corners;
  for (const slope of SIDE_SLOPES) {
    if (ring.every((corner) => isInCircle(corner, centre, radius))) break;
    const reach = radius * Math.sqrt(1 + slope * slope);
    ring = clip(ring, ({ x, y }) => x - centre.x + slope * (y - centre.y) - reach);
    ring = clip(ring, ({ x, y }) => centre.x - x + slope * (centre.y - y) - reach);
    ring = clip(ring, ({ x, y }) => y - centre.y + slope * (centre.x - x) - reach);
    ring = clip(ring, ({ x, y }) => centre.y - y + slope * (x - centre.x) - reach);
  }
  return ring.slice(2).map((corner, i) => ({ tri, corners: [ring[0], ring[i + 1], corner] }));
}

/** The part of a convex ring where the linear function `excessOf` is not above 0. */
function clip(ring: readonly Point[], excessOf: (point: Point) => number): Point[] {
  const kept: Point[] = [];
  ring.forEach((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const aExcess = excessOf(a);
    const bExcess = excessOf(b);
    const share = aExcess / (aExcess - bExcess);
    if (aExcess <= 0) kept.push(a);
    if (aExcess <= 0 !== bExcess <= 0) kept.push({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
  });
  return kept;
}

export function runningTotals(count: number, weightOf: (i: number) => number): Float64Array {
  const totals = new Float64Array(count);
  for (let i = 0, sum = 0; i < count; i++) {
    sum += weightOf(i);
    totals[i] = sum;
  }
  return totals;
}

export function pick(totals: Float64Array, random: () => number): number {
  let low = 0;
  let high = totals.length - 1;
  const mark = random() * totals[high];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (totals[middle] > mark) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function drawIn(mesh: NavMesh, { tri, corners: [a, b, c] }: Shard, random: () => number): Spot {
  const outward = Math.sqrt(random());
  const across = random();
  const spot = createSpot();
  spot.x = a.x + outward * (b.x - a.x + across * (c.x - b.x));
  spot.y = a.y + outward * (b.y - a.y + across * (c.y - b.y));
  spot.triangle = tri;
  setHeight(mesh, spot);
  return spot;
}
