import type { NavMesh } from '../navmesh/mesh.js';
import { createSpot } from '../navmesh/spot.js';
import { setWalker } from './places/ground.js';
import { createTrip, enterStart, moveStart } from './places/trip.js';
import { type RouteRequest, startOf } from './route-search.js';
import { finish } from './work.js';

/**
 * Writes the place nearest to the request's start where its disc fits, on the start's own side of any wall if there is
 * one. Forbidden areas count as walls. Returns false if the disc fits nowhere.
 */
export function nearestFit(mesh: NavMesh, request: RouteRequest, out: { x: number; y: number; z: number }): boolean {
  const trip = setWalker(createTrip(mesh), request);
  if (!enterStart(trip, startOf(request, createSpot())) && !finish(moveStart(trip), trip)) return false;
  out.x = trip.start.x;
  out.y = trip.start.y;
  out.z = trip.start.z;
  return true;
}
