// If everybody in a great throng pressed on, those at the front would be crushed. So walkers count how deep in
// a queue they stand, and those far back wait for the one ahead to move.
import { Flag, Work } from '../constants';
import { least, most } from './lanes/simd';
import { floatAt, rowIn, tuning, work } from './memory';
import type { Query } from './neighbours';
import { hypot } from './vectors';

/** Cosines: the other walker is ahead within 60 degrees, and headed the same way within 45. */
const AHEAD: f32 = 0.5;
const SAME_WAY: f32 = 0.7;

/** It veers after a stall this long, among at least this many, of whom one heads against it within 60 degrees. */
const VEER_SECONDS: f32 = 0.15;
const VEER_COMPANY = 4;
const ONCOMING: f32 = -0.5;

/**
 * Whether it should bear right. Two streams that have locked in a passage would only press on each other; so they sort
 * themselves to its sides.
 */
export function mustVeer(query: Query): bool {
  const row = query.row;
  const isHeldUp = row.stall > VEER_SECONDS || (row.flags & Flag.Veering) !== 0;
  if (
    !isHeldUp ||
    !(row.flags & Flag.Walker) ||
    row.flags & (Flag.Watched | Flag.Steered) ||
    query.end - query.first < VEER_COMPANY
  )
    return false;
  const speed = hypot(row.desiredX, row.desiredY);
  for (let i = query.first; i < query.end; i++) {
    const other = rowIn(work + Work.NeighbourRows, i);
    if (!(other.flags & Flag.Walker) || floatAt(work + Work.NeighbourGaps, i) > row.radius) continue;
    const agreement = row.desiredX * other.desiredX + row.desiredY * other.desiredY;
    if (agreement < ONCOMING * speed * hypot(other.desiredX, other.desiredY)) return true;
  }
  return false;
}

/** A stall begins a queue. One that comes up behind a waiter joins it at once, or it would press until it stalled. */
export function countQueue(query: Query): f32 {
  const row = query.row;
  const isStalled = row.stall > tuning.reviewSeconds;
  if (!(row.flags & Flag.Walker) || !(isStalled || query.nearest < tuning.touchRadii * row.radius)) return 0;
  const depth = depthBehindOthers(query);
  return isStalled || depth > tuning.pressDepth + 1 ? depth : 0;
}

function depthBehindOthers(query: Query): f32 {
  const row = query.row;
  const speed = hypot(row.desiredX, row.desiredY);
  let depth: f32 = Infinity;
  for (let i = query.first; i < query.end; i++) {
    const other = rowIn(work + Work.NeighbourRows, i);
    const gap = floatAt(work + Work.NeighbourGaps, i);
    if (!(other.flags & Flag.Walker) || gap > tuning.touchRadii * row.radius) continue;
    const toward =
      floatAt(work + Work.NeighbourX, i) * row.desiredX + floatAt(work + Work.NeighbourY, i) * row.desiredY;
    const agreement = row.desiredX * other.desiredX + row.desiredY * other.desiredY;
    const isAhead = toward >= AHEAD * speed * (gap + row.radius + other.radius);
    if (isAhead && agreement > SAME_WAY * speed * hypot(other.desiredX, other.desiredY)) {
      depth = least(depth, other.queueDepth + 1);
    }
  }
  // With a gap ahead it moves up, but is still in the queue.
  return depth < Infinity ? least(depth, 2 * tuning.pressDepth) : most(0, least(row.queueDepth, tuning.pressDepth) - 1);
}
