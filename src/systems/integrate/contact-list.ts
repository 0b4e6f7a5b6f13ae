// The pairs of bodies that could touch in this tick, copied into small arrays that the solver's passes stay within.
import { Activity, Body } from '../../components/body-layout.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { withRoom } from '../../geometry/primitives/arrays.js';
import { giveToward } from '../kernel/scoring.js';
import { placeInList } from '../spatial-hash/large-bodies.js';
import { TUNING } from '../tuning.js';

/** The floats of one contact between a first and a second body. */
export const enum Contact {
  OffsetX,
  OffsetY,
  RestDistance,
  /** The first body's share of a correction, by who gives way. */
  Share,
  Floats,
}

/** The floats of one body that is in some contact. */
export const enum Mover {
  /** Its displacement in this tick, which the solver corrects. */
  MoveX,
  MoveY,
  MaxStride,
  WallCount,
  /** As in its record. */
  Walls,
  Floats = 10,
}

/** Walkers merge when the cosine between their headings is within these. In a file or head-on, neither is behind. */
const MERGE_COSINES_FROM = -0.75;
const MERGE_COSINES_TO = 0.2;
/** Below 1, so that a higher priority still counts for more. */
const MOST_LEAD = 0.95;

/** Fills `scratch.contacts`, and `scratch.pairs` with ids. Returns how many contacts there are. */
export function listContacts({ bodies, deciding, scratch }: CrowdState): number {
  const { ints, floats, ids, slots, isDeciding, x, y, radius } = bodies;
  let count = 0;
  for (let i = 0; i < deciding.count; i++) {
    const id = deciding.ids[i];
    const body = id * Body.Words;
    // An agent that was removed since the hash has lost its slot.
    for (let left = slots[id] < 0 ? 0 : ints[body + Body.Contacts]; left !== 0; left &= left - 1) {
      const slot = slots[id];
      const otherSlot = ints[body + Body.Neighbours + 31 - Math.clz32(left & -left)];
      const otherId = ids[otherSlot];
      const other = otherId * Body.Words;
      // A contact that both list was taken at the lower id.
      const mayBeTaken = otherId < id && isDeciding[otherSlot] === 1;
      if (mayBeTaken && ints[other + Body.Contacts] & (1 << placeInList(bodies, otherSlot, slot))) continue;
      const give = floats[body + Body.Give];
      const bothGive = give + giveToward(bodies, other, body);
      if (bothGive === 0 || slots[otherId] < 0) continue;

      const contact = count * Contact.Floats;
      scratch.pairs = withRoom(scratch.pairs, 2 * count + 2);
      scratch.contacts = withRoom(scratch.contacts, contact + Contact.Floats);
      scratch.pairs[2 * count] = id;
      scratch.pairs[2 * count++ + 1] = otherId;
      scratch.contacts[contact + Contact.OffsetX] = x[otherSlot] - x[slot];
      scratch.contacts[contact + Contact.OffsetY] = y[otherSlot] - y[slot];
      scratch.contacts[contact + Contact.RestDistance] = (radius[slot] + radius[otherSlot]) * (1 + TUNING.skin);
      scratch.contacts[contact + Contact.Share] = give / bothGive;
      if (ints[body + Body.Activity] & ints[other + Body.Activity] & Activity.Walking)
        mergeInTurn(floats, body, other, scratch.contacts, contact);
    }
  }
  return count;
}

/** Two that come at one gap from either side would wedge each other in an arch, so the one behind gives way. */
function mergeInTurn(floats: Float32Array, body: number, other: number, contacts: Float32Array, contact: number): void {
  const oneX = floats[body + Body.DesiredX];
  const oneY = floats[body + Body.DesiredY];
  const otherX = floats[other + Body.DesiredX];
  const otherY = floats[other + Body.DesiredY];
  const speed = Math.sqrt(oneX * oneX + oneY * oneY);
  const otherSpeed = Math.sqrt(otherX * otherX + otherY * otherY);
  const cosine = (oneX * otherX + oneY * otherY) / (speed * otherSpeed);
  if (!(cosine > MERGE_COSINES_FROM && cosine < MERGE_COSINES_TO)) return;
  const ahead =
    (oneX + otherX) * contacts[contact + Contact.OffsetX] + (oneY + otherY) * contacts[contact + Contact.OffsetY];
  const lead = (TUNING.mergeGain * ahead) / ((speed + otherSpeed) * contacts[contact + Contact.RestDistance]);
  const odds = Math.max(-MOST_LEAD, Math.min(MOST_LEAD, lead));
  const share = contacts[contact + Contact.Share];
  contacts[contact + Contact.Share] = (share * (1 + odds)) / (share * (1 + odds) + (1 - share) * (1 - odds));
}

/** Lists each body that is in some contact, and turns `scratch.pairs` into offsets in `scratch.movers`. */
export function listMovers(crowd: CrowdState, pairCount: number): number {
  const { scratch } = crowd;
  const { pairs, touching, moverOf } = scratch;
  let count = 0;
  for (let i = 0; i < 2 * pairCount; i++) {
    const id = pairs[i];
    // An entry of `moverOf` from an earlier tick does not point back at its id.
    if (moverOf[id] >= count || touching[moverOf[id]] !== id) {
      moverOf[id] = count;
      touching[count++] = id;
    }
    pairs[i] = moverOf[id] * Mover.Floats;
  }
  scratch.movers = withRoom(scratch.movers, count * Mover.Floats);
  for (let i = 0; i < count; i++) startMover(crowd, touching[i], i * Mover.Floats);
  return count;
}

function startMover(crowd: CrowdState, id: number, mover: number): void {
  const { dt } = crowd;
  const { movers } = crowd.scratch;
  const { floats, ints } = crowd.bodies;
  const { Velocity } = crowd.components;
  const body = id * Body.Words;
  const moveX = Math.fround(Velocity.x[id] * dt);
  const moveY = Math.fround(Velocity.y[id] * dt);
  const moves = Math.abs(moveX + moveY) < Infinity && (floats[body + Body.Give] > 0 || !isCarried(crowd, id));
  movers[mover + Mover.MoveX] = moves ? moveX : 0;
  movers[mover + Mover.MoveY] = moves ? moveY : 0;
  movers[mover + Mover.MaxStride] = floats[body + Body.MaxSpeed] * TUNING.maxStride * dt;
  movers[mover + Mover.WallCount] = ints[body + Body.WallCount];
  for (let i = 0; i < 3 * ints[body + Body.WallCount]; i++)
    movers[mover + Mover.Walls + i] = floats[body + Body.Walls + i];
}
