// Finds what differs between two meshes, at a cost that is small when they are nearly the same.
import { locateSpot } from '../../geometry/navmesh/locate.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { setHeight } from '../../geometry/navmesh/triangle.js';
import { nextEdge, triangleOf } from '../../geometry/primitives/half-edges.js';
import { type Border, type BorderIndex, indexBorders, subtractBorders, WALL } from './borders.js';

export interface Change {
  readonly oldMesh: NavMesh;
  /** Old triangle -> the new one that holds its centroid, or -1. */
  readonly successors: Int32Array;
  /** Old triangle -> 1 if its successor is the same in every way. */
  readonly isUnchanged: Uint8Array;
  /** Stretches of wall, or of border between area types, that only the new mesh has; and only the old. */
  readonly added: BorderIndex;
  readonly removed: Border[];
  /** Both of those. */
  readonly all: BorderIndex;
}

/** Builders number triangles in much the same order each time, so a match is sought this near the last one first. */
const WINDOW = 12;

const spot = /* @__PURE__ */ createSpot();

export function describeChange(before: NavMesh, after: NavMesh): Change {
  const successors = new Int32Array(before.triangleCount);
  const isUnchanged = new Uint8Array(before.triangleCount);
  const isKept = new Uint8Array(after.triangleCount);
  for (let tri = 0, guess = 0; tri < before.triangleCount; tri++) {
    const match = findSuccessor(before, tri, after, guess);
    successors[tri] = match;
    if (match < 0 || !isSameTriangle(before, tri, after, match)) continue;
    isUnchanged[tri] = isKept[match] = 1;
    guess = match + 1;
  }
  const tolerance = Math.max(before.tolerance, after.tolerance);
  const { added, removed } = subtractBorders(listBorders(before, isUnchanged), listBorders(after, isKept), tolerance);
  const all = indexBorders(added.concat(removed));
  return { oldMesh: before, successors, isUnchanged, added: indexBorders(added), removed, all };
}

function findSuccessor(before: NavMesh, tri: number, after: NavMesh, guess: number): number {
  const { centroids, tolerance } = after;
  // With heights, floors above one another may share a centroid.
  const tries = after.heights === null ? 2 * WINDOW + 1 : 0;
  spot.x = before.centroids[2 * tri];
  spot.y = before.centroids[2 * tri + 1];
  for (let i = 0; i < tries; i++) {
    const match = i & 1 ? guess + ((i + 1) >> 1) : guess - (i >> 1);
    if (match < 0 || match >= after.triangleCount) continue;
    if (Math.abs(centroids[2 * match] - spot.x) + Math.abs(centroids[2 * match + 1] - spot.y) <= tolerance)
      return match;
  }
  spot.triangle = tri;
  setHeight(before, spot);
  return locateSpot(after, spot);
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

function listBorders(mesh: NavMesh, isSkipped: Uint8Array): Border[] {
  const pointAt = (edge: number) => {
    const vertex = mesh.triangles[edge];
    return { x: mesh.vertices[2 * vertex], y: mesh.vertices[2 * vertex + 1] };
  };
  const borders: Border[] = [];
  for (let tri = isSkipped.indexOf(0); tri >= 0; tri = isSkipped.indexOf(0, tri + 1)) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const beyond = typeBeyond(mesh, edge);
      if (beyond !== mesh.areaTypes[tri]) borders.push({ from: pointAt(edge), to: pointAt(nextEdge(edge)), beyond });
    }
  }
  return borders;
}
