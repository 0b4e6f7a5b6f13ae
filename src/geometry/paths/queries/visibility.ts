// Triangular expansion: Bungiu and others, "Efficient computation of visibility polygons" (2014).
import { checkNavMesh } from '../../navmesh/check.js';
import { addAllSides, beginFlood } from '../../navmesh/flood.js';
import { locateSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { type Spot, setSpot } from '../../navmesh/spot.js';
import { projectOnEdge } from '../../navmesh/triangle.js';
import { checkPoint } from '../../primitives/checks.js';
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import { popHeap, pushHeap } from '../../primitives/heap.js';
import type { Point } from '../../primitives/point.js';
import { orient } from '../../primitives/predicates.js';
import { type RangeOptions, readRange } from './options.js';
import { type Query, queryOf } from './query.js';
import { addCorner, addStretch, closeRing, type View } from './view-ring.js';

/** A slice of the view that has got as far as an edge. */
interface Cone {
  edge: number;
  /** The vertices in whose directions it begins and ends. */
  right: number;
  left: number;
  /** Its neighbours, to the right and to the left. */
  before: Cone | null;
  after: Cone | null;
}

const enum Edge {
  Merged = -1,
}

/**
 * All the floor in sight from a point, as a ring with positive area and no heights. It is exact; where `range` cuts it
 * off, the arc is drawn with corners on the circle, under 3 degrees apart. Empty for a point off the mesh, or no range.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function visibilityPolygon(mesh: NavMesh, point: Point, options?: RangeOptions): Point[] {
  checkNavMesh(mesh, 'mesh');
  checkPoint(point, 'point');
  const range = readRange(options);
  const query = queryOf(mesh);
  const eye = setSpot(query.start, point);
  if (locateSpot(mesh, eye) < 0 || range === 0) return [];

  const view: View = { eye, range, tolerance: mesh.tolerance, ring: [] };
  const windows = findWindows(query, eye);
  windows.forEach((edge, i) => {
    lookThrough(query, view, edge);
    // An eye on a wall has a blind side, and is itself a corner.
    const following = windows[(i + 1) % windows.length];
    if (mesh.triangles[nextEdge(edge)] !== mesh.triangles[following]) addCorner(view, eye.x, eye.y);
  });
  return closeRing(view);
}

/** The far edges of the triangles under the eye, in order of angle. */
function findWindows({ mesh, flood, probe: onEdge }: Query, eye: Spot): number[] {
  const { vertices, triangles } = mesh;
  beginFlood(flood, mesh, eye.triangle);
  addAllSides(flood, mesh, eye);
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

/** Draws what is seen through an edge, from right to left. */
function lookThrough(query: Query, view: View, edge: number): void {
  const { mesh, heap: frontier } = query;
  const { triangles } = mesh;
  const first: Cone = { edge, right: triangles[edge], left: triangles[nextEdge(edge)], before: null, after: null };
  const cones = [first];
  // Near cones go first, so the two that a vertex in open floor has parted meet again behind it and become one.
  // Otherwise every vertex of a fine mesh would split the view all the way to the walls.
  frontier.size = 0;
  queueCone(query, view, cones, 0);
  while (frontier.size > 0) {
    const id = popHeap(frontier);
    const cone = cones[id];
    if (cone.edge === Edge.Merged || mergeCone(cone)) continue;
    const parted = advanceCone(mesh, view.eye, cone);
    queueCone(query, view, cones, id);
    if (parted) queueCone(query, view, cones, cones.push(parted) - 1);
  }
  for (let cone: Cone | null = first; cone; cone = cone.after) {
    addStretch(view, pointSeen(mesh, view.eye, cone.edge, cone.right), pointSeen(mesh, view.eye, cone.edge, cone.left));
  }
}

/** Queues a cone unless it has come to rest, on a wall or out of range. */
function queueCone(query: Query, { eye, range }: View, cones: Cone[], id: number): void {
  const { mesh, heap: frontier, probe: onEdge } = query;
  if (mesh.twins[cones[id].edge] < 0) return;
  projectOnEdge(mesh, cones[id].edge, eye, onEdge);
  if (onEdge.distance < range) pushHeap(frontier, id, onEdge.distance);
}

/** Joins the cone with its neighbours on the same edge. Returns true if it has gone into the one on its right. */
function mergeCone(cone: Cone): boolean {
  const keeper = cone.before?.edge === cone.edge ? cone.before : cone;
  for (let other = keeper.after; other?.edge === keeper.edge; other = keeper.after) {
    keeper.left = other.left;
    keeper.after = other.after;
    if (other.after) other.after.before = keeper;
    other.edge = Edge.Merged;
  }
  return keeper !== cone;
}

/** Moves the cone across the next triangle. If the far vertex parts it, the left part is returned. */
function advanceCone({ vertices, triangles, twins }: NavMesh, eye: Spot, cone: Cone): Cone | null {
  const twin = twins[cone.edge];
  const apex = triangles[previousEdge(twin)];
  const showsRight = turnFrom(eye, vertices, cone.right, apex) > 0;
  cone.edge = showsRight ? nextEdge(twin) : previousEdge(twin);
  if (!showsRight || turnFrom(eye, vertices, apex, cone.left) <= 0) return null;
  const parted: Cone = { edge: previousEdge(twin), right: apex, left: cone.left, before: cone, after: cone.after };
  if (cone.after) cone.after.before = parted;
  cone.after = parted;
  cone.left = apex;
  return parted;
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
