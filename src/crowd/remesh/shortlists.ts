// A change concerns few agents. These find them in one tight pass each, over plain arrays in order of id, so that the
// exact tests run only on a shortlist. They may list too many, and never too few.
import { Ending, Mode } from '../../components/agent-table.js';
import { Summary } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { magnitudeOf } from '../../geometry/navmesh/assemble.js';
import type { Box } from '../../geometry/primitives/point.js';

/** `Position` and the summaries may be float32, and so this share of its size from the true place. */
const ROUNDING = 1e-6;

/** Id -> its `Written` bits. Where the game has written, `Position` may be far from the true place. */
function marksOf({ mover: { heap, settings } }: CrowdState): Uint8Array {
  return heap.bytes.subarray(settings.written);
}

/** A box lies within `extent` of its middle, along the axes. Testing that takes one comparison, and seldom a branch. */
function centreOf(box: Box) {
  const { minX, minY, maxX, maxY } = box;
  if (magnitudeOf(box) === Infinity) return { x: 0, y: 0, extent: Infinity };
  const extent = (maxX - minX + maxY - minY) / 2 + 4 * ROUNDING * magnitudeOf(box);
  return { x: (minX + maxX) / 2, y: (minY + maxY) / 2, extent };
}

/** The ids whose place is within so many of their radii of a box. Some may be no agents. */
export function listAround(crowd: CrowdState, box: Box, radii: number): number[] {
  const { positionX, positionY, radius } = takenOf(crowd);
  const { x, y, extent } = centreOf(box);
  const marks = marksOf(crowd);
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    const away = Math.abs(positionX[id] - x) + Math.abs(positionY[id] - y);
    if (away <= extent + 2 * radii * radius[id] || marks[id] !== 0) ids.push(id);
  }
  return ids;
}

/** The agents whose corridor, measured along the axes, is long enough to come within two radii of a box. */
export function listPassing(crowd: CrowdState, box: Box): number[] {
  const { next, end, mode } = crowd.agents;
  const { positionX, positionY, radius } = takenOf(crowd);
  const { x, y, extent } = centreOf(box);
  const summaries = updateSummaries(crowd);
  const marks = marksOf(crowd);
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    const at = Summary.Size * id;
    const there = Math.abs(positionX[id] - x) + Math.abs(positionY[id] - y);
    const onward = Math.abs(summaries[at + Summary.LastX] - x) + Math.abs(summaries[at + Summary.LastY] - y);
    const length = lengthFrom(summaries, at, positionX[id], positionY[id]);
    const mayPass = there + onward <= length + 2 * (extent + 4 * radius[id]);
    if ((mayPass || mode[id] === Mode.Crossing || marks[id] !== 0) && next[id] < end[id]) ids.push(id);
  }
  return ids;
}

/**
 * The agents that are blocked, those that stop short of a goal near a box, and those whose corridor may be longer than
 * the way through it.
 * @param spreads Cost profile -> how many times longer a better way can be.
 */
export function listHopeful(crowd: CrowdState, box: Box, spreads: readonly number[]): number[] {
  const { next, end, ending, mode } = crowd.agents;
  const { positionX, positionY, profile, goalX, goalY, radius } = takenOf(crowd);
  const { x, y, extent } = centreOf(box);
  const summaries = updateSummaries(crowd);
  const marks = marksOf(crowd);
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    const at = Summary.Size * id;
    const lastX = summaries[at + Summary.LastX];
    const lastY = summaries[at + Summary.LastY];
    const thereX = positionX[id] - x;
    const thereY = positionY[id] - y;
    const there = Math.sqrt(thereX * thereX + thereY * thereY);
    const onward = Math.sqrt((lastX - x) * (lastX - x) + (lastY - y) * (lastY - y));
    const length = lengthFrom(summaries, at, positionX[id], positionY[id]);
    let isHopeful = there + onward - 2 * extent < spreads[profile[id]] * length && next[id] < end[id];
    if (ending[id] !== Ending.AtGoal) {
      const shortfall = Math.abs(goalX[id] - lastX) + Math.abs(goalY[id] - lastY) + 2 * radius[id];
      isHopeful ||= ending[id] === Ending.CutOff || next[id] >= end[id] || onward - extent <= 2 * shortfall;
    }
    if (isHopeful || mode[id] === Mode.Blocked || mode[id] === Mode.Crossing || marks[id] !== 0) ids.push(id);
  }
  return ids;
}

/** Along the axes, from a place to the first waypoint and on to the last. */
function lengthFrom(summaries: Float32Array, at: number, x: number, y: number): number {
  const firstLeg = Math.abs(summaries[at + Summary.FirstX] - x) + Math.abs(summaries[at + Summary.FirstY] - y);
  return (1 + 8 * ROUNDING) * (firstLeg + summaries[at + Summary.Length]);
}

function updateSummaries(crowd: CrowdState): Float32Array {
  const { next, end } = crowd.agents;
  crowd.summaries ??= new Float32Array(Summary.Size * crowd.capacity).fill(NaN);
  const { summaries } = crowd;
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    if (Number.isNaN(summaries[Summary.Size * id]) && next[id] < end[id]) summarise(crowd, summaries, id);
  }
  return summaries;
}

function summarise({ agents, corridors: { x, y } }: CrowdState, summaries: Float32Array, id: number): void {
  const first = agents.next[id];
  const last = agents.end[id] - 1;
  const at = Summary.Size * id;
  summaries[at + Summary.FirstX] = x[first];
  summaries[at + Summary.FirstY] = y[first];
  summaries[at + Summary.LastX] = x[last];
  summaries[at + Summary.LastY] = y[last];
  let length = 0;
  for (let to = first + 1; to <= last; to++) {
    length += Math.abs(x[to] - x[to - 1]) + Math.abs(y[to] - y[to - 1]);
  }
  summaries[at + Summary.Length] = length;
}
