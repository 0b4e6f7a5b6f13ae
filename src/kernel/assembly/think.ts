// Phase: the agents whose turn it is look at their neighbours, and choose the velocity to hold until their next turn.
// This is the one way in which work is skipped, and any write or order makes it an agent's turn.
import { Flag, Limit, Work } from '../constants';
import { least } from './lanes/simd';
import { chunkEnd, floatAt, intAt, rowIn, setInt, settings, tuning, work } from './memory';
import { findNeighbours, lookInThrong, lookOf, nearestGap, slotOf } from './neighbours';
import { countQueue } from './queue';
import type { Row } from './records.generated';
import { assessThreats, scoreCandidates } from './score';

/** Between two turns, a fast agent covers at most this share of its look. */
const LOOK_SHARE: f32 = 0.2;
const MOST_TICKS: f32 = 1000;

export function think(chunk: i32): void {
  let count = 0;
  for (let slot = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.slotCount); slot < end; slot++) {
    setInt(work + Work.Chosen, count, slot);
    count += <i32>(rowIn(settings.slotRows, slot).thinkAt <= settings.tick);
  }
  for (let i = 0; i < count; i++) chooseVelocity(intAt(work + Work.Chosen, i));
}

function chooseVelocity(slot: i32): void {
  const row = rowIn(settings.slotRows, slot);
  const look = lookInThrong(row);
  const count = findNeighbours(row, slot, look, Limit.Neighbours);
  row.clearance = nearestGap(count, look);

  let company = 0;
  for (let i = 0; i < count; i++) company |= rowIn(work + Work.NeighbourRows, i).flags;
  let flags = (row.flags & ~Flag.Dodging) | select(Flag.MetWalker, 0, (company & Flag.Walker) !== 0);
  // A stander makes way only for walkers.
  const isAtEase = row.desiredX === 0 && row.desiredY === 0 && !(company & Flag.Walker);
  let rest: f32 = isAtEase ? 2 : 1;

  row.nextQueueDepth = row.stall > tuning.reviewSeconds ? countQueue(row, count) : 0;
  if (row.nextQueueDepth > tuning.pressDepth) {
    flags |= Flag.Dodging;
    row.chosenX = 0;
    row.chosenY = 0;
    rest = 4;
  } else if (count > 0 && row.inverseMass > 0 && !isAtEase) {
    const risk = assessThreats(row, count);
    if (risk > 0) {
      const best = scoreCandidates(row, count, risk);
      flags |= Flag.Dodging;
      row.chosenX = floatAt(work + Work.CandidateX, best) * row.maxSpeed;
      row.chosenY = floatAt(work + Work.CandidateY, best) * row.maxSpeed;
      rest = risk > tuning.dangerRisk ? 0.5 : 1;
    }
  }
  row.flags = flags;
  scheduleTurn(row, rest * least(tuning.thinkSeconds, (LOOK_SHARE * lookOf(row)) / row.maxSpeed));
}

/** Ids spread the turns evenly over the ticks. */
function scheduleTurn(row: Row, seconds: f32): void {
  const period = max(1, <i32>least(MOST_TICKS, seconds / settings.dt + 0.25));
  row.thinkAt = settings.tick + period - (<u32>(settings.tick + row.id) % <u32>period);
}

/** Lists an agent's neighbours as its next turn would, and returns how many. It changes nothing. */
export function listNeighbours(row: Row): i32 {
  return row.flags & Flag.Solid ? findNeighbours(row, slotOf(row), lookInThrong(row), Limit.Neighbours) : 0;
}

/** After `listNeighbours`: scores all candidates, and returns the one that it would take. It changes nothing. */
export function weighCandidates(row: Row, count: i32): i32 {
  const risk = assessThreats(row, count);
  const best = scoreCandidates(row, count, risk);
  return risk > 0 ? best : 0;
}
