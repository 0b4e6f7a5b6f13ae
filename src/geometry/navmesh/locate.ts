import { type Reach, visitBox, visitNearest } from '../bvh/traverse.js';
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

/** Says which triangles a search may pick. */
export type TriangleFilter = (tri: number) => boolean;

/**
 * Floor beside a point wins over floor straight below or above it only when it is under half as far. Slopes of up to
 * 60 degrees therefore never pull a hovering point sideways.
 */
const SIDEWAYS_SHARE = 0.5;

/** A search for the floor that suits a point best. */
interface Choice extends Reach {
  readonly mesh: NavMesh;
  readonly accept: TriangleFilter | undefined;
  readonly target: Spot;
  readonly candidate: Spot;
  /** The best so far. `gap` is its distance in height, or just its height when the target has none. */
  readonly best: Spot;
  gap: number;
}

/**
 * The triangle under a point, or -1 off the mesh. Edges count, and so does a point that only rounding puts outside.
 * Where floors overlap it is the one nearest in height to `point.z`, or the lowest when there is no `z`.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function locate(mesh: NavMesh, point: Point): number {
  checkNavMesh(mesh, 'mesh');
  checkPoint(point, 'point');
  return locateSpot(mesh, setSpot(createSpot(), point));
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
  const asked = setSpot(createSpot(), point);
  snapSpot(mesh, asked);
  return Object.assign(pointOf(mesh, asked), { triangle: asked.triangle, distance: asked.distance });
}

/**
 * The floor's height at a point, in the game's units: 0 on a flat mesh, and null off the mesh. The floor is picked as
 * by {@link locate}.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function heightAt(mesh: NavMesh, point: Point): number | null {
  checkNavMesh(mesh, 'mesh');
  checkPoint(point, 'point');
  const asked = setSpot(createSpot(), point);
  return locateSpot(mesh, asked) < 0 ? null : asked.z;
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
  if (!hitsFlatFloor(mesh, spot, accept)) chooseFloor(mesh, spot, accept);
  return spot.triangle;
}

/** Unchecked `nearestPoint`. Moves the spot there and returns its triangle; -1, unmoved, if none is accepted. */
export function snapSpot(mesh: NavMesh, spot: Spot, accept?: TriangleFilter): number {
  spot.distance = 0;
  if (hitsFlatFloor(mesh, spot, accept)) return spot.triangle;
  const usesHeight = mesh.heights !== null && !Number.isNaN(spot.z);
  const choice = chooseFloor(mesh, spot, accept);
  if (spot.triangle < 0) spot.distance = Infinity;
  else if (!usesHeight || choice.gap <= mesh.tolerance) return spot.triangle;
  choice.distSq = SIDEWAYS_SHARE * choice.gap * SIDEWAYS_SHARE * choice.gap;
  visitNearest(mesh.bvh, choice, keepIfNearer, choice);
  return spot.triangle;
}

/** On a flat mesh an exact hit settles it. With heights, the right floor may be the one that rounding just misses. */
function hitsFlatFloor(mesh: NavMesh, spot: Spot, accept: TriangleFilter | undefined): boolean {
  spot.triangle = mesh.heights === null && mesh.bvh.nodes.length > 0 ? findHolder(mesh, 0, spot, accept) : -1;
  if (spot.triangle >= 0) spot.z = 0;
  return spot.triangle >= 0;
}

/** Every query starts here, so it goes down the tree of boxes by itself, with no visitor and nothing to allocate. */
function findHolder(mesh: NavMesh, top: number, spot: Spot, accept: TriangleFilter | undefined): number {
  const { boxes, nodes, items } = mesh.bvh;
  for (let node = top; boxHolds(boxes, node, spot); ) {
    const first = nodes[2 * node];
    const end = nodes[2 * node + 1];
    for (let i = first; i < end; i++)
      if (triangleHolds(mesh, items[i], spot) && accept?.(items[i]) !== false) return items[i];
    if (end > 0) break;
    const found = boxHolds(boxes, first, spot) ? findHolder(mesh, first, spot, accept) : -1;
    if (found >= 0) return found;
    node = first + 1;
  }
  return -1;
}

function boxHolds(boxes: Float64Array, node: number, { x, y }: Spot): boolean {
  return x >= boxes[4 * node] && y >= boxes[4 * node + 1] && x <= boxes[4 * node + 2] && y <= boxes[4 * node + 3];
}

function chooseFloor(mesh: NavMesh, spot: Spot, accept: TriangleFilter | undefined): Choice {
  const { x, y } = spot;
  const { tolerance } = mesh;
  const target = copySpot(createSpot(), spot);
  const choice = { x, y, distSq: NaN, mesh, accept, target, candidate: createSpot(), best: spot, gap: Infinity };
  const box = { minX: x - tolerance, minY: y - tolerance, maxX: x + tolerance, maxY: y + tolerance };
  visitBox(mesh.bvh, box, keepIfBetterFloor, choice);
  return choice;
}

function keepIfBetterFloor(choice: Choice, tri: number): boolean {
  const { mesh, accept, target, candidate, best } = choice;
  if (accept?.(tri) === false) return false;
  projectOnTriangle(mesh, tri, target, candidate);
  if (!(candidate.distance <= mesh.tolerance)) return false;
  const gap = Number.isNaN(target.z) ? candidate.z : Math.abs(candidate.z - target.z);
  if (gap < choice.gap) {
    choice.gap = gap;
    best.triangle = tri;
    best.z = candidate.z;
  }
  return false;
}

function keepIfNearer(choice: Choice, tri: number): void {
  const { mesh, accept, target, candidate, best } = choice;
  if (accept?.(tri) === false) return;
  projectOnTriangle(mesh, tri, target, candidate);
  const rise = mesh.heights === null || Number.isNaN(target.z) ? 0 : candidate.z - target.z;
  const distSq = candidate.distance * candidate.distance + rise * rise;
  if (!(distSq < choice.distSq)) return;
  choice.distSq = distSq;
  copySpot(best, candidate);
}
