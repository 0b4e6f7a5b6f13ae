import type { CrowdState } from '../../components/world.js';
import { NavError } from '../../geometry/primitives/errors.js';

/** A bad value in one agent's components must not stop the others, so it is an event and not an exception. */
export function reportInvalid(crowd: CrowdState, id: number, what: string, wanted: string): void {
  const eid = crowd.agents.eid[id];
  const error = new NavError('INVALID_ARGUMENT', `Entity ${eid} has ${what}; it must have ${wanted}.`);
  crowd.pendingEvents.push(['invalid', { eid, error }]);
}
