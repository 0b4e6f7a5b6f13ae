// A change concerns few agents. These find them in one tight pass each, over plain arrays in order of id, so that the
// exact tests run only on a shortlist. They may list too many, and never too few.
import { Ending, Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { magnitudeOf } from '../../geometry/navmesh/assemble.js';
import type { Box } from '../../geometry/primitives/point.js';

/** `Position` may be a float32, and so this share of its size from the true place. */
const ROUNDING = 1e-6;

/** Id -> its `Written` bits. Where the game has written, `Position` may be far from the true place. */
function marksOf({ mover: { heap, settings } }: CrowdState): Uint8Array {
  return heap.bytes.subarray(settings.written);
}

/** The ids whose place is within so many of their radii of a box. Some may be no agents. */
export function listAround(crowd: CrowdState, { minX, minY, maxX, maxY }: Box, radii: number): number[] {
  const { positionX, positionY, radius } = takenOf(crowd);
  const marks = marksOf(crowd);
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    const x = positionX[id];
    const y = positionY[id];
    const reach = radii * radius[id] + ROUNDING * (Math.abs(x) + Math.abs(y));
    const isNear = +(x + reach >= minX) & +(x - reach <= maxX) & +(y + reach >= minY) & +(y - reach <= maxY);
    if (isNear | marks[id]) ids.push(id);
  }
  return ids;
}

/** The agents with a leg of their corridor whose box comes within two radii of this one. */
export function listPassing(crowd: CrowdState, box: Box): number[] {
  const { next, end, mode } = crowd.agents;
  const { x, y } = crowd.corridors;
  const { positionX, positionY, radius } = takenOf(crowd);
  const slack = ROUNDING * magnitudeOf(box);
  const middleX = (box.minX + box.maxX) / 2;
  const middleY = (box.minY + box.maxY) / 2;
  const marks = marksOf(crowd);
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    const last = end[id];
    if (next[id] >= last) continue;
    const reachX = box.maxX - middleX + slack + 2 * radius[id];
    const reachY = box.maxY - middleY + slack + 2 * radius[id];
    // Each bit is a side of the box that a point lies beyond. A leg misses it if both ends share one.
    let dx = positionX[id] - middleX;
    let dy = positionY[id] - middleY;
    let before = +(dx < -reachX) | (+(dx > reachX) << 1) | (+(dy < -reachY) << 2) | (+(dy > reachY) << 3);
    let isNear = mode[id] === Mode.Crossing || marks[id] !== 0;
    for (let at = next[id]; at < last && !isNear; at++) {
      dx = x[at] - middleX;
      dy = y[at] - middleY;
      const sides = +(dx < -reachX) | (+(dx > reachX) << 1) | (+(dy < -reachY) << 2) | (+(dy > reachY) << 3);
      isNear = (sides & before) === 0;
      before = sides;
    }
    if (isNear) ids.push(id);
  }
  return ids;
}

/**
 * The agents that fall short of their goals, and those whose corridor is longer than the way through a box.
 * @param spreads Cost profile -> how many times longer a better way can be.
 */
export function listHopeful(crowd: CrowdState, box: Box, spreads: readonly number[]): number[] {
  const { next, end, ending, mode } = crowd.agents;
  const { x, y } = crowd.corridors;
  const { positionX, positionY, profile } = takenOf(crowd);
  const middleX = (box.minX + box.maxX) / 2;
  const middleY = (box.minY + box.maxY) / 2;
  const across = box.maxX - box.minX + box.maxY - box.minY + ROUNDING * magnitudeOf(box);
  const marks = marksOf(crowd);
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    if (ending[id] !== Ending.AtGoal || mode[id] === Mode.Blocked || mode[id] === Mode.Crossing || marks[id] !== 0) {
      ids.push(id);
      continue;
    }
    const last = end[id];
    if (next[id] >= last) continue;
    let fromX = positionX[id];
    let fromY = positionY[id];
    const there = Math.sqrt((fromX - middleX) * (fromX - middleX) + (fromY - middleY) * (fromY - middleY));
    // Measured along the axes, which can only be longer.
    let length = 0;
    for (let at = next[id]; at < last; at++) {
      length += Math.abs(x[at] - fromX) + Math.abs(y[at] - fromY);
      fromX = x[at];
      fromY = y[at];
    }
    const onward = Math.sqrt((fromX - middleX) * (fromX - middleX) + (fromY - middleY) * (fromY - middleY));
    if (there + onward - across < spreads[profile[id]] * length) ids.push(id);
  }
  return ids;
}
