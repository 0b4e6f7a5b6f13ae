// Makes a world's agents those of a snapshot.
import { addComponent, addComponents, addEntity, entityExists, removeComponent, removeEntity } from 'bitecs';
import { Has } from '../../components/agent-table.js';
import { ownComponents } from '../../components/components.js';
import { entityIndexOf } from '../../components/entities.js';
import type { CrowdState } from '../../components/world.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { listAgents } from '../../systems/sync/membership.js';
import { removeAgent } from '../agents.js';
import type { Column } from './schema.js';

/** Throws before it changes anything. The `others` are no agents, but must exist too. */
export function recast(
  crowd: CrowdState,
  eids: readonly number[],
  ids: Int32Array,
  goals: Column,
  others: readonly number[],
): void {
  const { world, agents, components } = crowd;
  const newcomers = eids.filter((eid, row) => agents.eid[ids[row]] !== eid);
  addMissingEntities(crowd, newcomers.concat(others));
  if (crowd.mover.settings.rowCount + newcomers.length > eids.length) {
    const wanted = new Set(eids);
    for (const id of listAgents(crowd)) if (!wanted.has(agents.eid[id])) removeAgent(world, agents.eid[id]);
  }
  for (const eid of newcomers) {
    addComponents(world, eid, [
      components.Position,
      components.Velocity,
      ...ownComponents(components),
      components.Agent,
    ]);
  }
  eids.forEach((eid, row) => {
    if (goals[row] === (agents.has[ids[row]] & Has.Goal) || !entityExists(world, eid)) return;
    if (goals[row]) addComponent(world, eid, components.Goal);
    else removeComponent(world, eid, components.Goal);
  });
}

/** bitecs picks ids itself, so this adds entities until the wanted ones have come up, and removes the rest. */
function addMissingEntities({ world }: CrowdState, eids: readonly number[]): void {
  const { versioning, maxId, entityMask } = entityIndexOf(world);
  const missing = new Set(eids.filter((eid) => !entityExists(world, eid)));
  for (const eid of missing) {
    if (eid === (eid & entityMask) && (!versioning || eid > maxId)) continue;
    throw new NavError('INVALID_STATE', `The snapshot's entity ${eid} does not exist; restore the entities first.`);
  }
  const surplus: number[] = [];
  while (missing.size > 0) {
    const eid = addEntity(world);
    if (!missing.delete(eid)) surplus.push(eid);
  }
  for (const eid of surplus) removeEntity(world, eid);
}
