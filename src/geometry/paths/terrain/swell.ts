// A way that was found for the least walker of a class is swollen to the true radius, and priced anew.
import { createSpot, setSpot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { distanceBetween, pointBetween } from '../../primitives/between.js';
import type { Point } from '../../primitives/point.js';
import { spend, type Work } from '../work.js';
import { baseOf, type Curve, crossingsOf, curvesOf, isBorder, spans } from './curves.js';
import type { Exploration } from './explore.js';
import { priceHop, type Way } from './relax.js';
import { priceLeg } from './spans.js';
import { createStop, type Stop } from './stops.js';

/** A stop that is added beside a corner stands this many radii from it, so that its hops clear the arc. */
const DETOUR_RADII = 1.04;
const MAX_DEPTH = 3;

/** A smaller disc's stops as a way on `search.roadmap`. Null if the walker does not get through. */
export function* swell(search: Exploration, stops: readonly Stop[]): Work<Way | null> {
  const way: Way = { stops: [stops[0]], costs: [] };
  let hasArrived = true;
  for (let i = 1; i < stops.length; i++) {
    const next = i + 1 < stops.length ? swellStop(search, stops[i]) : stops[i];
    const hasMissed = !hasArrived;
    // One stop may be lost under what lies beside it.
    hasArrived = extend(search, way, next, MAX_DEPTH);
    if (hasMissed && !hasArrived) return null;
    if (spend(search.trip, 0)) yield;
  }
  return hasArrived ? way : null;
}

function swellStop({ roadmap }: Exploration, stop: Stop): Stop {
  const { radius, slack } = roadmap.terrain.disc;
  const swellCurve = (small: Curve) =>
    curvesOf(roadmap, small.edge).find(
      ({ endX, endY }) => Object.is(endX, small.endX) && Object.is(endY, small.endY),
    ) ?? small;
  const moved = stop.curves.find(({ offset }) => offset > 0);
  if (moved === undefined) return stop;
  const curves = stop.curves.map(swellCurve);
  const outward = pointBetween(baseOf(moved, stop), stop, radius / moved.offset);
  const crossings = curves.length > 1 ? crossingsOf(curves[0], curves[1], slack) : [];
  crossings.sort((one, other) => distanceBetween(one, stop) - distanceBetween(other, stop));
  return stopOn(crossings[0] ?? outward, stop.price, curves, stop.rounds && curves[0]);
}

function stopOn(point: Point, price: number, curves: Curve[], rounds: Curve | null): Stop {
  return createStop(setSpot(createSpot(), point), price, curves, rounds);
}

/** Adds a hop, by way of any corners that it would graze. If there is none, leaves the way as it was. */
function extend(search: Exploration, way: Way, to: Stop, depth: number): boolean {
  const { stops, costs } = way;
  const count = costs.length;
  const from = stops[count];
  const cost = priceHop(search, from, to);
  const detour = depth > 0 ? findDetour(search, from, to, cost) : null;
  if (detour !== null && extend(search, way, detour, depth - 1) && extend(search, way, to, depth - 1)) {
    if (costs.slice(count).reduce((sum, part) => sum + part) < cost) return true;
  }
  stops.length = count + 1;
  costs.length = count;
  if (cost === Infinity) return false;
  setHeight(search.trip.mesh, to);
  stops.push(to);
  costs.push(cost);
  return true;
}

/** A stop beside the corner that reaches furthest into a hop, of those that cost more than its ends. */
function findDetour({ roadmap }: Exploration, from: Stop, to: Stop, cost: number): Stop | null {
  const { terrain } = roadmap;
  const { flood, disc } = terrain;
  const length = distanceBetween(from, to);
  const price = Math.max(from.price, to.price);
  if (cost <= 1.001 * price * length) return null;
  if (cost === Infinity) priceLeg(terrain, from, to, true);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  let least = disc.radius - disc.slack;
  let detour: Stop | null = null;
  for (let i = 0; i < 3 * flood.count; i++) {
    const edge = 3 * flood.triangles[(i / 3) | 0] + (i % 3);
    for (const arc of isBorder(terrain, edge) ? curvesOf(roadmap, edge) : []) {
      const along = (arc.x - from.x) * dx + (arc.y - from.y) * dy;
      const left = (arc.y - from.y) * dx - (arc.x - from.x) * dy;
      if (!(arc.isArc && arc.level > price && along > 0 && along < length && Math.abs(left) < least)) continue;
      const out = Math.sign(left) * DETOUR_RADII * disc.radius;
      const point = { x: arc.x + out * dy, y: arc.y - out * dx };
      if (!spans(arc, point, 0)) continue;
      least = Math.abs(left);
      detour = stopOn(point, price, [arc], arc);
    }
  }
  return detour;
}
