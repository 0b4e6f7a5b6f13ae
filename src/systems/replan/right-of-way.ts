// Two crowds that meet in a door press on each other evenly, and no choice by single agents undoes that. So a jam
// between opposed walkers works like a traffic light: those headed one way hold back, and the light turns with time.
import { Gait } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';

/** The headings that have the right of way in turn. The last two are unequal, so that a long corridor empties too. */
const TURNS = [
  { x: 2, y: 1, seconds: 8 },
  { x: -1, y: -2, seconds: 8 },
  { x: -2, y: 1, seconds: 8 },
  { x: 1, y: 2, seconds: 8 },
  { x: 2, y: -1, seconds: 8 },
  { x: -2, y: -1, seconds: 8 },
  { x: -1, y: 2, seconds: 8 },
  { x: 1, y: -2, seconds: 8 },
  { x: 3, y: -2, seconds: 48 },
  { x: -3, y: 2, seconds: 16 },
];
const ROUND_SECONDS = /* @__PURE__ */ TURNS.reduce((sum, { seconds }) => sum + seconds, 0);
/** Walkers are opposed when the cosine between their headings is below this. */
const OPPOSED = -0.5;

/** Whether an agent in a jam, aiming along `scratch.aimX, aimY`, has to hold back. */
export function mustHoldBack({ scratch, clock }: CrowdState): boolean {
  let turn = 0;
  for (let time = clock % ROUND_SECONDS; time >= TURNS[turn].seconds; turn++) time -= TURNS[turn].seconds;
  return scratch.aimX * TURNS[turn].x + scratch.aimY * TURNS[turn].y < 0;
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
