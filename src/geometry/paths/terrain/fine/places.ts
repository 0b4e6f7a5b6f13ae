import type { Spot } from '../../../navmesh/spot.js';
import { setHeight } from '../../../navmesh/triangle.js';
import { distanceBetween } from '../../../primitives/between.js';
import { type LevelTerrain, nudge } from '../levels.js';
import { cheaperSideOf } from '../prices.js';
import { createStop, type Stop } from './hops.js';

/** A half-edge plus half the share of the way along it -> where a disc stands for that point. */
export type Places = Map<number, Stop | null>;

/** A disc stands clear of walls and, if it can, of all that is dearer than the edge's cheaper side. Null if nowhere. */
export function placeDisc(
  terrain: LevelTerrain,
  places: Places,
  point: Stop,
  edge: number,
  share: number,
): Stop | null {
  const known = places.get(edge + share / 2);
  if (known !== undefined) return known;
  const { mesh, prices } = terrain;
  const stop = createStop(point, false);
  setHeight(mesh, stop);
  const price = cheaperSideOf(prices, mesh, edge);
  // A vertex that is on no road is of use only if the disc fits right on it.
  stop.level = nudge(terrain, stop, price, (share > 0 && share < 1) || price < prices.plain);
  stop.distance = distanceBetween(point, stop);
  const place = stop.level < Infinity ? stop : null;
  places.set(edge + share / 2, place);
  return place;
}

/** For a disc on or beside dear ground: the nearest place where it is clear of that, for each lower level. */
export function findPorches(terrain: LevelTerrain, spot: Spot): Stop[] {
  return terrain.ceilings.flatMap((ceiling) => {
    const porch = createStop(spot, false);
    return terrain.disc.radius > 0 && nudge(terrain, porch, ceiling) === ceiling && distanceBetween(porch, spot) > 0
      ? porch
      : [];
  });
}

/** Whether a place for one of the triangle's edges is still in the triangle, and touches nothing above `level`. */
export function standsIn(place: Stop, tri: number, level: number): boolean {
  return place.level <= level && (place.distance === 0 || place.triangle === tri);
}
