import { visitBox, visitNearest } from '../bvh/traverse.js';
import { checkPoint } from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import { checkNavMesh } from './check.js';
import type { NavMesh } from './mesh.js';
import { copySpot, createSpot, pointOf, type Spot, setSpot } from './spot.js';
import { projectOnTriangle, triangleHolds } from './triangle.js';

/** A point on the floor, and how it was reached. */
export interface NearestPoint extends Point {
  /** The triangle that holds the point; -1 only on an empty mesh. */
  triangle: number;
  /** From the point asked about, seen from above, in the game's units. `Infinity` on an empty mesh. */
  distance: number;
}

/** Says which triangles a search may pick. It must not query the mesh itself. */
export type TriangleFilter = (tri: number) => boolean;

/**
 * Floor beside a point wins over floor straight below or above it only when it is under half as far. Slopes of up to
 * 60 degrees therefore never pull a hovering point sideways.
 */
const SIDEWAYS_SHARE = 0.5;

const asked = /* @__PURE__ */ createSpot();
const target = /* @__PURE__ */ createSpot();
const candidate = /* @__PURE__ */ createSpot();
const box = { minX: NaN, minY: NaN, maxX: NaN, maxY: NaN };
const reach = { x: NaN, y: NaN, distSq: NaN };
/** The best so far. `gap` is its distance in height, or just its height when the target has none. */
const best = { spot: target, gap: NaN, accept: undefined as TriangleFilter | undefined };

/**
 * The triangle under a point, or -1 off the mesh. Edges count, and so does a point that only rounding puts outside.
 * Where floors overlap it is the one nearest in height to `point.z`, or the lowest when there is no `z`.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function locate(mesh: NavMesh, point: Point): number {
  checkNavMesh(mesh, 'mesh');
  checkPoint(point, 'point');
  return locateSpot(mesh, setSpot(asked, point));
}

/**
 * The point of the floor nearest to `point`, which is that point itself when it is on the mesh. On a mesh with
 * heights the result has `z`, and a given `z` counts in the choice. An empty mesh gives the point back, with
 * triangle -1.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function nearestPoint(mesh: NavMesh, point: Point): NearestPoint {
  checkNavMesh(mesh, 'mesh');
  checkPoint(point, 'point');
  snapSpot(mesh, setSpot(asked, point));
  return Object.assign(pointOf(mesh, asked), { triangle: asked.triangle, distance: asked.distance });
}

/**
 * The floor's height at a point, in the game's units: 0 on a flat mesh, and null off the mesh. The floor is picked as
 * by {@link locate}.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function heightAt(mesh: NavMesh, point: Point): number | null {
  return locate(mesh, point) < 0 ? null : asked.z;
}

/**
 * The area type at a point, 0 to 254, or null off the mesh. A point on a border gets the type of either side.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function areaTypeAt(mesh: NavMesh, point: Point): number | null {
  const tri = locate(mesh, point);
  return tri < 0 ? null : mesh.areaTypes[tri];
}

/** Unchecked `locate`. Sets and returns `spot.triangle`; on a hit, `spot.z` becomes the floor's height. */
export function locateSpot(mesh: NavMesh, spot: Spot, accept?: TriangleFilter): number {
  begin(spot, accept);
  // On a flat mesh an exact hit settles it. With heights, the right floor may be the one that rounding just misses.
  if (mesh.heights === null) searchBox(mesh, false);
  if (spot.triangle < 0) searchBox(mesh, true);
  best.accept = undefined;
  return spot.triangle;
}

/** Unchecked `nearestPoint`. Moves the spot there and returns its triangle; -1, unmoved, if none is accepted. */
export function snapSpot(mesh: NavMesh, spot: Spot, accept?: TriangleFilter): number {
  const usesHeight = mesh.heights !== null && !Number.isNaN(spot.z);
  const isOver = locateSpot(mesh, spot, accept) >= 0;
  spot.distance = isOver ? 0 : Infinity;
  if (isOver && (!usesHeight || best.gap <= mesh.tolerance)) return spot.triangle;
  best.accept = accept;
  reach.x = target.x;
  reach.y = target.y;
  reach.distSq = isOver ? SIDEWAYS_SHARE * best.gap * SIDEWAYS_SHARE * best.gap : Infinity;
  visitNearest(mesh.bvh, reach, keepIfNearer, mesh);
  best.accept = undefined;
  return spot.triangle;
}

function begin(spot: Spot, accept: TriangleFilter | undefined): void {
  target.x = spot.x;
  target.y = spot.y;
  target.z = spot.z;
  spot.triangle = -1;
  best.spot = spot;
  best.gap = Infinity;
  best.accept = accept;
}

function searchBox(mesh: NavMesh, isLenient: boolean): void {
  const margin = isLenient ? mesh.tolerance : 0;
  box.minX = target.x - margin;
  box.minY = target.y - margin;
  box.maxX = target.x + margin;
  box.maxY = target.y + margin;
  visitBox(mesh.bvh, box, isLenient ? keepIfBetterFloor : keepIfHolding, mesh);
}

function keepIfHolding(mesh: NavMesh, tri: number): boolean {
  if (!triangleHolds(mesh, tri, target) || best.accept?.(tri) === false) return false;
  best.spot.triangle = tri;
  best.spot.z = 0;
  return true;
}

function keepIfBetterFloor(mesh: NavMesh, tri: number): boolean {
  if (best.accept?.(tri) === false) return false;
  projectOnTriangle(mesh, tri, target, candidate);
  if (!(candidate.distance <= mesh.tolerance)) return false;
  const gap = Number.isNaN(target.z) ? candidate.z : Math.abs(candidate.z - target.z);
  if (gap < best.gap) {
    best.gap = gap;
    best.spot.triangle = tri;
    best.spot.z = candidate.z;
  }
  return false;
}

function keepIfNearer(mesh: NavMesh, tri: number): void {
  if (best.accept?.(tri) === false) return;
  projectOnTriangle(mesh, tri, target, candidate);
  const rise = mesh.heights === null || Number.isNaN(target.z) ? 0 : candidate.z - target.z;
  const distSq = candidate.distance * candidate.distance + rise * rise;
  if (!(distSq < reach.distSq)) return;
  reach.distSq = distSq;
  copySpot(best.spot, candidate);
}
