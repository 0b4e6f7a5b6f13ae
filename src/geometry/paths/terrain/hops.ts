// Over unequal prices a way is first a chain of straight hops. Spots here hold triangles of the navmesh.
import type { Spot } from '../../navmesh/spot.js';
import { distanceBetween } from '../../primitives/between.js';
import { groundAt, isPinched, type LevelTerrain } from './levels.js';
import { findSpans, flattenSpans, priceSpans, type Span, spotAlong } from './spans.js';

/** Where a hop ends. */
export interface Stop extends Spot {
  /** Whether it must stay where it is: a start, a goal or the end of a link. */
  isFixed: boolean;
  /** The link that leads to the next stop, or -1. */
  link: number;
  /** What the disc pays as it leaves, once `splitAtPrices` has said. */
  price: number;
  /** Once `placeDisc` has said: the level on which the disc fits here. `distance` is then how far it was moved. */
  level: number;
}

/** Costs that differ by less than this share are equal. */
export const TIE = 1 + 1e-9;

const enum Steps {
  PriceHop = 40,
}

export function createStop({ x, y, z, triangle }: Spot, isFixed: boolean): Stop {
  return { x, y, z, triangle, distance: NaN, isFixed, link: -1, price: NaN, level: NaN };
}

/**
 * `Infinity` off the floor, or between walls that are closer than the disc is wide. Sets the triangle of a free `to`.
 */
export function priceHop(terrain: LevelTerrain, from: Stop, to: Stop): number {
  terrain.steps += Steps.PriceHop;
  if (from.link >= 0) return 0;
  const end = createStop(to, false);
  const cost = priceSpans(findHopSpans(terrain, from, end), end);
  if (cost < Infinity && !to.isFixed) to.triangle = end.triangle;
  return cost;
}

/**
 * A hop may graze a wall or dearer ground for nothing if there is room to swerve, as the finished way will. With no
 * room it pays for the cheaper side of the gap, whichever side it hugs. Between walls it has no spans.
 */
function findHopSpans(terrain: LevelTerrain, from: Spot, to: Spot): Span[] {
  const { plain } = terrain.prices;
  const spans = findSpans(terrain, from, to);
  if (terrain.disc.radius === 0) return spans;
  const length = distanceBetween(from, to);
  let least = plain;
  for (const span of spans) {
    const isGrazed = span.triangle < 0 && span.from > 0 && span.to < length;
    if (!isGrazed) least = Math.max(least, span.price);
  }
  const ceiling = terrain.ceilings.find((level) => level >= least && !isPinched(groundAt(terrain, level), from, to));
  if (ceiling === undefined) return [];
  if (ceiling === least) return spans.filter(({ price }) => price <= least);
  for (const span of spans) {
    if (span.triangle < 0 && (span.price === plain || span.price > ceiling)) span.price = ceiling;
  }
  return spans;
}

/** The same way, with a stop wherever the price changes. */
export function splitAtPrices(terrain: LevelTerrain, stops: Stop[]): Stop[] {
  return stops.flatMap((from, i) => {
    const to = stops[i + 1];
    if (from.link >= 0 || to === undefined) return from;
    terrain.steps += Steps.PriceHop;
    // A part as short as rounding is no change.
    const parts = flattenSpans(findHopSpans(terrain, from, { ...to })).filter(
      (part) => part.to - part.from > 100 * terrain.disc.slack,
    );
    const split = parts.map((part, k) => {
      const stop = k === 0 ? from : createStop(spotAlong(from, to, part.from, part.triangle), false);
      stop.price = part.price;
      return stop;
    });
    return split.length > 0 ? split : from;
  });
}
