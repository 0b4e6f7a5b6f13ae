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
    if (radius[slot] >= radius[large] || !(ints[body + Body.Activity] & Activity.Awake)) continue;
    const isInView = reachOf(bodies, slot, large) < radius[slot] + floats[body + Body.Look];
    if (isInView && notices(bodies, slot, large)) insertNeighbour(bodies, slot, large);
  }
}

/** Whether `other` is among the first `count` neighbours of the body in `slot`. */
export function lists({ ints }: Bodies, slot: number, other: number, count: number): boolean {
  const list = slot * Body.Words + Body.Neighbours;
  for (let at = list; at < list + count; at++) if (ints[at] === other) return true;
  return false;
}

function insertNeighbour(bodies: Bodies, slot: number, other: number): void {
  const { ints } = bodies;
  const body = slot * Body.Words;
  const list = body + Body.Neighbours;
  const count = ints[body + Body.NeighbourCount];
  if (lists(bodies, slot, other, count)) return;
  const reach = reachOf(bodies, slot, other);
  let at = count;
  while (at > 0 && reachOf(bodies, slot, ints[list + at - 1]) > reach) at--;
  if (at === Limit.Neighbours) return;
  ints.copyWithin(list + at + 1, list + at, list + Limit.Neighbours - 1);
  ints[list + at] = other;
  ints[body + Body.NeighbourCount] = Math.min(Limit.Neighbours, count + 1);
  if (reach < bodies.radius[slot] + contactGapOf(bodies, slot)) {
    ints[body + Body.ContactCount] = Math.min(Limit.Neighbours, ints[body + Body.ContactCount] + 1);
  }
}
