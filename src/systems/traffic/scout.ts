// A short search among agents, which routes know nothing of. A stand-in for the agent takes steps in eight directions
// with the mover's own slide, so it goes just where the agent could, whatever the floor is like.
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';

import { locateSpot } from '../../geometry/navmesh/locate.js';
import { createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { createHeap, popHeap, pushHeap } from '../../geometry/primitives/heap.js';
import type { Point } from '../../geometry/primitives/point.js';
import { Row } from '../../kernel/records.generated.js';
import { bodiesNear, PASSING_ROOM } from './bodies.js';

/** The spacing of the places, in radii. A diagonal step is still too short to cross a wall or an agent. */
export const STEP_RADII = 1.4;
/** A little under 1, for rounding. */
const ENOUGH_SHARE = 0.97;
const STEPS = [1, 0, 0, 1, -1, 0, 0, -1, 1, 1, -1, 1, -1, -1, 1, -1];
/** More than the places in a row that one search can visit. */
const CELLS_PER_ROW = 8192;

interface Spot extends Point {
  z: number;
  triangle: number;
}

export interface Place extends Spot {
  /** From the disc's rim to the nearest wall. */
  wallGap: number;
  cost: number;
  before: Place | null;
  /** The agents within the errand's `range` of the disc. */
  touched: Row[];
}

export interface Errand {
  /** The most places to visit. */
  limit: number;
  range: number;
  /** What it costs to go by a place, beside the distance. Infinity forbids it. */
  priceOf(place: Place): number;
  isGoal(place: Place): boolean;
  /** A guess at the cost from a place to the goal. */
  estimate?(place: Place): number;
}

export function spotAt({ mesh }: CrowdState, point: Point): Spot {
  const spot = setSpot(createSpot(), point);
  spot.triangle = locateSpot(mesh, spot);
  return spot;
}

function spotOf(crowd: CrowdState, body: Row): Spot {
  const triangle = crowd.mover.kernel.triangleUnder(body.at);
  return { x: body.x, y: body.y, z: takenOf(crowd).elevation[body.id], triangle };
}

/** The cheapest place that ends the errand, or null. */
export function scout(crowd: CrowdState, body: Row, errand: Errand, origin = spotOf(crowd, body)): Place | null {
  const { mover, traffic } = crowd;
  const elevation = takenOf(crowd).elevation[body.id];
  const standIn = new Row(mover.heap, mover.spareRow);
  const step = STEP_RADII * body.radius;
  const cellOf = (x: number, y: number) =>
    Math.round((x - origin.x) / step) * CELLS_PER_ROW + Math.round((y - origin.y) / step);
  const start = { ...origin, wallGap: 0, cost: 0, before: null, touched: [] };
  const places: Place[] = [stepFrom(crowd, body, start, 0, 0)];
  places[0].before = null;
  places[0].touched = bodiesNear(crowd, standIn, errand.range);
  const seen = new Set([0]);
  const heap = createHeap();
  let found: Place | null = null;
  for (pushHeap(heap, 0, 0); heap.size > 0 && places.length < errand.limit && !found; ) {
    const from = places[popHeap(heap)];
    if (errand.isGoal(from)) found = from;
    for (let i = 0; i < STEPS.length && !found; i += 2) {
      const [dx, dy] = [STEPS[i] * step, STEPS[i + 1] * step];
      if (seen.has(cellOf(from.x + dx, from.y + dy))) continue;
      const place = stepFrom(crowd, body, from, dx, dy);
      const cell = cellOf(place.x, place.y);
      if (place.triangle < 0 || seen.has(cell)) continue;
      place.touched = bodiesNear(crowd, standIn, errand.range);
      place.cost += errand.priceOf(place);
      if (place.cost === Infinity) continue;
      seen.add(cell);
      pushHeap(heap, places.push(place) - 1, place.cost + (errand.estimate?.(place) ?? 0));
    }
  }
  takenOf(crowd).elevation[body.id] = elevation;
  traffic.scoutBudget -= places.length;
  return found;
}

function stepFrom(crowd: CrowdState, body: Row, from: Place, dx: number, dy: number): Place {
  const { kernel, heap, spareRow } = crowd.mover;
  const standIn = new Row(heap, spareRow);
  putStandIn(standIn, body, from);
  takenOf(crowd).elevation[body.id] = from.z;
  if (dx === 0 && dy === 0) kernel.step(spareRow, 0, 0);
  else kernel.slide(spareRow, dx, dy);
  kernel.touchGround(spareRow);
  const { x, y, triangle, firstWallGap: wallGap } = standIn;
  const cost = from.cost + distanceBetween(from, standIn);
  const z = takenOf(crowd).elevation[body.id];
  return { x, y, z, triangle, wallGap, cost, before: from, touched: [] };
}

/** Whether the walls leave room for `other` to pass `body`, if that steps aside from `start`. */
export function hasRoomBeside(crowd: CrowdState, body: Row, other: Row, start = spotOf(crowd, body)): boolean {
  const { kernel, heap, spareRow } = crowd.mover;
  const needed = 2 * (PASSING_ROOM * (body.radius + other.radius) - body.radius);
  const standIn = new Row(heap, spareRow);
  if (start.triangle < 0) return true;
  const elevation = takenOf(crowd).elevation[body.id];
  putStandIn(standIn, body, start);
  kernel.step(spareRow, 0, 0);
  const walls = [
    [standIn.firstWallX, standIn.firstWallY, standIn.firstWallGap],
    [standIn.secondWallX, standIn.secondWallY, standIn.secondWallGap],
  ];
  // From each of the nearest walls, it tries how far it gets toward the other side.
  const hasRoom = walls.every(([x, y, gap]) => {
    if (!(gap < needed) || (x === 0 && y === 0)) return true;
    putStandIn(standIn, body, start);
    kernel.slide(spareRow, x * (gap - needed), y * (gap - needed));
    return gap + (start.x - standIn.x) * x + (start.y - standIn.y) * y > ENOUGH_SHARE * needed;
  });
  takenOf(crowd).elevation[body.id] = elevation;
  return hasRoom;
}

function putStandIn(standIn: Row, body: Row, { x, y, triangle }: Spot): void {
  standIn.id = body.id;
  standIn.radius = body.radius;
  standIn.x = x;
  standIn.y = y;
  standIn.triangle = triangle;
  standIn.driftX = standIn.driftY = standIn.leeway = standIn.firstWallGap = 0;
}

/** From the start to `end`. */
export function placesTo(end: Place): Place[] {
  const places: Place[] = [];
  for (let place: Place | null = end; place; place = place.before) places.push(place);
  return places.reverse();
}

/** The places at which the way to `end` turns, and `end`. */
export function pathTo(end: Place): Point[] {
  const places = placesTo(end);
  const isTurn = (place: Place, i: number) => {
    const [before, after] = [places[i - 1], places[i + 1]];
    if (!before || !after) return place === end;
    return distanceBetween(before, after) < 0.999 * (distanceBetween(before, place) + distanceBetween(place, after));
  };
  return places.filter(isTurn).map(({ x, y }) => ({ x, y }));
}
