// Straight-line queries spread from triangle to triangle through every open edge that a capsule touches. Unlike a
// walk, this has no special case for vertices or for rays along walls; and as it never steps over a wall, a thin wall,
// a touch at a point and a floor overhead all stay shut, whatever the rounding.
import { visitBox } from '../bvh/traverse.js';
import { withRoom } from '../primitives/arrays.js';
import { triangleOf } from '../primitives/half-edges.js';
import type { Point } from '../primitives/point.js';
import { aimCapsule, type Capsule, createCapsule, edgeMeetsCapsule } from './capsule.js';
import type { Floor } from './graph/graph.js';
import type { NavMesh } from './mesh.js';
import { createSpot, type Spot, type Triangulation } from './spot.js';
import { isSameFloor, projectOnEdge, projectOnTriangle } from './triangle.js';

/** Serves a navmesh and its graphs alike. Its lists hold until the next `beginFlood`. */
export interface Flood {
  readonly capsule: Capsule;
  /** The triangles reached, in order. */
  triangles: Int32Array;
  count: number;
  /** Their walls that the capsule touches, as half-edges. */
  walls: Int32Array;
  wallCount: number;
  /** Triangle -> its place in `triangles`. Stale entries fail the check back, so it is never cleared. */
  places: Int32Array;
  readonly probe: Spot;
}

export function createFlood(): Flood {
  const [triangles, walls, places] = [new Int32Array(0), new Int32Array(0), new Int32Array(0)];
  return { capsule: createCapsule(), triangles, count: 0, walls, wallCount: 0, places, probe: createSpot() };
}

/** The radius of a ray. It is twice the tolerance, so it reaches all that counts as under either end. */
export function rayRadius(mesh: NavMesh): number {
  return 2 * mesh.tolerance;
}

/**
 * Floods what a disc covers on its way from a spot of `floor`. On a navmesh, a graph's `homes` make all that it blocks
 * count as wall.
 */
export function floodAlong(
  flood: Flood,
  floor: Floor,
  from: Spot<Triangulation>,
  to: Point,
  radius: number,
  homes?: Int32Array,
): void {
  aimCapsule(flood.capsule, from, to);
  flood.capsule.radius = radius;
  beginFlood(flood, floor, from.triangle);
  spreadFlood(flood, floor, false, homes);
}

export function beginFlood(flood: Flood, { twins }: Floor, tri: number): void {
  if (3 * flood.places.length < twins.length) {
    flood.places = new Int32Array(Math.max(twins.length / 3, 2 * flood.places.length));
    flood.triangles = new Int32Array(flood.places.length);
  }
  flood.count = 0;
  flood.wallCount = 0;
  addToFlood(flood, tri);
}

/** Returns false if the triangle was there already. */
export function addToFlood(flood: Flood, tri: number): boolean {
  if (isFlooded(flood, tri)) return false;
  flood.places[tri] = flood.count;
  flood.triangles[flood.count++] = tri;
  return true;
}

export function isFlooded({ places, triangles, count }: Flood, tri: number): boolean {
  return places[tri] < count && triangles[places[tri]] === tri;
}

/** Adds all triangles under a located spot. One on a thin wall, or where floors touch, is on every side of it. */
export function addAllSides(flood: Flood, mesh: NavMesh, spot: Spot): void {
  if (!isOnOutline(mesh, spot, flood.probe)) return;
  const { x, y } = spot;
  const box = {
    minX: x - mesh.tolerance,
    minY: y - mesh.tolerance,
    maxX: x + mesh.tolerance,
    maxY: y + mesh.tolerance,
  };
  visitBox(mesh.bvh, box, addIfUnder, { flood, mesh, spot });
}

/** Spreads a flood that has been begun, and whose capsule has been aimed. */
export function spreadFlood(flood: Flood, floor: Floor, stopsAtWall = false, homes?: Int32Array): void {
  const { twins } = floor;
  for (let place = 0; place < flood.count && !(stopsAtWall && flood.wallCount > 0); place++) {
    const tri = flood.triangles[place];
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const twin = twins[edge];
      if (twin >= 0 && isFlooded(flood, triangleOf(twin))) continue;
      if (!edgeMeetsCapsule(floor, edge, flood.capsule)) continue;
      if (twin < 0 || (homes !== undefined && homes[triangleOf(twin)] < 0)) addWall(flood, edge);
      else addToFlood(flood, triangleOf(twin));
    }
  }
}

/** Writes into `out` the point of the flooded floor that is under `spot`, on any floor if `spot.z` is NaN. */
export function findInFlood(flood: Flood, mesh: NavMesh, spot: Spot, out: Spot): boolean {
  for (let place = flood.count - 1; place >= 0; place--) {
    if (isUnder(mesh, flood.triangles[place], spot, out)) return true;
  }
  return false;
}

function addWall(flood: Flood, edge: number): void {
  flood.walls = withRoom(flood.walls, flood.wallCount + 1);
  flood.walls[flood.wallCount++] = edge;
}

function isOnOutline(mesh: NavMesh, spot: Spot, nearest: Spot): boolean {
  for (let edge = 3 * spot.triangle; edge < 3 * spot.triangle + 3; edge++) {
    projectOnEdge(mesh, edge, spot, nearest);
    if (nearest.distance <= mesh.tolerance) return true;
  }
  return false;
}

function addIfUnder({ flood, mesh, spot }: { flood: Flood; mesh: NavMesh; spot: Spot }, tri: number): boolean {
  if (isUnder(mesh, tri, spot, flood.probe)) addToFlood(flood, tri);
  return false;
}

function isUnder(mesh: NavMesh, tri: number, spot: Spot, out: Spot): boolean {
  projectOnTriangle(mesh, tri, spot, out);
  return out.distance <= mesh.tolerance && (Number.isNaN(spot.z) || isSameFloor(mesh, spot, out));
}
