import { Ending, Mode } from '../../../components/agent-table.js';
import { storeCorridor } from '../../../components/corridor-pool.js';
import { takenOf } from '../../../components/mirror.js';
import type { CrowdState } from '../../../components/world.js';
import { createSpot } from '../../../geometry/navmesh/spot.js';
import { nearestFit } from '../../../geometry/paths/nearest-fit.js';
import { hasLineOfSight } from '../../../geometry/paths/queries/index.js';
import type { Route } from '../../../geometry/paths/route.js';
import { distanceBetween } from '../../../geometry/primitives/between.js';
import { bookCorridor } from '../../traffic/bookings.js';
import { dropCorridor, startCorridor } from '../corridor.js';
import { enterMode, stateOfAgent } from '../modes.js';
import { stop } from '../standing.js';
import { reachSolidGoal, stayIfInRange } from '../wide-goals.js';

/** Hands an agent the route that its search found, and settles whether it is on its way or blocked. */
export function adoptRoute(crowd: CrowdState, id: number, route: Route): void {
  const { agents } = crowd;
  if (agents.order[id] === 0) crowd.claims.delete(id);
  if (route.status === 'partial' && reachSolidGoal(crowd, id)) return;
  const wasPlanning = agents.mode[id] === Mode.Planning;
  const ending = endingOf(crowd, id, route);
  agents.ending[id] = ending;
  if (route.status === 'none') {
    dropCorridor(crowd, id);
    stop(crowd, id, Mode.Blocked);
    return;
  }
  storeCorridor(crowd.corridors, agents, id, route);
  const hasArrived = stateOfAgent(crowd, id) === 'arrived';
  enterMode(crowd, id, ending === Ending.CutOff ? Mode.Nearing : hasArrived ? Mode.Settling : Mode.Walking);
  startCorridor(crowd, id);
  bookCorridor(crowd, id);
  if (wasPlanning) stayIfInRange(crowd, id);
}

/** A partial route still counts as a way there if it ends in reach of the goal, or as near as a wall allows. */
function endingOf(crowd: CrowdState, id: number, route: Route): Ending {
  if (route.status !== 'partial') return route.status === 'found' ? Ending.AtGoal : Ending.CutOff;
  const { mesh, searches } = crowd;
  const { goalX, goalY, goalZ, radius } = searches.request;
  const reach = takenOf(crowd).arriveRadius[id];
  const last = route.count - 1;
  const end = { x: route.x[last], y: route.y[last], z: route.z[last] };
  const goal = { x: goalX, y: goalY, z: Number.isNaN(goalZ) ? end.z : goalZ };
  const shortfall = distanceBetween(end, goal);
  if (shortfall <= reach) return Ending.NearGoal;

  // A goal in a wall is reached by touching its circle. One on the floor may lie deep in a corner.
  if (shortfall > reach + radius && !hasLineOfSight(mesh, end, goal)) return Ending.CutOff;
  const best = createSpot();
  nearestFit(mesh, { ...searches.request, startX: goalX, startY: goalY, startZ: goalZ, startTriangle: -1 }, best);
  return shortfall <= distanceBetween(best, goal) + 0.01 * radius ? Ending.NearGoal : Ending.CutOff;
}
