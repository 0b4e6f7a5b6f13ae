import type { NavMesh } from '../navmesh/mesh.js';
import { createTrip, settleStart, setWalker, type Trip } from './places/trip.js';
import { type RouteRequest, setStart } from './route-search.js';

let trip: Trip | undefined;

/**
 * Writes the place nearest to the request's start where its disc fits, on the start's own side of any wall if there is
 * one. Forbidden areas count as walls. Returns false if the disc fits nowhere.
 */
export function nearestFit(mesh: NavMesh, request: RouteRequest, out: { x: number; y: number; z: number }): boolean {
  trip ??= createTrip(mesh);
  trip.mesh = mesh;
  setStart(trip, request);
  setWalker(trip, request);
  if (!settleStart(trip)) return false;
  out.x = trip.start.x;
  out.y = trip.start.y;
  out.z = trip.start.z;
  return true;
}
