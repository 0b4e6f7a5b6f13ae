// Standing still, falling asleep, and going back after a push.
import { distanceFromHome, Gait, hasGoal, wake } from '../../components/agent-table.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { isStill } from '../motion.js';

/** In radii: how far a standing agent may be pushed before it walks back. */
const MIN_PLAY = 0.04;
const MAX_PLAY = 0.5;
/** Past this many returns with no walker to blame, every second one doubles the play, so that jostling dies out. */
export const FREE_RETURNS = 2;
export const MAX_RETURNS = 12;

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
  } else {
    wake(agents, id);
  }
}

/** An idle agent goes back only after making way for a walker. Pushed by other standers, it needed the room. */
function goBack({ agents }: CrowdState, id: number): void {
  if (hasGoal(agents, id) || agents.returns[id] < FREE_RETURNS) agents.gait[id] = Gait.Return;
  else agents.homeX[id] = NaN;
  agents.returns[id] = Math.min(MAX_RETURNS, agents.returns[id] + 1);
  wake(agents, id);
}

function makeHome(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  agents.homeX[id] = agents.x[id];
  agents.homeY[id] = agents.y[id];
  agents.returns[id] = FREE_RETURNS;
  fitLeash(crowd, id);
}
