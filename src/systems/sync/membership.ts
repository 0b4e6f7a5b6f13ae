// Which entities are agents. Observers note each change as it happens, so a recycled id never keeps an old life.

import { hasComponent, observe, onAdd, onRemove, query } from 'bitecs';
import { clearAgent, Has, isAdmitted, Mode } from '../../components/agent-table.js';
import { resetOptionalValues } from '../../components/components.js';
import { capacityError, entityIndexOf, idOf } from '../../components/entities.js';
import { coverId, takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { Written } from '../../kernel/constants.js';
import { addRow, removeRow, rowAt } from '../../kernel/mover.js';
import { countSize } from '../../kernel/spatial-hash.js';
import { setProfile } from '../planner/body.js';
import { loseLeader, setLeader } from '../planner/following.js';
import { abandonOrder } from '../planner/goals.js';
import { endOrder } from '../planner/orders/book.js';
import { observeSetters } from './setters.js';

/** Registers the observers: at the start, and again after `resetWorld` has dropped them with all entities. */
export function watchWorld(crowd: CrowdState): void {
  const { world, mover, components } = crowd;
  if (crowd.entityIndex === entityIndexOf(world)) return;
  crowd.entityIndex = entityIndexOf(world);
  while (mover.settings.rowCount > 0) leave(crowd, rowAt(mover, 0).id);

  for (const eid of query(world, [components.Agent])) join(crowd, eid);
  observe(world, onAdd(components.Agent), (eid) => join(crowd, eid));
  observe(world, onRemove(components.Agent), (eid) => leave(crowd, idOf(crowd, eid)));
  observe(world, onAdd(components.Goal), (eid) => noteGoal(crowd, eid, Has.Goal));
  observe(world, onRemove(components.Goal), (eid) => noteGoal(crowd, eid, 0));
  observe(world, onRemove(components.Position), (eid) => losePosition(crowd, eid));
  observeSetters(crowd);
}

export function isAgent(crowd: CrowdState, eid: number): boolean {
  watchWorld(crowd);
  return typeof eid === 'number' && eid !== 0 && crowd.agents.eid[idOf(crowd, eid)] === eid;
}

/** The agents' ids, ascending. */
export function listAgents(crowd: CrowdState): Int32Array {
  watchWorld(crowd);
  const { agents, mirror } = crowd;
  const ids = new Int32Array(crowd.mover.settings.rowCount);
  for (let id = 0, count = 0; id < mirror.span; id++) if (agents.mode[id] !== Mode.Absent) ids[count++] = id;
  return ids;
}

function join(crowd: CrowdState, eid: number): void {
  const { agents, mover, world } = crowd;
  const id = idOf(crowd, eid);
  if (id >= crowd.capacity) {
    // Throwing from an observer would leave bitecs half way through adding the tag.
    crowd.outbox.events.push(['invalid', { eid, error: capacityError(crowd, id) }]);
    return;
  }
  if (agents.mode[id] !== Mode.Absent) return;
  agents.eid[id] = eid;
  agents.mode[id] = Mode.Joining;
  agents.has[id] = hasComponent(world, eid, crowd.components.Goal) ? Has.Goal : 0;
  addRow(mover, id);
  coverId(crowd.mirror, id);
  mover.kernel.markWritten(id, Written.All);
  crowd.unindexed?.push(id);
}

function leave(crowd: CrowdState, id: number): void {
  const { agents, mover, outbox, components } = crowd;
  if (id >= crowd.capacity || agents.mode[id] === Mode.Absent) return;
  if (isAdmitted(agents, id)) {
    abandonOrder(crowd, id);
    countSize(mover, takenOf(crowd).radius[id], -1);
  }
  endOrder(crowd, id);
  setLeader(crowd, id, 0);
  setProfile(crowd, id, null, null);
  for (const few of [crowd.crossings, crowd.pushes, crowd.selective]) few.delete(id);
  if (outbox.events.length > 0) outbox.departures.set(agents.eid[id], outbox.events.length);
  if (!hasComponent(crowd.world, agents.eid[id], components.Position)) resetOptionalValues(components, id);
  if (!crowd.adopted.includes(components.Velocity)) components.Velocity.x[id] = components.Velocity.y[id] = 0;
  clearAgent(agents, id);
  removeRow(mover, id);
}

/** Its values last until now, so that a game can take the `Agent` tag off for a while. */
function losePosition(crowd: CrowdState, eid: number): void {
  loseLeader(crowd, eid);
  if (!isAgent(crowd, eid)) resetOptionalValues(crowd.components, idOf(crowd, eid));
}

function noteGoal(crowd: CrowdState, eid: number, bit: Has | 0): void {
  if (!isAgent(crowd, eid)) return;
  const id = idOf(crowd, eid);
  crowd.agents.has[id] = (crowd.agents.has[id] & ~Has.Goal) | bit;
  crowd.mover.kernel.markWritten(id, Written.Goal);
}
