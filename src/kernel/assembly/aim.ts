// Phase: turn each waypoint into a desired velocity. An agent aims at the tangent to a circle round its corner, so a
// crowd rounds a corner abreast, and nobody has to touch one exact point.
import { Flag, Limit } from '../constants';
import { all, type Floats, greater, hasFlag, LANES, lesser, magnitude, offsetsBetween, pick, root } from './lanes/simd';
import { chunkEnd, rowsAt, settings, tuning } from './memory';
import type { Rows } from './records.generated';
import { dot, positive, TINY } from './vectors';

/** One that veers aims this far to the right: 37 degrees. */
const VEER_COS: f32 = 0.8;
const VEER_SIN: f32 = 0.6;

export function aim(chunk: i32): void {
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i += LANES) {
    const rows = rowsAt(i);
    const toX = offsetsBetween(rows.x, rows.waypointX);
    const toY = offsetsBetween(rows.y, rows.waypointY);
    const margin = all(tuning.cornerMargin) * rows.radius;
    const turn = rows.turnRadius + greater(all(0) - margin, lesser(margin, rows.turnRadius));
    const distSq = dot(toX, toY, toX, toY);
    // Inside the circle there is no tangent, and the agent walks round it.
    const tangent = root(positive(distSq - turn * turn));
    const norm = greater(greater(distSq, root(distSq) * magnitude(turn)), all(TINY));

    const isSteered = hasFlag(rows.flags, Flag.Steered);
    const aimX = pick(isSteered, rows.exitX, (toX * tangent + toY * turn) / norm);
    const aimY = pick(isSteered, rows.exitY, (toY * tangent - toX * turn) / norm);
    const limit = lesser(rows.speedLimit, rows.maxSpeed);
    const speed = pick(isSteered, limit, lesser(limit, safeSpeed(rows, positive(tangent - rows.stopDistance))));
    const isGoing = hasFlag(rows.flags, Flag.UnderWay | Flag.Steered);
    const veers = hasFlag(rows.flags, Flag.Veering);
    rows.desiredX = pick(isGoing, pick(veers, all(VEER_COS) * aimX + all(VEER_SIN) * aimY, aimX) * speed, all(0));
    rows.desiredY = pick(isGoing, pick(veers, all(VEER_COS) * aimY - all(VEER_SIN) * aimX, aimY) * speed, all(0));
  }
}

/** The speed from which they can brake to their exit speed within `ahead`, in whole ticks, and not step far past it. */
function safeSpeed(rows: Rows, ahead: Floats): Floats {
  const dt = all(settings.dt);
  const braking = rows.acceleration * all(tuning.brakingShare);
  const halfTick = all(0.5) * braking * dt;
  const reserveSq = rows.exitSpeed * rows.exitSpeed + all(2) * braking * ahead;
  const speed = reserveSq / greater(root(reserveSq + halfTick * halfTick) + halfTick, all(TINY));
  return lesser(greater(speed, rows.exitSpeed), (ahead + magnitude(rows.turnRadius)) / dt);
}
