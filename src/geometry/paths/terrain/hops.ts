// Over unequal prices a way is first a chain of straight hops. Spots here hold triangles of the navmesh.
import type { Spot } from '../../navmesh/spot.js';
import { walk, walkFromAnchor } from '../places/enter.js';
import { findSpans, flattenSpans, priceLeg, spotAlong, type Terrain } from './spans.js';

/** Where a hop ends. */
export interface Stop extends Spot {
  /** Whether it must stay where it is: a start, a goal or the end of a link. */
  isFixed: boolean;
  /** The link that leads to the next stop, or -1. */
  link: number;
  /** What the disc pays as it leaves, once `splitAtPrices` has said. */
  price: number;
}

export interface HopTerrain extends Terrain {
  /** The work done and not yet reported, in steps. */
  steps: number;
}

/** Costs that differ by less than this share are equal. */
export const TIE = 1 + 1e-9;

const enum Steps {
  PriceHop = 40,
}

export function createStop({ x, y, z, triangle }: Spot, isFixed: boolean): Stop {
  return { x, y, z, triangle, distance: NaN, isFixed, link: -1, price: NaN };
}

/**
 * `Infinity` off the floor, or between walls that are closer than the disc is wide. Sets the triangle of a free `to`.
 */
export function priceHop(terrain: HopTerrain, from: Stop, to: Stop): number {
  terrain.steps += Steps.PriceHop;
  if (from.link >= 0) return 0;
  const end = createStop(to, false);
  const cost = isPinched(terrain, from, to) ? Infinity : priceLeg(terrain, from, end);
  if (cost < Infinity && !to.isFixed) to.triangle = end.triangle;
  return cost;
}

export function isPinched(terrain: Terrain, from: Spot, to: Spot): boolean {
  return terrain.disc.radius > 0 && walk(terrain.graph, onGraph(terrain, from), to, terrain.disc) < 0;
}

/** A copy of a spot of the navmesh, with the graph's triangle. */
export function onGraph({ graph }: Terrain, spot: Spot): Spot {
  const copy = createStop(spot, false);
  copy.triangle = walkFromAnchor(graph, spot.triangle, spot);
  return copy;
}

/** The same way, with a stop wherever the price changes. */
export function splitAtPrices(terrain: HopTerrain, stops: Stop[]): Stop[] {
  return stops.flatMap((from, i) => {
    const to = stops[i + 1];
    if (from.link >= 0 || to === undefined) return from;
    terrain.steps += Steps.PriceHop;
    // A part as short as rounding is no change.
    const parts = flattenSpans(findSpans(terrain, from, { ...to })).filter(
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
