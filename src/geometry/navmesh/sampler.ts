import { checkInteger, checkNonNegative, checkObject, checkPoint } from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import { orient } from '../primitives/predicates.js';
import { createRandom } from '../primitives/random.js';
import { aimCapsule, createCapsule } from './capsule.js';
import { checkNavMesh } from './check.js';
import { addAllSides, beginFlood, flood, spreadFlood } from './flood.js';
import { snapSpot } from './locate.js';
import { isVacant, type NavMesh } from './mesh.js';
import { createSpot, pointOf, setSpot, vertexPoint } from './spot.js';
import { setHeight } from './triangle.js';

/** Which floor to draw points from. With no `region` and no `near`, all of it. */
export interface PointSamplerOptions {
  /** A whole number. The same seed gives the same points. Default: 1. */
  seed?: number;
  /** Only this region. */
  region?: number;
  /** Only floor that can be walked to from this point, or from the floor nearest to it, without leaving `range`. */
  near?: Point;
  /** The radius of the circle round `near`, in the game's units. Give both or neither. */
  range?: number;
}

/** Gives the next random point at each call, or null if there is no floor to draw from. */
export type PointSampler = () => Point | null;

/** A triangle of floor: all or part of the mesh's triangle `tri`. */
interface Shard {
  readonly tri: number;
  readonly corners: readonly Point[];
}

/** Floor is cut to a polygon with 16 sides round the circle, so that about 99 draws in 100 fall inside. */
const SIDE_SLOPES = [-1, -0.4, 0, 0.4];
/** Only floor that lies almost wholly between the circle and that polygon uses these up. */
const MAX_DRAWS = 100;

/**
 * A source of random points, spread evenly by area as seen from above. Making it takes time in proportion to the floor
 * that it covers, and each draw is quick. It ignores links.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function createPointSampler(mesh: NavMesh, options: PointSamplerOptions = {}): PointSampler {
  checkNavMesh(mesh, 'mesh');
  checkObject(options, 'options');
  const { seed = 1, region, near, range } = options;
  const random = createRandom(seed);
  if (region !== undefined) checkInteger(region, 'options.region', 0, mesh.regionCount - 1);
  const accept = (tri: number) => (region === undefined ? !isVacant(mesh, tri) : mesh.regions[tri] === region);
  if (near !== undefined || range !== undefined) {
    checkPoint(near, 'options.near');
    checkNonNegative(range, 'options.range');
    return sampleDisc(mesh, { x: near.x, y: near.y, z: near.z }, range, accept, random);
  }
  const list = new Uint32Array(mesh.triangleCount).map((_, tri) => tri).filter(accept);
  const totals = runningTotals(list.length, (i) => mesh.areas[list[i]]);
  return () => (list.length === 0 ? null : drawIn(mesh, wholeTriangle(mesh, list[pick(totals, random)]), random));
}

function sampleDisc(
  mesh: NavMesh,
  centre: Point,
  radius: number,
  accept: (tri: number) => boolean,
  random: () => number,
): PointSampler {
  const start = setSpot(createSpot(), centre);
  if (snapSpot(mesh, start, accept) < 0 || start.distance > radius) return () => null;
  const middle = setSpot(createSpot(), centre);
  const disc = createCapsule();
  aimCapsule(disc, middle, middle);
  disc.radius = radius;
  beginFlood(mesh, start.triangle);
  addAllSides(mesh, start);
  spreadFlood(mesh, disc);

  const shards = [...flood.triangles.subarray(0, flood.count)]
    .filter(accept)
    .flatMap((tri) => cutToCircle(wholeTriangle(mesh, tri), centre, radius));
  const totals = runningTotals(shards.length, (i) => {
    const [a, b, c] = shards[i].corners;
    return Math.abs(orient(a.x, a.y, b.x, b.y, c.x, c.y));
  });
  return () => {
    for (let draw = 0; draw < MAX_DRAWS && shards.length > 0; draw++) {
      const point = drawIn(mesh, shards[pick(totals, random)], random);
      if (isInCircle(point, centre, radius)) return point;
    }
    return pointOf(mesh, start);
  };
}

function isInCircle({ x, y }: Point, centre: Point, radius: number): boolean {
  return (x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y) <= radius * radius;
}

function wholeTriangle(mesh: NavMesh, tri: number): Shard {
  return { tri, corners: [0, 1, 2].map((i) => vertexPoint(mesh, mesh.triangles[3 * tri + i])) };
}

function cutToCircle({ tri, corners }: Shard, centre: Point, radius: number): Shard[] {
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

function runningTotals(count: number, weightOf: (i: number) => number): Float64Array {
  const totals = new Float64Array(count);
  for (let i = 0, sum = 0; i < count; i++) {
    sum += weightOf(i);
    totals[i] = sum;
  }
  return totals;
}

function pick(totals: Float64Array, random: () => number): number {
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

function drawIn(mesh: NavMesh, { tri, corners: [a, b, c] }: Shard, random: () => number): Point {
  const outward = Math.sqrt(random());
  const across = random();
  const spot = createSpot();
  spot.x = a.x + outward * (b.x - a.x + across * (c.x - b.x));
  spot.y = a.y + outward * (b.y - a.y + across * (c.y - b.y));
  spot.triangle = tri;
  setHeight(mesh, spot);
  return pointOf(mesh, spot);
}
