// Position-based contacts (Weiss and others, 2017): this tick's displacements are corrected until discs are apart.
import { NO_SLOT } from '../../components/agent-table.js';
import { Activity, Body } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { TUNING } from '../tuning.js';
import { Contact, listContacts, listTouching } from './contact-list.js';

/** Fills `scratch.pushX, pushY` for the bodies in `scratch.touching`, and returns how many those are. */
export function solveContacts(crowd: CrowdState): number {
  const pairCount = listContacts(crowd);
  const touchingCount = listTouching(crowd, pairCount);
  for (let pass = 0; pass < TUNING.weightedPasses + TUNING.evenPasses; pass++) {
    separate(crowd, pairCount, pass >= TUNING.weightedPasses);
    confine(crowd, touchingCount);
  }
  const { bodies, scratch, dt } = crowd;
  const { Velocity } = crowd.components;
  for (let i = 0; i < touchingCount; i++) {
    const id = scratch.touching[i];
    const body = id * Body.Words;
    bodies.ints[body + Body.Activity] &= ~Activity.InContact;
    // An agent that was removed since the hash has lost its slot.
    if (bodies.slots[id] === NO_SLOT || bodies.floats[body + Body.Give] === 0) continue;
    scratch.pushX[id] = bodies.floats[body + Body.MoveX] - Math.fround(Velocity.x[id] * dt) || 0;
    scratch.pushY[id] = bodies.floats[body + Body.MoveY] - Math.fround(Velocity.y[id] * dt) || 0;
  }
  return touchingCount;
}

/** One pass over the contacts. Sharing `evenly` between two that can both move removes overlap fastest. */
function separate({ bodies: { floats }, scratch }: CrowdState, count: number, evenly: boolean): void {
  const { pairs, contacts } = scratch;
  for (let i = 0; i < count; i++) {
    const first = pairs[2 * i];
    const second = pairs[2 * i + 1];
    const contact = i * Contact.Floats;
    let dx = contacts[contact + Contact.OffsetX] + floats[second + Body.MoveX] - floats[first + Body.MoveX];
    let dy = contacts[contact + Contact.OffsetY] + floats[second + Body.MoveY] - floats[first + Body.MoveY];
    const rest = contacts[contact + Contact.RestDistance];
    if (dx * dx + dy * dy >= rest * rest) continue;
    if (dx === 0 && dy === 0) {
      // Discs on one point part in a direction that their ids pick.
      const scatter = Math.imul(first ^ (second << 7), 0x9e3779b1);
      dx = ((scatter >> 16) + 0.5) * rest * 1e-9;
      dy = (((scatter << 8) >> 16) + 0.5) * rest * 1e-9;
    }
    const stretch = rest / Math.sqrt(dx * dx + dy * dy) - 1;
    const weighted = contacts[contact + Contact.Share];
    const share = evenly && weighted > 0 && weighted < 1 ? 0.5 : weighted;
    floats[first + Body.MoveX] -= dx * stretch * share;
    floats[first + Body.MoveY] -= dy * stretch * share;
    floats[second + Body.MoveX] += dx * stretch * (1 - share);
    floats[second + Body.MoveY] += dy * stretch * (1 - share);
  }
}

/** Keeps each displacement out of the walls and within a stride, which hands the rest of a push back to the others. */
function confine({ bodies: { floats, ints }, scratch: { touching }, dt }: CrowdState, count: number): void {
  const strideSeconds = TUNING.maxStride * dt;
  for (let i = 0; i < count; i++) {
    const body = touching[i] * Body.Words;
    let x = floats[body + Body.MoveX];
    let y = floats[body + Body.MoveY];
    for (let wall = body + Body.Walls; wall < body + Body.Walls + 3 * ints[body + Body.WallCount]; wall += 3) {
      const excess = x * floats[wall] + y * floats[wall + 1] - floats[wall + 2];
      if (excess <= 0) continue;
      x -= excess * floats[wall];
      y -= excess * floats[wall + 1];
    }
    const stride = floats[body + Body.MaxSpeed] * strideSeconds;
    const share = x * x + y * y > stride * stride ? stride / Math.sqrt(x * x + y * y) : 1;
    floats[body + Body.MoveX] = x * share;
    floats[body + Body.MoveY] = y * share;
  }
}
