// The components are the truth. Once a tick, this compares them with what the crowd last saw and takes in the rest.
import type { ComponentData } from 'bitecs';
import { hasGoal, Presence, State } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { abandonGoal, isGoalWritten } from '../replan/goals.js';
import { internalsOf } from './membership.js';
import { admit, readBody } from './read-body.js';
import { readGoal, readTarget } from './read-goal.js';

export function readComponents(crowd: CrowdState): void {
  // The bit that `hasComponent` would test, without its map lookup for each agent.
  const { componentMap, entityMasks } = internalsOf(crowd.world);
  const { generationId, bitflag } = componentMap.get(crowd.components.Goal) as ComponentData;
  const masks = entityMasks[generationId];
  const count = listWritten(crowd, masks, bitflag);
  for (let i = 0; i < count; i++) {
    const id = crowd.scratch.leftOver[i];
    if (crowd.agents.presence[id] !== Presence.Member && !admit(crowd, id)) continue;
    readBody(crowd, id);
    if (crowd.agents.target[id] !== 0) readTarget(crowd, id);
    if ((masks[crowd.agents.eid[id]] & bitflag) === 0) {
      if (hasGoal(crowd.agents, id)) abandonGoal(crowd, id);
    } else if (isGoalWritten(crowd, id)) {
      readGoal(crowd, id);
    }
  }
}

/** Leaves over the agents in which anything may have changed. This is all that an agent at rest costs. */
function listWritten(
  { agents, components, members, mesh, scratch }: CrowdState,
  masks: number[],
  goalBit: number,
): number {
  const { ids, count } = members;
  const { leftOver } = scratch;
  const { presence, target, seenX, seenY, z, radius, maxSpeed, eid, alert, state, goalX, goalY, goalZ, arriveRadius } =
    agents;
  const { x, y } = components.Position;
  const { x: velocityX, y: velocityY } = components.Velocity;
  const { x: wantedX, y: wantedY, z: wantedZ, arriveRadius: wantedRadius } = components.Goal;
  const { value: wantedSize } = components.Radius;
  const { value: wantedSpeed } = components.MaxSpeed;
  const { value: elevation } = components.Elevation;
  const { immovable } = components.Avoidance;
  const { immovable: wasImmovable } = agents;
  const isFlat = mesh.heights === null;
  let written = 0;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const motion = Math.abs(velocityX[id]) + Math.abs(velocityY[id]);
    const isSameBody =
      presence[id] === Presence.Member &&
      x[id] === seenX[id] &&
      y[id] === seenY[id] &&
      wantedSize[id] === radius[id] &&
      wantedSpeed[id] === maxSpeed[id] &&
      immovable[id] === wasImmovable[id] &&
      (motion === 0 || (motion < Infinity && alert[id] > 0));
    const isSameGoal =
      (masks[eid[id]] & goalBit) === 0
        ? state[id] === State.Idle
        : state[id] !== State.Idle &&
          target[id] === 0 &&
          wantedX[id] === goalX[id] &&
          wantedY[id] === goalY[id] &&
          wantedRadius[id] === arriveRadius[id];
    const isSameFloor = isFlat || (elevation[id] === z[id] && Object.is(wantedZ[id], goalZ[id]));
    if (!(isSameBody && isSameGoal && isSameFloor)) leftOver[written++] = id;
  }
  return written;
}
