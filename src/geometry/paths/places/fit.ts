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
 * Returns false, with the spot unmoved, if there is none.
 */
export function moveToFit(ground: Ground, spot: Spot, accept?: TriangleFilter): boolean {
  const search = beginFit(ground, spot);
  if (ground.mesh.heights !== null) search.z = spot.z;
  visitNearest(
    ground.graph.bvh,
    search,
    accept ? (_, tri) => accept(tri) && fitInTriangle(search, tri) : fitInTriangle,
    search,
  );
  return endFit(ground, search, spot);
}

/** Like `moveToFit`, but spreads over the floor from the spot, so that it passes through no wall and changes no floor. */
export function moveToFitOnOwnSide(ground: Ground, spot: Spot, maxDistance: number): boolean {
  const { mesh, graph, disc } = ground;
  copySpot(onFloor, spot);
  if (spot.triangle < 0) {
    if (snapSpot(mesh, onFloor, (tri) => graph.homes[tri] >= 0) < 0) return false;
    enterGraph(mesh, graph, onFloor);
  }
  const search = beginFit(ground, onFloor);
  aimAtPoint(nearby, onFloor);
  const span = mesh.bounds.maxX - mesh.bounds.minX + mesh.bounds.maxY - mesh.bounds.minY;
  for (let reach = 1.5 * disc.radius + disc.slack; ; reach *= 1.5) {
    nearby.reach = Math.min(reach, maxDistance);
    search.distSq = nearby.reach * nearby.reach;
    gatherNearby(nearby, graph, onFloor.triangle);
    for (let i = 0; i < nearby.triangleCount; i++) fitInTriangle(search, nearby.triangles[i]);
    if (search.best.triangle >= 0 || reach >= Math.min(maxDistance, span)) return endFit(ground, search, spot);
  }
}

function beginFit({ graph, disc }: Ground, { x, y }: Spot): FitSearch {
  return { x, y, distSq: Infinity, z: NaN, graph, disc, best: createSpot() };
}

function endFit({ mesh, graph }: Ground, { best, distSq }: FitSearch, spot: Spot): boolean {
  if (best.triangle < 0) return false;
  copySpot(spot, best).distance = Math.sqrt(distSq);
  if (mesh.heights !== null) leaveGraph(mesh, graph, spot);
  return true;
}
