// Traffic looks at an agent only when its time has come, which each look sets anew.
import type { CrowdState } from '../../components/world.js';
import { popHeap, pushHeap } from '../../geometry/primitives/heap.js';
import type { Row } from '../../kernel/records.generated.js';
import { TUNING } from '../../kernel/tuning.js';

/** The time between looks at one that is in a lane, off its route or held up. */
export const BEAT_SECONDS = 0.2;

const QUEUE_LEISURE = 4;

/** How many times less often it needs a look. Far back in a queue, it can only wait for those at the head. */
export function leisureOf({ queueDepth }: Row): number {
  return queueDepth > TUNING.pressDepth ? QUEUE_LEISURE : 1;
}

/** Has traffic look at the agent within this time. */
export function summon(crowd: CrowdState, id: number, seconds = 0): void {
  const { dueAt } = crowd.agents;
  const ticks = seconds > 0 ? Math.max(1, Math.round(seconds / crowd.dt)) : 0;
  const tick = Math.max(1, crowd.mover.settings.tick + ticks);
  if (dueAt[id] !== 0 && dueAt[id] <= tick) return;
  dueAt[id] = tick;
  enterAgenda(crowd, id);
}

export function enterAgenda({ agents, traffic, capacity }: CrowdState, id: number): void {
  pushHeap(traffic.agenda, id, agents.dueAt[id] * capacity + id);
}

/** Takes the agent that has been due longest off the agenda, or returns -1. */
export function takeDue({ agents, traffic: { agenda }, capacity, mover }: CrowdState): number {
  while (agenda.size > 0 && agenda.keys[0] < (mover.settings.tick + 1) * capacity) {
    const key = agenda.keys[0];
    const id = popHeap(agenda);
    if (key !== agents.dueAt[id] * capacity + id) continue;
    agents.dueAt[id] = 0;
    return id;
  }
  return -1;
}
