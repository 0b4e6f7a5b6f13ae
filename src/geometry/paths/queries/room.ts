// Where a disc fits and has a route, for a sampler.
import { isVacant, type NavMesh } from '../../navmesh/mesh.js';
import { createGraphSpot, type Spot, setSpot } from '../../navmesh/spot.js';
import type { Box } from '../../primitives/point.js';
import { enterGraph, leaveGraph } from '../places/enter.js';
import { fitsAt, moveToFit } from '../places/fit.js';
import { setWalker, type Walker } from '../places/ground.js';
import {
  clearReach,
  createTrip,
  enterStart,
  isReached,
  moveStart,
  reachFrom,
  reachOf,
  type Trip,
} from '../places/trip.js';
import { finish } from '../work.js';

export interface RoomCheck {
  /** False only if no point of this triangle of the navmesh will do. */
  mayHold(tri: number): boolean;
  holds(spot: Spot): boolean;
  /** The nearest place that will do. */
  nearestTo(spot: Spot): Spot | null;
}

/** With an `origin`, only what the disc can reach from there will do. */
export function createRoomCheck(mesh: NavMesh, walker: Walker, origin: Spot | null): RoomCheck {
  const trip = setWalker(createTrip(mesh), walker);
  trip.isAgent = false;
  clearReach(trip);
  if (origin && (enterStart(trip, origin, true) || finish(moveStart(trip), trip))) reachFrom(trip, trip.start, false);
  const box = origin && boxOfReach(trip);
  const probe = createGraphSpot();
  return {
    mayHold: (tri) => trip.graph.homes[tri] >= 0 && (box === null || meetsBox(mesh, tri, box)),
    holds: (spot) => fitsAt(trip, enterGraph(trip, spot, probe), false) && (!origin || isReached(trip, probe.triangle)),
    nearestTo: (spot) => {
      const part = origin ? reachOf(trip) : undefined;
      return finish(moveToFit(trip, setSpot(probe, spot), Infinity, part), trip) ? leaveGraph(trip, probe) : null;
    },
  };
}

function boxOfReach(trip: Trip): Box {
  const { vertices, triangles } = trip.graph;
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (let tri = 0; 3 * tri < triangles.length; tri++) {
    if (isVacant(trip.graph, tri) || !isReached(trip, tri)) continue;
    for (const vertex of triangles.subarray(3 * tri, 3 * tri + 3)) {
      box.minX = Math.min(box.minX, vertices[2 * vertex]);
      box.minY = Math.min(box.minY, vertices[2 * vertex + 1]);
      box.maxX = Math.max(box.maxX, vertices[2 * vertex]);
      box.maxY = Math.max(box.maxY, vertices[2 * vertex + 1]);
    }
  }
  return box;
}

function meetsBox({ vertices, triangles }: NavMesh, tri: number, box: Box): boolean {
  const [a, b, c] = [2 * triangles[3 * tri], 2 * triangles[3 * tri + 1], 2 * triangles[3 * tri + 2]];
  return (
    Math.min(vertices[a], vertices[b], vertices[c]) < box.maxX &&
    Math.max(vertices[a], vertices[b], vertices[c]) > box.minX &&
    Math.min(vertices[a + 1], vertices[b + 1], vertices[c + 1]) < box.maxY &&
    Math.max(vertices[a + 1], vertices[b + 1], vertices[c + 1]) > box.minY
  );
}
