import type { NavMesh } from '../../geometry/navmesh/mesh.js';

const fingerprints = /* @__PURE__ */ new WeakMap<NavMesh, number>();

/** 32-bit FNV-1a, which can be continued from an earlier hash. */
export function hashBytes({ buffer, byteOffset, byteLength }: ArrayBufferView, earlier = 0x811c9dc5): number {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let hash = earlier;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

/** Tells whether a snapshot was saved on this mesh. Snapshots of every version hold it. */
export function fingerprintOf(mesh: NavMesh): number {
  let fingerprint = fingerprints.get(mesh);
  if (fingerprint === undefined) {
    const { vertices, triangles, twins, areaTypes, heights, links } = mesh;
    const parts = [vertices, triangles, twins, areaTypes, heights, links.points, links.costs, links.twoWay];
    fingerprint = parts.reduce((hash: number, part) => (part ? hashBytes(part, hash) : hash), 1);
    fingerprints.set(mesh, fingerprint);
  }
  return fingerprint;
}
