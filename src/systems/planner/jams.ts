// Ways out of the jams that avoidance cannot undo, for a walker that has long been stalled.
import { Mode } from '../../components/agent-table.js';
import { hasCorridor } from '../../components/corridor-pool.js';
import type { CrowdState } from '../../components/world.js';
import { scramble } from '../../geometry/primitives/random.js';
import { Flag, Limit } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../../kernel/spatial-hash.js';
import { TUNING } from '../../kernel/tuning.js';
import { aimExit, distanceTo, headForWaypoint, isDetouring } from './corridor.js';

const JAM_SECONDS = 1;
/** One that is wedged with another steps back this many radii, in one review of this many. */
const RETREAT_RADII = 6;
const RETREAT_ODDS = 3;

/** Returns whether the agent has left its corridor for now. */
export function easeJam(crowd: CrowdState, id: number): boolean {
  const { agents, mover } = crowd;
  const row = rowOf(mover, id);
  const wasDetouring = isDetouring(crowd, id);
  if (row.stall < JAM_SECONDS || !hasCorridor(agents, id) || agents.mode[id] === Mode.Settling) return wasDetouring;
  if (row.queueDepth > 1) return wasDetouring;
  const count = findNeighbours(mover, id);
  for (let i = 0; i < count; i++) {
    const other = neighbourAt(mover, i);
    if (gapToNeighbour(mover, i) > TUNING.touchRadii * row.radius || !isAhead(row, other)) continue;
    const isFirm = other.inverseMass === 0 || other.flags >>> Flag.PriorityShift > row.flags >>> Flag.PriorityShift;
    if (isFirm && !(other.flags & Flag.Walker) && goRound(crowd, id, other)) return true;
  }
  if (wasDetouring) {
    // This way round is shut too.
    agents.detour[id] *= -1;
    headForWaypoint(crowd, id);
    return false;
  }
  // Behind another walker or in a throng, a long stall is only a wait.
  const isWedged = count > 0 && count < Limit.Neighbours && row.queueDepth === 0;
  return isWedged && row.stall > 2 * TUNING.stuckSeconds && stepBack(crowd, id);
}

/** Now and then, to let out whoever it has wedged in. */
function stepBack({ agents, mover }: CrowdState, id: number): boolean {
  const row = rowOf(mover, id);
  const luck = scramble(scramble(id) + mover.settings.tick) >>> 0;
  const speed = Math.sqrt(row.desiredX * row.desiredX + row.desiredY * row.desiredY);
  if ((luck >>> 1) % RETREAT_ODDS !== 0 || speed === 0) return false;
  const side = luck & 1 ? 1 : -1;
  const scale = (RETREAT_RADII * row.radius) / speed;
  const x = row.x - scale * (0.8 * row.desiredX + 0.6 * side * row.desiredY);
  const y = row.y - scale * (0.8 * row.desiredY - 0.6 * side * row.desiredX);
  agents.detour[id] = 2 * side;
  startDetour(row, x, y, 0);
  row.exitX = -row.desiredX;
  row.exitY = -row.desiredY;
  return true;
}

function startDetour(row: Row, x: number, y: number, turnRadius: number): void {
  row.waypointX = x;
  row.waypointY = y;
  row.turnRadius = turnRadius;
  row.flags &= ~Flag.LastLeg;
  row.stopDistance = row.stall = 0;
  row.exitSpeed = row.maxSpeed;
  row.closest = Infinity;
}

/** Within 60 degrees of where it wants to go. */
function isAhead(row: Row, other: Row): boolean {
  const toward = (other.x - row.x) * row.desiredX + (other.y - row.y) * row.desiredY;
  const speed = Math.sqrt(row.desiredX * row.desiredX + row.desiredY * row.desiredY);
  return toward > 0.5 * speed * distanceTo(row, other.x, other.y);
}

/** Makes a corner of a stander that will not give way, on the side away from the wall. */
function goRound(crowd: CrowdState, id: number, other: Row): boolean {
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  const next = agents.next[id];
  const room = row.radius + other.radius;
  if (distanceTo(other, corridors.x[next], corridors.y[next]) < room) return false;
  const hasWallOnRight = (other.y - row.y) * row.firstWallX > (other.x - row.x) * row.firstWallY;
  // From one stander to the next in a row, it keeps going the same way round.
  const side = Math.sign(agents.detour[id]) || (hasWallOnRight ? -1 : 1);
  agents.detour[id] = 2 * side;
  startDetour(row, other.x, other.y, side * room);
  aimExit(crowd, id, next);
  return true;
}
