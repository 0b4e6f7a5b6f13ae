// Makes the walls in a graph's plane those of the mesh again.

import { itemNear } from '../../../bvh/live-bvh.js';
import { headOf, nextSpoke, turn } from '../../../cdt/cdt.js';
import { restoreDelaunay } from '../../../cdt/flip.js';
import { orderInRounds } from '../../../cdt/order.js';
import { insertPoints, isInUse, relabelEdge, touchFan } from '../../../cdt/plane.js';
import { removeVertex } from '../../../cdt/remove-vertex.js';
import { fixEdge, openEdge } from '../../../cdt/segment.js';
import { settleZones } from '../../../cdt/zones.js';
import { nextEdge, triangleOf } from '../../../primitives/half-edges.js';
import { findLast } from '../../../primitives/lists.js';
import { addSlot, clearSlots } from '../../../primitives/slot-set.js';
import { isVacant } from '../../mesh.js';
import type { Live } from '../state.js';
import { dropClaims, dropFoot } from './claims.js';
import { farEnd, fitVertices, isFoot, type LiveGraph } from './live-graph.js';
import { doubtNeighbours } from './neighbours.js';

/** Above any vertex number, so that two make one key. */
const VERTEX_RANGE = 2 ** 26;

/** Returns false, with the plane spoilt, if a new wall meets one that rounding has bent at a foot. */
export function replaceWalls(live: Live, graph: LiveGraph): boolean {
  const isFirst = graph.view.floorCount === 0;
  const { removed, added } = compareWalls(live, graph);
  for (let i = 0; i < removed.length; i += 2) doubtNeighbours(graph, piecesOf(graph, removed[i], removed[i + 1]));
  for (let i = 0; i < removed.length; i += 2) removeWall(graph, removed[i], removed[i + 1]);
  restoreDelaunay(graph.plane);
  removeLooseEnds(graph, removed, added);
  if (!insertEnds(live, graph, added)) return false;
  const { plane, walls } = graph;
  for (const i of orderInRounds(added.length)) {
    if (!insertWall(graph, walls[2 * added[i]], walls[2 * added[i] + 1])) return false;
  }
  settleZones(plane, (zone, label) => zone ^ (label & 1), graph.seen);

  clearSlots(graph.seen);
  for (const vertex of removed) if (plane.edgeAt[vertex] >= 0) addSlot(graph.seen, vertex);
  for (const edge of added) for (let end = 2 * edge; end < 2 * edge + 2; end++) addSlot(graph.seen, walls[end]);
  for (const vertex of graph.seen.items) findCone(graph, vertex);
  if (!isFirst) for (const edge of added) doubtNeighbours(graph, piecesOf(graph, walls[2 * edge], walls[2 * edge + 1]));
  return true;
}

export function isFloor(live: Live, { blocked }: LiveGraph, tri: number): boolean {
  return !isVacant(live, tri) && blocked[live.areaTypes[tri]] === 0;
}

/** The vertex that stands where one of the mesh does, if it is known; else -1. */
export function matchOf({ vertices }: Live, graph: LiveGraph, meshVertex: number): number {
  const { coords, edgeAt } = graph.plane;
  const vertex = graph.vertexOf[meshVertex];
  if (vertex < 0 || edgeAt[vertex] < 0 || isFoot(graph, vertex)) return -1;
  const isSame =
    coords[2 * vertex] === vertices[2 * meshVertex] && coords[2 * vertex + 1] === vertices[2 * meshVertex + 1];
  return isSame ? vertex : -1;
}

/** Gives the ends of the walls that have gone, and the mesh's half-edges of those that are new. */
function compareWalls(live: Live, graph: LiveGraph): { removed: number[]; added: number[] } {
  const { triangles, twins } = live;
  const { walls, pending } = graph;
  const gone = new Set<number>();
  const changed: number[] = [];
  for (const tri of pending.items) {
    const hasFloor = isFloor(live, graph, tri);
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const isWall = hasFloor && (twins[edge] < 0 || !isFloor(live, graph, triangleOf(twins[edge])));
      const from = isWall ? matchOf(live, graph, triangles[edge]) : -1;
      const to = isWall ? matchOf(live, graph, triangles[nextEdge(edge)]) : -1;
      if (walls[2 * edge] >= 0) {
        if (walls[2 * edge] === from && walls[2 * edge + 1] === to) continue;
        gone.add(walls[2 * edge] * VERTEX_RANGE + walls[2 * edge + 1]);
      }
      walls[2 * edge] = from;
      walls[2 * edge + 1] = to;
      if (isWall) changed.push(edge);
    }
  }
  const added = changed.filter((edge) => {
    const from = walls[2 * edge];
    const to = walls[2 * edge + 1];
    return from < 0 || to < 0 || !gone.delete(from * VERTEX_RANGE + to);
  });
  const removed: number[] = [];
  for (const key of gone) removed.push(Math.floor(key / VERTEX_RANGE), key % VERTEX_RANGE);
  return { removed, added };
}

/** The half-edges that make up the wall between two vertices, in order; none if there is no such wall. */
function piecesOf(graph: LiveGraph, from: number, to: number): number[] {
  const { plane } = graph;
  const { labels, twins, edgeAt } = plane;
  let piece = edgeAt[from];
  while (labels[piece] === 0 || farEnd(graph, piece) !== to) {
    piece = nextSpoke(plane, piece);
    if (piece === edgeAt[from]) return [];
  }
  const pieces = [piece];
  while (headOf(plane, piece) !== to) {
    piece = nextSpoke(plane, twins[piece]);
    while (labels[piece] === 0) piece = nextSpoke(plane, piece);
    pieces.push(piece);
  }
  return pieces;
}

function removeWall(graph: LiveGraph, from: number, to: number): void {
  const { plane } = graph;
  const pieces = piecesOf(graph, from, to);
  const sides = plane.labels[pieces[0]] - 1;
  for (const piece of pieces) relabelEdge(plane, piece, sides);
  if (sides === 0) for (const foot of pieces.slice(1).map((piece) => plane.corners[piece])) dropFoot(graph, foot);
}

function removeLooseEnds(graph: LiveGraph, removed: readonly number[], added: readonly number[]): void {
  const { plane, walls, seen: settled } = graph;
  clearSlots(settled);
  for (const edge of added) {
    for (let end = 2 * edge; end < 2 * edge + 2; end++) if (walls[end] >= 0) addSlot(settled, walls[end]);
  }
  for (const vertex of removed) {
    if (!addSlot(settled, vertex) || isOnWall(graph, vertex)) continue;
    dropClaims(graph, vertex, []);
    graph.cones[2 * vertex] = -1;
    removeVertex(plane, vertex, Math.max);
  }
}

function isOnWall({ plane }: LiveGraph, vertex: number): boolean {
  let spoke = plane.edgeAt[vertex];
  while (plane.labels[spoke] === 0) {
    spoke = nextSpoke(plane, spoke);
    if (spoke === plane.edgeAt[vertex]) return false;
  }
  return true;
}

/** Gives the new walls the ends that they lack. */
function insertEnds(live: Live, graph: LiveGraph, added: readonly number[]): boolean {
  const { vertices, triangles } = live;
  const { plane, walls, vertexOf, seen: missing } = graph;
  clearSlots(missing);
  for (const edge of added) {
    if (walls[2 * edge] < 0) addSlot(missing, triangles[edge]);
    if (walls[2 * edge + 1] < 0) addSlot(missing, triangles[nextEdge(edge)]);
  }
  const points = new Float64Array(2 * missing.items.length);
  for (let i = 0; i < points.length; i++) points[i] = vertices[2 * missing.items[i >> 1] + (i & 1)];
  const inserted = points.length === 0 ? [] : insertPoints(plane, edgeNear(graph, points[0], points[1]), points, 0);
  fitVertices(graph);
  for (let i = 0; i < inserted.length; i++) {
    const vertex = inserted[i];
    // No wall that stays ends at a vertex that the mesh has only just made.
    if (isOnWall(graph, vertex)) return false;
    vertexOf[missing.items[i]] = vertex;
  }
  for (const edge of added) {
    if (walls[2 * edge] < 0) walls[2 * edge] = vertexOf[triangles[edge]];
    if (walls[2 * edge + 1] < 0) walls[2 * edge + 1] = vertexOf[triangles[nextEdge(edge)]];
  }
  return true;
}

function edgeNear({ plane, view }: LiveGraph, x: number, y: number): number {
  const near = itemNear(view.bvh, x, y);
  if (isInUse(plane, near)) return 3 * near;
  const touched = findLast(plane.upkeep.touched.items, (tri) => isInUse(plane, tri));
  return touched === undefined ? plane.edgeAt[0] : 3 * touched;
}

function insertWall(graph: LiveGraph, from: number, to: number): boolean {
  const { plane } = graph;
  const pieces = piecesOf(graph, from, to);
  for (const piece of pieces) relabelEdge(plane, piece, 2);
  if (pieces.length > 0) return true;
  const edge = openEdge(plane, from, to);
  if (edge < 0 || plane.corners[edge] + headOf(plane, edge) !== from + to) return false;
  fixEdge(plane, edge, 1, Math.max);
  return true;
}

/** Finds the fan of floor round a vertex that spans more than half a turn, if there is one. */
function findCone(graph: LiveGraph, vertex: number): void {
  const { plane, cones } = graph;
  const { labels, zones } = plane;
  const nextWall = (edge: number) => {
    let spoke = nextSpoke(plane, edge);
    while (labels[spoke] === 0) spoke = nextSpoke(plane, spoke);
    return spoke;
  };
  cones[2 * vertex] = -1;
  const first = nextWall(plane.edgeAt[vertex]);
  let wall = first;
  do {
    const following = nextWall(wall);
    const out = farEnd(graph, wall);
    const back = farEnd(graph, following);
    if (zones[triangleOf(wall)] === 1 && (out === back || turn(plane, vertex, out, back) < 0)) {
      cones[2 * vertex] = out;
      cones[2 * vertex + 1] = back;
    }
    wall = following;
  } while (wall !== first);
  touchFan(plane, vertex);
  addSlot(graph.doubted, vertex);
}
