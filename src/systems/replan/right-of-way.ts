// Two crowds that meet in a door press on each other evenly, and no choice by single agents undoes that. So a jam
// between opposed walkers works like a traffic light: those headed one way hold back, and the light turns with time.
import { Gait } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';

/** The headings that have the right of way in turn, as x, y pairs. Each is well round from the last. */
const GREEN_HEADINGS = [2, 1, -1, -2, -2, 1, 1, 2, 2, -1, -2, -1, -1, 2, 1, -2];
/** Walkers are opposed when the cosine between their headings is below this. */
const OPPOSED = -0.5;

/** Whether an agent in a jam, aiming along `scratch.aimX, aimY`, has to hold back. */
export function mustHoldBack({ scratch, clock }: CrowdState): boolean {
  const phase = 2 * (Math.floor(clock / TUNING.greenSeconds) % (GREEN_HEADINGS.length / 2));
  return scratch.aimX * GREEN_HEADINGS[phase] + scratch.aimY * GREEN_HEADINGS[phase + 1] < 0;
}

/** A jam starts between two opposed walkers that stall, and spreads, fading, to the stalled ones that they touch. */
export function noticeJam({ agents, components }: CrowdState, id: number, other: number): void {
  const { x, y } = components.DesiredVelocity;
  if (agents.gait[id] !== Gait.Walk) return;
  const agreement = x[id] * x[other] + y[id] * y[other];
  const speeds = Math.sqrt((x[id] * x[id] + y[id] * y[id]) * (x[other] * x[other] + y[other] * y[other]));
  const isDeadlock = agreement < OPPOSED * speeds && agents.stall[id] > TUNING.jamStallSeconds;
  const jam = isDeadlock ? TUNING.jamSeconds : agents.jam[other] - TUNING.jamFadeSeconds;
  if (jam > agents.jam[id]) agents.jam[id] = jam;
}
