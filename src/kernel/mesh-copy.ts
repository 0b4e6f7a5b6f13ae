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
  mover.settings.triangleCount = mesh.triangleCount;
  reserveArray(mover, 'floodQueue', 4 * mesh.triangleCount);
  reserveArray(mover, 'floodMarks', mesh.triangleCount);
}
