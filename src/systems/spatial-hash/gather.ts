// Copies what avoidance reads into the records.
import { Company, Gait, NO_SLOT, State } from '../../components/agent-table.js';
import type { Bodies } from '../../components/bodies.js';
import { Activity, Body, Setting } from '../../components/body-layout.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { TUNING } from '../tuning.js';

/** Fills the records, and lists who is deciding. */
export function gatherBodies(crowd: CrowdState): void {
  const { bodies } = crowd;
  bodies.isDeciding.fill(0, 0, bodies.count);
  const sharedLayers = fillRecords(crowd);
  bodies.deciderCount = listDeciders(bodies);
  bodies.settings[Setting.IsChoosy] = sharedLayers === 0 || crowd.mesh.heights !== null ? 1 : 0;
}

function listDeciders({ isDeciding, deciders, count }: Bodies): number {
  let listed = 0;
  for (let slot = 0; slot < count; slot++) {
    deciders[listed] = slot;
    listed += isDeciding[slot];
  }
  return listed;
}

/** Returns the layers that every body both is on and avoids. */
function fillRecords(crowd: CrowdState): number {
  const { deciding } = crowd;
  const { ids, count } = crowd.members;
  const { floats, ints, slots, isDeciding } = crowd.bodies;
  const { z, maxSpeed, gait, state, stall, holdsBack, alert, glide, look, company } = crowd.agents;
  const { priority, immovable, layers, mask } = crowd.components.Avoidance;
  const { x: velocityX, y: velocityY } = crowd.components.Velocity;
  const { stallWeight, standerGive, returnerGive } = TUNING;
  let sharedLayers = -1;
  deciding.count = 0;

  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (slots[id] === NO_SLOT) continue;
    sharedLayers &= layers[id] & mask[id];
    if (glide[id] > 0) continue;

    const body = id * Body.Words;
    const isWalking = gait[id] === Gait.Walk ? state[id] !== State.Arrived : gait[id] === Gait.Steer;
    let give = gait[id] === Gait.Stand || holdsBack[id] ? standerGive : isWalking ? 1 : returnerGive;
    if (gait[id] === Gait.Stand && company[id] & Company.Escorted) give = 0;
    // A stalled agent leans harder, each by its own temper, so that two never block each other evenly.
    if (stall[id] > 0 && gait[id] !== Gait.Return)
      give /= 1 + stallWeight * stall[id] * (0.5 + (Math.imul(id, 0x9e3779b1) >>> 24) / 256);

    floats[body + Body.VelocityX] = velocityX[id];
    floats[body + Body.VelocityY] = velocityY[id];
    floats[body + Body.Give] = maxSpeed[id] > 0 ? give : 0;
    floats[body + Body.Elevation] = z[id];
    floats[body + Body.MaxSpeed] = maxSpeed[id];
    ints[body + Body.Layers] = layers[id];
    ints[body + Body.Mask] = mask[id];
    ints[body + Body.Activity] = (isWalking ? Activity.Walking : 0) | (priority[id] << Activity.PriorityShift);
    ints[body + Body.Contacts] = ints[body + Body.NeighbourCount] = 0;
    floats[body + Body.Look] = look[id];
    if (immovable[id]) gatherImmovable(crowd, id);
    if (alert[id] <= 0) continue;
    isDeciding[slots[id]] = 1;
    deciding.ids[deciding.count++] = id;
  }
  return sharedLayers;
}

/** An agent that the game moves counts as walking in just the ticks in which it was moved. */
function gatherImmovable(crowd: CrowdState, id: number): void {
  const { carriedX, carriedY } = crowd.agents;
  const { floats, ints } = crowd.bodies;
  const body = id * Body.Words;
  floats[body + Body.Give] = 0;
  if (!isCarried(crowd, id)) return;
  floats[body + Body.VelocityX] = carriedX[id];
  floats[body + Body.VelocityY] = carriedY[id];
  if (carriedX[id] !== 0 || carriedY[id] !== 0) ints[body + Body.Activity] |= Activity.Walking;
  carriedX[id] = carriedY[id] = 0;
}
