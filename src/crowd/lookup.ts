import { entityExists } from 'bitecs';
import { Presence } from '../components/agent-table.js';
import type { CrowdState } from '../components/world.js';
import { refuse } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import { capacityError, idOf, internalsOf, watchWorld } from '../systems/sync/membership.js';

/** The row of a live entity that fits the crowd's capacity. */
export function entityRow(crowd: CrowdState, eid: number, name: string): number {
  if (typeof eid !== 'number' || (eid | 0) !== eid) refuse(name, eid, 'an entity id from addEntity');
  watchWorld(crowd);
  const id = idOf(crowd, eid);
  if (id >= crowd.capacity && (eid > 0 || internalsOf(crowd.world).entityIndex.versioning))
    throw capacityError(crowd, id);
  if (!entityExists(crowd.world, eid)) {
    throw new NavError('INVALID_STATE', `Entity ${eid} does not exist in this world; make it with addEntity.`);
  }
  return id;
}

export function isAgent(crowd: CrowdState, eid: number): boolean {
  watchWorld(crowd);
  if (typeof eid !== 'number') return false;
  const id = idOf(crowd, eid);
  return crowd.agents.eid[id] === eid && crowd.agents.presence[id] !== Presence.Absent;
}

export function agentRow(crowd: CrowdState, eid: number): number {
  if (isAgent(crowd, eid)) return idOf(crowd, eid);
  entityRow(crowd, eid, 'eid');
  throw new NavError('INVALID_STATE', `Entity ${eid} is not an agent; call addAgent first.`);
}
