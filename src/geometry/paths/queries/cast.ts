// A straight move as far as the first wall, for rays and slides.
import { aimCapsule, alongCapsule, leftOfCapsule } from '../../navmesh/capsule.js';
import { addAllSides, beginFlood, findInFlood, rayRadius, spreadFlood } from '../../navmesh/flood.js';
import { copySpot, type Spot } from '../../navmesh/spot.js';
import { projectOnTriangle } from '../../navmesh/triangle.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { type Contact, castDisc } from './disc-cast.js';
import type { Query } from './query.js';
import { wallNormal } from './walls.js';

/**
 * Moves a point or a disc from `query.start` towards `to`, and returns what stopped it, if anything. `query.stop`
 * becomes the last place reached, with the distance travelled. `isOnAllSides` is for a start whose side of a thin wall
 * is not known.
 */
export function cast(query: Query, to: Point, radius: number, isOnAllSides: boolean): Contact | null {
  const { mesh, flood, start, stop, probe } = query;
  const { capsule } = flood;
  const contact = radius > 0 ? castDisc(query, to, radius) : null;
  aimCapsule(capsule, start, to);
  probe.x = contact ? start.x + contact.distance * capsule.dirX : to.x;
  probe.y = contact ? start.y + contact.distance * capsule.dirY : to.y;
  probe.z = NaN;

  // The centre always goes by a ray, which keeps track of its triangle and cannot cross a wall.
  aimCapsule(capsule, start, probe);
  capsule.radius = rayRadius(mesh);
  beginFlood(flood, mesh, start.triangle);
  if (isOnAllSides) addAllSides(flood, mesh, start);
  spreadFlood(flood, mesh);
  const isClear = findInFlood(flood, mesh, probe, stop);
  const wall = isClear ? -1 : findLastExit(query, probe);
  if (wall < 0) {
    if (!isClear) copySpot(stop, start); // only triangles that overlap one another leave a flood with no way out
    stop.distance = capsule.length;
    return contact;
  }
  projectOnTriangle(mesh, triangleOf(wall), probe, stop);
  stop.distance = probe.distance;
  return { wall, distance: stop.distance, normal: wallNormal(mesh, wall) };
}

/**
 * Of the flood's walls by which the ray leaves the floor, the last: it has got past the others, so it only grazed them.
 * Writes where that is into `exit`. Returns -1 if there are no walls.
 */
function findLastExit({ mesh: { vertices, triangles }, flood }: Query, exit: Spot): number {
  const ray = flood.capsule;
  let last = -1;
  let lastAlong = -Infinity;
  let lastIsExit = false;
  for (let i = 0; i < flood.wallCount; i++) {
    const a = triangles[flood.walls[i]];
    const b = triangles[nextEdge(flood.walls[i])];
    const aLeft = leftOfCapsule(ray, vertices, a);
    const bLeft = leftOfCapsule(ray, vertices, b);
    // Rounding can hide every exit, as at the tip of a needle; a wall that is merely touched then stands in.
    const isExit = bLeft > aLeft && Math.max(-aLeft, bLeft) > ray.radius;
    const share = isExit ? Math.min(1, Math.max(0, aLeft / (aLeft - bLeft))) : 0;
    const aAlong = alongCapsule(ray, vertices, a);
    const along = aAlong + share * (alongCapsule(ray, vertices, b) - aAlong);
    if (isExit === lastIsExit ? along <= lastAlong : lastIsExit) continue;
    last = flood.walls[i];
    lastAlong = along;
    lastIsExit = isExit;
  }
  exit.distance = Math.min(ray.length, Math.max(0, lastAlong));
  exit.x = ray.x + exit.distance * ray.dirX;
  exit.y = ray.y + exit.distance * ray.dirY;
  return last;
}
