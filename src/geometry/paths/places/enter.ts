// Between the navmesh's triangles and a graph's.
import type { SearchGraph } from '../../navmesh/graph/graph.js';
import { locateSpot, snapSpot } from '../../navmesh/locate.js';
import { copySpot, createSpot, type Spot, setSpot } from '../../navmesh/spot.js';
import { isSameFloor, setHeight } from '../../navmesh/triangle.js';
import type { Point } from '../../primitives/point.js';
import type { Ground } from './ground.js';
import { walk } from './walk.js';

/**
 * Finds a spot in the graph; off its floor, `into.triangle` becomes -1. On the floor, `into.z` becomes the height there.
 * `spot.triangle` may be -1 for unknown.
 */
export function enterGraph(ground: Ground, spot: Spot, into: Spot<'graph'>): Spot<'graph'> {
  const { mesh, graph } = ground;
  const onMesh = copySpot(ground.flood.probe, spot);
  if (onMesh.triangle < 0 || graph.homes[onMesh.triangle] < 0) locateUnblocked(ground, onMesh);
  setSpot(into, spot);
  if (onMesh.triangle < 0) return into;
  setHeight(mesh, onMesh);
  into.z = onMesh.z;
  into.triangle = walkFromAnchor(graph, onMesh.triangle, into);
  return into;
}

/** Floor that is blocked gives way to floor beside it on a border, but not to the storey above or below. */
function locateUnblocked({ mesh, graph: { homes } }: Ground, spot: Spot): void {
  if (mesh.heights === null) locateSpot(mesh, spot);
  else if (snapSpot(mesh, spot) >= 0 && spot.distance > 0) spot.triangle = -1;
  if (spot.triangle < 0 || homes[spot.triangle] >= 0) return;
  const blocked = copySpot(createSpot(), spot);
  if (locateSpot(mesh, spot, (tri) => homes[tri] >= 0) >= 0 && !isSameFloor(mesh, blocked, spot)) spot.triangle = -1;
}

/** A spot of the graph as a fresh spot of the navmesh. Its `z` need only be near; the new one has the true height. */
export function leaveGraph({ mesh, graph }: Ground, spot: Spot<'graph'>): Spot {
  const onMesh = setSpot(createSpot(), spot);
  const isOwnFloor = (tri: number) => graph.homes[tri] >= 0 && walkFromAnchor(graph, tri, spot) === spot.triangle;
  // On an edge the walk may end in the triangle next door; the height must then pick the floor alone.
  if (locateSpot(mesh, onMesh, isOwnFloor) < 0) snapSpot(mesh, onMesh, (tri) => graph.homes[tri] >= 0);
  onMesh.x = spot.x;
  onMesh.y = spot.y;
  return onMesh;
}

/** The graph's triangle under a point that lies in the navmesh's triangle `tri`. */
function walkFromAnchor(graph: SearchGraph, tri: number, to: Point): number {
  return walk(graph, graph.homes[tri], { x: graph.anchors[2 * tri], y: graph.anchors[2 * tri + 1] }, to);
}
