// The cheapest way runs exactly along a road's border, where the least swerve would leave an agent beside the road.
import { createSpot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import type { Point } from '../../primitives/point.js';
import { spend, type Work } from '../work.js';
import type { Exploration } from './explore.js';
import { priceHop, priceOfHop, TIE, type Way } from './relax.js';
import { createStop, type Stop } from './stops.js';

/** An agent turns a radius before its waypoint, so that must be further in. */
const INSET_RADII = 1.25;
/** On a narrow road the inset is halved, down to this. */
const LEAST_INSET_RADII = 0.1;

/** Moves each bend on the border of a road that the way follows into the road, but not past its middle. */
export function* keepToRoads(search: Exploration, way: Way): Work<Way> {
  const { terrain } = search.roadmap;
  const { stops, costs } = way;
  const bends = stops.flatMap(({ price }, i) => {
    const isInner = i > 0 && i + 1 < stops.length;
    return isInner && price < terrain.plain && Math.min(priceOfHop(way, i - 1), priceOfHop(way, i)) < terrain.plain
      ? i
      : [];
  });
  for (const i of bends) {
    const inset = insetOf(search, stops[i]);
    if (spend(search.trip, 0)) yield;
    if (inset === null) continue;
    const hops = [priceHop(search, stops[i - 1], inset), priceHop(search, inset, stops[i + 1])];
    const allowance = 4 * INSET_RADII * terrain.disc.radius * terrain.plain;
    if (!(hops[0] + hops[1] < costs[i - 1] + costs[i] + allowance)) continue;
    stops[i] = inset;
    costs.splice(i - 1, 2, ...hops);
  }
  return way;
}

function insetOf(search: Exploration, stop: Stop): Stop | null {
  const { mesh, disc } = search.roadmap.terrain;
  const inward = inwardOf(stop);
  const stopAt = (distance: number) => {
    const inset = createStop(createSpot(), stop.price, [], null);
    inset.x = stop.x + distance * inward.x;
    inset.y = stop.y + distance * inward.y;
    return inset;
  };
  if (inward.x === 0 && inward.y === 0) return null;
  for (let radii = INSET_RADII; radii > LEAST_INSET_RADII; radii /= 2) {
    const distance = radii * disc.radius;
    if (priceHop(search, stop, stopAt(2 * distance)) > TIE * stop.price * 2 * distance) continue;
    const inset = stopAt(distance);
    priceHop(search, stop, inset);
    setHeight(mesh, inset);
    return inset;
  }
  return null;
}

/** The unit direction from a stop into its road; 0, 0 if it is on no road's border. */
function inwardOf({ curves }: Stop): Point {
  const borders = curves.filter(({ isArc, offset }) => !isArc && offset === 0);
  const x = borders.reduce((sum, { dy }) => sum - dy, 0);
  const y = borders.reduce((sum, { dx }) => sum + dx, 0);
  const length = Math.sqrt(x * x + y * y);
  return length > 0.1 ? { x: x / length, y: y / length } : { x: 0, y: 0 };
}
