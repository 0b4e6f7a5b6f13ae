// Takes in a Position or an Elevation that the game wrote.
import { Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { isCoordinate } from '../../geometry/primitives/checks.js';
import { Flag, Step } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { findFooting, heightOf, intrude, placeAgent, publishPosition, setElevation } from '../planner/footing.js';
import { noteJump } from '../planner/goals.js';
import { isCarried, refreshRow } from '../planner/modes.js';
import { standHere } from '../planner/standing.js';
import { reportInvalid } from './outbox.js';

/** A move within this many radii is made as one step, with no search for a place. */
const STEP_RADII = 0.5;

export function checkPosition(crowd: CrowdState, id: number): boolean {
  const { x, y } = crowd.components.Position;
  if (isCoordinate(x[id]) && isCoordinate(y[id])) return true;
  if (crowd.agents.mode[id] !== Mode.Refused) {
    reportInvalid(crowd, id, `Position (${x[id]}, ${y[id]})`, 'finite coordinates');
  }
  return false;
}

/** Puts the row at `Position` and `Elevation`, as they are. */
export function copyPosition(crowd: CrowdState, id: number): void {
  const { Position, Elevation } = crowd.components;
  const row = rowOf(crowd.mover, id);
  row.x = Position.x[id];
  row.y = Position.y[id];
  setElevation(crowd, id, Number.isFinite(Elevation.value[id]) ? Elevation.value[id] : NaN);
}

export function takePosition(crowd: CrowdState, id: number): void {
  const { agents, mover, dt } = crowd;
  const { Position } = crowd.components;
  if (!checkPosition(crowd, id)) {
    publishPosition(crowd, id);
    return;
  }
  mover.isSorted = false;
  const row = rowOf(mover, id);
  const dx = Position.x[id] - row.x;
  const dy = Position.y[id] - row.y;
  if (agents.mode[id] === Mode.Crossing && agents.manualLinks[id]) copyPosition(crowd, id);
  else if (isCarried(crowd, id)) carry(crowd, id, dx, dy);
  else {
    const distance = Math.sqrt(dx * dx + dy * dy);
    const rise = crowd.mesh.heights === null ? 0 : Math.abs(takenOf(crowd).elevation[id] - heightOf(crowd, id));
    // Up to this far it is a step of the game's own physics.
    const stride = Math.max(row.radius, 2 * row.maxSpeed * dt);
    const isJump = distance > stride || !(rise <= stride) || agents.mode[id] === Mode.Crossing;
    if (isJump || distance > STEP_RADII * row.radius || !stepBy(crowd, id, dx, dy)) {
      copyPosition(crowd, id);
      placeAgent(crowd, id);
    }
    row.clearance = 0;
    row.flags |= Flag.Unchecked;
    if (isJump) noteJump(crowd, id);
    else if (agents.mode[id] === Mode.Idle && row.velocityX === 0 && row.velocityY === 0) standHere(crowd, id);
  }
}

function stepBy(crowd: CrowdState, id: number, dx: number, dy: number): boolean {
  const { mover } = crowd;
  const row = rowOf(mover, id);
  const outcome = mover.kernel.step(row.at, dx, dy);
  if (outcome === Step.Free) {
    // The step was rounded to float32, and the game's own numbers must come back unchanged.
    row.x = crowd.components.Position.x[id];
    row.y = crowd.components.Position.y[id];
  }
  if (outcome !== Step.Refused && crowd.mesh.heights !== null) setElevation(crowd, id, heightOf(crowd, id));
  if (row.flags & Flag.TracksGround) mover.kernel.touchGround(row.at);
  return outcome !== Step.Refused;
}

/** An agent that the game moves counts as walking in just the ticks in which it was moved. */
function carry(crowd: CrowdState, id: number, dx: number, dy: number): void {
  const row = rowOf(crowd.mover, id);
  row.velocityX = crowd.dt > 0 ? dx / crowd.dt : 0;
  row.velocityY = crowd.dt > 0 ? dy / crowd.dt : 0;
  copyPosition(crowd, id);
  findFooting(crowd, id);
  intrude(crowd, id);
  crowd.carried.push(id);
}

export function stopCarried(crowd: CrowdState): void {
  for (let id = crowd.carried.pop(); id !== undefined; id = crowd.carried.pop()) {
    if (!isCarried(crowd, id)) continue;
    const row = rowOf(crowd.mover, id);
    // A restore lists those at rest too.
    if (row.velocityX === 0 && row.velocityY === 0) continue;
    row.velocityX = row.velocityY = 0;
    refreshRow(crowd, id);
  }
}
