import { distanceBetween, pointBetween } from '../../primitives/between.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { checkNavMesh } from '../check.js';
import { describePatches, type FloorPatch } from '../figures.js';
import type { NavMesh } from '../mesh.js';
import { vertexPoint } from '../spot.js';
import { bendBetween, borderGoesOn, type Loops, leaderOf, mergeTriangles } from './merge.js';

/** A piece of floor that is convex as seen from above, of one area type, with no wall inside. */
export interface ConvexCell extends FloorPatch {
  /** Its corners, wound to a positive area. */
  ring: Point[];
  areaType: number;
  region: number;
  /** The numbers of its crossings. */
  crossings: number[];
}

/** The open, straight border between two cells. */
export interface ConvexCellCrossing {
  /** The lower cell number first. That cell is on the left of `from` -> `to`, as seen with y up. */
  cells: [number, number];
  from: Point;
  to: Point;
  midpoint: Point;
  /** From `from` to `to` as seen from above, in the game's units. */
  width: number;
}

/** The floor as convex cells, and the graph that their crossings make. It is plain data. */
export interface ConvexCellGraph {
  cells: ConvexCell[];
  crossings: ConvexCellCrossing[];
  /** Triangle -> its cell, so that `cellOfTriangle[locate(mesh, point)]` is the cell under a point. */
  cellOfTriangle: Int32Array;
}

/**
 * Merges the mesh's triangles into convex cells that cover all of the floor. Links are not part of the graph.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function convexCells(mesh: NavMesh): ConvexCellGraph {
  checkNavMesh(mesh, 'mesh');
  const loops = mergeTriangles(mesh);
  const { cellOfTriangle, entries } = numberCells(loops);
  const cells = describePatches(mesh, cellOfTriangle, entries.length).map(
    ({ triangles, area, centroid, bounds }): ConvexCell => ({
      ring: [],
      areaType: mesh.areaTypes[triangles[0]],
      region: mesh.regions[triangles[0]],
      crossings: [],
      triangles,
      area,
      centroid,
      bounds,
    }),
  );
  const graph: ConvexCellGraph = { cells, crossings: [], cellOfTriangle };
  for (const entry of entries) traceCell(mesh, loops, graph, entry);
  return graph;
}

/** Numbers the cells, and finds a half-edge of each one's loop. */
function numberCells(loops: Loops): { cellOfTriangle: Int32Array; entries: number[] } {
  const cellOfLeader = new Int32Array(loops.leaders.length).fill(-1);
  const entries: number[] = [];
  loops.next.forEach((following, edge) => {
    const leader = leaderOf(loops, triangleOf(edge));
    if (following >= 0 && cellOfLeader[leader] < 0) cellOfLeader[leader] = entries.push(edge) - 1;
  });
  return { cellOfTriangle: cellOfLeader.map((_, tri) => cellOfLeader[leaderOf(loops, tri)]), entries };
}

function traceCell(mesh: NavMesh, loops: Loops, graph: ConvexCellGraph, entry: number): void {
  const { ring } = graph.cells[graph.cellOfTriangle[triangleOf(entry)]];
  let edge = entry;
  do {
    const before = loops.previous[edge];
    if (bendBetween(mesh, before, edge) > 0) ring.push(vertexPoint(mesh, mesh.triangles[edge]));
    if (mesh.twins[edge] >= 0 && !borderGoesOn(mesh, loops, before)) addCrossing(mesh, loops, graph, edge);
    edge = loops.next[edge];
  } while (edge !== entry);
}

function addCrossing(
  mesh: NavMesh,
  loops: Loops,
  { cells, crossings, cellOfTriangle }: ConvexCellGraph,
  first: number,
): void {
  const here = cellOfTriangle[triangleOf(first)];
  const there = cellOfTriangle[triangleOf(mesh.twins[first])];
  if (there < here) return;
  let last = first;
  while (borderGoesOn(mesh, loops, last)) last = loops.next[last];
  const from = vertexPoint(mesh, mesh.triangles[first]);
  const to = vertexPoint(mesh, mesh.triangles[nextEdge(last)]);
  cells[here].crossings.push(crossings.length);
  cells[there].crossings.push(crossings.length);
  crossings.push({
    cells: [here, there],
    from,
    to,
    midpoint: pointBetween(from, to, 0.5),
    width: distanceBetween(from, to),
  });
}
