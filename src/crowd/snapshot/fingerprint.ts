import { saveMesh } from '../../geometry/navmesh/live/save.js';
import type { Live, SavedMesh } from '../../geometry/navmesh/live/state.js';
import { isLive, type NavMesh } from '../../geometry/navmesh/mesh.js';
import { scramble } from '../../geometry/primitives/random.js';
import { wordsIn } from './parts.js';

const fingerprints = /* @__PURE__ */ new WeakMap<NavMesh | SavedMesh, number>();

/** 32-bit FNV-1a, which can be continued from an earlier hash. */
export function hashBytes({ buffer, byteOffset, byteLength }: ArrayBufferView, earlier = 0x811c9dc5): number {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let hash = earlier;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

/** Tells whether a snapshot was saved on this mesh. Snapshots of every version hold it. */
export function fingerprintOf(mesh: NavMesh): number {
  if (isLive(mesh)) return fingerprintOfEdits(saveMesh(mesh as Live));
  let fingerprint = fingerprints.get(mesh);
  if (fingerprint === undefined) {
    const { vertices, triangles, twins, areaTypes, heights, links } = mesh;
    const parts = [vertices, triangles, twins, areaTypes, heights, links.points, links.costs, links.twoWay];
    fingerprint = parts.reduce((hash: number, part) => (part ? hashBytes(part, hash) : hash), 1);
    fingerprints.set(mesh, fingerprint);
  }
  return fingerprint;
}

function fingerprintOfEdits(saved: SavedMesh): number {
  let fingerprint = fingerprints.get(saved);
  if (fingerprint === undefined) {
    fingerprint = 1;
    for (const words of [saved.triangles, wordsIn(saved.numbers)]) {
      for (let i = 0; i < words.length; i++) fingerprint = scramble(fingerprint ^ words[i]) + 1;
    }
    fingerprints.set(saved, fingerprint);
  }
  return fingerprint;
}
