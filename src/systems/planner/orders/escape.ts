// Plans a flight by playing the chase out: a beam search over the runner's strides, against a hunter that takes the
// shortest way after it. A dead end shows as a line of play in which the hunter catches up.
import type { NavMesh } from '../../../geometry/navmesh/mesh.js';
import { hasLineOfSight } from '../../../geometry/paths/queries/line-of-sight.js';
import { slide } from '../../../geometry/paths/queries/slide.js';
import { distanceBetween, pointBetween } from '../../../geometry/primitives/between.js';
import type { Costs } from '../../../geometry/primitives/costs.js';
import type { Point } from '../../../geometry/primitives/point.js';
import { unitVector } from '../../../geometry/primitives/rotation.js';

export interface Chase {
  mesh: NavMesh;
  radius: number;
  costs: Costs | null;
  /** The distance at which the runner is caught. */
  contact: number;
  /** The hunter's speed, as a share of the runner's. */
  pace: number;
  /** How many strides it looks ahead. */
  strides: number;
  /** A hunter off the floor comes in a straight line. */
  ignoresWalls: boolean;
}

export interface Escape {
  points: Point[];
  /** The walking distance between the two at the end. */
  gap: number;
  /** What the plan cost, in search steps. */
  steps: number;
}

interface Play {
  /** From the hunter to the runner. */
  trail: readonly Point[];
  /** Summed over the strides so far. */
  danger: number;
  before: Play | null;
}

/** A stride is this share of the gap, within bounds in radii: a near miss is played finely, and a long lead far. */
const GAP_SHARE = 0.6;
const MIN_STRIDE = 4;
const MAX_STRIDE = 20;
const FIRST_DIRECTIONS = 16;
const DIRECTIONS = 8;
/** The beam keeps the safest play in each square of a grid with this many across the runner's reach. */
const SQUARES = 4;
/** Within this many radii of the hunter, it keeps one for each side of it. */
const CLOSE_RADII = 14;
const SIDES = 5;
/** The danger of a narrow escape is at most that of a gap of this many radii. */
const LEAST_GAP = 0.1;
/** The danger that it puts up with to keep its heading, so that it does not dither between two equal ways. */
const RESOLVE = 0.008;
/** With this many radii of open floor straight ahead for each stride, there is nothing to plan. */
const OPEN_RADII = 5;
const STEPS_PER_STRIDE = 6;

export function lengthOfTrail(trail: readonly Point[]): number {
  let length = 0;
  for (let i = 1; i < trail.length; i++) length += distanceBetween(trail[i - 1], trail[i]);
  return length;
}

const runnerOf = ({ trail }: Play) => trail[trail.length - 1];

/** `heading` is the runner's velocity, as a share of its top speed. */
export function planEscape(chase: Chase, trail: readonly Point[], heading: Point): Escape {
  const { mesh, radius, strides } = chase;
  const [from, start] = trail.slice(-2);
  const away = pointBetween(from, start, 1 + (OPEN_RADII * strides * radius) / distanceBetween(from, start));
  const isOpen = mesh.heights === null && chase.costs === null && Number.isFinite(away.x + away.y);
  if (isOpen && hasLineOfSight(mesh, start, away, { radius })) return { points: [away], gap: Infinity, steps: strides };

  let beam: Play[] = [{ trail, danger: 0, before: null }];
  let steps = 0;
  for (let depth = 1; depth <= strides; depth++) {
    const count = depth === 1 ? FIRST_DIRECTIONS : DIRECTIONS;
    const reach = Math.max(...beam.map((play) => distanceBetween(runnerOf(play), start) + strideAfter(chase, play)));
    const side = (2 * reach) / SQUARES;
    const squares = new Map<number, Play>();
    for (let i = 0; i < count; i++) {
      // Every other stride is turned by half a step, for twice as many headings.
      const direction = unitVector((2 * Math.PI * (i + (depth % 2 ? 0 : 0.5))) / count);
      for (const before of beam) {
        const play = playOn(chase, before, direction);
        if (!play) continue;
        if (depth === 1) play.danger -= RESOLVE * (direction.x * heading.x + direction.y * heading.y);
        const { x, y } = runnerOf(play);
        const square = Math.round((x - start.x) / side) + 4 * SQUARES * Math.round((y - start.y) / side);
        const key = SIDES * square + sideOf(play, radius);
        if (play.danger < (squares.get(key)?.danger ?? Infinity)) squares.set(key, play);
      }
    }
    steps += STEPS_PER_STRIDE * count * beam.length;
    if (squares.size > 0) beam = [...squares.values()];
  }
  const best = beam.reduce((one, other) => (other.danger < one.danger ? other : one));
  const points: Point[] = [];
  for (let play = best; play.before; play = play.before) points.unshift(runnerOf(play));
  return { points, gap: lengthOfTrail(best.trail), steps };
}

/** Which quarter round a close hunter the runner is in, or 0. Without it, cowering would crowd out the dodge beside it. */
function sideOf(play: Play, radius: number): number {
  if (lengthOfTrail(play.trail) >= CLOSE_RADII * radius) return 0;
  const [hunter, runner] = [play.trail[0], runnerOf(play)];
  return 1 + (runner.x > hunter.x ? 1 : 0) + (runner.y > hunter.y ? 2 : 0);
}

function strideAfter({ radius }: Chase, { trail }: Play): number {
  return Math.max(MIN_STRIDE * radius, Math.min(MAX_STRIDE * radius, GAP_SHARE * lengthOfTrail(trail)));
}

/** One stride of each. Null if it ends on forbidden ground. */
function playOn(chase: Chase, before: Play, direction: Point): Play | null {
  const { mesh, radius, contact } = chase;
  const stride = strideAfter(chase, before);
  const from = runnerOf(before);
  const to = slide(mesh, from, { x: from.x + stride * direction.x, y: from.y + stride * direction.y }, { radius });
  if (to.triangle < 0 || chase.costs?.[mesh.areaTypes[to.triangle]] === Infinity) return null;
  let kept = chase.ignoresWalls ? 1 : before.trail.length;
  while (kept > 1 && hasLineOfSight(mesh, to, before.trail[kept - 2])) kept--;
  const trail = advance([...before.trail.slice(0, kept), to], chase.pace * stride);
  const isInSight = before.trail.length === 2 || kept === 1;
  const gap = isInSight ? closestPass(before.trail[0], trail[0], from, to) : lengthOfTrail(trail);
  const danger = (g: number) => radius / Math.max(g - contact, LEAST_GAP * radius);
  const worst = gap < contact + MIN_STRIDE * radius ? gap : lengthOfTrail(trail);
  return { trail, danger: before.danger + danger(worst), before };
}

/** Moves the hunter along the trail, which is changed. */
function advance(trail: Point[], distance: number): Point[] {
  let left = distance;
  while (trail.length > 2 && distanceBetween(trail[0], trail[1]) <= left) {
    left -= distanceBetween(trail[0], trail[1]);
    trail.shift();
  }
  trail[0] = pointBetween(trail[0], trail[1], Math.min(1, left / distanceBetween(trail[0], trail[1])) || 0);
  return trail;
}

/** The least distance between two that move steadily, after the first instant. */
function closestPass(hunterFrom: Point, hunterTo: Point, from: Point, to: Point): number {
  const [x, y] = [from.x - hunterFrom.x, from.y - hunterFrom.y];
  const [dx, dy] = [to.x - hunterTo.x - x, to.y - hunterTo.y - y];
  const time = Math.max(0.25, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
  return distanceBetween({ x, y }, { x: -time * dx, y: -time * dy });
}
