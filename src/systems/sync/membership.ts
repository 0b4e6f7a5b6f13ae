// Which entities are agents. Observers note each change as it happens, so a recycled id never keeps an old life.
import { $internal, type InternalWorld, observe, onAdd, onRemove, query, registerComponent } from 'bitecs';
import { clearAgentRow, NO_SLOT, Presence } from '../../components/agent-table.js';
import { resetOptionalValues } from '../../components/components.js';
import type { CrowdState, CrowdWorld } from '../../components/world.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { abandonGoal } from '../replan/goals.js';

export function internalsOf(world: CrowdWorld): InternalWorld[typeof $internal] {
  return (world as unknown as InternalWorld)[$internal];
}

/** The entity's id without its version: its row in every component. */
export function idOf({ world }: CrowdState, eid: number): number {
  return eid & internalsOf(world).entityIndex.entityMask;
}

export function capacityError({ capacity }: CrowdState, id: number): NavError {
  const message = `Entity id ${id} is past the crowd's capacity of ${capacity}; give withCrowd a larger \`capacity\`.`;
  return new NavError('LIMIT_EXCEEDED', message);
}

/** Registers the observers: at the start, and again after `resetWorld` has dropped them with all entities. */
export function watchWorld(crowd: CrowdState): void {
  const { world, agents, components } = crowd;
  const { entityIndex, componentMap } = internalsOf(world);
  if (crowd.entityIndex === entityIndex) return;
  crowd.entityIndex = entityIndex;
  for (let id = 0; id < crowd.capacity; id++) if (agents.presence[id] !== Presence.Absent) leave(crowd, id);

  if (!componentMap.has(components.Goal)) registerComponent(world, components.Goal);
  for (const eid of query(world, [components.Agent])) join(crowd, eid);
  observe(world, onAdd(components.Agent), (eid) => join(crowd, eid));
  observe(world, onRemove(components.Agent), (eid) => leave(crowd, idOf(crowd, eid)));
  observe(world, onRemove(components.Position), (eid) => void agents.life[idOf(crowd, eid)]++);
}

function join(crowd: CrowdState, eid: number): void {
  const id = idOf(crowd, eid);
  if (id >= crowd.capacity) {
    // Throwing from an observer would leave bitecs half way through adding the tag.
    crowd.pendingEvents.push(['invalid', { eid, error: capacityError(crowd, id) }]);
    return;
  }
  crowd.agents.eid[id] = eid;
  crowd.agents.presence[id] = Presence.Joining;
  crowd.bodies.slots[id] = NO_SLOT;
  crowd.membersChanged = true;
  crowd.revision++;
}

function leave(crowd: CrowdState, id: number): void {
  if (id >= crowd.capacity) return;
  abandonGoal(crowd, id);
  resetOptionalValues(crowd.components, id);
  for (const [, event] of crowd.pendingEvents) if (event.eid === crowd.agents.eid[id]) event.eid = 0;
  clearAgentRow(crowd.agents, id);
  crowd.bodies.slots[id] = NO_SLOT;
  crowd.membersChanged = true;
  crowd.revision++;
}

export function listMembers(crowd: CrowdState): void {
  watchWorld(crowd);
  if (!crowd.membersChanged) return;
  const { members, agents } = crowd;
  const end = Math.min(crowd.capacity, internalsOf(crowd.world).entityIndex.maxId + 1);
  members.count = 0;
  for (let id = 0; id < end; id++) if (agents.presence[id] !== Presence.Absent) members.ids[members.count++] = id;
  crowd.membersChanged = false;
}

export function listAwake({ members: { ids, count }, awake, agents: { alert }, stats }: CrowdState): void {
  const listed = awake.ids;
  let found = 0;
  for (let i = 0; i < count; i++) if (alert[ids[i]] > 0) listed[found++] = ids[i];
  stats.agents = count;
  stats.awake = awake.count = found;
}
