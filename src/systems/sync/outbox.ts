// All that runs the game's own code waits for the end of a stage, when no loop is under way.
import { addComponent, addComponents, entityExists, hasComponent, removeComponent } from 'bitecs';
import { Has, isAdmitted } from '../../components/agent-table.js';
import { ownComponents } from '../../components/components.js';
import type { CrowdState } from '../../components/world.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { type AgentState, orderTagOf, reportedState } from '../planner/modes.js';

/** A bad value in one agent's components must not stop the others, so it is an event and not an exception. */
export function reportInvalid(crowd: CrowdState, id: number, what: string, wanted: string): void {
  const eid = crowd.agents.eid[id];
  const error = new NavError('INVALID_ARGUMENT', `Entity ${eid} has ${what}; it must have ${wanted}.`);
  crowd.outbox.events.push(['invalid', { eid, error }]);
}

/** Tags first, so that a listener finds them in place. If a listener throws, the rest waits for the next stage. */
export function sendOutbox(crowd: CrowdState): void {
  const { events, departures, untagged } = crowd.outbox;
  for (let id = untagged.pop(); id !== undefined; id = untagged.pop()) {
    if (isAdmitted(crowd.agents, id)) matchComponents(crowd, id, reportedState(crowd, id));
  }
  let sent = 0;
  try {
    while (sent < events.length) {
      const [type, event] = events[sent++];
      if (sent > (departures.get(event.eid) ?? 0)) crowd.events.emit(type, event);
    }
  } finally {
    if (sent > 0) forgetSent(crowd, sent);
  }
}

function forgetSent({ outbox: { events, departures } }: CrowdState, sent: number): void {
  events.splice(0, sent);
  for (const [eid, count] of departures) {
    if (count > sent) departures.set(eid, count - sent);
    else departures.delete(eid);
  }
}

/** Gives the entity the components of an agent in this state, and takes away a `Goal` that the crowd has ended. */
export function matchComponents(crowd: CrowdState, id: number, state: AgentState): void {
  const { agents, world, components } = crowd;
  const eid = agents.eid[id];
  // An observer may remove the agent at any step, and bitecs can lose a versioned id.
  const isThere = () => agents.eid[id] === eid && entityExists(world, eid);
  if (!(agents.has[id] & Has.Basics) && isThere()) {
    agents.has[id] |= Has.Basics;
    addComponents(world, eid, [components.Position, components.Velocity, ...ownComponents(components)]);
  }
  const match = (component: object, bit: Has, isWanted: boolean) => {
    if (!isThere()) return;
    agents.has[id] = (agents.has[id] & ~bit) | (isWanted ? bit : 0);
    if (isWanted === hasComponent(world, eid, component)) return;
    if (isWanted) addComponent(world, eid, component);
    else removeComponent(world, eid, component);
  };
  match(components.Goal, Has.Goal, (agents.has[id] & Has.Goal) !== 0);
  const order = orderTagOf(crowd, id);
  if (order !== (agents.has[id] & (Has.Approaching | Has.Marching | Has.Fleeing))) {
    match(components.Approaching, Has.Approaching, order === Has.Approaching);
    match(components.Marching, Has.Marching, order === Has.Marching);
    match(components.Fleeing, Has.Fleeing, order === Has.Fleeing);
  }
  if (state === 'arrived') match(components.Blocked, Has.Blocked, false);
  match(components.Arrived, Has.Arrived, state === 'arrived');
  match(components.Blocked, Has.Blocked, state === 'blocked');
}
