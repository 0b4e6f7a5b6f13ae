import { OFF_MESH } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { triangleOf } from '../../geometry/primitives/half-edges.js';

/** The triangle across a half-edge, or -1 if a wall or an area that these costs forbid is there. */
export function triangleAcross(mesh: NavMesh, costs: readonly number[] | null, edge: number): number {
  const twin = mesh.twins[edge];
  if (twin < 0) return OFF_MESH;
  const tri = triangleOf(twin);
  return costs !== null && costs[mesh.areaTypes[tri]] === Infinity ? OFF_MESH : tri;
}

/** The triangle that a straight walk from the agent's centre to `scratch.toX, toY` ends in, or -1 if it meets a wall. */
export function walkTo(crowd: CrowdState, id: number): number {
  const { mesh, agents } = crowd;
  const { vertices, triangles } = mesh;
  const { toX, toY } = crowd.scratch;
  let tri = agents.triangle[id];
  for (let stepsLeft = mesh.triangleCount; tri >= 0 && stepsLeft > 0; stepsLeft--) {
    // Corners are taken relative to the target, so two triangles never disagree about the edge between them.
    const ax = vertices[2 * triangles[3 * tri]] - toX;
    const ay = vertices[2 * triangles[3 * tri] + 1] - toY;
    const bx = vertices[2 * triangles[3 * tri + 1]] - toX;
    const by = vertices[2 * triangles[3 * tri + 1] + 1] - toY;
    const cx = vertices[2 * triangles[3 * tri + 2]] - toX;
    const cy = vertices[2 * triangles[3 * tri + 2] + 1] - toY;
    const pastAB = ax * by < ay * bx;
    const pastBC = bx * cy < by * cx;
    const pastCA = cx * ay < cy * ax;
    if (!pastAB && !pastBC && !pastCA) return tri;

    // With the target past two edges, the side on which the line passes their common corner picks one.
    const dx = toX - agents.x[id];
    const dy = toY - agents.y[id];
    let exit = pastAB ? 0 : pastBC ? 1 : 2;
    if (pastAB && pastBC) exit = dx * by > dy * bx ? 0 : 1;
    else if (pastBC && pastCA) exit = dx * cy > dy * cx ? 1 : 2;
    else if (pastCA && pastAB) exit = dx * ay > dy * ax ? 2 : 0;
    tri = triangleAcross(mesh, crowd.profiles[agents.profile[id]], 3 * tri + exit);
  }
  return OFF_MESH;
}
