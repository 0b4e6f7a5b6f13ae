import { type AgentTable, OFF_MESH } from '../../components/agent-table.js';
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

/** The triangle under the agent's centre now, or -1 off the mesh. Uses `scratch.toX, toY`. */
export function triangleUnder(crowd: CrowdState, id: number): number {
  crowd.scratch.toX = crowd.agents.x[id];
  crowd.scratch.toY = crowd.agents.y[id];
  return walkTo(crowd, id);
}

/** Brings the agent's triangle up to date with its centre. */
export function touchGround(crowd: CrowdState, id: number): void {
  const { agents, scratch } = crowd;
  if (agents.groundX[id] === agents.x[id] && agents.groundY[id] === agents.y[id]) return;
  const { toX, toY } = scratch;
  standOn(agents, id, triangleUnder(crowd, id));
  scratch.toX = toX;
  scratch.toY = toY;
}

export function standOn(agents: AgentTable, id: number, tri: number): void {
  agents.triangle[id] = tri;
  agents.groundX[id] = agents.x[id];
  agents.groundY[id] = agents.y[id];
}

/** The triangle that a straight walk from the agent's ground point to `scratch.toX, toY` ends in, or -1 if it meets a wall. */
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
    const dx = toX - agents.groundX[id];
    const dy = toY - agents.groundY[id];
    let exit = pastAB ? 0 : pastBC ? 1 : 2;
    if (pastAB && pastBC) exit = dx * by > dy * bx ? 0 : 1;
    else if (pastBC && pastCA) exit = dx * cy > dy * cx ? 1 : 2;
    else if (pastCA && pastAB) exit = dx * ay > dy * ax ? 2 : 0;
    tri = triangleAcross(mesh, crowd.profiles[agents.profile[id]], 3 * tri + exit);
  }
  return OFF_MESH;
}
