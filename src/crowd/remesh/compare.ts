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

/** Builders number triangles in much the same order each time, so a match is sought this near the last one first. */
const WINDOW = 12;

export function compareMeshes(before: NavMesh, after: NavMesh): MeshDifference {
  const successors = new Int32Array(before.triangleCount);
  const isKept = new Uint8Array(after.triangleCount);
  for (let tri = 0, guess = 0; tri < before.triangleCount; tri++) {
    const match = findSuccessor(before, tri, after, guess);
    successors[tri] = match;
    if (match < 0) continue;
    isKept[match] = 1;
    guess = match + 1;
  }
  const old: Border[] = [];
  const fresh: Border[] = [];
  for (let tri = successors.indexOf(-1); tri >= 0; tri = successors.indexOf(-1, tri + 1))
    collectBorders(before, tri, old);
  for (let tri = isKept.indexOf(0); tri >= 0; tri = isKept.indexOf(0, tri + 1)) collectBorders(after, tri, fresh);
  return { successors, ...subtractBorders(old, fresh, Math.max(before.tolerance, after.tolerance)) };
}

function findSuccessor(before: NavMesh, tri: number, after: NavMesh, guess: number): number {
  const { centroids, tolerance, triangleCount } = after;
  const x = before.centroids[2 * tri];
  const y = before.centroids[2 * tri + 1];
  for (let i = 0; i <= 2 * WINDOW; i++) {
    const match = i & 1 ? guess + ((i + 1) >> 1) : guess - (i >> 1);
    if (match < 0 || match >= triangleCount) continue;
    const offset = Math.abs(centroids[2 * match] - x) + Math.abs(centroids[2 * match + 1] - y);
    if (offset <= tolerance && isSameTriangle(before, tri, after, match)) return match;
  }
  const spot = createSpot();
  spot.x = x;
  spot.y = y;
  spot.triangle = tri;
  setHeight(before, spot);
  const match = locateSpot(after, spot);
  return match >= 0 && isSameTriangle(before, tri, after, match) ? match : -1;
}

/** The area type across a half-edge, or `WALL`. */
function typeBeyond({ twins, areaTypes }: NavMesh, edge: number): number {
  return twins[edge] < 0 ? WALL : areaTypes[triangleOf(twins[edge])];
}

function isSameTriangle(one: NavMesh, tri: number, other: NavMesh, otherTri: number): boolean {
  if (one.areaTypes[tri] !== other.areaTypes[otherTri]) return false;
  // Either may start at any corner.
  for (let turn = 0, shared = 0; turn < 3; turn++, shared = 0) {
    while (shared < 3 && isSameEdge(one, 3 * tri + shared, other, 3 * otherTri + ((shared + turn) % 3))) shared++;
    if (shared === 3) return true;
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
