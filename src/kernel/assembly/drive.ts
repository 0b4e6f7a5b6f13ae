// Phase: accelerate toward the chosen velocity, and turn.
import { Flag, Limit, Work } from '../constants';
import { all, appendLanes, greater, hasFlag, LANES, least, lesser, most, not, pick } from './lanes/simd';
import { chunkEnd, floatAt, intAt, rowAt, rowsAt, settings, tuning, work } from './memory';
import type { Row, Rows } from './records.generated';
import { hypot, lengthOf, shareWithin, TINY } from './vectors';

/** Below this share of its top speed, an agent keeps facing the way that it did. */
const TURNING_PACE: f32 = 0.15;
/** Among contacts it may still change its velocity by this share of its top speed in a tick. */
const LEAST_CHANGE: f32 = 0.08;

export function accelerate(chunk: i32): void {
  const dt = all(settings.dt);
  let turners = 0;
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    const isDodging = hasFlag(rows.flags, Flag.Dodging);
    const changeX = pick(isDodging, rows.chosenX, rows.desiredX) - rows.velocityX;
    const changeY = pick(isDodging, rows.chosenY, rows.desiredY) - rows.velocityY;
    const free = rows.acceleration * dt;
    const press = greater((all(tuning.pressRadii) * rows.radius) / dt, all(LEAST_CHANGE) * rows.maxSpeed);
    const limit = pick(hasFlag(rows.flags, Flag.Touched), lesser(free * all(tuning.pressShare), press), free);

    const isMobile = hasFlag(rows.flags, Flag.Mobile);
    const hasTurnRate = hasFlag(rows.flags, Flag.HasTurnRate);
    const share = pick(isMobile & not(hasTurnRate), shareWithin(lengthOf(changeX, changeY), limit), all(0));
    rows.velocityX += changeX * share;
    rows.velocityY += changeY * share;
    rows.queueDepth = rows.nextQueueDepth;
    faceVelocity(rows);
    turners = appendLanes(work + Work.Chosen, turners, i, isMobile & hasTurnRate);
  }
  for (let i = 0; i < turners; i++) {
    const row = rowAt(intAt(work + Work.Chosen, i));
    const isDodging = (row.flags & Flag.Dodging) !== 0;
    turnToward(row, isDodging ? row.chosenX : row.desiredX, isDodging ? row.chosenY : row.desiredY);
  }
}

/** In place of `accelerate`, for velocities that the game chose. */
export function turn(chunk: i32): void {
  const end = chunkEnd(chunk, settings.rowCount);
  for (let i = chunk * Limit.Chunk; i < end; i += LANES) faceVelocity(rowsAt(i));
  for (let i = chunk * Limit.Chunk; i < end; i++) {
    const row = rowAt(i);
    if (row.flags & Flag.HasTurnRate && row.flags & Flag.Mobile) turnToward(row, row.velocityX, row.velocityY);
  }
}

function faceVelocity(rows: Rows): void {
  const speed = lengthOf(rows.velocityX, rows.velocityY);
  const turns = (speed > all(TURNING_PACE) * rows.maxSpeed) & not(hasFlag(rows.flags, Flag.HasTurnRate));
  const perSpeed = all(1) / greater(speed, all(TINY));
  rows.headingX = pick(turns, rows.velocityX * perSpeed, rows.headingX);
  rows.headingY = pick(turns, rows.velocityY * perSpeed, rows.headingY);
}

/** Turns at the agent's rate, and drives along its heading no faster than lets it make the turn. */
function turnToward(row: Row, wantedX: f32, wantedY: f32): void {
  const rate = floatAt(settings.turnRate, row.id);
  const present = row.velocityX * row.headingX + row.velocityY * row.headingY;
  let wanted = hypot(wantedX, wantedY);
  if (wanted > 0) {
    rotateHeading(row, wantedX / wanted, wantedY / wanted, rate * settings.dt);
    const cosine = (wantedX * row.headingX + wantedY * row.headingY) / wanted;
    const sine = abs(wantedY * row.headingX - wantedX * row.headingY) / wanted;
    wanted = least(wanted * most(cosine, 0), (rate * tuning.overshootRadii * row.radius) / most(1 - cosine, TINY));
    if (row.flags & Flag.UnderWay) {
      // A waypoint inside its turning circle would be circled for ever.
      const distance = hypot(<f32>(row.waypointX - row.x), <f32>(row.waypointY - row.y));
      wanted = least(wanted, (rate * distance) / most(3 * sine, TINY));
    }
    // Time spent turning on the spot is no stall.
    if (cosine < 0.9) row.stall = most(0, row.stall - settings.dt);
  }
  const change = row.acceleration * settings.dt;
  const speed = most(0, most(present - change, least(present + change, wanted)));
  row.velocityX = row.headingX * speed;
  row.velocityY = row.headingY * speed;
}

/** By way of the tangent of half the angle, which needs no sine. Its series is cut short, so it never turns too far. */
function rotateHeading(row: Row, towardX: f32, towardY: f32, maxAngle: f32): void {
  const half: f32 = 0.5 * least(maxAngle, 1000);
  const tangent = half + (half * half * half) / 3;
  const cosine: f32 = (1 - tangent * tangent) / (1 + tangent * tangent);
  let x = towardX;
  let y = towardY;
  if (towardX * row.headingX + towardY * row.headingY < cosine) {
    const side: f32 = row.headingX * towardY > row.headingY * towardX ? 1 : -1;
    const sine = (side * 2 * tangent) / (1 + tangent * tangent);
    x = row.headingX * cosine - row.headingY * sine;
    y = row.headingY * cosine + row.headingX * sine;
  }
  const length = hypot(x, y);
  row.headingX = x / length;
  row.headingY = y / length;
}
