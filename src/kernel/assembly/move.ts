// Phase: make the moves. Most stay within their half-planes and leeway, and need no look at the mesh.
import { Flag, Limit, Work } from '../constants';
import { touchGround } from './ground';
import {
  addToDoubles,
  all,
  appendLanes,
  bitsOf,
  type Floats,
  hasFlag,
  LANES,
  type Mask,
  not,
  pick,
  withFlag,
} from './lanes/simd';
import { chunkEnd, intAt, rowAt, rowsAt, settings, tallyOf, tuning, work } from './memory';
import type { Rows } from './records.generated';
import { slide, WALL_TOLERANCE } from './slide';
import { dot, lengthOf, shareWithin } from './vectors';

export function move(chunk: i32): void {
  let others = 0;
  let awake = 0;
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    takeShoves(rows);
    const length = lengthOf(rows.moveX, rows.moveY);
    const moves = length > all(0);
    const isFree = moves & advanceIfFree(rows, length);
    awake += popcnt(bitsOf(moves | hasFlag(rows.flags, Flag.UnderWay | Flag.Steered)));
    others = appendLanes(work + Work.Chosen, others, i, moves & (not(isFree) | hasFlag(rows.flags, Flag.TracksGround)));
  }
  for (let i = 0; i < others; i++) {
    const row = rowAt(intAt(work + Work.Chosen, i));
    slide(row, row.moveX, row.moveY);
    if (row.flags & Flag.TracksGround) touchGround(row);
  }
  tallyOf(chunk).awake = awake;
}

/** Where a contact changed a move, the velocity becomes what the agent really does. A stander resists a slight shove. */
function takeShoves(rows: Rows): void {
  const dt = all(settings.dt);
  const isTouched = hasFlag(rows.flags, Flag.Touched);
  if (bitsOf(isTouched) === 0) return;
  const isDodging = hasFlag(rows.flags, Flag.Dodging);
  const wanted = lengthOf(pick(isDodging, rows.chosenX, rows.desiredX), pick(isDodging, rows.chosenY, rows.desiredY));
  const isSlight = lengthOf(rows.moveX, rows.moveY) <= all(tuning.gripSpeed) * rows.maxSpeed * dt;
  const grips = isTouched & isSlight & (wanted <= all(0));
  rows.moveX = pick(grips, all(0), rows.moveX);
  rows.moveY = pick(grips, all(0), rows.moveY);
  rows.flags = withFlag(rows.flags, Flag.Touched, isTouched & not(grips));

  const ownX = rows.moveX / dt - rows.pushX;
  const ownY = rows.moveY / dt - rows.pushY;
  const share = shareWithin(lengthOf(ownX, ownY), rows.maxSpeed);
  rows.velocityX = pick(isTouched, ownX * share, rows.velocityX);
  rows.velocityY = pick(isTouched, ownY * share, rows.velocityY);
}

/** Makes and clears the moves that can meet no wall, and says which those were. */
function advanceIfFree(rows: Rows, length: Floats): Mask {
  const firstGap = rows.firstWallGap - dot(rows.moveX, rows.moveY, rows.firstWallX, rows.firstWallY);
  const secondGap = rows.secondWallGap - dot(rows.moveX, rows.moveY, rows.secondWallX, rows.secondWallY);
  const deepest = all(-WALL_TOLERANCE) * rows.radius;
  const isFree = (length < rows.leeway) & (firstGap >= deepest) & (secondGap >= deepest);
  const x = pick(isFree, rows.moveX, all(0));
  const y = pick(isFree, rows.moveY, all(0));
  addToDoubles(rows.x, x);
  addToDoubles(rows.y, y);
  rows.moveX -= x;
  rows.moveY -= y;
  rows.driftX += x;
  rows.driftY += y;
  rows.firstWallGap = pick(isFree, firstGap, rows.firstWallGap);
  rows.secondWallGap = pick(isFree, secondGap, rows.secondWallGap);
  rows.leeway = pick(isFree, rows.leeway - length, rows.leeway);
  return isFree;
}
