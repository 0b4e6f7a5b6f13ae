// A body's scan reaches only far enough for neighbours of usual size, so larger ones announce themselves.
import type { Bodies } from '../../components/bodies.js';
import { Activity, Body, Limit, Setting } from '../../components/body-layout.js';
import { contactGapOf, notices, reachOf, visitAround } from '../kernel/neighbours.js';

const extent = /* @__PURE__ */ new Float32Array(1);

export function announceLargeBodies(bodies: Bodies): void {
  const { radius, settings, floats } = bodies;
  for (let slot = 0; slot < bodies.count; slot++) {
    if (radius[slot] <= settings[Setting.UsualRadius]) continue;
    extent[0] = 2 * radius[slot] + Math.max(bodies.cellSize, floats[slot * Body.Words + Body.Look]);
    visitAround(bodies, slot, extent, announce);
  }
}

function announce(bodies: Bodies, large: number, start: number, end: number): void {
  const { floats, ints, radius } = bodies;
  for (let slot = start; slot < end; slot++) {
    const body = slot * Body.Words;
    if (radius[slot] >= radius[large] || !(ints[body + Body.Activity] & Activity.Deciding)) continue;
    const isInView = reachOf(bodies, slot, large) < radius[slot] + floats[body + Body.Look];
    if (isInView && notices(bodies, slot, large)) insertNeighbour(bodies, slot, large);
  }
}

/** Where `other` stands among the neighbours of the body in `slot`, or -1. */
export function placeInList({ ints }: Bodies, slot: number, other: number): number {
  const body = slot * Body.Words;
  for (let i = 0; i < ints[body + Body.NeighbourCount]; i++) if (ints[body + Body.Neighbours + i] === other) return i;
  return -1;
}

/** Adds a neighbour. In a full list it replaces the furthest, if it is nearer. */
function insertNeighbour(bodies: Bodies, slot: number, other: number): void {
  const { ints } = bodies;
  const body = slot * Body.Words;
  if (placeInList(bodies, slot, other) >= 0) return;
  const reach = reachOf(bodies, slot, other);
  let place = ints[body + Body.NeighbourCount];
  if (place < Limit.Neighbours) {
    ints[body + Body.NeighbourCount]++;
  } else {
    let furthest = reach;
    for (let i = 0; i < Limit.Neighbours; i++) {
      const listed = reachOf(bodies, slot, ints[body + Body.Neighbours + i]);
      if (listed > furthest) place = i;
      furthest = Math.max(furthest, listed);
    }
    if (place === Limit.Neighbours) return;
  }
  ints[body + Body.Neighbours + place] = other;
  if (reach < bodies.radius[slot] + contactGapOf(bodies, slot)) ints[body + Body.Contacts] |= 1 << place;
}
