import { Gait, State, setGait } from '../../components/agent-table.js';
import { storeCorridor } from '../../components/corridor-pool.js';
import type { CrowdState } from '../../components/world.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { nearestFit } from '../../geometry/paths/nearest-fit.js';
import { hasLineOfSight } from '../../geometry/paths/queries/index.js';
import type { Route } from '../../geometry/paths/route.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { measureGroup } from './arrival.js';
import { halt, moveCorridorEnd } from './goals.js';
import { restartSightTimer } from './sight.js';

/** Hands an agent the route that its search found, and settles whether it is on its way or blocked. */
export function adoptRoute(crowd: CrowdState, id: number, route: Route): void {
  const { agents } = crowd;
  if (route.status === 'none') {
    halt(crowd, id);
    block(crowd, id);
    return;
  }
  storeCorridor(crowd.corridors, crowd.components.Corridor, id, route);
  agents.homeX[id] = route.x[route.count - 1];
  agents.homeY[id] = route.y[route.count - 1];
  agents.fallsShort[id] = route.status === 'partial' ? 1 : 0;
  if (route.status === 'found' && agents.goalDrift[id] > 0) moveCorridorEnd(crowd, id);
  measureGroup(crowd, id);
  setGait(agents, id, Gait.Walk);
  restartSightTimer(agents, id);

  if (route.status === 'partial' && !endsNearEnough(crowd, id, route)) block(crowd, id);
  else if (agents.state[id] !== State.Arrived) agents.state[id] = State.Moving;
}

function block({ agents, pendingEvents }: CrowdState, id: number): void {
  agents.fallsShort[id] = 1;
  if (agents.state[id] === State.Blocked) return;
  agents.state[id] = State.Blocked;
  pendingEvents.push(['blocked', { eid: agents.eid[id] }]);
}

/** Whether a partial route still counts as a way there: it ends in reach of the goal, or as near as a wall allows. */
function endsNearEnough({ agents, mesh, planner }: CrowdState, id: number, route: Route): boolean {
  const { goalX, goalY, goalZ, radius } = planner.request;
  const end = { x: agents.homeX[id], y: agents.homeY[id], z: route.z[route.count - 1] };
  const goal = { x: goalX, y: goalY, z: Number.isNaN(goalZ) ? end.z : goalZ };
  const shortfall = distanceBetween(end, goal);
  if (shortfall <= agents.arriveRadius[id]) return true;

  // A goal in a wall is reached by touching its circle. One on the floor may lie deep in a corner.
  if (shortfall > agents.arriveRadius[id] + radius && !hasLineOfSight(mesh, end, goal)) return false;
  const best = createSpot();
  nearestFit(mesh, { ...planner.request, startX: goalX, startY: goalY, startZ: goalZ, startTriangle: -1 }, best);
  return shortfall <= distanceBetween(best, goal) + 0.01 * radius;
}
