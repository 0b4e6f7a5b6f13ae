import { isAdmitted, Mode } from '../components/agent-table.js';
import { type CrowdWorld, stateOf } from '../components/world.js';
import { isCarried } from '../systems/planner/modes.js';
import { stop } from '../systems/planner/standing.js';
import { isAgent } from '../systems/sync/membership.js';
import { admit } from '../systems/sync/take-writes.js';
import { changeableAgentId } from './lookup.js';
import { clearGoal } from './orders.js';

/**
 * Makes an agent stop and hold its ground: others cannot shove it, and their routes go round it. Its state is `'idle'`.
 * The next order, or `clearGoal`, ends it.
 * @throws NavError `INVALID_STATE` if the entity is no agent.
 */
export function holdPosition(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  const id = changeableAgentId(crowd, eid);
  clearGoal(world, eid);
  // The game's observers of `Goal` may have removed it.
  if (!isAgent(crowd, eid) || !(isAdmitted(crowd.agents, id) || admit(crowd, id))) return;
  if (!isCarried(crowd, id)) stop(crowd, id, Mode.Holding);
}
