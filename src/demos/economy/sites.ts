// Places of work. Each has slots, and a slot is held by one peon at a time.
import type { Box, Point } from 'bitnav';
import { around, centreOf, distance } from '../shared/points.js';

export interface Slot {
  /** Where its holder stands. */
  readonly place: Point;
  /** What its holder works on. Slots at one tree share this. */
  readonly target: Point;
  /** After an eviction nobody is given the slot before this time. */
  restsUntil: number;
}

export interface Site {
  readonly slots: readonly Slot[];
  /** Slot -> the peon that holds it. */
  readonly holders: Map<Slot, number>;
  /** The peons that wait for a slot, first come first served. */
  readonly queue: number[];
  /** Those, and the peons on their way to join them. */
  readonly callers: Set<number>;
  readonly workSeconds: number;
  /** Where a peon that comes from this point waits. */
  gate(from: Point): Point;
  /** Whether a slot that nobody holds can be worked. */
  offers?(slot: Slot): boolean;
  /** Called when the work in a slot is done. */
  finish?(slot: Slot): void;
}

/** Between a building's corners and its ring of slots, and between the ring and the gate. */
const RING_GAP = 0.8;
const GATE_GAP = 4.5;

export function ringSite(building: Box, slotCount: number, workSeconds: number): Site {
  const centre = centreOf(building);
  const radius = distance(centre, { x: building.minX, y: building.minY }) + RING_GAP;
  const places = Array.from({ length: slotCount }, (_, i) => around(centre, radius, (i + 0.5) / slotCount));
  return {
    slots: places.map((place) => ({ place, target: place, restsUntil: 0 })),
    holders: new Map(),
    queue: [],
    callers: new Set(),
    workSeconds,
    gate: ({ x, y }) => around(centre, radius + GATE_GAP, Math.atan2(y - centre.y, x - centre.x) / (2 * Math.PI)),
  };
}

/** The free slot whose target is nearest, if there is one. */
export function nearestFreeSlot(site: Site, from: Point, now: number): Slot | undefined {
  const isFree = (slot: Slot) => slot.restsUntil <= now && !site.holders.has(slot) && (site.offers?.(slot) ?? true);
  const remoteness = ({ target, place }: Slot) => distance(target, from) + distance(place, from) / 100;
  let nearest: Slot | undefined;
  for (const slot of site.slots) {
    if (isFree(slot) && (!nearest || remoteness(slot) < remoteness(nearest))) nearest = slot;
  }
  return nearest;
}
