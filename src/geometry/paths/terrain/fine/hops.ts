// Over unequal prices a way is first a chain of straight hops. Spots here hold triangles of the navmesh.
import type { Spot } from '../../../navmesh/spot.js';
import { distanceBetween } from '../../../primitives/between.js';
import { groundAt, type LevelTerrain, swerveOf } from '../levels.js';
import { findSpans, flattenSpans, priceSpans, type Span, spotAlong } from '../spans.js';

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
 * `Infinity` off the floor, or between walls that are closer than the disc is wide, or if it ends across a thin wall from
 * `to.triangle`. Sets that if it is -1.
 */
export function priceHop(terrain: LevelTerrain, from: Stop, to: Stop): number {
  terrain.steps += Steps.PriceHop;
  if (from.link >= 0) return 0;
  const end = createStop(to, false);
  const { spans, swerve } = planHop(terrain, from, end);
  const cost = priceSpans(spans, end);
  if (to.triangle < 0) to.triangle = end.triangle;
  else if (!spans.some(({ triangle }) => triangle === to.triangle)) return Infinity;
  return swerve > 0 ? cost * (1 + swerve / distanceBetween(from, to)) : cost;
}

/**
 * A hop may graze a wall or dearer ground if there is room to swerve, as the finished way will, and then pays for the
 * length of the swerve. With no room it pays for the cheaper side of the gap, whichever side it hugs. Between walls it
 * has no spans.
 */
function planHop(terrain: LevelTerrain, from: Spot, to: Spot): { spans: Span[]; swerve: number } {
  const { plain } = terrain.prices;
  const spans = findSpans(terrain, from, to);
  if (terrain.disc.radius === 0) return { spans, swerve: 0 };
  const length = distanceBetween(from, to);
  let least = plain;
  for (const span of spans) {
    const isGrazed = span.triangle < 0 && span.from > 0 && span.to < length;
    if (!isGrazed) least = Math.max(least, span.price);
  }
  for (const ceiling of terrain.ceilings) {
    const swerve = ceiling < least ? Infinity : swerveOf(groundAt(terrain, ceiling), from, to);
    if (swerve === Infinity) continue;
    for (const span of spans) {
      if (span.triangle < 0 && (span.price === plain || span.price > ceiling)) span.price = ceiling;
    }
    return { spans, swerve };
  }
  return { spans: [], swerve: 0 };
}

/** The same way, with a stop wherever the price changes. */
export function splitAtPrices(terrain: LevelTerrain, stops: Stop[]): Stop[] {
  return stops.flatMap((from, i) => {
    const to = stops[i + 1];
    if (from.link >= 0 || to === undefined) return from;
    terrain.steps += Steps.PriceHop;
    // A part as short as rounding is no change.
    const parts = flattenSpans(planHop(terrain, from, { ...to }).spans).filter(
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
