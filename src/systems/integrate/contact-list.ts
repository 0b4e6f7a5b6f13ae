// The pairs of bodies that could touch in this tick.
import { recordOf } from '../../components/bodies.js';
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

export function listContacts({ bodies, scratch }: CrowdState): number {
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
export function listTouching(crowd: CrowdState, pairCount: number): number {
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
