// Finds what differs between two meshes, at a cost that is small when they are nearly the same.
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { isVacant, type MeshLinks, type NavMesh } from '../../geometry/navmesh/mesh.js';
import { createSpot, type Spot } from '../../geometry/navmesh/spot.js';
import { setHeight } from '../../geometry/navmesh/triangle.js';
import { nextEdge, triangleOf } from '../../geometry/primitives/half-edges.js';
import type { MeshCopy } from '../../kernel/mesh-copy.js';
import { type Border, type BorderIndex, indexBorders, subtractBorders, WALL } from './borders.js';

/** A change of the floor, as far as agents care. */
export interface Change {
  /** Stretches of wall, or of border between area types, that only the new floor has; and only the old. */
  readonly added: BorderIndex;
  readonly removed: Border[];
  /** Both of those. */
  readonly all: BorderIndex;
  readonly oldLinks: MeshLinks;
  /** A mesh of all the floor that was lost or changed, and of at least `margin` more round what was added. */
  oldFloor(margin: number): NavMesh;
}

export interface MeshChange extends Change {
  readonly oldMesh: NavMesh;
  /** Old triangle -> the new one that holds its centroid, or -1. */
  readonly successors: Int32Array;
  /** Old triangle -> 1 if its successor is the same in every way. */
  readonly isUnchanged: Uint8Array;
}

/** Builders number triangles in much the same order each time, so a match is sought this near the last one first. */
const WINDOW = 12;

export function compareMeshes(before: NavMesh, after: NavMesh): MeshChange {
  const spot = createSpot();
  const successors = new Int32Array(before.triangleCount);
  const isUnchanged = new Uint8Array(before.triangleCount);
  const isKept = new Uint8Array(after.triangleCount);
  for (let tri = 0, guess = 0; tri < before.triangleCount; tri++) {
    const match = isVacant(before, tri) ? -1 : findSuccessor(before, tri, after, guess, spot);
    successors[tri] = match;
    if (match < 0 || !isSameTriangle(before, tri, after, match)) continue;
    isUnchanged[tri] = isKept[match] = 1;
    guess = match + 1;
  }
  const tolerance = Math.max(before.tolerance, after.tolerance);
  const borders = compareBorders(
    listBorders(before, zerosIn(isUnchanged)),
    listBorders(after, zerosIn(isKept)),
    tolerance,
  );
  return { ...borders, oldLinks: before.links, oldFloor: () => before, oldMesh: before, successors, isUnchanged };
}

export function compareBorders(old: Border[], fresh: Border[], tolerance: number) {
  const { added, removed } = subtractBorders(old, fresh, tolerance);
  return { added: indexBorders(added), removed, all: indexBorders(added.concat(removed)) };
}

function zerosIn(flags: Uint8Array): number[] {
  const places: number[] = [];
  for (let at = flags.indexOf(0); at >= 0; at = flags.indexOf(0, at + 1)) places.push(at);
  return places;
}

function findSuccessor(before: NavMesh, tri: number, after: NavMesh, guess: number, spot: Spot): number {
  const { centroids, tolerance } = after;
  // With heights, floors above one another may share a centroid.
  const tries = after.heights === null ? 2 * WINDOW + 1 : 0;
  spot.x = before.centroids[2 * tri];
  spot.y = before.centroids[2 * tri + 1];
  for (let i = 0; i < tries; i++) {
    const match = i & 1 ? guess + ((i + 1) >> 1) : guess - (i >> 1);
    if (match < 0 || match >= after.triangleCount || isVacant(after, match)) continue;
    if (Math.abs(centroids[2 * match] - spot.x) + Math.abs(centroids[2 * match + 1] - spot.y) <= tolerance)
      return match;
  }
  spot.triangle = tri;
  setHeight(before, spot);
  return locateSpot(after, spot);
}

/** The area type across a half-edge, or `WALL`. */
function typeBeyond({ twins, areaTypes }: MeshCopy, edge: number): number {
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

export function listBorders(mesh: MeshCopy, slots: Iterable<number>): Border[] {
  const pointAt = (edge: number) => {
    const vertex = mesh.triangles[edge];
    return { x: mesh.vertices[2 * vertex], y: mesh.vertices[2 * vertex + 1] };
  };
  const borders: Border[] = [];
  for (const tri of slots) {
    if (isVacant(mesh, tri)) continue;
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const beyond = typeBeyond(mesh, edge);
      if (beyond !== mesh.areaTypes[tri]) borders.push({ from: pointAt(edge), to: pointAt(nextEdge(edge)), beyond });
    }
  }
  return borders;
}
