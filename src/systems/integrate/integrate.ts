import { Company, Gait, Presence, wake } from '../../components/agent-table.js';
import { type CrowdState, type CrowdWorld, isCarried, Stage } from '../../components/world.js';
import { followFloor, publishPosition } from '../ground/place.js';
import { measureLeeway, slide } from '../ground/slide.js';
import { enterStage, leaveStage } from '../stage.js';
import { readPosition, readVelocity } from '../sync/read-body.js';
import { TUNING } from '../tuning.js';
import { solveContacts } from './contacts.js';

/**
 * Stage 4. Advances `Position` by `Velocity`, pushes overlapping discs apart and slides along walls. No push and no
 * time step carries a disc into a wall. `Velocity` is left as what the agent really did.
 */
export function integrateSystem<World extends CrowdWorld>(world: World): World {
  const crowd = enterStage(world, Stage.Integrate);
  const { scratch } = crowd;
  if (crowd.dt > 0) {
    const touchingCount = crowd.hashed ? solveContacts(crowd) : 0;
    const leftOver = advanceInTheOpen(crowd);
    for (let i = 0; i < leftOver; i++) advance(crowd, scratch.leftOver[i]);
    // Any push still left is a sleeper's.
    for (let i = 0; i < touchingCount; i++) {
      const id = scratch.touching[i];
      if (scratch.pushX[id] !== 0 || scratch.pushY[id] !== 0) advance(crowd, id);
    }
  }
  leaveStage(crowd);
  return world;
}

/** Most agents are unpushed and in the open, and just add their step. Returns how many others are left over. */
function advanceInTheOpen(crowd: CrowdState): number {
  const { dt } = crowd;
  const { ids, count } = crowd.awake;
  const { x, y, seenX, seenY, leeway, gait } = crowd.agents;
  const { pushX, pushY, leftOver } = crowd.scratch;
  let others = 0;
  const { x: positionX, y: positionY } = crowd.components.Position;
  const { x: velocityX, y: velocityY } = crowd.components.Velocity;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    const moveX = velocityX[id] * dt;
    const moveY = velocityY[id] * dt;
    const stride = Math.sqrt(moveX * moveX + moveY * moveY);
    const left = leeway[id] - stride;
    const isFree = (stride === 0 || (left > 0 && gait[id] !== Gait.Stand)) && pushX[id] === 0 && pushY[id] === 0;
    if (isFree && positionX[id] === seenX[id] && positionY[id] === seenY[id]) {
      leeway[id] = left;
      positionX[id] = x[id] += moveX;
      positionY[id] = y[id] += moveY;
      seenX[id] = positionX[id];
      seenY[id] = positionY[id];
    } else {
      leftOver[others++] = id;
    }
  }
  return others;
}

function advance(crowd: CrowdState, id: number): void {
  const { agents, scratch, dt } = crowd;
  const { Position, Velocity } = crowd.components;
  const pushX = scratch.pushX[id];
  const pushY = scratch.pushY[id];
  scratch.pushX[id] = scratch.pushY[id] = 0;
  if (agents.presence[id] !== Presence.Member || isCarried(crowd, id)) return;
  // The game's own systems may have run since the tick began.
  if (Position.x[id] !== agents.seenX[id] || Position.y[id] !== agents.seenY[id]) readPosition(crowd, id);
  if (!Number.isFinite(Velocity.x[id] + Velocity.y[id])) readVelocity(crowd, id);
  if (agents.triangle[id] < 0) return;

  const moveX = Velocity.x[id] * dt + pushX;
  const moveY = Velocity.y[id] * dt + pushY;
  const isAtRest = Velocity.x[id] === 0 && Velocity.y[id] === 0;
  const restStep = (isAtRest ? TUNING.gripSpeed : TUNING.restSpeed) * agents.maxSpeed[id] * dt;
  const wantsToStand = agents.gait[id] === Gait.Stand || (agents.company[id] & Company.Queued) !== 0;
  if (wantsToStand && moveX * moveX + moveY * moveY <= restStep * restStep) {
    Velocity.x[id] = Velocity.y[id] = 0;
  } else {
    const fromX = agents.x[id];
    const fromY = agents.y[id];
    scratch.toX = fromX + moveX;
    scratch.toY = fromY + moveY;
    if (slide(crowd, id) || pushX !== 0 || pushY !== 0) {
      Velocity.x[id] = (agents.x[id] - fromX) / dt;
      Velocity.y[id] = (agents.y[id] - fromY) / dt;
      limitSpeed(crowd, id);
      wake(agents, id);
    }
    followFloor(crowd, id);
    if (pushX === 0 && pushY === 0) measureLeeway(crowd, id);
  }
  publishPosition(crowd, id);
}

function limitSpeed({ agents, components: { Velocity } }: CrowdState, id: number): void {
  const speedSq = Velocity.x[id] * Velocity.x[id] + Velocity.y[id] * Velocity.y[id];
  if (speedSq <= agents.maxSpeed[id] * agents.maxSpeed[id]) return;
  const share = agents.maxSpeed[id] / Math.sqrt(speedSq);
  Velocity.x[id] *= share;
  Velocity.y[id] *= share;
}
