// Who gives way to whom, in avoidance and in contacts alike.
import { Flag } from '../constants';
import { intAt, settings, tuning } from './memory';
import { isOnAvoidedLayer } from './neighbours';
import type { Row } from './records.generated';
import { GOLDEN, hypot, TINY } from './vectors';

/** How many times more readily an agent gives way to one of higher priority. */
const DEFERENCE: f32 = 256;
/** The least cosine between the ways of two that walk in a file. */
const IN_FILE: f32 = 0.5;

/** Whether the two squeeze past each other, instead of giving way. In a file they keep their distance. */
export function squeezesPast(row: Row, other: Row): bool {
  if (!((row.flags | other.flags) & Flag.Squeezing) || !(row.flags & other.flags & Flag.CanSqueeze)) return false;
  const agreement = row.desiredX * other.desiredX + row.desiredY * other.desiredY;
  return agreement <= IN_FILE * hypot(row.desiredX, row.desiredY) * hypot(other.desiredX, other.desiredY);
}

/** The share of the giving way that falls to `row`, from 0 to 1. @inline */
export function shareOfYielding(row: Row, other: Row): f32 {
  if (squeezesPast(row, other)) return 0;
  let own = row.inverseMass * stallWeightOf(other);
  let others = other.inverseMass * stallWeightOf(row);
  if ((row.flags | other.flags) & Flag.Particular) {
    // A leader that gave way to its followers would be driven before them for ever.
    const follows = intAt(settings.leader, row.id) === other.id && own > 0;
    const leads = intAt(settings.leader, other.id) === row.id && others > 0;
    if (!isOnAvoidedLayer(other, row) || (follows && !leads)) others = 0;
    else if (leads && !follows) own = 0;
  }
  const rank = (row.flags >>> Flag.PriorityShift) - (other.flags >>> Flag.PriorityShift);
  if (rank < 0) own *= DEFERENCE;
  if (rank > 0) others *= DEFERENCE;
  return own / (own + others + TINY);
}

/** A stalled walker leans harder, each by its own temper, so that two never block each other evenly. */
function stallWeightOf(row: Row): f32 {
  const temper: f32 = 0.5 + <f32>((row.id * GOLDEN) >>> 24) / 256;
  return 1 + select<f32>(tuning.stallWeight * row.stall * temper, 0, (row.flags & Flag.Walker) !== 0);
}
