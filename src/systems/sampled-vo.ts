import { Company, NO_SLOT } from '../components/agent-table.js';
import { Activity, Body } from '../components/body-layout.js';
import { type CrowdState, type CrowdWorld, isCarried, Stage } from '../components/world.js';
import { waitInQueue } from './replan/queueing.js';
import { sortBodies } from './spatial-hash/sort.js';
import { enterStage, leaveStage } from './stage.js';
import { TUNING } from './tuning.js';

/** A squared speed may exceed the limit by this factor, which is what float32 can add. */
const SPEED_SLACK = 1 + 1e-6;
/** A velocity is settled when it changes by less than this share of what the acceleration allows. */
const SETTLED_SHARE = 0.5;

/**
 * Stage 3. Writes `Velocity`: of the candidates round `DesiredVelocity`, the one that best trades a detour against
 * collisions with neighbours and walls, within the agent's speed and acceleration. A game with its own physics stops
 * here.
 */
export function sampledVOSystem<World extends CrowdWorld>(world: World): World {
  const crowd = enterStage(world, Stage.SampledVO);
  if (crowd.awake.count > 0 && crowd.dt > 0) {
    // With the spatial hash left out, the bodies are still needed, but list no neighbours.
    if (!crowd.hashed) sortBodies(crowd);
    writeIntents(crowd);
    crowd.loops.chooseVelocities(crowd.bodies.deciderCount);
    readChoices(crowd);
  }
  leaveStage(crowd);
  return world;
}

function writeIntents(crowd: CrowdState): void {
  const { dt } = crowd;
  const { ids, count } = crowd.deciding;
  const { floats, ints, slots } = crowd.bodies;
  const { radius, maxSpeed, acceleration, runway, stall } = crowd.agents;
  const { x: velocityX, y: velocityY } = crowd.components.Velocity;
  const { x: desiredX, y: desiredY } = crowd.components.DesiredVelocity;
  const { value: maxAcceleration } = crowd.components.MaxAcceleration;
  const { immovable } = crowd.components.Avoidance;
  const { horizonSeconds, caution, stallBoldness, pressRadii, pressShare, leastChange } = TUNING;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (slots[id] === NO_SLOT || (immovable[id] && isCarried(crowd, id))) continue;
    const body = id * Body.Words;
    const horizon = horizonSeconds * maxSpeed[id];
    floats[body + Body.VelocityX] = velocityX[id];
    floats[body + Body.VelocityY] = velocityY[id];
    floats[body + Body.DesiredX] = desiredX[id];
    floats[body + Body.DesiredY] = desiredY[id];
    const change = (maxAcceleration[id] > 0 ? maxAcceleration[id] : acceleration[id]) * dt;
    const press =
      ints[body + Body.Contacts] === 0
        ? change
        : Math.min(pressShare * change, Math.max((pressRadii * radius[id]) / dt, leastChange * maxSpeed[id]));
    floats[body + Body.MaxChange] = press;
    floats[body + Body.Horizon] = runway[id] > 0 && runway[id] < horizon ? runway[id] : horizon;
    floats[body + Body.Caution] = stall[id] > 0 ? caution / (1 + stallBoldness * stall[id]) : caution;

    const limitSq = SPEED_SLACK * maxSpeed[id] * maxSpeed[id];
    if (!(velocityX[id] * velocityX[id] + velocityY[id] * velocityY[id] <= limitSq))
      limit(floats, body, Body.VelocityX);
    if (!(desiredX[id] * desiredX[id] + desiredY[id] * desiredY[id] <= limitSq)) limit(floats, body, Body.DesiredX);
  }
}

/** Cuts a vector in a record down to top speed. One that is not finite becomes zero, so that it cannot spread. */
function limit(floats: Float32Array, body: number, vector: Body): void {
  const x = floats[body + vector];
  const y = floats[body + vector + 1];
  const share = floats[body + Body.MaxSpeed] / Math.sqrt(x * x + y * y);
  floats[body + vector] = share > 0 ? x * share : 0;
  floats[body + vector + 1] = share > 0 ? y * share : 0;
}

function readChoices(crowd: CrowdState): void {
  const { ids, count } = crowd.deciding;
  const { glide, cruise, company } = crowd.agents;
  const { glideSeconds } = TUNING;
  const { floats, ints, slots } = crowd.bodies;
  const { x: velocityX, y: velocityY } = crowd.components.Velocity;
  const { immovable } = crowd.components.Avoidance;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (slots[id] === NO_SLOT || (immovable[id] && isCarried(crowd, id))) continue;
    const body = id * Body.Words;
    velocityX[id] = floats[body + Body.MoveX];
    velocityY[id] = floats[body + Body.MoveY];

    const change =
      Math.abs(velocityX[id] - floats[body + Body.VelocityX]) + Math.abs(velocityY[id] - floats[body + Body.VelocityY]);
    const isSettled = change < SETTLED_SHARE * floats[body + Body.MaxChange];
    const mayGlide = isSettled && cruise[id] > 0 && !(ints[body + Body.Activity] & Activity.Busy);
    if (company[id] & Company.Queued) waitInQueue(crowd, id);
    else if (mayGlide) glide[id] = glideSeconds;
    else continue;
    floats[body + Body.VelocityX] = velocityX[id];
    floats[body + Body.VelocityY] = velocityY[id];
  }
}
