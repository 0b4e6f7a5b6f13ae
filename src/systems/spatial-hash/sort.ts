// Counting-sorts the agents by cell.
import { NO_SLOT, Presence } from '../../components/agent-table.js';
import { Setting } from '../../components/body-layout.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { keyCountFor } from '../kernel/load.js';
import { writeStepSettings } from '../kernel/settings.js';
import { gatherBodies } from './gather.js';

/** Up to this many times the typical radius, a body is of usual size. */
const USUAL_SIZES = 2;

/** Fills `bodies`, with no neighbours yet. Returns whether some body is larger than usual. */
export function sortBodies(crowd: CrowdState): boolean {
  const { bodies, members, agents } = crowd;
  const keyCount = keyCountFor(members.count);
  // Rows about as long as the table is high, and odd, so that distant cells seldom share a key.
  bodies.rowStride = Math.floor(Math.sqrt(keyCount)) | 1;
  bodies.keyMask = keyCount - 1;
  const typicalRadius = medianOfFew(crowd, agents.radius);
  bodies.cellSize = 2 * typicalRadius + medianOfFew(crowd, agents.look) || 1;

  bodies.cellStarts.fill(0, 0, keyCount + 1);
  countByCell(crowd);
  bodies.count = turnCountsIntoStarts(bodies.cellStarts, keyCount);
  const largestRadius = handOutSlots(crowd);
  gatherBodies(crowd);
  writeStepSettings(crowd);
  bodies.settings[Setting.UsualRadius] = Math.min(largestRadius, USUAL_SIZES * typicalRadius);
  return largestRadius > USUAL_SIZES * typicalRadius;
}

/** Cells are sized for the median of a few agents, so that a giant does not slow the rest. */
function medianOfFew({ members, scratch: { sample } }: CrowdState, values: Float64Array | Float32Array): number {
  for (let i = 0; i < sample.length; i++)
    sample[i] = values[members.ids[Math.floor((i * members.count) / sample.length)]];
  return sample.sort()[sample.length >> 1];
}

/** Leaves each agent's key in `slots`, and each cell's count one entry late in `cellStarts`. */
function countByCell(crowd: CrowdState): void {
  const { ids, count } = crowd.members;
  const { cellStarts, slots, rowStride, keyMask, cellSize } = crowd.bodies;
  const { x, y, triangle, presence } = crowd.agents;
  const perCell = 1 / cellSize;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const takesRoom = presence[id] === Presence.Member && (triangle[id] >= 0 || isCarried(crowd, id));
    const key = (Math.imul(Math.floor(y[id] * perCell), rowStride) + (Math.floor(x[id] * perCell) | 0)) & keyMask;
    slots[id] = takesRoom ? key : NO_SLOT;
    if (takesRoom) cellStarts[key + 1]++;
  }
}

/** The starts stay one entry late, where handing out a cell's slots turns its start into the next cell's. */
function turnCountsIntoStarts(cellStarts: Int32Array, keyCount: number): number {
  let total = 0;
  for (let key = 1; key <= keyCount; key++) {
    const inCell = cellStarts[key];
    cellStarts[key] = total;
    total = (total + inCell) | 0;
  }
  return total;
}

/** Returns the largest radius. */
function handOutSlots({ members, bodies, agents }: CrowdState): number {
  const { cellStarts, slots, ids, x: sortedX, y: sortedY, radius: sortedRadius } = bodies;
  const { x, y, radius } = agents;
  const { ids: memberIds, count } = members;
  let largestRadius = 0;
  for (let i = 0; i < count; i++) {
    const id = memberIds[i];
    if (slots[id] === NO_SLOT) continue;
    const slot = cellStarts[slots[id] + 1]++;
    slots[id] = slot;
    ids[slot] = id;
    sortedX[slot] = x[id];
    sortedY[slot] = y[id];
    sortedRadius[slot] = radius[id];
    if (radius[id] > largestRadius) largestRadius = radius[id];
  }
  return largestRadius;
}
