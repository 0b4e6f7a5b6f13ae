// Position-based contacts (Weiss and others, 2017): this tick's displacements are corrected until discs are apart.
import { Body } from '../../components/body-layout.js';
import type { Scratch } from '../../components/scratch.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';
import { Contact, listContacts, listMovers, Mover } from './contact-list.js';

/** Fills `scratch.pushX, pushY` for the bodies in `scratch.touching`, and returns how many those are. */
export function solveContacts(crowd: CrowdState): number {
  const pairCount = listContacts(crowd);
  const moverCount = listMovers(crowd, pairCount);
  for (let pass = 0; pass < TUNING.weightedPasses + TUNING.evenPasses; pass++) {
    separate(crowd.scratch, pairCount, pass >= TUNING.weightedPasses);
    confine(crowd.scratch.movers, moverCount);
  }
  notePushes(crowd, moverCount);
  return moverCount;
}

/** One pass over the contacts. Sharing `evenly` between two that can both move removes overlap fastest. */
function separate({ pairs, contacts, movers }: Scratch, count: number, evenly: boolean): void {
  for (let i = 0; i < count; i++) {
    const first = pairs[2 * i];
    const second = pairs[2 * i + 1];
    const contact = i * Contact.Floats;
    let dx = contacts[contact + Contact.OffsetX] + movers[second + Mover.MoveX] - movers[first + Mover.MoveX];
    let dy = contacts[contact + Contact.OffsetY] + movers[second + Mover.MoveY] - movers[first + Mover.MoveY];
    const rest = contacts[contact + Contact.RestDistance];
    if (dx * dx + dy * dy >= rest * rest) continue;
    if (dx === 0 && dy === 0) {
      // Discs on one point part in a direction that their places in the list pick.
      const scatter = Math.imul(first ^ (second << 7), 0x9e3779b1);
      dx = ((scatter >> 16) + 0.5) * rest * 1e-9;
      dy = (((scatter << 8) >> 16) + 0.5) * rest * 1e-9;
    }
    const stretch = rest / Math.sqrt(dx * dx + dy * dy) - 1;
    const weighted = contacts[contact + Contact.Share];
    const share = evenly && weighted > 0 && weighted < 1 ? 0.5 : weighted;
    movers[first + Mover.MoveX] -= dx * stretch * share;
    movers[first + Mover.MoveY] -= dy * stretch * share;
    movers[second + Mover.MoveX] += dx * stretch * (1 - share);
    movers[second + Mover.MoveY] += dy * stretch * (1 - share);
  }
}

/** Keeps each displacement out of the walls and within a stride, which hands the rest of a push back to the others. */
function confine(movers: Float32Array, count: number): void {
  for (let mover = 0; mover < count * Mover.Floats; mover += Mover.Floats) {
    let x = movers[mover + Mover.MoveX];
    let y = movers[mover + Mover.MoveY];
    const stride = movers[mover + Mover.MaxStride];
    const wallCount = movers[mover + Mover.WallCount];
    if (wallCount === 0 && x * x + y * y <= stride * stride) continue;
    for (let i = 0; i < wallCount; i++) {
      const wall = mover + Mover.Walls + 3 * i;
      const excess = x * movers[wall] + y * movers[wall + 1] - movers[wall + 2];
      if (excess <= 0) continue;
      x -= excess * movers[wall];
      y -= excess * movers[wall + 1];
    }
    const share = x * x + y * y > stride * stride ? stride / Math.sqrt(x * x + y * y) : 1;
    movers[mover + Mover.MoveX] = x * share;
    movers[mover + Mover.MoveY] = y * share;
  }
}

function notePushes({ bodies: { floats }, components: { Velocity }, scratch, dt }: CrowdState, count: number): void {
  const { touching, movers, pushX, pushY } = scratch;
  for (let i = 0; i < count; i++) {
    const id = touching[i];
    if (floats[id * Body.Words + Body.Give] === 0) continue;
    pushX[id] = movers[i * Mover.Floats + Mover.MoveX] - Math.fround(Velocity.x[id] * dt) || 0;
    pushY[id] = movers[i * Mover.Floats + Mover.MoveY] - Math.fround(Velocity.y[id] * dt) || 0;
  }
}
