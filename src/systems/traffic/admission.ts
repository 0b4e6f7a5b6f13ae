// A room that lets all in fills until nobody can reach its doors. So agents wait at a lane while its far side is the more crowded.
import type { Booking, Trip } from '../../components/traffic.js';
import type { CrowdState } from '../../components/world.js';
import { type Gate, widthOfGate } from '../../geometry/navmesh/passages/tolls.js';
import { rowOf } from '../../kernel/mover.js';
import { canPass, secondsSince } from './bodies.js';
import { delayedWithin } from './delays.js';
import { middleOf } from './gates.js';

/** The floor beyond a mouth is a circle of this many radii, and is crowded with this many delayed on it. */
const FLOOR_RADII = 12;
const CROWDED = 16;
/** It takes this many times the near side's number to keep an agent out. */
const EXCESS = 1.5;
/** The far side may never clear. */
const MOST_SECONDS = 60;

/** The least id among those that must leave a crowded far side first, or -1. */
export function findLeaver(crowd: CrowdState, { waitingSince }: Trip, { id, way }: Booking): number {
  const { delays } = crowd.traffic;
  if (delays.size < CROWDED || (waitingSince >= 0 && secondsSince(crowd, waitingSince) > MOST_SECONDS)) return -1;
  const range = FLOOR_RADII * rowOf(crowd.mover, id).radius;
  // Those who want this lane the other way get their turn as it is.
  const oncoming = new Set(Array.from(way.oncoming.claims, (claim) => claim.id));
  const far = delayedBeyond(crowd, way.exit, range).filter((other) => !oncoming.has(other));
  if (far.length < CROWDED || far.length < EXCESS * delayedBeyond(crowd, way.oncoming.exit, range).length) return -1;
  const leavers = far.filter((other) => other !== id && !canPass(crowd, id, other, way.width));
  return leavers.length > 0 ? Math.min(...leavers) : -1;
}

function delayedBeyond(crowd: CrowdState, gate: Gate, range: number): number[] {
  const { leftX, leftY, rightX, rightY } = gate;
  const { x, y } = middleOf(gate);
  const scale = range / widthOfGate(gate);
  return delayedWithin(crowd, { x: x + scale * (leftY - rightY), y: y + scale * (rightX - leftX) }, range);
}
