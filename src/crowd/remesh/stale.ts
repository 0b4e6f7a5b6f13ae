// The mover's copy of a live mesh is the floor as the crowd last saw it. Comparing the two tells what edits have done.
import type { CrowdState } from '../../components/world.js';
import { editsSince } from '../../geometry/navmesh/edits.js';
import type { LiveMesh } from '../../geometry/navmesh/mesh.js';
import { copyTriangles, type MeshCopy, openMeshCopy } from '../../kernel/mesh-copy.js';

/** The slots in which the copy differs, in rising order. The log only saves looking at the others. */
export function listStaleSlots({ followed }: CrowdState, copy: MeshCopy, live: LiveMesh): number[] {
  const edits = editsSince(live.edits, followed.version);
  const slots = new Set<number>();
  const check = (tri: number) => isStale(copy, live, tri) && slots.add(tri);
  if (edits === null) for (let tri = 0; tri < live.triangleCount; tri++) check(tri);
  else for (const edit of edits) edit.slots.forEach(check);
  return [...slots].sort((one, other) => one - other);
}

function isStale(copy: MeshCopy, { vertices, triangles, twins, areaTypes }: LiveMesh, tri: number): boolean {
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const at = 2 * triangles[edge];
    if (copy.triangles[edge] !== triangles[edge] || copy.twins[edge] !== twins[edge]) return true;
    if (copy.vertices[at] !== vertices[at] || copy.vertices[at + 1] !== vertices[at + 1]) return true;
  }
  return copy.areaTypes[tri] !== areaTypes[tri];
}

/** Brings the copy up to date, with no regard for the agents. */
export function skipEdits(crowd: CrowdState, live: LiveMesh): void {
  if (crowd.followed.version === live.version) return;
  const copy = openMeshCopy(crowd.mover, live);
  copyTriangles(copy, live, listStaleSlots(crowd, copy, live));
  noteFollowed(crowd);
}

export function noteFollowed(crowd: CrowdState): void {
  crowd.followed = { version: crowd.mesh.edits?.version ?? 0, links: crowd.mesh.links };
}
