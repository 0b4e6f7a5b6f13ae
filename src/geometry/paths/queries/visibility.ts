// Triangular expansion: Bungiu and others, "Efficient computation of visibility polygons" (2014).
import { checkNavMesh } from '../../navmesh/check.js';
import { addAllSides, beginFlood, flood } from '../../navmesh/flood.js';
import { locateSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot, setSpot } from '../../navmesh/spot.js';
import { projectOnEdge } from '../../navmesh/triangle.js';
import { checkPoint } from '../../primitives/checks.js';
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { orient } from '../../primitives/predicates.js';
import { type RangeOptions, readRange } from './options.js';
import { addCorner, addStretch, closeRing, type View } from './view-ring.js';

const onEdge = /* @__PURE__ */ createSpot();

/**
 * All the floor in sight from a point, as a ring with positive area and no heights. It is exact; where `range` cuts it
 * off, the arc is drawn with corners on the circle, under 3 degrees apart. Empty for a point off the mesh, or no range.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function visibilityPolygon(mesh: NavMesh, point: Point, options?: RangeOptions): Point[] {
  checkNavMesh(mesh, 'mesh');
  checkPoint(point, 'point');
  const range = readRange(options);
  const eye = setSpot(createSpot(), point);
  if (locateSpot(mesh, eye) < 0 || range === 0) return [];

  const view: View = { eye, range, tolerance: mesh.tolerance, ring: [] };
  const windows = findWindows(mesh, eye);
  windows.forEach((edge, i) => {
    lookThrough(mesh, view, edge);
    // An eye on a wall has a blind side, and is itself a corner.
    const following = windows[(i + 1) % windows.length];
    if (mesh.triangles[nextEdge(edge)] !== mesh.triangles[following]) addCorner(view, eye.x, eye.y);
  });
  return closeRing(view);
}

/** The far edges of the triangles under the eye, in order of angle. */
function findWindows(mesh: NavMesh, eye: Spot): number[] {
  const { vertices, triangles } = mesh;
  beginFlood(mesh, eye.triangle);
  addAllSides(mesh, eye);
  const windows: number[] = [];
  for (const tri of flood.triangles.subarray(0, flood.count)) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      projectOnEdge(mesh, edge, eye, onEdge);
      const facesEye = turnFrom(eye, vertices, triangles[edge], triangles[nextEdge(edge)]) > 0;
      if (facesEye && onEdge.distance > mesh.tolerance) windows.push(edge);
    }
  }
  const halfOf = (vertex: number) => ((vertices[2 * vertex + 1] - eye.y || vertices[2 * vertex] - eye.x) > 0 ? 0 : 1);
  return windows.sort(
    (one, other) =>
      halfOf(triangles[one]) - halfOf(triangles[other]) || turnFrom(eye, vertices, triangles[other], triangles[one]),
  );
}

/** Draws what is seen through an edge, from right to left. A cone is an edge and the vertices that bound the view. */
function lookThrough(mesh: NavMesh, view: View, window: number): void {
  const { vertices, triangles, twins } = mesh;
  const cones = [window, triangles[window], triangles[nextEdge(window)]];
  for (let size = 3; size > 0; ) {
    const left = cones[--size];
    const right = cones[--size];
    const edge = cones[--size];
    const twin = twins[edge];
    if (twin < 0 || isOutOfRange(mesh, view, edge)) {
      addStretch(view, pointSeen(mesh, view.eye, edge, right), pointSeen(mesh, view.eye, edge, left));
      continue;
    }
    const apex = triangles[previousEdge(twin)];
    const showsLeft = turnFrom(view.eye, vertices, apex, left) > 0;
    const showsRight = turnFrom(view.eye, vertices, right, apex) > 0;
    if (showsLeft) {
      cones[size++] = previousEdge(twin);
      cones[size++] = showsRight ? apex : right;
      cones[size++] = left;
    }
    if (showsRight) {
      cones[size++] = nextEdge(twin);
      cones[size++] = right;
      cones[size++] = showsLeft ? apex : left;
    }
  }
}

function isOutOfRange(mesh: NavMesh, { eye, range }: View, edge: number): boolean {
  if (range === Infinity) return false;
  projectOnEdge(mesh, edge, eye, onEdge);
  return onEdge.distance >= range;
}

/** Where the ray from the eye through a vertex meets the edge. */
function pointSeen({ vertices, triangles }: NavMesh, eye: Spot, edge: number, through: number): Point {
  const a = triangles[edge];
  const b = triangles[nextEdge(edge)];
  const before = turnFrom(eye, vertices, a, through);
  const after = turnFrom(eye, vertices, through, b);
  if (after <= 0) return { x: vertices[2 * b], y: vertices[2 * b + 1] };
  const share = before / (before + after);
  return {
    x: vertices[2 * a] + share * (vertices[2 * b] - vertices[2 * a]),
    y: vertices[2 * a + 1] + share * (vertices[2 * b + 1] - vertices[2 * a + 1]),
  };
}

/** Above 0 when the eye sees vertex b to the left of vertex a. */
function turnFrom({ x, y }: Spot, vertices: Float64Array, a: number, b: number): number {
  return orient(vertices[2 * a], vertices[2 * a + 1], vertices[2 * b], vertices[2 * b + 1], x, y);
}
