import { refuse } from '../primitives/checks.js';
import type { NavMesh } from './mesh.js';

/** Refuses what is plainly no mesh, such as one that went through JSON. It takes constant time. */
export function checkNavMesh(value: unknown, name: string): asserts value is NavMesh {
  const mesh = value as NavMesh | null | undefined;
  if (
    !(mesh?.twins?.BYTES_PER_ELEMENT === 4 && mesh.twins.length === 3 * mesh.triangleCount) ||
    !(mesh.vertices && mesh.triangles && mesh.bvh && mesh.links)
  ) {
    refuse(name, value, 'a navmesh, as a builder or decodeNavMesh returns it');
  }
}
