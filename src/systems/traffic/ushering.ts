// Of those that will stop in a lane, the one with the furthest to go enters first, so that none has to pass another.
import { Mode } from '../../components/agent-table.js';
import { takenOf } from '../../components/mirror.js';
import { type Booking, Claim, type Trip } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { hasLineOfSight } from '../../geometry/paths/queries/line-of-sight.js';
import { hasGoal } from '../planner/modes.js';
import { bodiesNear, bodyOf, canPass, lengthLeft, secondsSince } from './bodies.js';
import { isYielding } from './yielding.js';

/** It waits for those within this many radii, and for at most this long. */
const NEAR_RADII = 30;
const MOST_SECONDS = 40;
/** One that walks this many radii ahead will stay ahead. */
const LEAD_RADII = 3;

/** For one whose route ends in the next passage: the least id among those that it should let go first, or -1. */
export function findDeeper(crowd: CrowdState, { waitingSince }: Trip, own: Booking, remaining: number): number {
  if (waitingSince >= 0 && secondsSince(crowd, waitingSince) > MOST_SECONDS) return -1;
  if (canPass(crowd, own.id, own.id, own.way.width)) return -1;
  const { goalKey } = crowd.agents;
  const body = bodyOf(crowd, own.id);
  const booked = [...own.way.stoppers].filter((other) => isAboutToEnter(crowd, other, own, remaining - own.from));
  const unbooked = bodiesNear(crowd, body, NEAR_RADII * body.radius).filter(({ id }) => willComeBy(crowd, id, own));
  const ids = [...booked, ...unbooked].map(({ id }) => id);
  const rivals = ids.filter((id) => goalKey[id] !== goalKey[own.id] && !canPass(crowd, own.id, id, own.way.width));
  return rivals.length > 0 ? Math.min(...rivals) : -1;
}

function isAboutToEnter(crowd: CrowdState, other: Booking, own: Booking, outside: number): boolean {
  const radius = takenOf(crowd).radius[own.id];
  if (!(other.from > own.from + radius && other.from < Infinity)) return false;
  const behind = lengthLeft(crowd, other.id) - other.from;
  const isAhead = other.claim === Claim.Holds && behind < Math.max(0, outside - LEAD_RADII * radius);
  return !isAhead && behind < NEAR_RADII * radius;
}

/** Whether one that has no route for now is bound for a place straight on from the agent's own. */
function willComeBy(crowd: CrowdState, other: number, { id, way: { entry } }: Booking): boolean {
  const isBetweenRoutes = crowd.agents.mode[other] === Mode.Planning || isYielding(crowd.traffic.asides.get(other));
  if (!isBetweenRoutes || !hasGoal(crowd, other)) return false;
  const { goalX, goalY, elevation } = takenOf(crowd);
  const [own, theirs] = [id, other].map((each) => ({ x: goalX[each], y: goalY[each], z: elevation[id] }));
  const [inX, inY] = [own.x - (entry.leftX + entry.rightX) / 2, own.y - (entry.leftY + entry.rightY) / 2];
  return (theirs.x - own.x) * inX + (theirs.y - own.y) * inY > 0 && hasLineOfSight(crowd.mesh, own, theirs);
}
