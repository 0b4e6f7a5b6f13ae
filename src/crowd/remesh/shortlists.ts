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

/** The agents whose corridor's box comes within two radii of this one. */
export function listPassing(crowd: CrowdState, { minX, minY, maxX, maxY }: Box): number[] {
  const { next, end, mode } = crowd.agents;
  const { positionX, positionY, radius } = takenOf(crowd);
  const summaries = updateSummaries(crowd);
  const marks = marksOf(crowd);
  const slack = ROUNDING * magnitudeOf({ minX, minY, maxX, maxY });
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    if (next[id] >= end[id]) continue;
    const at = Summary.Size * id;
    const reach = slack + 2 * radius[id];
    const isApart =
      (+(summaries[at + Summary.MinX] > maxX + reach) & +(positionX[id] > maxX + reach)) |
      (+(summaries[at + Summary.MaxX] < minX - reach) & +(positionX[id] < minX - reach)) |
      (+(summaries[at + Summary.MinY] > maxY + reach) & +(positionY[id] > maxY + reach)) |
      (+(summaries[at + Summary.MaxY] < minY - reach) & +(positionY[id] < minY - reach));
    if (!isApart || mode[id] === Mode.Crossing || marks[id] !== 0) ids.push(id);
  }
  return ids;
}

/**
 * The agents that fall short of their goals, and those whose corridor may be longer than the way through a box.
 * @param spreads Cost profile -> how many times longer a better way can be.
 */
export function listHopeful(crowd: CrowdState, box: Box, spreads: readonly number[]): number[] {
  const { next, end, ending, mode } = crowd.agents;
  const { positionX, positionY, profile } = takenOf(crowd);
  const summaries = updateSummaries(crowd);
  const marks = marksOf(crowd);
  const middleX = (box.minX + box.maxX) / 2;
  const middleY = (box.minY + box.maxY) / 2;
  const across = box.maxX - box.minX + box.maxY - box.minY + 4 * ROUNDING * magnitudeOf(box);
  const ids: number[] = [];
  for (let id = 0, span = crowd.mirror.span; id < span; id++) {
    if (ending[id] !== Ending.AtGoal || mode[id] === Mode.Blocked || mode[id] === Mode.Crossing || marks[id] !== 0) {
      ids.push(id);
      continue;
    }
    if (next[id] >= end[id]) continue;
    const at = Summary.Size * id;
    const x = positionX[id];
    const y = positionY[id];
    const firstLeg = Math.abs(summaries[at + Summary.FirstX] - x) + Math.abs(summaries[at + Summary.FirstY] - y);
    const onwardX = summaries[at + Summary.LastX] - middleX;
    const onwardY = summaries[at + Summary.LastY] - middleY;
    const there = Math.sqrt((x - middleX) * (x - middleX) + (y - middleY) * (y - middleY));
    const onward = Math.sqrt(onwardX * onwardX + onwardY * onwardY);
    if (there + onward - across < spreads[profile[id]] * (firstLeg + summaries[at + Summary.Length])) ids.push(id);
  }
  return ids;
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
  summaries[at + Summary.MinX] = summaries[at + Summary.MaxX] = summaries[at + Summary.FirstX] = x[first];
  summaries[at + Summary.MinY] = summaries[at + Summary.MaxY] = summaries[at + Summary.FirstY] = y[first];
  summaries[at + Summary.LastX] = x[last];
  summaries[at + Summary.LastY] = y[last];
  let length = 0;
  for (let to = first + 1; to <= last; to++) {
    length += Math.abs(x[to] - x[to - 1]) + Math.abs(y[to] - y[to - 1]);
    summaries[at + Summary.MinX] = Math.min(summaries[at + Summary.MinX], x[to]);
    summaries[at + Summary.MinY] = Math.min(summaries[at + Summary.MinY], y[to]);
    summaries[at + Summary.MaxX] = Math.max(summaries[at + Summary.MaxX], x[to]);
    summaries[at + Summary.MaxY] = Math.max(summaries[at + Summary.MaxY], y[to]);
  }
  summaries[at + Summary.Length] = length;
}
