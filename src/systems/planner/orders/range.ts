// Where an agent is in range of its target.
import { takenOf } from '../../../components/mirror.js';
import type { Order, Place } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { nearestPoint } from '../../../geometry/navmesh/locate.js';
import { raycast } from '../../../geometry/paths/queries/raycast.js';
import { distanceBetween } from '../../../geometry/primitives/between.js';
import type { Point } from '../../../geometry/primitives/point.js';
import { nearestOnTarget, type Zone } from '../zone.js';
import { STEPS_PER_RAY, speedOf, targetRadiusOf } from './steps.js';

/** In radii. Discs never quite touch, so a range is at least this. */
const MIN_RANGE = 0.2;
/** It aims where a moving target will be in this many seconds: more if the range is deep enough to allow it. */
const LEAD_SECONDS = 0.35;
const MAX_LEAD_SECONDS = 1;

export function zoneOf(crowd: CrowdState, id: number, order: Order): Zone {
  const { x, y, z, points: outline, range, minRange, needsSight } = order;
  const radius = takenOf(crowd).radius[id];
  const bodies = radius + targetRadiusOf(crowd, id);
  const outer = bodies + Math.max(range, MIN_RANGE * radius);
  const least = Math.min(bodies + minRange, outer - MIN_RANGE * radius);
  const zone: Zone = {
    x,
    y,
    z,
    outline,
    inner: minRange > 0 ? least : bodies - MIN_RANGE * radius,
    outer,
    isMoving: false,
    accepts: null,
  };
  if (needsSight || crowd.mesh.heights !== null) {
    zone.accepts = (place) => !(Math.abs(place.z - z) > outer) && (!needsSight || sees(crowd, zone, place, radius));
  }
  return zone;
}

/** A target that is itself solid is seen when the ray ends on its face. */
function sees({ mesh, searches }: CrowdState, zone: Zone, from: Place, radius: number): boolean {
  const { x, y } = nearestOnTarget(zone, from);
  const target = Number.isNaN(zone.z) ? { x, y } : { x, y, z: zone.z };
  const { status, point } = raycast(mesh, from, target);
  searches.owed += STEPS_PER_RAY;
  if (status === 'outside' || (status === 'clear' && mesh.heights === null)) return status === 'clear';
  const { z = 0, distance: depth } = nearestPoint(mesh, target);
  // A ray keeps to the floor that it starts on, which may pass under or over the target's.
  const isSameFloor = Math.abs((point.z ?? 0) - z) <= 2 * depth + radius;
  return isSameFloor && distanceBetween(point, target) <= Math.SQRT2 * depth + 0.01 * radius;
}

/** A target that has jumped is not expected to go on so. */
export function leadOf(zone: Zone, velocity: Point, maxSpeed: number): Zone {
  const speed = speedOf(velocity);
  const toMiddle = Math.min(MAX_LEAD_SECONDS, (zone.outer - zone.inner) / (2 * speed));
  const seconds = Math.max(LEAD_SECONDS, toMiddle) * Math.min(1, maxSpeed / speed);
  return { ...zone, isMoving: true, x: zone.x + seconds * velocity.x, y: zone.y + seconds * velocity.y };
}
