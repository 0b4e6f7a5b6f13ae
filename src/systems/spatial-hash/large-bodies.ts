// A body's scan reaches only far enough for neighbours of usual size, so larger ones announce themselves.
import { type Bodies, recordOf } from '../../components/bodies.js';
import { Body, Limit, Setting } from '../../components/body-layout.js';
import { contactGapOf, notices, reachOf, visitAround } from '../kernel/neighbours.js';

const extent = /* @__PURE__ */ new Float32Array(1);

export function announceLargeBodies(bodies: Bodies): void {
  const { radius, settings } = bodies;
  for (let slot = 0; slot < bodies.count; slot++) {
    if (radius[slot] <= settings[Setting.UsualRadius]) continue;
    extent[0] = 3 * radius[slot] + bodies.cellSize;
    visitAround(bodies, slot, extent, announce);
  }
}

function announce(bodies: Bodies, large: number, start: number, end: number): void {
  const { floats, radius } = bodies;
  for (let slot = start; slot < end; slot++) {
    const body = recordOf(bodies, slot);
    if (radius[slot] >= radius[large] || !bodies.isDeciding[slot]) continue;
    const isInView = reachOf(bodies, slot, large) < radius[slot] + floats[body + Body.Look];
    if (isInView && notices(bodies, slot, large)) insertNeighbour(bodies, slot, large);
  }
}

/** Where `other` stands among the neighbours of the body in `slot`, or -1. */
export function placeInList(bodies: Bodies, slot: number, other: number): number {
  const { ints } = bodies;
  const body = recordOf(bodies, slot);
  for (let i = 0; i < ints[body + Body.NeighbourCount]; i++) if (ints[body + Body.Neighbours + i] === other) return i;
  return -1;
}

/** Adds a neighbour. In a full list it replaces the furthest, if it is nearer. */
function insertNeighbour(bodies: Bodies, slot: number, other: number): void {
  const { ints } = bodies;
  const body = recordOf(bodies, slot);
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
