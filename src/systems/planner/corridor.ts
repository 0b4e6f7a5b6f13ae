// Hands the mover an agent's waypoints, one at a time.
import { Mode } from '../../components/agent-table.js';
import { hasCorridor, linkAt, Summary, sideAt } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { createTangent, solveTangent } from '../../geometry/paths/tangent.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import type { Row } from '../../kernel/records.generated.js';
import { TUNING } from '../../kernel/tuning.js';
import { cancelTrip } from '../traffic/bookings.js';
import { setAlarm, stopDistanceOf } from './arrival.js';
import { isAside, isUnderWay } from './modes.js';
import { rankLeg } from './prices.js';
import { seesWaypoint } from './sight.js';

const leg = /* @__PURE__ */ createTangent();

export function distanceTo(row: Row, x: number, y: number): number {
  const dx = x - row.x;
  const dy = y - row.y;
  return Math.sqrt(dx * dx + dy * dy);
}

export function distanceToWaypoint(row: Row): number {
  return distanceTo(row, row.waypointX, row.waypointY);
}

export function followsCorridor(crowd: CrowdState, id: number): boolean {
  const mode = crowd.agents.mode[id];
  return (isUnderWay(crowd, id) || mode === Mode.Crossing || isAside(mode)) && hasCorridor(crowd.agents, id);
}

/** Also with no corridor at all, when its waypoint is its home. */
export function isOnLastLeg({ agents }: CrowdState, id: number): boolean {
  return agents.next[id] >= agents.end[id] - 1;
}

function legLength({ corridors: { x, y } }: CrowdState, from: number): number {
  const dx = x[from + 1] - x[from];
  const dy = y[from + 1] - y[from];
  return Math.sqrt(dx * dx + dy * dy);
}

/** The length of the corridor after the agent's waypoint, from corner to corner. */
export function lengthBeyond(crowd: CrowdState, id: number): number {
  let length = 0;
  for (let at = crowd.agents.next[id]; at < crowd.agents.end[id] - 1; at++) length += legLength(crowd, at);
  return length;
}

/** The length of the corridor from the agent to its end. */
export function remainingLength(crowd: CrowdState, id: number): number {
  const { corridors, agents } = crowd;
  const next = agents.next[id];
  return distanceTo(rowOf(crowd.mover, id), corridors.x[next], corridors.y[next]) + lengthBeyond(crowd, id);
}

export function publishCorridor({ agents, summaries, components: { Corridor } }: CrowdState, id: number): void {
  if (summaries !== null) summaries[Summary.Size * id] = NaN;
  Corridor.offset[id] = agents.first[id];
  Corridor.length[id] = agents.end[id] - agents.first[id];
  Corridor.cursor[id] = agents.next[id] - agents.first[id];
}

export function dropCorridor(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  agents.first[id] = agents.next[id] = agents.end[id] = 0;
  cancelTrip(crowd.traffic, id);
  publishCorridor(crowd, id);
}

/** Sets out along a corridor that is new, or that it takes up again. */
export function startCorridor(crowd: CrowdState, id: number): void {
  const row = rowOf(crowd.mover, id);
  row.beyond = lengthBeyond(crowd, id);
  row.reviewIn = TUNING.reviewSeconds;
  headForWaypoint(crowd, id);
  // A new route is no progress, or one that keeps asking would never count as stuck.
  row.closest = distanceTo(row, row.waypointX + row.turnRadius * row.exitY, row.waypointY - row.turnRadius * row.exitX);
}

/** Moves on past every waypoint that the agent has cleared. */
export function passWaypoints(crowd: CrowdState, id: number): void {
  const { agents, corridors, mover } = crowd;
  const row = rowOf(mover, id);
  while (!isOnLastLeg(crowd, id) && linkAt(corridors, agents.next[id]) < 0) {
    const isOnPoint = row.turnRadius === 0 && distanceToWaypoint(row) <= row.radius * (0.5 + row.stall);
    if (!isOnPoint && !mover.kernel.hasPassedWaypoint(row.at)) return;
    // Seen from above, a corner can look passed from the floor under or over the next leg.
    if (crowd.mesh.heights !== null && !isOnPoint && !seesWaypoint(crowd, id, agents.next[id] + 1)) return;
    row.beyond = Math.max(0, row.beyond - legLength(crowd, agents.next[id]++));
    row.closest = Infinity;
    headForWaypoint(crowd, id);
  }
}

/** Tells the mover where the agent's waypoint is, how it leaves it and how fast. */
export function headForWaypoint(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  const at = agents.next[id];
  if (hasCorridor(agents, id)) {
    // A waypoint that moves is no progress, nor the lack of it.
    const before = distanceToWaypoint(row);
    row.waypointX = corridors.x[at];
    row.waypointY = corridors.y[at];
    row.closest += distanceToWaypoint(row) - before;
  }
  row.speedLimit = agents.order[id] === 0 ? Infinity : (crowd.orders.get(id)?.speedLimit ?? Infinity);
  row.turnRadius = row.exitX = row.exitY = row.exitSpeed = row.stopDistance = 0;
  if (isOnLastLeg(crowd, id)) {
    row.flags |= Flag.LastLeg;
    row.beyond = 0;
    row.stopDistance = stopDistanceOf(crowd, id);
  } else {
    row.flags &= ~Flag.LastLeg;
    row.turnRadius = sideAt(corridors, at) * row.radius;
    if (linkAt(corridors, at) < 0) aimExit(crowd, id, at + 1);
    row.exitSpeed = exitSpeedOf(crowd, id);
  }
  rankLeg(crowd, id);
  setAlarm(crowd, id);
  publishCorridor(crowd, id);
}

/** Points the row's exit from its waypoint, with its turn radius, to a waypoint of its corridor. */
function aimExit({ corridors, mover }: CrowdState, id: number, to: number): void {
  const row = rowOf(mover, id);
  leg.fromX = row.waypointX;
  leg.fromY = row.waypointY;
  leg.fromRadius = row.turnRadius;
  leg.toX = corridors.x[to];
  leg.toY = corridors.y[to];
  leg.toRadius = sideAt(corridors, to) * row.radius;
  solveTangent(leg);
  // A point is passed at the line that halves the turn, so that a sharp turn is not cut.
  const inward = row.turnRadius === 0 ? 1 / distanceToWaypoint(row) : 0;
  row.exitX = leg.dx + ((row.waypointX - row.x) * inward || 0);
  row.exitY = leg.dy + ((row.waypointY - row.y) * inward || 0);
}

/** The most speed at the waypoint from which it can make that turn, and brake for those that follow. */
export function exitSpeedOf(crowd: CrowdState, id: number): number {
  if (isOnLastLeg(crowd, id)) return 0;
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  const turnRate = takenOf(crowd).turnRate[id] || Infinity;
  const braking = 2 * TUNING.brakingShare * row.acceleration;
  const overshoot = TUNING.overshootRadii * row.radius;
  let limitSq = row.maxSpeed * row.maxSpeed;
  let inX = row.waypointX - row.x;
  let inY = row.waypointY - row.y;
  for (let at = agents.next[id], ahead = 0; braking * ahead < limitSq; ahead += legLength(crowd, at++)) {
    if (at === agents.end[id] - 1) {
      // Even so it must get round this corner.
      return Math.sqrt(Math.min(limitSq, braking * Math.max(overshoot, ahead - stopDistanceOf(crowd, id))));
    }
    const outX = corridors.x[at + 1] - corridors.x[at];
    const outY = corridors.y[at + 1] - corridors.y[at];
    const lengths = Math.sqrt((inX * inX + inY * inY) * (outX * outX + outY * outY));
    const cosine = linkAt(corridors, at) < 0 ? Math.min(1, (inX * outX + inY * outY) / lengths) || 0 : 0;
    // Its speed across the next leg must be lost within the overshoot, and so must its heading's error.
    const bySpeedSq = (2 * row.acceleration * overshoot) / (cosine > 0 ? 1 - cosine * cosine : 1);
    const byHeading = (turnRate * overshoot) / (1 - cosine);
    limitSq = Math.min(limitSq, Math.min(bySpeedSq, byHeading * byHeading) + braking * ahead);
    inX = outX;
    inY = outY;
  }
  return Math.sqrt(limitSq);
}
