// Phase: the agents whose turn it is look at their neighbours, and choose the velocity to hold until their next turn.
// This is the one way in which work is skipped, and any write or order makes it an agent's turn.
import { Flag, Limit, Work } from '../constants';
import { appendLanes, hasFlag, LANES, least, upTo } from './lanes/simd';
import { chunkEnd, floatAt, intAt, keepFetched, rowAt, rowIn, rowsAt, setInt, settings, tuning, work } from './memory';
import { addQuery, findNeighbours, lookInThrong, lookOf, measureNeighbours, type Query, queryAt } from './neighbours';
import { countQueue, mustVeer } from './queue';
import type { Row } from './records.generated';
import { assessThreats, horizonOf, scoreCandidates, weighThreats } from './score';

/** Between two turns, a fast agent covers at most this share of its look. */
const LOOK_SHARE: f32 = 0.2;
const MOST_TICKS: f32 = 1000;
/** The share of its speed that an agent keeps while it squeezes past another. */
const SQUEEZING_PACE: f32 = 0.7;

export function think(chunk: i32): void {
  let count = 0;
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    const isDue = upTo(rows.thinkAt, settings.tick) & hasFlag(rows.flags, Flag.Solid);
    count = appendLanes(work + Work.Chosen, count, i, isDue);
  }
  for (let i = 0; i < count; i++) {
    const row = rowAt(intAt(work + Work.Chosen, i));
    setInt(work + Work.Chosen, i, changetype<i32>(row));
    keepFetched(<f32>row.x + row.desiredX + (row.stall + row.clearance));
  }
  for (let next = 0; next < count; ) {
    let queries = 0;
    let neighbours = 0;
    while (next < count && max(queries, neighbours) < Limit.Batch) {
      const row = rowIn(work + Work.Chosen, next++);
      const query = queryAt(queries++);
      neighbours = addQuery(query, row, lookInThrong(row), Limit.Neighbours, neighbours);
      query.horizon = horizonOf(row);
      query.risk = 0;
    }
    measureNeighbours(neighbours);
    assessThreats(neighbours);
    for (let i = 0; i < queries; i++) chooseVelocity(queryAt(i));
  }
}

function chooseVelocity(query: Query): void {
  const row = query.row;
  const meetsWalker = (query.company & Flag.Walker) !== 0;
  let flags = (row.flags & ~Flag.Dodging) | select(Flag.MetWalker, 0, meetsWalker);
  flags = select(flags | Flag.Veering, flags & ~Flag.Veering, mustVeer(query));
  flags = select(flags | Flag.Overlapping, flags & ~Flag.Overlapping, meetsWalker && query.nearest < 0);
  // A stander makes way only for walkers.
  const isAtEase = row.desiredX === 0 && row.desiredY === 0 && !meetsWalker;
  let rest: f32 = isAtEase ? 2 : 1;

  row.clearance = query.nearest;
  row.nextQueueDepth = countQueue(query);
  if (row.nextQueueDepth > tuning.pressDepth) {
    flags |= Flag.Dodging;
    row.chosenX = 0;
    row.chosenY = 0;
    rest = 4;
  } else if (query.risk > tuning.slightRisk * row.maxSpeed && row.inverseMass > 0 && !isAtEase) {
    const risk = weighThreats(query);
    if (risk > 0) {
      const best = scoreCandidates(query, risk);
      flags |= Flag.Dodging;
      row.chosenX = floatAt(work + Work.CandidateX, best) * row.maxSpeed;
      row.chosenY = floatAt(work + Work.CandidateY, best) * row.maxSpeed;
      rest = risk > tuning.dangerRisk ? 0.5 : 1;
    }
  }
  if (flags & Flag.Squeezing && !(flags & Flag.Dodging) && row.clearance < 0) {
    flags |= Flag.Dodging;
    row.chosenX = SQUEEZING_PACE * row.desiredX;
    row.chosenY = SQUEEZING_PACE * row.desiredY;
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
  return row.flags & Flag.Solid ? findNeighbours(row, lookInThrong(row), Limit.Neighbours) : 0;
}

/** After `listNeighbours`: scores all candidates, and returns the one that it would take. It changes nothing. */
export function weighCandidates(row: Row, count: i32): i32 {
  const query = queryAt(0);
  query.horizon = horizonOf(row);
  query.risk = 0;
  assessThreats(count);
  const risk = weighThreats(query);
  const best = scoreCandidates(query, risk);
  return risk > 0 && query.risk > tuning.slightRisk * row.maxSpeed ? best : 0;
}
