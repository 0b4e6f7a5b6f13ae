import type { SearchGraph } from '../navmesh/graph/graph.js';
import type { Spot } from '../navmesh/spot.js';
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
  /** For a corner: the graph that it is in, and a half-edge that leaves it. */
  readonly graphs: SearchGraph[];
  edges: Int32Array;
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
    graphs: [],
    edges: new Int32Array(16),
  };
}

export function addSpot(route: Route, { x, y, z }: Spot): void {
  const i = addPoint(route);
  route.x[i] = x;
  route.y[i] = y;
  route.z[i] = z;
}

/** Adds the origin of a half-edge as a corner. */
export function addCorner(route: Route, graph: SearchGraph, edge: number, side: number): void {
  const i = addPoint(route);
  const vertex = graph.triangles[edge];
  route.x[i] = graph.vertices[2 * vertex];
  route.y[i] = graph.vertices[2 * vertex + 1];
  route.z[i] = graph.heights === null ? 0 : graph.heights[vertex];
  route.side[i] = side;
  route.edges[i] = edge;
  while (route.graphs.length < i) route.graphs.push(graph);
  route.graphs[i] = graph;
}

/** Makes room for one more point to walk through, and returns its number. */
export function addPoint(route: Route): number {
  const i = route.count++;
  if (i === route.x.length) {
    route.x = withRoom(route.x, i + 1);
    route.y = withRoom(route.y, i + 1);
    route.z = withRoom(route.z, i + 1);
    route.link = withRoom(route.link, i + 1);
    route.edges = withRoom(route.edges, i + 1);
    const side = new Int8Array(route.x.length);
    side.set(route.side);
    route.side = side;
  }
  route.side[i] = 0;
  route.link[i] = -1;
  return i;
}

/** Adds the points of `source` from number `first` on. */
export function addRoute(route: Route, source: Route, first: number): void {
  for (let from = first; from < source.count; from++) {
    if (source.side[from] !== 0) {
      addCorner(route, source.graphs[from], source.edges[from], source.side[from]);
      continue;
    }
    const i = addPoint(route);
    route.x[i] = source.x[from];
    route.y[i] = source.y[from];
    route.z[i] = source.z[from];
    route.link[i] = source.link[from];
  }
}

/** The distance on foot, from corner to corner. */
export function routeLength({ count, x, y, link }: Route): number {
  let length = 0;
  for (let i = 1; i < count; i++) {
    const dx = x[i] - x[i - 1];
    const dy = y[i] - y[i - 1];
    if (link[i - 1] < 0) length += Math.sqrt(dx * dx + dy * dy);
  }
  return length;
}

/** Turns round a route that has no links and lies in one graph. */
export function reverseRoute({ count, x, y, z, side, edges, graphs }: Route, graph: SearchGraph): void {
  for (let i = 0; i < count; i++) graphs[i] = graph;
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
