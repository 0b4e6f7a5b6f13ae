import { type CrowdState, type CrowdWorld, Stage, stateOf } from '../components/world.js';
import { checkNonNegative } from '../geometry/primitives/checks.js';
import { listAwake, listMembers } from './sync/membership.js';
import { readComponents } from './sync/read-components.js';

/**
 * Every system starts here. A stage that does not come after the last one begins a new tick, and takes in what the
 * game wrote, so that any stage can be left out.
 */
export function enterStage(world: CrowdWorld, stage: Stage): CrowdState {
  const crowd = stateOf(world);
  checkNonNegative(crowd.dt, 'world.crowd.dt, the time step in seconds,');
  const beginsTick = stage <= crowd.lastStage;
  crowd.lastStage = stage;
  crowd.revision++;
  if (beginsTick) {
    crowd.hashed = false;
    crowd.planner.newOrders = 0;
    crowd.clock += crowd.dt;
    listMembers(crowd);
    readComponents(crowd);
    listAwake(crowd);
    // Only `replanSystem` counts glides down.
    if (stage !== Stage.Replan) crowd.agents.glide.fill(0);
  }
  return crowd;
}

/** Calls the listeners, once no loop is under way. If one throws, the later events wait for the next stage. */
export function leaveStage({ pendingEvents, events }: CrowdState): void {
  let sent = 0;
  try {
    while (sent < pendingEvents.length) {
      const [type, event] = pendingEvents[sent++];
      // Entity 0 marks the event of an agent that an earlier listener removed.
      if (event.eid !== 0) events.emit(type, event);
    }
  } finally {
    if (sent > 0) pendingEvents.splice(0, sent);
  }
}
