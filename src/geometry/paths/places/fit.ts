// Spots here hold triangles of the graph, not of the navmesh.
import { visitNearest } from '../../bvh/traverse.js';
import type { SearchGraph } from '../../navmesh/graph/graph.js';
import { snapSpot, type TriangleFilter } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import type { Disc } from '../disc.js';
import { copySpot, enterGraph, leaveGraph } from './enter.js';
import { type FitSearch, fitInTriangle } from './fit-in-triangle.js';
import { aimAtPoint, createNearby, gatherNearby } from './nearby.js';

/** Who walks, and where. */
export interface Ground {
  mesh: NavMesh;
  graph: SearchGraph;
  readonly disc: Disc;
}

/** A crowd's agent that has sunk this share of its radius into a wall is only touching it. */
const CONTACT_SHARE = 2e-3;

/** How many radii away a place in sight is still better than a nearer one round a corner. */
const SIGHT_RADII = 16;

const nearby = /* @__PURE__ */ createNearby();
const onFloor = /* @__PURE__ */ createSpot();

export function fitsAt({ graph, disc }: Ground, spot: Spot, mayTouch: boolean): boolean {
  if (spot.triangle < 0 || disc.radius === 0) return spot.triangle >= 0;
  aimAtPoint(nearby, spot);
  nearby.reach = disc.radius - disc.slack - (mayTouch ? CONTACT_SHARE * disc.radius : 0);
  gatherNearby(nearby, graph, spot.triangle);
  return nearby.wallCount === 0;
}

/**
 * Moves the spot to the nearest place where the disc fits, among the accepted triangles, and sets `spot.distance`.
 * Returns false, with the spot unmoved, if there is none nearer than `maxDistance`.
 */
export function moveToFit(ground: Ground, spot: Spot, maxDistance: number, accept?: TriangleFilter): boolean {
  const search = beginFit(ground, spot);
  search.distSq = maxDistance * maxDistance;
  if (ground.mesh.heights !== null) search.z = spot.z;
  visitNearest(ground.graph.bvh, search, (_, tri) => accept?.(tri) !== false && fitInTriangle(search, tri), search);
  return endFit(ground, search, spot);
}

/** Like `moveToFit`, but spreads over the floor from the spot, and prefers a place close by that is in plain sight. */
export function moveToFitOnOwnSide(ground: Ground, spot: Spot, maxDistance: number): boolean {
  const { mesh, graph, disc } = ground;
  copySpot(onFloor, spot);
  if (spot.triangle < 0) {
    if (snapSpot(mesh, onFloor, (tri) => graph.homes[tri] >= 0) < 0) return false;
    enterGraph(mesh, graph, onFloor);
  }
  const search = beginFit(ground, onFloor);
  search.eye = onFloor;
  spreadToFit(search, Math.min(maxDistance, SIGHT_RADII * disc.radius + disc.slack));
  search.eye = null;
  const { minX, minY, maxX, maxY } = mesh.bounds;
  spreadToFit(search, Math.min(maxDistance, maxX - minX + maxY - minY));
  return endFit(ground, search, spot);
}

function spreadToFit(search: FitSearch, maxDistance: number): void {
  const { graph, disc, best } = search;
  aimAtPoint(nearby, onFloor);
  for (nearby.reach = 0; best.triangle < 0 && nearby.reach < maxDistance; ) {
    nearby.reach = Math.min(maxDistance, 1.5 * Math.max(nearby.reach, disc.radius + disc.slack));
    search.distSq = nearby.reach * nearby.reach;
    gatherNearby(nearby, graph, onFloor.triangle);
    for (let i = 0; i < nearby.triangleCount; i++) fitInTriangle(search, nearby.triangles[i]);
  }
}

function beginFit({ graph, disc }: Ground, { x, y }: Spot): FitSearch {
  return { x, y, distSq: Infinity, z: NaN, graph, disc, eye: null, best: createSpot() };
}

function endFit({ mesh, graph }: Ground, { best, distSq }: FitSearch, spot: Spot): boolean {
  if (best.triangle < 0) return false;
  copySpot(spot, best).distance = Math.sqrt(distSq);
  if (mesh.heights !== null) leaveGraph(mesh, graph, spot);
  return true;
}
