// Hertel and Mehlhorn (1983): take out every inner edge that no corner needs in order to stay convex.
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { orient } from '../../primitives/predicates.js';
import { isVacant, type NavMesh } from '../mesh.js';

/** Convex cells, as loops of the mesh's half-edges. */
export interface Loops {
  /** Half-edge -> the next round its cell, or -1 once it is inside a cell. */
  readonly next: Int32Array;
  readonly previous: Int32Array;
  /** Triangle -> another of its cell, and so on to one that names itself. */
  readonly leaders: Int32Array;
}

export function mergeTriangles(mesh: NavMesh): Loops {
  const loops = {
    next: mesh.twins.map((_, edge) => (isVacant(mesh, triangleOf(edge)) ? -1 : nextEdge(edge))),
    previous: mesh.twins.map((_, edge) => previousEdge(edge)),
    leaders: new Int32Array(mesh.triangleCount).map((_, tri) => tri),
  };
  const edges = innerEdgesLongestFirst(mesh);
  // A border that could not go may be able to once it has grown, as when a row of squares has become a strip.
  for (let hasMerged = true; hasMerged; ) hasMerged = mergeOnce(mesh, loops, edges);
  return loops;
}

/** Tries each border once, and says whether any went. */
function mergeOnce(mesh: NavMesh, loops: Loops, edges: number[]): boolean {
  const isTried = new Uint8Array(mesh.twins.length);
  let hasMerged = false;
  for (const edge of edges) {
    if (isTried[edge] || loops.next[edge] < 0) continue;
    const border = findBorder(mesh, loops, edge);
    for (const part of border) isTried[part] = isTried[mesh.twins[part]] = 1;
    if (removeIfConvex(mesh, loops, border)) hasMerged = true;
  }
  return hasMerged;
}

export function leaderOf({ leaders }: Loops, tri: number): number {
  let leader = tri;
  while (leaders[leader] !== leader) {
    leaders[leader] = leaders[leaders[leader]];
    leader = leaders[leader];
  }
  return leader;
}

/** Whether an open edge and the next round its cell have the same cell behind them. */
export function borderGoesOn({ twins }: NavMesh, { next, previous }: Loops, edge: number): boolean {
  return twins[edge] >= 0 && twins[next[edge]] === previous[twins[edge]];
}

/** Between an edge and one that starts at its end: 1 for a left turn, 0 for straight on, else -1. */
export function bendBetween({ vertices, triangles, tolerance }: NavMesh, edge: number, following: number): number {
  const a = 2 * triangles[edge];
  const b = 2 * triangles[following];
  const c = 2 * triangles[nextEdge(following)];
  const turn = orient(vertices[a], vertices[a + 1], vertices[b], vertices[b + 1], vertices[c], vertices[c + 1]);
  // On a turned map, rounding bends every straight line.
  const span = Math.abs(vertices[c] - vertices[a]) + Math.abs(vertices[c + 1] - vertices[a + 1]);
  if (Math.abs(turn) > tolerance * span) return Math.sign(turn);
  const onwardX = (vertices[b] - vertices[a]) * (vertices[c] - vertices[b]);
  const onwardY = (vertices[b + 1] - vertices[a + 1]) * (vertices[c + 1] - vertices[b + 1]);
  return onwardX + onwardY > 0 ? 0 : -1;
}

/** Long edges go first, which leaves short crossings at the narrow places. */
function innerEdgesLongestFirst({ vertices, triangles, twins, areaTypes }: NavMesh): number[] {
  const edges: number[] = [];
  const lengthsSq = new Float64Array(twins.length);
  twins.forEach((twin, edge) => {
    if (twin < edge || areaTypes[triangleOf(edge)] !== areaTypes[triangleOf(twin)]) return;
    const dx = vertices[2 * triangles[twin]] - vertices[2 * triangles[edge]];
    const dy = vertices[2 * triangles[twin] + 1] - vertices[2 * triangles[edge] + 1];
    lengthsSq[edge] = dx * dx + dy * dy;
    edges.push(edge);
  });
  return edges.sort((one, other) => lengthsSq[other] - lengthsSq[one]);
}

/** The whole straight border between the two cells at an edge, in order. */
function findBorder(mesh: NavMesh, loops: Loops, edge: number): number[] {
  let part = edge;
  while (borderGoesOn(mesh, loops, loops.previous[part])) part = loops.previous[part];
  const border = [part];
  for (; borderGoesOn(mesh, loops, part); part = loops.next[part]) border.push(loops.next[part]);
  return border;
}

function removeIfConvex(mesh: NavMesh, loops: Loops, border: number[]): boolean {
  const { twins } = mesh;
  const { next, previous } = loops;
  const first = border[0];
  const last = border[border.length - 1];
  const intoStart = previous[first];
  const outOfStart = next[twins[first]];
  const intoEnd = previous[twins[last]];
  const outOfEnd = next[last];
  if (bendBetween(mesh, intoStart, outOfStart) < 0 || bendBetween(mesh, intoEnd, outOfEnd) < 0) return false;
  next[intoStart] = outOfStart;
  previous[outOfStart] = intoStart;
  next[intoEnd] = outOfEnd;
  previous[outOfEnd] = intoEnd;
  for (const part of border) next[part] = next[twins[part]] = -1;
  loops.leaders[leaderOf(loops, triangleOf(first))] = leaderOf(loops, triangleOf(twins[first]));
  return true;
}
