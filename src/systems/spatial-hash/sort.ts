// Counting-sorts the agents by cell, and gathers what avoidance reads into dense records in that order.
import { Gait, NO_SLOT, Presence, State, WallCache } from '../../components/agent-table.js';
import { Activity, Body, Setting } from '../../components/body-layout.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { keyCountFor } from '../kernel/load.js';
import { keyAt } from '../kernel/neighbours.js';
import { TUNING } from '../tuning.js';

/** Up to this many times the typical radius, a body is of usual size. */
const USUAL_SIZES = 2;
/** However long the time step, an agent looks no further than this many radii. */
const MAX_LOOK_RADII = 24;

/** Returns whether some body is larger than usual. */
export function sortBodies(crowd: CrowdState): boolean {
  const { bodies, members, agents } = crowd;
  const { cellStarts, slots } = bodies;
  const keyCount = keyCountFor(members.count);
  // Rows about as long as the table is high, and odd, so that distant cells seldom share a key.
  bodies.rowStride = Math.floor(Math.sqrt(keyCount)) | 1;
  bodies.keyMask = keyCount - 1;
  const typicalRadius = chooseCellSize(crowd);
  const perCell = 1 / bodies.cellSize;

  // `slots` holds each agent's key until its slot is known.
  let largestRadius = 0;
  cellStarts.fill(0, 0, keyCount + 1);
  for (let i = 0; i < members.count; i++) {
    const id = members.ids[i];
    slots[id] = NO_SLOT;
    if (agents.presence[id] !== Presence.Member || (agents.triangle[id] < 0 && !isCarried(crowd, id))) continue;
    slots[id] = keyAt(bodies, agents.x[id] * perCell, agents.y[id] * perCell);
    cellStarts[slots[id] + 1]++;
    if (agents.radius[id] > largestRadius) largestRadius = agents.radius[id];
  }
  // Each cell's start is kept one entry late, where handing out its slots turns it into the next cell's start.
  let count = 0;
  for (let key = 1; key <= keyCount; key++) {
    const inCell = cellStarts[key];
    cellStarts[key] = count;
    count += inCell;
  }
  for (let i = 0; i < members.count; i++) {
    const id = members.ids[i];
    if (slots[id] !== NO_SLOT) slots[id] = cellStarts[slots[id] + 1]++;
  }
  bodies.count = count;
  for (let i = 0; i < members.count; i++) if (slots[members.ids[i]] !== NO_SLOT) gather(crowd, members.ids[i]);

  bodies.settings[Setting.UsualRadius] = Math.min(largestRadius, USUAL_SIZES * typicalRadius);
  return largestRadius > USUAL_SIZES * typicalRadius;
}

/** Sizes cells for the median of a few agents, so that a giant does not slow the rest. Returns the median radius. */
function chooseCellSize(crowd: CrowdState): number {
  const { members, agents, bodies } = crowd;
  const { sample } = crowd.scratch;
  const pick = (i: number) => members.ids[Math.floor((i * members.count) / sample.length)];
  for (let i = 0; i < sample.length; i++) sample[i] = 2 * agents.radius[pick(i)] + lookOf(crowd, pick(i));
  bodies.cellSize = sample.sort()[sample.length >> 1] || 1;
  for (let i = 0; i < sample.length; i++) sample[i] = agents.radius[pick(i)];
  return sample.sort()[sample.length >> 1];
}

function lookOf({ agents, bodies }: CrowdState, id: number): number {
  const radius = agents.radius[id];
  const speed = agents.maxSpeed[id];
  const ahead = Math.max(radius, Math.min(TUNING.lookRadii * radius, TUNING.lookSeconds * speed));
  return Math.max(ahead, Math.min(MAX_LOOK_RADII * radius, speed * bodies.settings[Setting.ContactSeconds]));
}

function gather(crowd: CrowdState, id: number): void {
  const { agents, bodies } = crowd;
  const { floats, ints } = bodies;
  const { Avoidance } = crowd.components;
  const slot = bodies.slots[id];
  const body = slot * Body.Words;
  const gait = agents.gait[id];
  const isWalking = gait === Gait.Steer || (gait === Gait.Walk && agents.state[id] !== State.Arrived);
  bodies.ids[slot] = id;
  bodies.x[slot] = agents.x[id];
  bodies.y[slot] = agents.y[id];
  bodies.radius[slot] = agents.radius[id];

  // A stalled agent leans harder, each by its own temper, so that two never block each other evenly.
  const temper = 0.5 + (Math.imul(id, 0x9e3779b1) >>> 24) / 256;
  const weight = 1 + TUNING.stallWeight * temper * agents.stall[id];
  const give = gait === Gait.Stand || agents.holdsBack[id] ? TUNING.standerGive : isWalking ? 1 : TUNING.returnerGive;
  floats[body + Body.Give] = Avoidance.immovable[id] || agents.maxSpeed[id] === 0 ? 0 : give / weight;
  floats[body + Body.VelocityX] = floats[body + Body.VelocityY] = 0;
  floats[body + Body.Elevation] = agents.z[id];
  floats[body + Body.MaxSpeed] = agents.maxSpeed[id];
  floats[body + Body.Look] = lookOf(crowd, id);
  ints[body + Body.Layers] = Avoidance.layers[id];
  ints[body + Body.Mask] = Avoidance.mask[id];
  ints[body + Body.Activity] =
    (agents.alert[id] > 0 ? Activity.Awake : 0) |
    (isWalking ? Activity.Walking : 0) |
    (Avoidance.priority[id] << Activity.PriorityShift);
  ints[body + Body.NeighbourCount] = ints[body + Body.ContactCount] = 0;
  for (let i = 0; i < WallCache.NearFloats; i += 3) {
    const near = id * WallCache.NearFloats + i;
    floats[body + Body.Walls + i] = agents.nearWalls[near];
    floats[body + Body.Walls + i + 1] = agents.nearWalls[near + 1];
    floats[body + Body.Walls + i + 2] = Math.max(0, agents.nearWalls[near + 2]);
  }

  if (isCarried(crowd, id) && (agents.carriedX[id] !== 0 || agents.carriedY[id] !== 0)) {
    floats[body + Body.VelocityX] = agents.carriedX[id];
    floats[body + Body.VelocityY] = agents.carriedY[id];
    ints[body + Body.Activity] |= Activity.Walking;
    // It counts as moving only in the ticks in which the game moves it.
    agents.carriedX[id] = agents.carriedY[id] = 0;
  }
}
