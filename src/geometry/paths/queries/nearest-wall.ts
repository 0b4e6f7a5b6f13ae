import { checkNavMesh } from '../../navmesh/check.js';
import { addToFlood, beginFlood } from '../../navmesh/flood.js';
import { snapSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { pointOf, setSpot } from '../../navmesh/spot.js';
import { projectOnEdge, setHeight } from '../../navmesh/triangle.js';
import { checkPoint } from '../../primitives/checks.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { popHeap, pushHeap } from '../../primitives/heap.js';
import type { Point } from '../../primitives/point.js';
import { type RangeOptions, readRange } from './options.js';
import { type Query, queryOf } from './query.js';
import { wallNormal } from './walls.js';

/** The wall nearest to a point. */
export interface NearestWall {
  /** The nearest point of the wall. */
  point: Point;
  /** Seen from above, in the game's units. */
  distance: number;
  /** The wall's unit normal, pointing to the floor. At a corner, it points at whoever asks. */
  normal: Point;
  /** The wall's tag. */
  marker: number;
}

/**
 * The nearest wall of the point's own floor, or null if none is within `range`. From off the mesh, it is the wall at
 * the nearest floor.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function nearestWall(mesh: NavMesh, point: Point, options?: RangeOptions): NearestWall | null {
  checkNavMesh(mesh, 'mesh');
  checkPoint(point, 'point');
  const range = readRange(options);
  const query = queryOf(mesh);
  const { flood, heap: frontier, start: centre } = query;
  const start = snapSpot(mesh, setSpot(centre, point));
  if (start < 0) return null;
  const isOnFloor = centre.distance === 0;
  setSpot(centre, point);

  // Edges are crossed nearest first, so the search is a growing disc and cannot stray up a ramp to another floor.
  beginFlood(flood, mesh, start);
  frontier.size = 0;
  queueEdges(query, start);
  while (frontier.size > 0 && frontier.keys[0] <= range) {
    const edge = popHeap(frontier);
    if (mesh.twins[edge] < 0) return describeWall(query, edge, isOnFloor);
    const neighbour = triangleOf(mesh.twins[edge]);
    if (addToFlood(flood, neighbour)) queueEdges(query, neighbour);
  }
  return null;
}

function queueEdges({ mesh, heap: frontier, start: centre, probe: onEdge }: Query, tri: number): void {
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    projectOnEdge(mesh, edge, centre, onEdge);
    pushHeap(frontier, edge, onEdge.distance);
  }
}

function describeWall({ mesh, start: centre, probe: onEdge }: Query, wall: number, isOnFloor: boolean): NearestWall {
  projectOnEdge(mesh, wall, centre, onEdge);
  onEdge.triangle = triangleOf(wall);
  setHeight(mesh, onEdge);
  const { distance } = onEdge;
  // Very near the wall, the direction to the point is only rounding.
  const normal =
    isOnFloor && distance > 1e6 * mesh.tolerance
      ? { x: (centre.x - onEdge.x) / distance, y: (centre.y - onEdge.y) / distance }
      : wallNormal(mesh, wall);
  return { point: pointOf(mesh, onEdge), distance, normal, marker: mesh.markers[wall] };
}
