// Between the navmesh's triangles and a graph's.
import type { SearchGraph } from '../../navmesh/graph/graph.js';
import { locateSpot, snapSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { isSameFloor, setHeight } from '../../navmesh/triangle.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';

const anchor = /* @__PURE__ */ createSpot();
const probe = /* @__PURE__ */ createSpot();
/** What passes every edge. */
export const POINT = { widthSq: 0 };
let homes: Int32Array | null = null;

export function copySpot(target: Spot, { x, y, z, triangle }: Spot): Spot {
  target.x = x;
  target.y = y;
  target.z = z;
  target.triangle = triangle;
  return target;
}

function isUnblocked(tri: number): boolean {
  return homes !== null && homes[tri] >= 0;
}

/**
 * `spot.triangle` comes in as the navmesh's triangle, or -1 if unknown, and goes out as the graph's, or -1 off its
 * floor. On the floor, `spot.z` becomes the height there.
 */
export function enterGraph(mesh: NavMesh, graph: SearchGraph, spot: Spot): void {
  if (spot.triangle < 0 || graph.homes[spot.triangle] < 0) {
    homes = graph.homes;
    copySpot(probe, spot);
    if (mesh.heights === null) spot.triangle = locateSpot(mesh, probe, isUnblocked);
    else spot.triangle = locateOnOwnFloor(mesh);
    homes = null;
    if (spot.triangle < 0) return;
  }
  setHeight(mesh, spot);
  spot.triangle = walkFromAnchor(graph, spot.triangle, spot);
}

/** The unblocked triangle under `probe`. Floor that is blocked does not give way to the storey above or below. */
function locateOnOwnFloor(mesh: NavMesh): number {
  if (snapSpot(mesh, probe) < 0 || probe.distance > 0) return -1;
  if (isUnblocked(probe.triangle)) return probe.triangle;
  const blocked = copySpot(anchor, probe);
  return locateSpot(mesh, probe, isUnblocked) >= 0 && isSameFloor(mesh, blocked, probe) ? probe.triangle : -1;
}

/** The navmesh's triangle under a spot of the graph. Sets `spot.z`, which need only be near, to the true height. */
export function leaveGraph(mesh: NavMesh, graph: SearchGraph, spot: Spot): number {
  const isOwnFloor = (tri: number) => graph.homes[tri] >= 0 && walkFromAnchor(graph, tri, spot) === spot.triangle;
  // On an edge the walk may end in the triangle next door; the height must then pick the floor alone.
  if (locateSpot(mesh, copySpot(probe, spot), isOwnFloor) < 0) snapSpot(mesh, probe, (tri) => graph.homes[tri] >= 0);
  spot.z = probe.z;
  return probe.triangle;
}

/** The graph's triangle under a spot that lies in the navmesh's triangle `tri`. */
export function walkFromAnchor(graph: SearchGraph, tri: number, to: Spot): number {
  anchor.x = graph.anchors[2 * tri];
  anchor.y = graph.anchors[2 * tri + 1];
  anchor.triangle = graph.homes[tri];
  return walk(graph, anchor, to, POINT);
}

/**
 * Follows a straight line, and returns the triangle where it ends or meets a wall. For a disc with a width, a wall or a
 * narrower edge gives -1. Adds the triangles on the way to `passed`.
 */
export function walk(
  { vertices, triangles, twins }: SearchGraph,
  from: Spot,
  to: Spot,
  disc: typeof POINT,
  passed?: number[],
  entered?: number[],
): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  let tri = from.triangle;
  let entry = -1;
  let isAtWall = false;
  passed?.push(tri);
  for (let edge = 3 * tri, stepsLeft = twins.length; edge < 3 * tri + 3 && stepsLeft > 0; edge++) {
    if (edge === entry) continue;
    const ax = vertices[2 * triangles[edge]] - to.x;
    const ay = vertices[2 * triangles[edge] + 1] - to.y;
    const bx = vertices[2 * triangles[nextEdge(edge)]] - to.x;
    const by = vertices[2 * triangles[nextEdge(edge)] + 1] - to.y;
    if (ax * by >= ay * bx || dx * ay > dy * ax || dx * by < dy * bx) continue;
    // At a vertex, another edge may still lead on.
    isAtWall = twins[edge] < 0;
    if (isAtWall) continue;
    if ((bx - ax) * (bx - ax) + (by - ay) * (by - ay) < disc.widthSq) return -1;
    entry = twins[edge];
    tri = triangleOf(entry);
    passed?.push(tri);
    entered?.push(entry);
    edge = 3 * tri - 1;
    stepsLeft--;
  }
  return isAtWall && disc.widthSq > 0 ? -1 : tri;
}
