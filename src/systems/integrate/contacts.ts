// Position-based contacts (Weiss and others, 2017): this tick's displacements are corrected until discs are apart.
import { NO_SLOT } from '../../components/agent-table.js';
import { recordOf } from '../../components/bodies.js';
import { Activity, Body } from '../../components/body-layout.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { withRoom } from '../../geometry/primitives/arrays.js';
import { giveToward } from '../kernel/scoring.js';
import { placeInList } from '../spatial-hash/large-bodies.js';
import { TUNING } from '../tuning.js';

/** The floats of one contact between a first and a second body. */
const enum Contact {
  OffsetX,
  OffsetY,
  RestDistance,
  /** The first body's share of a correction, by who gives way. */
  Share,
  Floats,
}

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

function listContacts({ bodies, scratch }: CrowdState): number {
  const { ints, floats, x, y, radius } = bodies;
  let count = 0;
  for (let decider = 0; decider < bodies.deciderCount; decider++) {
    const slot = bodies.deciders[decider];
    const body = recordOf(bodies, slot);
    for (let left = ints[body + Body.Contacts]; left !== 0; left &= left - 1) {
      const otherSlot = ints[body + Body.Neighbours + 31 - Math.clz32(left & -left)];
      const other = recordOf(bodies, otherSlot);
      // A contact that both list was taken at the lower slot.
      const otherContacts = otherSlot < slot && bodies.isDeciding[otherSlot] ? ints[other + Body.Contacts] : 0;
      if (otherContacts !== 0 && otherContacts & (1 << placeInList(bodies, otherSlot, slot))) continue;
      const give = floats[body + Body.Give];
      const otherGive = giveToward(bodies, other, body);
      if (give + otherGive === 0) continue;

      const contact = count * Contact.Floats;
      scratch.pairs = withRoom(scratch.pairs, 2 * count + 2);
      scratch.contacts = withRoom(scratch.contacts, contact + Contact.Floats);
      scratch.pairs[2 * count] = body;
      scratch.pairs[2 * count++ + 1] = other;
      scratch.contacts[contact + Contact.OffsetX] = x[otherSlot] - x[slot];
      scratch.contacts[contact + Contact.OffsetY] = y[otherSlot] - y[slot];
      scratch.contacts[contact + Contact.RestDistance] = (radius[slot] + radius[otherSlot]) * (1 + TUNING.skin);
      scratch.contacts[contact + Contact.Share] = give / (give + otherGive);
    }
  }
  return count;
}

/** Lists each body that is in some contact, and starts its displacement from its velocity. */
function listTouching(crowd: CrowdState, pairCount: number): number {
  const { bodies, scratch, dt } = crowd;
  const { ints, floats } = bodies;
  const { Velocity } = crowd.components;
  let count = 0;
  for (let i = 0; i < 2 * pairCount; i++) {
    const body = scratch.pairs[i];
    if (ints[body + Body.Activity] & Activity.InContact) continue;
    ints[body + Body.Activity] |= Activity.InContact;
    const id = (body / Body.Words) | 0;
    const moves = !isCarried(crowd, id) && Math.abs(Math.fround((Velocity.x[id] + Velocity.y[id]) * dt)) < Infinity;
    floats[body + Body.MoveX] = moves ? Velocity.x[id] * dt : 0;
    floats[body + Body.MoveY] = moves ? Velocity.y[id] * dt : 0;
    scratch.touching[count++] = id;
  }
  return count;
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
