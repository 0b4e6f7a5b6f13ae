import { aimCapsule } from '../../navmesh/capsule.js';
import { checkNavMesh } from '../../navmesh/check.js';
import { addAllSides, beginFlood, spreadFlood } from '../../navmesh/flood.js';
import { snapSpot, type TriangleFilter } from '../../navmesh/locate.js';
import { isVacant, type NavMesh } from '../../navmesh/mesh.js';
import { createSpot, pointOf, type Spot, setSpot } from '../../navmesh/spot.js';
import { checkInteger, checkNonNegative, checkObject, checkPoint } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { orient } from '../../primitives/predicates.js';
import { createRandom } from '../../primitives/random.js';
import { readPathOptions, type WalkerOptions } from '../path-options.js';
import { queryOf } from './query.js';
import { createRoomCheck, type RoomCheck } from './room.js';
import { cutToCircle, drawIn, isInCircle, pick, runningTotals, wholeTriangle } from './shards.js';

/** Which floor to draw points from. By default, all of it. With `radius` or `costs`, only where that disc fits. */
export interface PointSamplerOptions extends WalkerOptions {
  /** A whole number. The same seed gives the same points. Default: 1. */
  seed?: number;
  /** Only this region. */
  region?: number;
  /** Only floor that can be walked to from this point, or from the floor nearest to it, without leaving `range`. */
  near?: Point;
  /** The radius of the circle round `near`, in the game's units. Give both or neither. */
  range?: number;
  /** Only places that the disc has a path to from this point, or from the nearest place where it fits. */
  reachableFrom?: Point;
}

/** Gives the next random point at each call, or null if there is no floor to draw from. */
export type PointSampler = () => Point | null;

interface Circle {
  readonly centre: Point;
  readonly radius: number;
}

/** Draws from some floor, a little of which may be of no use. */
interface Source {
  readonly draw: () => Spot;
  /** Stands in if draw after draw is of no use. */
  readonly fallback: Spot | null;
}

/** Only floor that is almost all of no use, such as a passage of just the disc's width, uses these up. */
const MAX_DRAWS = 1000;

/**
 * A source of random points, spread evenly by area as seen from above. Making it takes time in proportion to the floor
 * that it covers, and so does the first draw after an edit of a live mesh; other draws are quick.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function createPointSampler(mesh: NavMesh, options: PointSamplerOptions = {}): PointSampler {
  checkNavMesh(mesh, 'mesh');
  checkObject(options, 'options');
  const { seed = 1, region, near, range, reachableFrom } = options;
  const random = createRandom(seed);
  const { radius, costs } = readPathOptions(options);
  if (region !== undefined) checkInteger(region, 'options.region', 0, mesh.regionCount - 1);
  if (reachableFrom !== undefined) checkPoint(reachableFrom, 'options.reachableFrom');
  let circle: Circle | null = null;
  if (near !== undefined || range !== undefined) {
    checkPoint(near, 'options.near');
    checkNonNegative(range, 'options.range');
    circle = { centre: setSpot(createSpot(), near), radius: range };
  }
  const walker = { radius, costs: costs && Array.from(costs) };
  const origin = reachableFrom ? setSpot(createSpot(), reachableFrom) : null;
  const prepare = () => {
    const room = radius > 0 || costs || origin ? createRoomCheck(mesh, walker, origin) : null;
    return sampleFloor(mesh, region, circle, room, random);
  };
  let version = mesh.edits?.version;
  let sample = prepare();
  return () => {
    if (mesh.edits?.version !== version) [version, sample] = [mesh.edits?.version, prepare()];
    return sample();
  };
}

function sampleFloor(
  mesh: NavMesh,
  region: number | undefined,
  circle: Circle | null,
  room: RoomCheck | null,
  random: () => number,
): PointSampler {
  const isInRegion = (tri: number) => region === undefined || mesh.regions[tri] === region;
  const accept = (tri: number) => isInRegion(tri) && room?.mayHold(tri) !== false;
  const source = circle ? drawInCircle(mesh, circle, accept, random) : drawAnywhere(mesh, accept, random);
  const isWanted = (spot: Spot) =>
    (circle === null || isInCircle(spot, circle.centre, circle.radius)) && room?.holds(spot) !== false;
  return () => {
    if (source === null) return null;
    let spot = source.draw();
    for (let count = 1; count < MAX_DRAWS && !isWanted(spot); count++) spot = source.draw();
    if (isWanted(spot)) return pointOf(mesh, spot);
    const nearest = room ? room.nearestTo(source.fallback ?? spot) : source.fallback;
    return nearest && isInRegion(nearest.triangle) && isWanted(nearest) ? pointOf(mesh, nearest) : null;
  };
}

function drawAnywhere(mesh: NavMesh, accept: TriangleFilter, random: () => number): Source | null {
  const list = new Uint32Array(mesh.triangleCount)
    .map((_, tri) => tri)
    .filter((tri) => !isVacant(mesh, tri) && accept(tri));
  const totals = runningTotals(list.length, (i) => mesh.areas[list[i]]);
  const draw = () => drawIn(mesh, wholeTriangle(mesh, list[pick(totals, random)]), random);
  return list.length === 0 ? null : { draw, fallback: null };
}

function drawInCircle(
  mesh: NavMesh,
  { centre, radius }: Circle,
  accept: TriangleFilter,
  random: () => number,
): Source | null {
  const start = setSpot(createSpot(), centre);
  if (snapSpot(mesh, start, accept) < 0 || start.distance > radius) return null;
  const { flood } = queryOf(mesh);
  aimCapsule(flood.capsule, centre, centre);
  flood.capsule.radius = radius;
  beginFlood(flood, mesh, start.triangle);
  addAllSides(flood, mesh, start);
  spreadFlood(flood, mesh);

  const shards = [...flood.triangles.subarray(0, flood.count)]
    .filter(accept)
    .flatMap((tri) => cutToCircle(wholeTriangle(mesh, tri), centre, radius));
  const totals = runningTotals(shards.length, (i) => {
    const [a, b, c] = shards[i].corners;
    return Math.abs(orient(a.x, a.y, b.x, b.y, c.x, c.y));
  });
  const draw = () => (shards.length === 0 ? start : drawIn(mesh, shards[pick(totals, random)], random));
  return { draw, fallback: start };
}
