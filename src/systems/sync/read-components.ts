// The components are the truth. Once a tick, this compares them with what the crowd last saw and takes in the rest.
import type { ComponentData } from 'bitecs';
import { hasGoal, Presence } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { abandonGoal, isGoalWritten } from '../replan/goals.js';
import { internalsOf } from './membership.js';
import { admit, readBuild, readPosition, readVelocity } from './read-body.js';
import { readGoal, readTarget } from './read-goal.js';

export function readComponents(crowd: CrowdState): void {
  const { agents, members, components } = crowd;
  const { presence, target, seenX, seenY, radius, maxSpeed, eid, alert } = agents;
  const { x, y } = components.Position;
  const { x: velocityX, y: velocityY } = components.Velocity;
  const { Radius, MaxSpeed, Elevation } = components;
  const hasFloors = crowd.mesh.heights !== null;
  // The bit that `hasComponent` would test, without its map lookup for each agent.
  const { componentMap, entityMasks } = internalsOf(crowd.world);
  const { generationId, bitflag } = componentMap.get(components.Goal) as ComponentData;
  const masks = entityMasks[generationId];

  for (let i = 0; i < members.count; i++) {
    const id = members.ids[i];
    if (presence[id] !== Presence.Member && !admit(crowd, id)) continue;
    if (Radius.value[id] !== radius[id] || MaxSpeed.value[id] !== maxSpeed[id]) readBuild(crowd, id);
    const changedFloor = hasFloors && !Object.is(Elevation.value[id], agents.z[id]);
    if (x[id] !== seenX[id] || y[id] !== seenY[id] || changedFloor) readPosition(crowd, id);
    const motion = Math.abs(velocityX[id]) + Math.abs(velocityY[id]);
    if (motion !== 0 && !(alert[id] > 0 && motion < Infinity)) readVelocity(crowd, id);
    if (target[id] !== 0) readTarget(crowd, id);
    if ((masks[eid[id]] & bitflag) === 0) {
      if (hasGoal(agents, id)) abandonGoal(crowd, id);
    } else if (isGoalWritten(crowd, id)) {
      readGoal(crowd, id);
    }
  }
}
