import type { NavMesh } from '../geometry/navmesh/mesh.js';
import { type MeshArray, type Mover, reserveArray } from './mover.js';

const MESH_ARRAYS: readonly MeshArray[] = ['vertices', 'triangles', 'twins', 'areaTypes', 'heights'];

/** Gives the mover its copy of the mesh. The rows' triangles are the caller's to renumber. */
export function copyMesh(mover: Mover, mesh: NavMesh): void {
  for (const name of MESH_ARRAYS) {
    const array = mesh[name];
    if (array === null) {
      mover.settings[name] = 0;
      continue;
    }
    const at = reserveArray(mover, name, array.byteLength);
    mover.heap.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
  }
  reserveFlood(mover, mesh.triangleCount);
}

export type MeshCopy = Pick<NavMesh, 'vertices' | 'triangles' | 'twins' | 'areaTypes'>;

/**
 * The mover's copy of a live mesh, grown to the mesh's size. What is new in it is vacant. The views hold until the
 * memory next grows.
 */
export function openMeshCopy(mover: Mover, mesh: NavMesh): MeshCopy {
  const { settings } = mover;
  const oldCount = settings.triangleCount;
  const count = mesh.triangleCount;
  reserveArray(mover, 'vertices', mesh.vertices.byteLength);
  if (count > oldCount) {
    for (const name of ['triangles', 'twins', 'areaTypes'] as const) reserveArray(mover, name, mesh[name].byteLength);
    reserveFlood(mover, count);
  }
  const { buffer } = mover.heap.bytes;
  return {
    vertices: new Float64Array(buffer, settings.vertices, mesh.vertices.length),
    triangles: new Uint32Array(buffer, settings.triangles, 3 * count).fill(0, 3 * oldCount),
    twins: new Int32Array(buffer, settings.twins, 3 * count).fill(-1, 3 * oldCount),
    areaTypes: new Uint8Array(buffer, settings.areaTypes, count).fill(0, oldCount),
  };
}

/** Brings some triangles of the copy up to date, with their vertices. */
export function copyTriangles(copy: MeshCopy, mesh: NavMesh, slots: Iterable<number>): void {
  for (const tri of slots) {
    copy.areaTypes[tri] = mesh.areaTypes[tri];
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const vertex = mesh.triangles[edge];
      copy.triangles[edge] = vertex;
      copy.twins[edge] = mesh.twins[edge];
      copy.vertices[2 * vertex] = mesh.vertices[2 * vertex];
      copy.vertices[2 * vertex + 1] = mesh.vertices[2 * vertex + 1];
    }
  }
}

export function reserveFlood(mover: Mover, triangleCount: number): void {
  mover.settings.triangleCount = triangleCount;
  reserveArray(mover, 'floodQueue', 4 * mover.threadCount * triangleCount);
  reserveArray(mover, 'floodMarks', mover.threadCount * triangleCount);
}
