// Phase: measure progress, and list the agents that need the planner.
import { Flag, Limit } from '../constants';
import {
  all,
  appendLanes,
  bitsOf,
  type Floats,
  greater,
  hasFlag,
  LANES,
  lesser,
  type Mask,
  magnitude,
  not,
  offsetsBetween,
  pick,
} from './lanes/simd';
import { chunkEnd, intAt, rowAt, rowsAt, setInt, settings, tallyOf, tuning } from './memory';
import type { Row, Rows } from './records.generated';
import { dot, lengthOf, positive, TINY } from './vectors';

/** Good progress pays a stall off at most this many times faster than it built up. */
const FASTEST_RECOVERY: f32 = 4;
/** Ground lost beyond this many radii counts as progress when it is made up. */
const SETBACK_RADII: f32 = 4;
/** A point to walk through is passed only from within this many radii. */
const PASSING_RADII: f32 = 4;
/** A little under 1, since in a gap of exactly its width an agent gets no wider of the corner than its radius. */
const CLEARED_SHARE: f32 = 0.98;

export function watchProgress(chunk: i32): void {
  const listed = settings.listed + 4 * chunk * Limit.Chunk;
  const dt = all(settings.dt);
  let count = 0;
  let stuck = 0;
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    const isUnderWay = hasFlag(rows.flags, Flag.UnderWay);
    const fromX = offsetsBetween(rows.waypointX, rows.x);
    const fromY = offsetsBetween(rows.waypointY, rows.y);
    // Measured to where it leaves the corner, which draws nearer all the way round.
    const distance = lengthOf(fromX - rows.turnRadius * rows.exitY, fromY + rows.turnRadius * rows.exitX);

    const stall = pick(isUnderWay, nextStall(rows, distance), all(0));
    rows.stall = stall;
    rows.closest = greater(lesser(rows.closest, distance), distance - all(SETBACK_RADII) * rows.radius);
    stuck += popcnt(bitsOf(stall > all(tuning.stuckSeconds)));
    rows.reviewIn -= pick((stall > all(tuning.reviewSeconds)) | hasFlag(rows.flags, Flag.Watched), dt, all(0));

    const isThere = isUnderWay & ((distance <= rows.alarm) | isPast(rows, fromX, fromY));
    const isDisplaced = not(isUnderWay) & (distance > rows.alarm);
    const isDue = isThere | isDisplaced | (rows.reviewIn < all(0));
    count = appendLanes(listed, count, i, isDue & hasFlag(rows.flags, Flag.Present));
  }
  for (let i = 0; i < count; i++) setInt(listed, i, rowAt(intAt(listed, i)).id);
  tallyOf(chunk).listed = count;
  tallyOf(chunk).stuck = stuck;
}

function nextStall(rows: Rows, distance: Floats): Floats {
  const dt = all(settings.dt);
  const needed = lengthOf(rows.desiredX, rows.desiredY) * dt * all(tuning.stallPace);
  const shortfall = (needed - positive(rows.closest - distance)) / greater(needed, all(TINY));
  const stall = rows.stall + dt * greater(shortfall, all(-FASTEST_RECOVERY));
  return lesser(positive(stall), all(tuning.maxStallSeconds));
}

/** Whether the agents, at this offset from their waypoints, can head for the next ones. */
function isPast(rows: Rows, fromX: Floats, fromY: Floats): Mask {
  const along = dot(fromX, fromY, rows.exitX, rows.exitY);
  const turnRadius = magnitude(rows.turnRadius);
  // How far outside the line on which the next leg leaves the corner, times the turn's radius.
  const wide = (fromX * rows.exitY - fromY * rows.exitX) * rows.turnRadius;
  const isRound = (wide >= all(CLEARED_SHARE) * turnRadius * turnRadius) | ((along >= all(0)) & (wide >= all(0)));
  const reach = all(PASSING_RADII) * rows.radius;
  const isThrough = (along > all(0)) & (dot(fromX, fromY, fromX, fromY) < reach * reach);
  const isCorner = turnRadius > all(0);
  return (isCorner & isRound) | (not(isCorner) & isThrough);
}

export function hasPassedWaypoint(row: Row): bool {
  const lane = (changetype<i32>(row) >> 2) & (LANES - 1);
  const rows = changetype<Rows>(changetype<i32>(row) - 4 * lane);
  const passed = isPast(rows, offsetsBetween(rows.waypointX, rows.x), offsetsBetween(rows.waypointY, rows.y));
  return ((bitsOf(passed) >> lane) & 1) !== 0;
}
