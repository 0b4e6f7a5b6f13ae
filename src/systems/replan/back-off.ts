// A walker that presses on can wedge another into a nook, and then neither gets anywhere. So one that has long been
// stalled steps back now and then, to let the other out.
import { Company, Gait } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { scramble } from '../../geometry/primitives/random.js';
import { TUNING } from '../tuning.js';

/** Time is cut into rounds. In each, an agent backs off during one spell, picked at random. */
const SPELL_SECONDS = 2;
const SPELLS_PER_ROUND = 3;
/** How far it goes in a spell, if it is fast enough. */
const RETREAT_RADII = 8;

/** Turns `scratch.aimX, aimY` back and a little to one side, if it is time to. Returns whether it did. */
export function backOff({ agents, scratch, clock }: CrowdState, id: number): boolean {
  if (agents.gait[id] !== Gait.Walk || agents.stall[id] < TUNING.maxStallSeconds) return false;
  // Behind another walker or in a throng, a long stall is only a wait.
  if (agents.queueDepth[id] > 0 || agents.company[id] & Company.Throng) return false;
  const spell = Math.floor(clock / SPELL_SECONDS);
  const luck = scramble(scramble(id) + Math.floor(spell / SPELLS_PER_ROUND));
  if ((luck >>> 2) % SPELLS_PER_ROUND !== spell % SPELLS_PER_ROUND) return false;
  const { aimX, aimY } = scratch;
  const side = luck & 1 ? 0.6 : -0.6;
  scratch.aimX = -0.8 * aimX - side * aimY;
  scratch.aimY = -0.8 * aimY + side * aimX;
  scratch.speed = Math.min(agents.maxSpeed[id], (RETREAT_RADII * agents.radius[id]) / SPELL_SECONDS);
  return true;
}
