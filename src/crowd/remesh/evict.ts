import type { CrowdState } from '../../components/world.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { nearestFit } from '../../geometry/paths/nearest-fit.js';
import { hasLineOfSight, raycast } from '../../geometry/paths/queries/index.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { createRequest, fillRequest, placeAgent } from '../../systems/ground/place.js';

/** Rings of probes, each twice as wide as the last. */
const PROBE_RINGS = 6;

/**
 * Moves an agent out from under an obstacle, to the nearest place that it could see on the old mesh: the nearest of
 * all may lie behind a wall that the obstacle stands against.
 */
export function evictAgent(crowd: CrowdState, id: number, oldMesh: NavMesh): void {
  const { agents } = crowd;
  const request = fillRequest(crowd, id, createRequest());
  const start = { x: agents.x[id], y: agents.y[id], z: agents.z[id] };
  const fitNear = (probe: Point) => {
    const spot = createSpot();
    nearestFit(crowd.mesh, { ...request, startX: probe.x, startY: probe.y, startTriangle: -1 }, spot);
    spot.distance = distanceBetween(start, spot);
    return spot;
  };
  const isOnOwnSide = (place: Point) => !Number.isNaN(place.x) && hasLineOfSight(oldMesh, start, place);

  const nearest = fitNear(start);
  let best = isOnOwnSide(nearest) ? nearest : undefined;
  for (let ring = 0, reach = nearest.distance; !best && reach > 0 && ring < PROBE_RINGS; ring++, reach *= 2) {
    best = squareRound(start, reach)
      .map((probe) => fitNear(raycast(oldMesh, start, probe).point))
      .filter(isOnOwnSide)
      .sort((a, b) => a.distance - b.distance)[0];
  }
  if (best) {
    agents.x[id] = best.x;
    agents.y[id] = best.y;
    agents.z[id] = best.z;
  }
  placeAgent(crowd, id);
}

/** Sixteen points on a square. */
function squareRound({ x, y }: Point, reach: number): Point[] {
  return [-1, -0.5, 0, 0.5].flatMap((share) => [
    { x: x + share * reach, y: y - reach },
    { x: x + reach, y: y + share * reach },
    { x: x - share * reach, y: y + reach },
    { x: x - reach, y: y - share * reach },
  ]);
}
