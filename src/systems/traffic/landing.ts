// Nobody comes off a link on top of another.
import type { Place } from '../../components/orders.js';
import type { CrowdState } from '../../components/world.js';
import { bodyOf, canPass } from './bodies.js';
import { scout, spotAt } from './scout.js';

const MOST_PLACES = 200;
/** The gap that it leaves, in radii. */
const GAP_RADII = 0.1;

/** The free place nearest to a link's end, or null. */
export function findLanding(crowd: CrowdState, id: number, { x, y, z }: Place): Place | null {
  const end = spotAt(crowd, { x, y, z });
  if (end.triangle < 0) return { x, y, z };
  const body = bodyOf(crowd, id);
  const place = scout(
    crowd,
    body,
    {
      limit: MOST_PLACES,
      range: GAP_RADII * body.radius,
      priceOf: () => 0,
      isGoal: ({ touched }) => touched.every((other) => canPass(crowd, id, other.id, 0)),
    },
    end,
  );
  if (!place) return null;
  return place.before ? { x: place.x, y: place.y, z: place.z } : { x, y, z };
}
