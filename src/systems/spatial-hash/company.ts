// What agents learn from their neighbour lists, beside how to avoid them.
import { Company, distanceFromHome, Gait, State, wake } from '../../components/agent-table.js';
import { type Bodies, recordOf } from '../../components/bodies.js';
import { Activity, Body, Limit } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { reachOf } from '../kernel/neighbours.js';
import { isStill } from '../motion.js';
import { isGathering, isOnHomeStretch } from '../replan/arrival.js';
import { isAhead, isAheadInQueue, MAX_QUEUE_DEPTH } from '../replan/queueing.js';
import { noticeJam } from '../replan/right-of-way.js';
import { noticeBlocker } from '../replan/skirt.js';
import { FREE_RETURNS } from '../replan/standing.js';
import { TUNING } from '../tuning.js';

/** A gap of under this many radii counts as touching. */
const TOUCH_RADII = 0.6;
/** A walker with fewer seconds of stall than this has no need to look round. */
const STRIDING_STALL = 0.3;
/** A centre this many of its radii past the line of a wall is behind it. Less may only be round its corner. */
const BEHIND_RADII = 0.9;

export function noticeCompany(crowd: CrowdState): void {
  const { agents, awake, bodies } = crowd;
  const { ids, count } = crowd.deciding;
  const { cruise } = agents;
  const hasSleepers = awake.count < bodies.count;
  for (let i = 0; i < count; i++) {
    const id = ids[i];
    if (cruise[id] > 0 && !hasSleepers) continue;
    if (hasSleepers) wakeNeighbours(crowd, id);
    const isStriding = agents.gait[id] === Gait.Walk && agents.stall[id] < STRIDING_STALL && agents.jam[id] <= 0;
    const isThronged = bodies.ints[id * Body.Words + Body.NeighbourCount] === Limit.Neighbours;
    agents.company[id] =
      (isThronged ? Company.Throng : 0) | (isStriding && !isGathering(crowd, id) ? 0 : companyOf(crowd, id));
  }
}

/** A walker wakes sleepers ahead of time, so that they can step aside. Any other mover wakes those it may push. */
function wakeNeighbours(crowd: CrowdState, id: number): void {
  const { bodies, agents } = crowd;
  const { ints } = bodies;
  const slot = bodies.slots[id];
  const body = id * Body.Words;
  const isWalking = (ints[body + Body.Activity] & Activity.Walking) !== 0;
  if (!isWalking && isStill(crowd, id)) return;
  for (let i = 0; i < ints[body + Body.NeighbourCount]; i++) {
    if (!isWalking && !(ints[body + Body.Contacts] & (1 << i))) continue;
    const other = ints[body + Body.Neighbours + i];
    if (agents.alert[bodies.ids[other]] > 0) continue;
    if (reachOf(bodies, slot, other) < (1 + TUNING.wakeRadii) * bodies.radius[slot]) wake(agents, bodies.ids[other]);
  }
}

function companyOf(crowd: CrowdState, id: number): number {
  const { bodies, agents } = crowd;
  const { ints } = bodies;
  const slot = bodies.slots[id];
  const body = id * Body.Words;
  let company = agents.gait[id] === Gait.Stand && isEscorted(crowd, id) ? Company.Escorted : 0;
  let depthAhead = Infinity;
  for (let i = 0; i < ints[body + Body.NeighbourCount]; i++) {
    const other = ints[body + Body.Neighbours + i];
    if (ints[recordOf(bodies, other) + Body.Activity] & Activity.Walking) {
      company |= Company.Walker;
      agents.returns[id] = 0;
      if (!touches(bodies, slot, other)) continue;
      const walker = bodies.ids[other];
      noticeJam(crowd, id, walker);
      if (agents.queueDepth[walker] < depthAhead && isAheadInQueue(crowd, id, walker))
        depthAhead = agents.queueDepth[walker];
    } else if (agents.gait[id] !== Gait.Stand && touches(bodies, slot, other)) {
      if (takesHome(crowd, id, bodies.ids[other])) company |= Company.HomeTaken;
      else noticeBlocker(crowd, id, bodies.ids[other]);
    }
  }
  if (depthAhead === Infinity || agents.gait[id] !== Gait.Walk) {
    // A gap ahead closes within a few ticks, unless this is the head of the queue.
    agents.queueDepth[id] = Math.max(0, agents.queueDepth[id] - 1);
    return company;
  }
  agents.queueDepth[id] = Math.min(MAX_QUEUE_DEPTH, depthAhead + 1);
  return depthAhead >= TUNING.pressDepth ? company | Company.Queued : company;
}

/** If it gave way to its followers, they would drive it before them for ever. */
function isEscorted({ agents, bodies }: CrowdState, id: number): boolean {
  const { ints } = bodies;
  const body = id * Body.Words;
  let hasFollower = false;
  for (let i = 0; i < ints[body + Body.NeighbourCount]; i++) {
    const other = bodies.ids[ints[body + Body.Neighbours + i]];
    if (agents.target[other] === agents.eid[id] && agents.target[id] !== agents.eid[other]) hasFollower = true;
    else if (ints[other * Body.Words + Body.Activity] & Activity.Walking) return false;
  }
  return hasFollower;
}

function touches(bodies: Bodies, slot: number, other: number): boolean {
  return reachOf(bodies, slot, other) < (1 + TOUCH_RADII) * bodies.radius[slot];
}

function takesHome(crowd: CrowdState, id: number, other: number): boolean {
  const { agents } = crowd;
  const isSettled = agents.gait[other] === Gait.Stand || agents.state[other] === State.Arrived;
  const dx = agents.x[other] - agents.homeX[id];
  const dy = agents.y[other] - agents.homeY[id];
  const distance = Math.sqrt(dx * dx + dy * dy);
  // With a corner still to round, nearer as the crow flies may be further on foot, or behind a wall.
  const isWinding = !isOnHomeStretch(crowd, id);
  if (!isSettled || !(isWinding ? isAhead(crowd, id, other) : distance < distanceFromHome(agents, id))) return false;
  if (isBehindWall(crowd, id, other)) return false;
  const room = agents.radius[id] + agents.radius[other];
  const homesApart =
    Math.abs(agents.homeX[other] - agents.homeX[id]) + Math.abs(agents.homeY[other] - agents.homeY[id]);
  return (
    homesApart < room || (distance < room && agents.gait[other] === Gait.Stand) || agents.returns[id] > FREE_RETURNS
  );
}

/** Across a thin wall, two agents are as near as if they touched. */
function isBehindWall({ agents, bodies: { floats, ints } }: CrowdState, id: number, other: number): boolean {
  const body = id * Body.Words;
  const wall = body + Body.Walls;
  const depth = (agents.x[other] - agents.x[id]) * floats[wall] + (agents.y[other] - agents.y[id]) * floats[wall + 1];
  return (
    ints[body + Body.WallCount] > 0 &&
    depth > floats[wall + 2] + agents.radius[id] + BEHIND_RADII * agents.radius[other]
  );
}
