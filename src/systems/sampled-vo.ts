import { NO_SLOT } from '../components/agent-table.js';
import { Activity, Body } from '../components/body-layout.js';
import { type CrowdState, type CrowdWorld, isCarried, Stage } from '../components/world.js';
import { writeStepSettings } from './kernel/settings.js';
import { accelerationOf } from './motion.js';
import { sortBodies } from './spatial-hash/sort.js';
import { enterStage, leaveStage } from './stage.js';
import { TUNING } from './tuning.js';

/**
 * Stage 3. Writes `Velocity`: of the candidates round `DesiredVelocity`, the one that best trades a detour against
 * collisions with neighbours and walls, within the agent's speed and acceleration. A game with its own physics stops
 * here.
 */
export function sampledVOSystem<World extends CrowdWorld>(world: World): World {
  const crowd = enterStage(world, Stage.SampledVO);
  const { awake, bodies } = crowd;
  if (awake.count > 0 && crowd.dt > 0) {
    // With the spatial hash left out, the bodies are still needed, but list no neighbours.
    if (!crowd.hashed) {
      writeStepSettings(crowd);
      sortBodies(crowd);
    }
    for (let i = 0; i < awake.count; i++) if (takesPart(crowd, awake.ids[i])) writeIntent(crowd, awake.ids[i]);
    crowd.loops.chooseVelocities(bodies.count);
    for (let i = 0; i < awake.count; i++) if (takesPart(crowd, awake.ids[i])) readChoice(crowd, awake.ids[i]);
  }
  leaveStage(crowd);
  return world;
}

function takesPart(crowd: CrowdState, id: number): boolean {
  return crowd.bodies.slots[id] !== NO_SLOT && !isCarried(crowd, id);
}

function writeIntent(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { floats } = crowd.bodies;
  const { Velocity, DesiredVelocity } = crowd.components;
  const body = crowd.bodies.slots[id] * Body.Words;
  const maxSpeed = agents.maxSpeed[id];
  writeLimited(floats, body + Body.VelocityX, Velocity.x[id], Velocity.y[id], maxSpeed);
  writeLimited(floats, body + Body.DesiredX, DesiredVelocity.x[id], DesiredVelocity.y[id], maxSpeed);
  floats[body + Body.MaxChange] = accelerationOf(crowd, id) * crowd.dt;
  floats[body + Body.Horizon] = Math.min(TUNING.horizonSeconds * maxSpeed, agents.runway[id] || Infinity);
  floats[body + Body.Caution] = TUNING.caution / (1 + TUNING.stallBoldness * agents.stall[id]);
}

/** Writes a vector cut down to `limit`. One that is not finite becomes zero, so that it cannot spread to others. */
function writeLimited(floats: Float32Array, at: number, x: number, y: number, limit: number): void {
  const lengthSq = x * x + y * y;
  const share = lengthSq <= limit * limit ? 1 : limit / Math.sqrt(lengthSq);
  floats[at] = share > 0 ? x * share : 0;
  floats[at + 1] = share > 0 ? y * share : 0;
}

function readChoice({ bodies, components: { Velocity } }: CrowdState, id: number): void {
  const body = bodies.slots[id] * Body.Words;
  if (!(bodies.ints[body + Body.Activity] & Activity.Awake)) return;
  Velocity.x[id] = bodies.floats[body + Body.MoveX];
  Velocity.y[id] = bodies.floats[body + Body.MoveY];
}
