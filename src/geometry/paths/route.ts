import type { Floor } from '../navmesh/graph/graph.js';
import type { Spot, Triangulation } from '../navmesh/spot.js';
import { withRoom } from '../primitives/arrays.js';

/**
 * - `found`: the path ends at the goal.
 * - `partial`: the goal is cut off, off the mesh or too near a wall; the path ends at the reachable point nearest to
 *   it.
 * - `none`: the disc fits nowhere.
 */
export type PathStatus = 'found' | 'partial' | 'none';

/** A taut string before its corners are rounded. Point 0 is the start, and the last is the end. */
export interface Route {
  status: PathStatus;
  /** Which of several goals it leads to. */
  goal: number;
  count: number;
  x: Float64Array;
  y: Float64Array;
  /** The height; 0 on a flat mesh. */
  z: Float64Array;
  /** 1 for a corner that the disc passes on the walker's left, -1 on the right, and 0 for a point to walk through. */
  side: Int8Array;
  /** The link that leads from this point to the next, or -1. */
  link: Int32Array;
  /** For a corner: how much further than its radius the disc keeps from it. */
  margins: Float64Array;
  /** For a corner: a half-edge of `floor` that leaves it, or -1. */
  edges: Int32Array;
  floor: Floor | null;
}

export function createRoute(): Route {
  return {
    status: 'none',
    goal: 0,
    count: 0,
    x: new Float64Array(16),
    y: new Float64Array(16),
    z: new Float64Array(16),
    side: new Int8Array(16),
    link: new Int32Array(16),
    margins: new Float64Array(16),
    edges: new Int32Array(16),
    floor: null,
  };
}

export function addSpot(route: Route, { x, y, z }: Spot<Triangulation>): void {
  const i = addPoint(route);
  route.x[i] = x;
  route.y[i] = y;
  route.z[i] = z;
}

/** Adds the origin of a half-edge as a corner. */
export function addCorner(
  route: Route,
  graph: Floor & { heights: Float64Array | null },
  edge: number,
  side: number,
): void {
  const i = addPoint(route);
  const vertex = graph.triangles[edge];
  route.x[i] = graph.vertices[2 * vertex];
  route.y[i] = graph.vertices[2 * vertex + 1];
  route.z[i] = graph.heights === null ? 0 : graph.heights[vertex];
  route.side[i] = side;
  route.edges[i] = edge;
  route.floor = graph;
}

/** Makes room for one more point to walk through, and returns its number. */
export function addPoint(route: Route): number {
  const i = route.count++;
  if (i === route.x.length) {
    route.x = withRoom(route.x, i + 1);
    route.y = withRoom(route.y, i + 1);
    route.z = withRoom(route.z, i + 1);
    route.link = withRoom(route.link, i + 1);
    route.margins = withRoom(route.margins, i + 1);
    route.edges = withRoom(route.edges, i + 1);
    const side = new Int8Array(route.x.length);
    side.set(route.side);
    route.side = side;
  }
  route.side[i] = 0;
  route.link[i] = -1;
  route.margins[i] = 0;
  return i;
}

/** Adds the points of `source` from number `first` up to `end`. All corners must be on one floor. */
export function addRoute(route: Route, source: Route, first: number, end = source.count): void {
  route.floor = source.floor ?? route.floor;
  for (let from = first; from < end; from++) {
    const i = addPoint(route);
    route.x[i] = source.x[from];
    route.y[i] = source.y[from];
    route.z[i] = source.z[from];
    route.side[i] = source.side[from];
    route.link[i] = source.link[from];
    route.margins[i] = source.margins[from];
    route.edges[i] = source.edges[from];
  }
}

/** Turns round a route that has no margins. */
export function reverseRoute({ count, x, y, z, side, link, edges }: Route): void {
  link.subarray(0, count - 1).reverse();
  for (let i = 0, j = count - 1; i <= j; i++, j--) {
    swap(x, i, j);
    swap(y, i, j);
    swap(z, i, j);
    swap(edges, i, j);
    const sideAtI = side[i];
    side[i] = -side[j];
    side[j] = -sideAtI;
  }
}

function swap(values: Float64Array | Int32Array, i: number, j: number): void {
  const value = values[i];
  values[i] = values[j];
  values[j] = value;
}
