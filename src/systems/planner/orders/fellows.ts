import { OrderKind, Report } from '../../../components/orders.js';
import type { CrowdState } from '../../../components/world.js';
import { Flag } from '../../../kernel/constants.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../../../kernel/spatial-hash.js';
import { placeOf } from '../errands.js';
import { distanceToTarget, type Zone } from '../zone.js';

/** So many after one target make for its middle, which they can do with one search. */
const THRONG = 48;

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
