import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../../kernel/spatial-hash.js';
import { TUNING } from '../../kernel/tuning.js';
import { placeOf } from './errands.js';
import { walkToPlace } from './places.js';
import { isInZone, type Zone } from './zone.js';

/** In radii: nobody is asked to go further than this to make room. */
const MAX_TRADE = 5;
/** In radii: it takes over a place this near, if the holder is this much further from it. */
const MAX_SEIZE = 4;
const SEIZE_LEAD = 0.2;

/** For one that is held up on the way to its place: a fellow that stands in the way goes there, and leaves it its own. */
export function tradePlaces(crowd: CrowdState, id: number, isFellow: (other: number) => boolean): boolean {
  const { mover, claims } = crowd;
  const { radius } = takenOf(crowd);
  const here = placeOf(crowd, id);
  const { waypointX, waypointY } = rowOf(mover, id);
  const mine = claims.get(id);
  for (let i = findNeighbours(mover, id) - 1; i >= 0 && mine; i--) {
    const { id: other, x, y, inverseMass, flags } = neighbourAt(mover, i);
    const theirs = claims.get(other);
    if (!theirs || inverseMass === 0 || flags & Flag.Walker || radius[other] !== radius[id]) continue;
    const isAhead = (x - here.x) * (waypointX - here.x) + (y - here.y) * (waypointY - here.y) > 0;
    const isNearer =
      distanceBetween(theirs, here) < distanceBetween(mine, here) &&
      distanceBetween(mine, theirs) < MAX_TRADE * radius[id];
    if (!isAhead || !isNearer || gapToNeighbour(mover, i) > TUNING.touchRadii * radius[id] || !isFellow(other))
      continue;
    return walkToPlace(crowd, other, [mine], true) && walkToPlace(crowd, id, [theirs], true);
  }
  return false;
}

/** For one with no place: takes one close by from a fellow who is further from it, and whose way it is probably in. */
export function seizePlace(crowd: CrowdState, id: number, zone: Zone, isFellow: (other: number) => boolean): boolean {
  const { radius } = takenOf(crowd);
  const here = placeOf(crowd, id);
  let [holder, least] = [-1, MAX_SEIZE * radius[id]];
  for (const [other, place] of crowd.claims) {
    const distance = distanceBetween(place, here);
    if (distance > least || (distance === least && other > holder) || radius[other] < radius[id]) continue;
    const isNearer = distance + SEIZE_LEAD * radius[id] < distanceBetween(place, placeOf(crowd, other));
    if (isNearer && isFellow(other) && isInZone(zone, place)) [holder, least] = [other, distance];
  }
  const place = crowd.claims.get(holder);
  return place !== undefined && walkToPlace(crowd, id, [place], true) && crowd.claims.delete(holder);
}
