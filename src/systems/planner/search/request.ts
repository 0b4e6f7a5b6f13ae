import { takenOf } from '../../../components/mirror.js';
import type { CrowdState } from '../../../components/world.js';
import type { RouteRequest } from '../../../geometry/paths/route-search.js';
import { rowOf } from '../../../kernel/mover.js';
import { profileOf } from '../body.js';

export function createRequest(): RouteRequest {
  return {
    startX: NaN,
    startY: NaN,
    startZ: NaN,
    startTriangle: -1,
    goalX: NaN,
    goalY: NaN,
    goalZ: NaN,
    radius: NaN,
    costs: null,
  };
}

/** Describes the way from where the agent is to its planned goal. */
export function fillRequest(crowd: CrowdState, id: number, request: RouteRequest): RouteRequest {
  const { agents, mover } = crowd;
  const { elevation, radius } = takenOf(crowd);
  const row = rowOf(mover, id);
  request.startX = row.x;
  request.startY = row.y;
  request.startZ = elevation[id];
  request.startTriangle = mover.kernel.triangleUnder(row.at);
  request.goalX = agents.plannedX[id];
  request.goalY = agents.plannedY[id];
  request.goalZ = agents.plannedZ[id];
  request.radius = radius[id];
  request.costs = profileOf(crowd, id).costs;
  return request;
}
