// Standing still, falling asleep, and going back after a push.
import { type AgentTable, distanceFromHome, Gait, hasGoal, wake } from '../../components/agent-table.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { hasLineOfSight } from '../../geometry/paths/queries/index.js';
import { isStill } from '../motion.js';
import { requestRoute } from './queue.js';

/** In radii: how far a standing agent may be pushed before it walks back. */
const MIN_PLAY = 0.04;
const MAX_PLAY = 0.5;
/** Past this many returns with no walker to blame, every second one doubles the play, so that jostling dies out. */
export const FREE_RETURNS = 2;
export const MAX_RETURNS = 12;

/** Whether more may be bound for its goal than fit in there. Followers of one target are not counted, so they may. */
export function sharesNarrowGoal(agents: AgentTable, id: number): boolean {
  return agents.target[id] !== 0 || agents.groupRadius[id] > agents.arriveRadius[id] + agents.radius[id];
}

export function standHere(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  agents.gait[id] = Gait.Stand;
  agents.stall[id] = 0;
  fitLeash(crowd, id);
  wake(agents, id);
}

function fitLeash({ agents }: CrowdState, id: number): void {
  const radius = agents.radius[id];
  const distance = distanceFromHome(agents, id);
  const room = agents.arriveRadius[id] - distance;
  const inside = Math.max(MIN_PLAY * radius, Math.min(MAX_PLAY * radius, room));
  const play =
    (room > 0 ? inside : MAX_PLAY * radius) * (1 << (Math.max(0, agents.returns[id] - FREE_RETURNS + 1) >> 1));
  // Anywhere in a wide goal, or among a group, will do. A narrow goal is a spot to go back to.
  const isInWideGoal = room >= 0 && agents.arriveRadius[id] > 2 * radius && agents.returns[id] < MAX_RETURNS;
  agents.leash[id] = isInWideGoal
    ? agents.arriveRadius[id]
    : Math.max(distance + play, agents.groupRadius[id] - 2 * radius);
}

export function stand(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { Velocity } = crowd.components;
  if (isCarried(crowd, id)) {
    agents.homeX[id] = NaN;
    agents.alert[id] -= crowd.dt;
    return;
  }
  if (agents.triangle[id] >= 0 && distanceFromHome(agents, id) > agents.leash[id]) {
    goBack(crowd, id);
  } else if (isStill(crowd, id) || agents.triangle[id] < 0) {
    if (Number.isNaN(agents.homeX[id]) && !hasGoal(agents, id)) makeHome(crowd, id);
    Velocity.x[id] = Velocity.y[id] = 0;
    agents.alert[id] -= crowd.dt;
    // Its corridor does not follow a goal that it falls short of, and the least move may have brought that into reach.
    if (agents.alert[id] <= 0 && agents.fallsShort[id] && agents.goalDrift[id] > 0) requestRoute(crowd, id);
  } else {
    wake(agents, id);
  }
}

/** Idle or hemmed in, it goes back only after making way for a walker. Other standers needed the room. */
function goBack(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  if (agents.returns[id] < FREE_RETURNS || (hasGoal(agents, id) && !isHemmedIn(crowd, id)))
    agents.gait[id] = Gait.Return;
  else if (hasGoal(agents, id)) fitLeash(crowd, id);
  else agents.homeX[id] = NaN;
  agents.returns[id] = Math.min(MAX_RETURNS, agents.returns[id] + 1);
  wake(agents, id);
}

/** Whether walls cut into the circle that its group would fill, so that some must stand outside it. */
function isHemmedIn({ agents, mesh }: CrowdState, id: number): boolean {
  if (!sharesNarrowGoal(agents, id)) return false;
  const home = { x: agents.homeX[id], y: agents.homeY[id], z: agents.z[id] };
  return !hasLineOfSight(mesh, home, home, { radius: agents.groupRadius[id] });
}

function makeHome(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  agents.homeX[id] = agents.x[id];
  agents.homeY[id] = agents.y[id];
  agents.returns[id] = FREE_RETURNS;
  fitLeash(crowd, id);
}
