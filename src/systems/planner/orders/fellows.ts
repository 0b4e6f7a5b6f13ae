import { takenOf } from '../../../components/mirror.js';
import { OrderKind, Report } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { distanceBetween } from '../../../geometry/primitives/between.js';
import { Flag } from '../../../kernel/constants.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../../../kernel/spatial-hash.js';
import { placeOf } from '../errands.js';
import { distanceToTarget, type Zone } from '../zone.js';
import { targetRadiusOf } from './steps.js';

/** So many after one target make for its middle, which they can do with one search. */
const THRONG = 48;
/** A longer chain of attackers is taken for a circle. */
const MAX_CHAIN = 8;
/** In radii outside its range: an attacker further off is still on its way. */
const BRAWL_RADII = 10;

/** Whether the two could take each other's place. */
export function isFellow(crowd: CrowdState, id: number, other: number): boolean {
  const { leaderEid } = crowd.agents;
  const [mine, theirs] = [crowd.orders.get(id), crowd.orders.get(other)];
  if (!mine || theirs?.kind !== OrderKind.Approach || leaderEid[id] !== leaderEid[other]) return false;
  const isSameTarget = leaderEid[id] !== 0 || (mine.x === theirs.x && mine.y === theirs.y);
  const isSameRange = mine.range === theirs.range && mine.minRange === theirs.minRange;
  return isSameTarget && isSameRange && mine.needsSight === theirs.needsSight;
}

/** Whether it touches a fellow who is nearer, and waits for room. */
export function isQueueing(crowd: CrowdState, id: number, zone: Zone): boolean {
  const { mover, orders } = crowd;
  const distance = distanceToTarget(zone, placeOf(crowd, id));
  for (let i = findNeighbours(mover, id) - 1; i >= 0; i--) {
    const { id: other, x, y, radius, flags } = neighbourAt(mover, i);
    if (flags & Flag.Walker || gapToNeighbour(mover, i) > 2 * radius || orders.get(other)?.report !== Report.NoRoom)
      continue;
    if (isFellow(crowd, id, other) && distanceToTarget(zone, { x, y }) < distance) return true;
  }
  return false;
}

export function isInThrong({ followers, agents }: CrowdState, id: number): boolean {
  return (followers.get(agents.leaderEid[id])?.size ?? 0) >= THRONG;
}

/** Whether its target closes with a target of its own, and so on in a circle. Then none of them is going anywhere. */
export function isInBrawl(crowd: CrowdState, id: number): boolean {
  const { leader, radius } = takenOf(crowd);
  for (let i = 0, next = leader[id]; i < MAX_CHAIN; i++, next = leader[next]) {
    const order = crowd.orders.get(next);
    if (order?.kind !== OrderKind.Approach || order.minRange > 0) return false;
    const reach = order.range + targetRadiusOf(crowd, next) + BRAWL_RADII * radius[next];
    if (distanceBetween(placeOf(crowd, next), order) > reach) return false;
  }
  return true;
}
