// Finds what differs between two meshes, at a cost that is small when they are nearly the same.
import { locateSpot } from '../../geometry/navmesh/locate.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { setHeight } from '../../geometry/navmesh/triangle.js';
import { nextEdge, triangleOf } from '../../geometry/primitives/half-edges.js';
import { type Border, subtractBorders, WALL } from './borders.js';

export interface MeshDifference {
  /** Old triangle -> the new one that is the same in every way, or -1. */
  readonly successors: Int32Array;
  /** Stretches of wall, or of border between area types, that only the new mesh has; and only the old. */
  readonly added: Border[];
  readonly removed: Border[];
}

export function compareMeshes(before: NavMesh, after: NavMesh): MeshDifference {
  const successors = new Int32Array(before.triangleCount);
  const isKept = new Uint8Array(after.triangleCount);
  const spot = createSpot();
  const old: Border[] = [];
  // Builders number triangles in much the same order each time, so the one after the last match is tried first.
  let guess = 0;
  for (let tri = 0; tri < before.triangleCount; tri++) {
    let match = guess;
    if (!isSameTriangle(before, tri, after, match)) {
      spot.x = before.centroids[2 * tri];
      spot.y = before.centroids[2 * tri + 1];
      spot.triangle = tri;
      setHeight(before, spot);
      match = locateSpot(after, spot);
      if (!isSameTriangle(before, tri, after, match)) match = -1;
    }
    successors[tri] = match;
    if (match < 0) {
      collectBorders(before, tri, old);
    } else {
      isKept[match] = 1;
      guess = match + 1;
    }
  }
  const fresh: Border[] = [];
  for (let tri = 0; tri < after.triangleCount; tri++) if (!isKept[tri]) collectBorders(after, tri, fresh);
  return { successors, ...subtractBorders(old, fresh, Math.max(before.tolerance, after.tolerance)) };
}

/** The area type across a half-edge, or `WALL`. */
function typeBeyond({ twins, areaTypes }: NavMesh, edge: number): number {
  return twins[edge] < 0 ? WALL : areaTypes[triangleOf(twins[edge])];
}

function isSameTriangle(one: NavMesh, tri: number, other: NavMesh, otherTri: number): boolean {
  if (one.areaTypes[tri] !== other.areaTypes[otherTri]) return false;
  for (let first = 3 * otherTri; first < 3 * otherTri + 3; first++) {
    if (!isSameEdge(one, 3 * tri, other, first)) continue;
    const second = nextEdge(first);
    return isSameEdge(one, 3 * tri + 1, other, second) && isSameEdge(one, 3 * tri + 2, other, nextEdge(second));
  }
  return false;
}

function isSameEdge(one: NavMesh, edge: number, other: NavMesh, otherEdge: number): boolean {
  const vertex = one.triangles[edge];
  const otherVertex = other.triangles[otherEdge];
  return (
    one.vertices[2 * vertex] === other.vertices[2 * otherVertex] &&
    one.vertices[2 * vertex + 1] === other.vertices[2 * otherVertex + 1] &&
    one.heights?.[vertex] === other.heights?.[otherVertex] &&
    typeBeyond(one, edge) === typeBeyond(other, otherEdge)
  );
}

function collectBorders(mesh: NavMesh, tri: number, borders: Border[]): void {
  const pointAt = (edge: number) => {
    const vertex = mesh.triangles[edge];
    return { x: mesh.vertices[2 * vertex], y: mesh.vertices[2 * vertex + 1] };
  };
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const beyond = typeBeyond(mesh, edge);
    if (beyond !== mesh.areaTypes[tri]) borders.push({ from: pointAt(edge), to: pointAt(nextEdge(edge)), beyond });
  }
}
