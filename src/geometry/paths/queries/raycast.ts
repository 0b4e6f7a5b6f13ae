import { aimCapsule, alongCapsule, createCapsule, leftOfCapsule } from '../../navmesh/capsule.js';
import { checkNavMesh } from '../../navmesh/check.js';
import { addAllSides, beginFlood, findInFlood, flood, rayRadius, spreadFlood } from '../../navmesh/flood.js';
import { locateSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { copySpot, createSpot, pointOf, type Spot, setSpot } from '../../navmesh/spot.js';
import { projectOnTriangle } from '../../navmesh/triangle.js';
import { checkPoint } from '../../primitives/checks.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { wallNormal } from './walls.js';

/** Where a ray ended, and why. */
export interface RaycastResult {
  /** `'clear'`: it reached its end. `'hit'`: a wall stopped it. `'outside'`: it starts off the mesh. */
  status: 'clear' | 'hit' | 'outside';
  point: Point;
  /** The triangle under `point`; -1 when outside. */
  triangle: number;
  /** The share of the way that it went, 0 to 1. */
  fraction: number;
  /** The wall's unit normal, pointing to the floor; null unless hit. */
  normal: Point | null;
  /** The wall's tag; 0 unless hit. */
  marker: number;
}

export const enum Wall {
  None = -1,
}

const start = /* @__PURE__ */ createSpot();
const target = /* @__PURE__ */ createSpot();
const stop = /* @__PURE__ */ createSpot();
const onRay = /* @__PURE__ */ createSpot();
const ray = /* @__PURE__ */ createCapsule();

/**
 * Follows the floor from `from` straight towards `to`, up to the first wall in the way. A wall that the ray only
 * touches or runs along does not stop it. `to.z` is ignored: the ray climbs and falls with the floor.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function raycast(mesh: NavMesh, from: Point, to: Point): RaycastResult {
  checkNavMesh(mesh, 'mesh');
  checkPoint(from, 'from');
  checkPoint(to, 'to');
  if (locateSpot(mesh, setSpot(start, from)) < 0) {
    return { status: 'outside', point: pointOf(mesh, start), triangle: -1, fraction: 0, normal: null, marker: 0 };
  }
  beginFlood(mesh, start.triangle);
  addAllSides(mesh, start);
  const wall = traceRay(mesh, start, setSpot(target, to), stop);
  const point = pointOf(mesh, stop);
  const { triangle } = stop;
  if (wall === Wall.None) return { status: 'clear', point, triangle, fraction: 1, normal: null, marker: 0 };
  const fraction = stop.distance / ray.length;
  return { status: 'hit', point, triangle, fraction, normal: wallNormal(mesh, wall), marker: mesh.markers[wall] };
}

/**
 * Spreads a flood that has been begun at `from`, and returns the wall hit or `Wall.None`. `out` becomes the last point
 * reached, with the distance travelled. `to.z` is cleared.
 */
export function traceRay(mesh: NavMesh, from: Spot, to: Spot, out: Spot): number {
  aimCapsule(ray, from, to);
  ray.radius = rayRadius(mesh);
  spreadFlood(mesh, ray);
  to.z = NaN;
  const isClear = findInFlood(mesh, to, out);
  const wall = isClear ? Wall.None : findLastExit(mesh);
  if (wall !== Wall.None) {
    onRay.x = ray.x + onRay.distance * ray.dirX;
    onRay.y = ray.y + onRay.distance * ray.dirY;
    projectOnTriangle(mesh, triangleOf(wall), onRay, out);
  } else if (!isClear) {
    copySpot(out, from); // only triangles that overlap one another leave a flood with no way out
  }
  out.distance = wall === Wall.None ? ray.length : onRay.distance;
  return wall;
}

/**
 * Of the flood's walls by which the ray leaves the floor, the last: it has got past the others, so it only grazed them.
 * Leaves that wall's distance in `onRay`.
 */
function findLastExit({ vertices, triangles }: NavMesh): number {
  let last: number = Wall.None;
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
  onRay.distance = Math.min(ray.length, Math.max(0, lastAlong));
  return last;
}
