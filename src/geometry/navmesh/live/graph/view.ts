// Copies the floor of a graph's plane to the arrays that searches read.
import { insertItem, refitBvh, removeItem } from '../../../bvh/live-bvh.js';
import { isBefore } from '../../../cdt/cdt.js';
import { isInUse, type Plane, touchNeighbours } from '../../../cdt/plane.js';
import { resized } from '../../../primitives/arrays.js';
import { nextEdge } from '../../../primitives/half-edges.js';
import { clearSlots, hasSlot } from '../../../primitives/slot-set.js';
import { VertexKind } from '../../graph/graph.js';
import { isVacant } from '../../mesh.js';
import { farEnd, type LiveGraph } from './live-graph.js';

/** Returns the slots that changed, and the vertices. */
export function publishGraph(graph: LiveGraph): { slots: number[]; vertices: number[] } {
  const { plane, view } = graph;
  const { touched, moved } = plane.upkeep;
  makeRoom(graph);
  const vertices: number[] = [];
  for (const vertex of moved.items) {
    for (let copy = 2 * vertex; copy < 2 * vertex + 2; copy++) {
      view.vertices[2 * copy] = plane.coords[2 * vertex];
      view.vertices[2 * copy + 1] = plane.coords[2 * vertex + 1];
      vertices.push(copy);
    }
    view.kinds[2 * vertex + 1] = VertexKind.Corner;
  }
  for (const tri of touched.items) if (isInUse(plane, tri) && plane.zones[tri] === 1) startAtFirstCorner(plane, tri);
  touchNeighbours(plane);
  const slots = touched.items.filter((tri) => tri < view.waysOut.length && publishTriangle(graph, tri));
  clearSlots(touched);
  clearSlots(moved);
  refitBvh(view.bvh, view.vertices, view.triangles);
  return { slots, vertices };
}

function makeRoom(graph: LiveGraph): void {
  const { plane, view } = graph;
  const capacity = plane.zones.length;
  view.vertices = resized(view.vertices, 4 * plane.edgeAt.length);
  view.kinds = resized(view.kinds, 2 * plane.edgeAt.length);
  view.triangles = resized(view.triangles, 3 * capacity);
  view.twins = resized(view.twins, 3 * capacity, -1);
  view.throughWays = resized(view.throughWays, 3 * capacity, -1);
  view.waysOut = resized(view.waysOut, capacity, -1);
  graph.firstGuests = resized(graph.firstGuests, capacity, -1);
  graph.depths = resized(graph.depths, capacity);
}

/** Turns a triangle in its slot, so that searches meet its sides in an order that history has no say in. */
function startAtFirstCorner(plane: Plane, tri: number): void {
  const { coords, corners, twins, labels, edgeAt } = plane;
  const first = 3 * tri;
  while (isBefore(coords, corners[first + 1], corners[first]) || isBefore(coords, corners[first + 2], corners[first])) {
    rotate(corners, first);
    rotate(twins, first);
    rotate(labels, first);
    for (let edge = first; edge < first + 3; edge++) {
      twins[twins[edge]] = edge;
      edgeAt[corners[edge]] = edge;
    }
  }
}

function rotate(values: Int32Array, first: number): void {
  const value = values[first];
  values[first] = values[first + 1];
  values[first + 1] = values[first + 2];
  values[first + 2] = value;
}

/** Returns whether anything changed. */
function publishTriangle(graph: LiveGraph, tri: number): boolean {
  const { plane, view } = graph;
  const { triangles, twins } = view;
  const hasFloor = isInUse(plane, tri) && plane.zones[tri] === 1;
  const hadFloor = !isVacant(view, tri);
  if (!hasFloor && !hadFloor) return false;
  let isReshaped = false;
  let isRejoined = false;
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const corner = hasFloor ? 2 * plane.corners[edge] + (juts(graph, edge) ? 1 : 0) : 0;
    const twin = hasFloor && plane.labels[edge] === 0 ? plane.twins[edge] : -1;
    isReshaped ||= corner !== triangles[edge] || hasSlot(plane.upkeep.moved, corner >> 1);
    isRejoined ||= twin !== twins[edge];
    triangles[edge] = corner;
    twins[edge] = twin;
  }
  if (isReshaped) {
    if (hadFloor) removeItem(view.bvh, tri);
    if (hasFloor) insertItem(view.bvh, tri, view.vertices, triangles);
    view.floorCount += Number(hasFloor) - Number(hadFloor);
  }
  return isReshaped || isRejoined;
}

/** Whether a half-edge leaves its vertex within the fan that juts. */
function juts(graph: LiveGraph, edge: number): boolean {
  const { corners, twins, labels } = graph.plane;
  const out = graph.cones[2 * corners[edge]];
  if (out < 0) return false;
  let wall = edge;
  while (labels[wall] === 0) wall = nextEdge(twins[wall]);
  return farEnd(graph, wall) === out;
}
