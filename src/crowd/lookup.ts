import { entityExists } from 'bitecs';
import { capacityError, entityIndexOf, idOf, lostEntityError } from '../components/entities.js';
import type { CrowdState } from '../components/world.js';
import { refuse } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import { isAgent, watchWorld } from '../systems/sync/membership.js';

/** The id, without its version, of a live entity that fits the crowd's capacity. */
export function entityId(crowd: CrowdState, eid: number, name: string): number {
  if (typeof eid !== 'number' || (eid | 0) !== eid) refuse(name, eid, 'an entity id from addEntity');
  watchWorld(crowd);
  const id = idOf(crowd, eid);
  if (id >= crowd.capacity && (eid > 0 || entityIndexOf(crowd.world).versioning)) throw capacityError(crowd, id);
  if (!entityExists(crowd.world, eid)) {
    if (isAgent(crowd, eid)) throw lostEntityError(eid);
    throw new NavError('INVALID_STATE', `Entity ${eid} does not exist in this world; make it with addEntity.`);
  }
  return id;
}

export function agentId(crowd: CrowdState, eid: number): number {
  if (isAgent(crowd, eid)) return idOf(crowd, eid);
  entityId(crowd, eid, 'eid');
  throw new NavError('INVALID_STATE', `Entity ${eid} is not an agent; call addAgent first.`);
}

/** For a call that adds or removes the agent's components, which bitecs must agree to. */
export function changeableAgentId(crowd: CrowdState, eid: number): number {
  agentId(crowd, eid);
  return entityId(crowd, eid, 'eid');
}
