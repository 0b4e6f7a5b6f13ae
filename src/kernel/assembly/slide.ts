// A move that may meet a wall. It goes in steps too short to carry the centre past one, and a step whose disc cannot be
// cleared of the walls is not taken.
import { Flag, Step } from '../constants';
import { rankOf, ranksOf, touchGround } from './ground';
import { least, most } from './lanes/simd';
import { settings } from './memory';
import type { Row } from './records.generated';
import { hypot } from './vectors';
import { collectWalls, senseWalls } from './walls';

/** How deep a disc may rest in a wall, in radii: room for float32, and for a gap of exactly its width. */
export const WALL_TOLERANCE: f32 = 5e-4;
/** The longest step, and the furthest that pushing out of walls may then take the centre, in radii. */
const STEP_RADII: f32 = 0.5;
const PUSHED_RADII: f32 = 0.95;
const MAX_STEPS = 256;
const MAX_PUSHES = 8;
/** Below this sine, two walls are too nearly parallel to meet. */
const PARALLEL: f32 = 1e-3;
/** An agent that walks into a wall calls the planner this many times sooner. */
const BUMP_HASTE: f32 = 3;

/** After a stall this long an agent takes any way out, costly or not. */
const SHUN_SECONDS: f32 = 2;
/** One that is on ground which it shuns looks again after this many radii. */
const STRAY_RADII: f32 = 0.25;

/** Moves by (x, y), sliding along walls, which take their share of the velocity. */
export function slide(row: Row, x: f32, y: f32): void {
  const length = hypot(x, y);
  let left = length;
  for (let steps = 0; left > 0 && steps < MAX_STEPS; steps++) {
    const open = least(row.leeway, least(row.firstWallGap, row.secondWallGap));
    const stride = least(left, most(STEP_RADII * row.radius, open));
    const outcome = step(row, x * (stride / length), y * (stride / length));
    left -= stride;
    if (outcome === Step.Deflected) {
      loseSpeedTo(row, row.firstWallX, row.firstWallY, row.firstWallGap);
      loseSpeedTo(row, row.secondWallX, row.secondWallY, row.secondWallGap);
    } else if (outcome === Step.Refused) {
      row.velocityX = row.velocityY = row.pushX = row.pushY = 0;
      return;
    }
  }
}

/** One short move, pushed clear of the walls. */
export function step(row: Row, moveX: f32, moveY: f32): Step {
  touchGround(row);
  if (row.triangle < 0) return Step.Refused;
  const hasStrayed = collectShunning(row);
  const tolerance = WALL_TOLERANCE * row.radius;
  let x = <f64>moveX;
  let y = <f64>moveY;
  let pushes = 0;
  for (senseWalls(row, x, y); row.firstWallGap < -tolerance; senseWalls(row, x, y)) {
    let pushX = row.firstWallX * row.firstWallGap;
    let pushY = row.firstWallY * row.firstWallGap;
    const intoSecond = pushX * row.secondWallX + pushY * row.secondWallY - row.secondWallGap;
    const sine = row.firstWallX * row.secondWallY - row.firstWallY * row.secondWallX;
    if (intoSecond > tolerance && abs(sine) > PARALLEL) {
      // In a wedge, along the first wall until clear of the second.
      pushX += (row.firstWallY * intoSecond) / sine;
      pushY -= (row.firstWallX * intoSecond) / sine;
    }
    x += pushX;
    y += pushY;
    if (++pushes > MAX_PUSHES || hypot(<f32>x, <f32>y) > PUSHED_RADII * row.radius) {
      senseWalls(row, 0, 0);
      return Step.Refused;
    }
  }
  if (hasStrayed) row.leeway = least(row.leeway, STRAY_RADII * row.radius);
  row.x += x;
  row.y += y;
  row.driftX = <f32>x;
  row.driftY = <f32>y;
  return pushes > 0 ? Step.Deflected : Step.Free;
}

/**
 * Collects the walls, and with them the borders of the ground that the agent shuns, unless it is thrown or touches such
 * ground already. Returns whether it left those out.
 */
function collectShunning(row: Row): bool {
  const ranks = ranksOf(row);
  if (row.shunnedRank < 0 && row.stall === 0) row.shunnedRank = -row.shunnedRank;
  const shuns = row.shunnedRank > 0 && ranks !== 0 && (row.flags & Flag.UnderWay) !== 0;
  if (shuns && rankOf(ranks, row.triangle) >= row.shunnedRank) row.reviewIn -= settings.dt;
  else if (shuns && row.stall < SHUN_SECONDS && row.pushX === 0 && row.pushY === 0) {
    collectWalls(row, row.shunnedRank);
    senseWalls(row, 0, 0);
    if (row.firstWallGap >= -4 * WALL_TOLERANCE * row.radius) return false;
  }
  collectWalls(row, 0);
  return shuns || row.shunnedRank < 0;
}

function loseSpeedTo(row: Row, wallX: f32, wallY: f32, gap: f32): void {
  if (gap > 20 * WALL_TOLERANCE * row.radius) return;
  const own = most(0, row.velocityX * wallX + row.velocityY * wallY);
  const pushed = most(0, row.pushX * wallX + row.pushY * wallY);
  row.velocityX -= own * wallX;
  row.velocityY -= own * wallY;
  row.pushX -= pushed * wallX;
  row.pushY -= pushed * wallY;
  const isHeadedIn = row.desiredX * wallX + row.desiredY * wallY > 0.3 * hypot(row.desiredX, row.desiredY);
  if (isHeadedIn && row.flags & Flag.UnderWay) row.reviewIn -= BUMP_HASTE * settings.dt;
}
