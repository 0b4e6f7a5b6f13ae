// Fits a formation between the walls at its goal.
import type { NavMesh } from '../geometry/navmesh/mesh.js';
import { raycast } from '../geometry/paths/queries/raycast.js';
import { distanceBetween } from '../geometry/primitives/between.js';
import type { Point } from '../geometry/primitives/point.js';
import { FILE_SPACING, type Member } from './formations.js';

/** How many spots are tried for each member. */
const TRIES_PER_MEMBER = 8;
/** A spare spot keeps this multiple of the two radii from a place. */
const ROOM = 1.1;
/** The directions from the goal, in a quarter turn, that it tells apart. */
const SECTORS = 64;

/** A place that is out of sight of the goal gives way to the nearest free one in sight, or else to the goal itself. */
export function fitPlaces(mesh: NavMesh, goal: Point, offsets: readonly Point[], members: readonly Member[]): Point[] {
  const placeAt = ({ x, y }: Point, radius: number) => {
    const ray = raycast(mesh, goal, { x: goal.x + x, y: goal.y + y }, { radius });
    return ray.status === 'clear' ? ray.point : null;
  };
  const places = offsets.map((offset, i) => placeAt(offset, members[i].radius));
  let next = places.indexOf(null);
  if (next < 0) return places as Point[];
  const radius = members.reduce((most, member, i) => Math.max(most, places[i] ? 0 : member.radius), 0);
  // The spots are clear of each other, so only the places that were kept can be in the way.
  const kept = places.flatMap((place, i) =>
    place ? [{ x: place.x, y: place.y, room: ROOM * (radius + members[i].radius) }] : [],
  );
  const isFree = (spot: Point) =>
    !kept.some((at) => Math.abs(at.x - spot.x) < at.room && distanceBetween(at, spot) < at.room);
  // They come nearest first, so a wall that hides one hides the rest in that direction.
  const hidden = new Set<number>();
  for (const offset of latticeByDistance(TRIES_PER_MEMBER * members.length, FILE_SPACING * radius)) {
    if (hidden.has(sectorOf(offset))) continue;
    const spot = placeAt(offset, radius);
    if (!spot) hidden.add(sectorOf(offset));
    else if (isFree(spot)) {
      places[next] = spot;
      next = places.indexOf(null, next);
      if (next < 0) break;
    }
  }
  return places.map((place) => place ?? goal);
}

function sectorOf({ x, y }: Point): number {
  const sector = SECTORS + Math.round((SECTORS * x) / (Math.abs(x) + Math.abs(y)));
  return y < 0 ? -sector : sector;
}

/** At least `count` points of a square lattice round (0, 0), the nearest first. */
function* latticeByDistance(count: number, spacing: number): Generator<Point> {
  const half = Math.ceil(Math.sqrt(count) / 2);
  const quarter = Array.from({ length: half * (half + 1) }, (_, i) => ({
    x: spacing * (1 + (i % half)),
    y: spacing * Math.floor(i / half),
  }));
  yield { x: 0, y: 0 };
  for (const { x, y } of quarter.sort((a, b) => a.x * a.x + a.y * a.y - (b.x * b.x + b.y * b.y))) {
    yield* [
      { x, y },
      { x: -y, y: x },
      { x: -x, y: -y },
      { x: y, y: -x },
    ];
  }
}
