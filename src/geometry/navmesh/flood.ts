// Straight-line queries spread from triangle to triangle through every open edge that a thin capsule touches. Unlike a
// walk, this has no special case for vertices or for rays along walls; and as it never steps over a wall, a thin wall,
// a touch at a point and a floor overhead all stay shut, whatever the rounding.
import { visitBox } from '../bvh/traverse.js';
import { withRoom } from '../primitives/arrays.js';
import { triangleOf } from '../primitives/half-edges.js';
import { type Capsule, edgeMeetsCapsule } from './capsule.js';
import type { NavMesh } from './mesh.js';
import { createSpot, type Spot } from './spot.js';
import { isSameFloor, projectOnEdge, projectOnTriangle } from './triangle.js';

/** The one flood in progress. Its lists hold until the next `beginFlood`. */
export const flood = {
  /** The triangles reached, in order. */
  triangles: /* @__PURE__ */ new Int32Array(0),
  count: 0,
  /** Their walls that the capsule touches, as half-edges. */
  walls: /* @__PURE__ */ new Int32Array(0),
  wallCount: 0,
  /** Triangle -> its place in `triangles`. Stale entries fail the check back, so it is never cleared. */
  places: /* @__PURE__ */ new Int32Array(0),
};

const nearest = /* @__PURE__ */ createSpot();
const box = { minX: NaN, minY: NaN, maxX: NaN, maxY: NaN };
let origin = nearest;

/** The radius of a ray. It is twice the tolerance, so it reaches all that counts as under either end. */
export function rayRadius(mesh: NavMesh): number {
  return 2 * mesh.tolerance;
}

export function beginFlood(mesh: NavMesh, tri: number): void {
  if (flood.places.length < mesh.triangleCount) {
    flood.places = new Int32Array(Math.max(mesh.triangleCount, 2 * flood.places.length));
    flood.triangles = new Int32Array(flood.places.length);
  }
  flood.count = 0;
  flood.wallCount = 0;
  addToFlood(tri);
}

/** Returns false if the triangle was there already. */
export function addToFlood(tri: number): boolean {
  if (isFlooded(tri)) return false;
  flood.places[tri] = flood.count;
  flood.triangles[flood.count++] = tri;
  return true;
}

/** Adds all triangles under a located spot. One on a thin wall, or where floors touch, is on every side of it. */
export function addAllSides(mesh: NavMesh, spot: Spot): void {
  if (!isOnOutline(mesh, spot)) return;
  origin = spot;
  box.minX = spot.x - mesh.tolerance;
  box.minY = spot.y - mesh.tolerance;
  box.maxX = spot.x + mesh.tolerance;
  box.maxY = spot.y + mesh.tolerance;
  visitBox(mesh.bvh, box, addIfUnderOrigin, mesh);
}

export function spreadFlood(mesh: NavMesh, capsule: Capsule, stopsAtWall = false): void {
  const { twins } = mesh;
  for (let place = 0; place < flood.count && !(stopsAtWall && flood.wallCount > 0); place++) {
    const tri = flood.triangles[place];
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const twin = twins[edge];
      if (twin >= 0 && isFlooded(triangleOf(twin))) continue;
      if (!edgeMeetsCapsule(mesh, edge, capsule)) continue;
      if (twin >= 0) addToFlood(triangleOf(twin));
      else addWall(edge);
    }
  }
}

/** Writes into `out` the point of the flooded floor that is under `spot`, on any floor if `spot.z` is NaN. */
export function findInFlood(mesh: NavMesh, spot: Spot, out: Spot): boolean {
  for (let place = flood.count - 1; place >= 0; place--) {
    if (isUnder(mesh, flood.triangles[place], spot, out)) return true;
  }
  return false;
}

function isFlooded(tri: number): boolean {
  const place = flood.places[tri];
  return place < flood.count && flood.triangles[place] === tri;
}

function addWall(edge: number): void {
  flood.walls = withRoom(flood.walls, flood.wallCount + 1);
  flood.walls[flood.wallCount++] = edge;
}

function isOnOutline(mesh: NavMesh, spot: Spot): boolean {
  for (let edge = 3 * spot.triangle; edge < 3 * spot.triangle + 3; edge++) {
    projectOnEdge(mesh, edge, spot, nearest);
    if (nearest.distance <= mesh.tolerance) return true;
  }
  return false;
}

function addIfUnderOrigin(mesh: NavMesh, tri: number): boolean {
  if (isUnder(mesh, tri, origin, nearest)) addToFlood(tri);
  return false;
}

function isUnder(mesh: NavMesh, tri: number, spot: Spot, out: Spot): boolean {
  projectOnTriangle(mesh, tri, spot, out);
  return out.distance <= mesh.tolerance && (Number.isNaN(spot.z) || isSameFloor(mesh, spot, out));
}
