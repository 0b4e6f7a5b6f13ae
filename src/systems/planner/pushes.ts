// Knock-back and dashes: a velocity that top speed does not limit, and that dies away evenly.
import { Mode } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { intrude } from './footing.js';
import { standHere, stop } from './standing.js';

/** Adds to what is left of any earlier push. With no `seconds` it dies away at the agent's acceleration. */
export function addPush(crowd: CrowdState, id: number, x: number, y: number, seconds?: number): void {
  const row = rowOf(crowd.mover, id);
  if (!(row.flags & Flag.Mobile)) return;
  const share = crowd.pushes.get(id)?.share ?? 0;
  row.pushX = row.pushX * share + x;
  row.pushY = row.pushY * share + y;
  const speed = Math.sqrt(row.pushX * row.pushX + row.pushY * row.pushY);
  crowd.pushes.set(id, { fade: seconds === undefined ? 0 : speed / seconds, share: 1 });
  // An idle agent stays where it is thrown.
  const mode = crowd.agents.mode[id];
  if (mode === Mode.Idle || mode === Mode.Returning) stop(crowd, id, Mode.Idle);
}

/** Sets each push to its mean over this tick, so that the distance does not depend on the time step. */
export function fadePushes(crowd: CrowdState): void {
  const { pushes, mover, dt } = crowd;
  if (pushes.size === 0 || dt === 0) return;
  for (const [id, push] of pushes) {
    const row = rowOf(mover, id);
    const held = Math.sqrt(row.pushX * row.pushX + row.pushY * row.pushY);
    const start = held * push.share;
    if (!(start > 0 && row.flags & Flag.Mobile)) {
      row.pushX = row.pushY = 0;
      pushes.delete(id);
      if (crowd.agents.mode[id] === Mode.Idle) standHere(crowd, id);
      continue;
    }
    const fade = push.fade || row.acceleration;
    const seconds = Math.min(dt, start / fade);
    const end = seconds < dt ? 0 : Math.max(0, start - fade * dt);
    const mean = ((start + end) / 2) * (seconds / dt);
    row.pushX *= mean / held;
    row.pushY *= mean / held;
    push.share = end / mean;
    intrude(crowd, id);
    // Being thrown back is no stall.
    row.closest = Infinity;
  }
}
