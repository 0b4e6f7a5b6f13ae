// A margin is a circle round each corner near the route, as large as the gap there leaves room for. The route is then
// pulled taut among those circles. It passes everything on the same side as before, so a margin closes no way.

import { leftOfCapsule } from '../navmesh/capsule.js';
import { floodAlong, rayRadius } from '../navmesh/flood.js';
import { VertexKind } from '../navmesh/graph/graph.js';
import { createGraphSpot, createSpot, type Spot, setSpot } from '../navmesh/spot.js';
import { distanceBetween } from '../primitives/between.js';
import { nextEdge } from '../primitives/half-edges.js';
import { findLastIndex } from '../primitives/lists.js';
import type { Point } from '../primitives/point.js';
import { nearestShare, segmentDistSq } from '../primitives/segment.js';
import { enterGraph } from './places/enter.js';
import { distSqToTriangle } from './places/fit-in-triangle.js';
import type { Trip } from './places/trip.js';
import { roundRoute } from './round.js';
import { addCorner, addPoint, addRoute, createRoute, type Route } from './route.js';
import { createTangent, solveTangent, type Tangent, turnsBack } from './tangent.js';

/** A corner beside the route, or with a side of 0, a point that the route must pass through. */
interface Peg extends Point {
  readonly z: number;
  readonly side: number;
  /** A half-edge of the graph that leaves the corner; -1 for a corner of costly ground, or a point. */
  readonly edge: number;
  /** How far along the route it is. */
  readonly along: number;
  /** The disc's radius and the margin together. */
  radius: number;
  /** Whether the route without a margin bends there. */
  isBend: boolean;
}

/** A circle's radius is at most this share of its distance from a smaller one, so that a tangent leads from that. */
const MAX_SLOPE = 0.9;
const MAX_ATTEMPTS = 12;

/** The same route, with up to `margin` more room at its corners. */
export function addMargin(trip: Trip, route: Route, margin: number): Route {
  const whole = createRoute();
  for (let first = 0, last = 0; first < route.count; first = ++last) {
    while (last + 1 < route.count && route.link[last] < 0) last++;
    const stretch = createRoute();
    addRoute(stretch, route, first, last + 1);
    stretch.link[stretch.count - 1] = -1;
    addRoute(whole, widenStretch(trip, stretch, margin), 0);
    whole.link[whole.count - 1] = route.link[last];
  }
  whole.floor = trip.graph;
  return whole;
}

function widenStretch(trip: Trip, route: Route, margin: number): Route {
  const { radius } = trip.disc;
  const start = enterGraph(
    trip,
    setSpot(createSpot(), { x: route.x[0], y: route.y[0], z: route.z[0] }),
    createGraphSpot(),
  );
  const pegs = start.triangle < 0 ? [] : findPegs(trip, route, start, radius + margin);
  for (let attempt = 0; attempt < MAX_ATTEMPTS && pegs.length > 2; attempt++) {
    const string = pullTaut(pegs, trip.disc.slack);
    const widened = routeAlong(trip, string);
    const blocked = findBlockedLeg(trip, widened, start);
    if (blocked < 0) return widened;
    // Something that no peg stands for is in the way, so the margin gives way there.
    for (const peg of string.slice(Math.max(0, blocked - 1), blocked + 3)) {
      if (peg.side !== 0) peg.radius = radius + (peg.radius - radius) / 4;
    }
  }
  const plain = createRoute();
  addRoute(plain, route, 0);
  // The corners of a route over unequal prices are the navmesh's.
  if (route.floor !== trip.graph) return routeThrough(roundRoute(route, trip.disc), route.z[0]);
  return plain;
}

function routeThrough(points: readonly Point[], z: number): Route {
  const route = createRoute();
  for (const { x, y } of points) {
    const i = addPoint(route);
    [route.x[i], route.y[i], route.z[i]] = [x, y, z];
  }
  return route;
}

/** In order along the route. */
function findPegs(trip: Trip, route: Route, start: Spot<'graph'>, clearance: number): Peg[] {
  const { disc } = trip;
  const firstPoints: number[] = [];
  const points = roundRoute(route, disc, firstPoints);
  const corners = new Map<number, Peg & { distance: number }>();
  const lengths = [0];
  let from = start;
  for (const point of points.slice(1)) {
    const length = distanceBetween(from, point);
    if (length > 0 && from.triangle >= 0)
      addCornersBeside(trip, from, point, lengths[lengths.length - 1], clearance, corners);
    lengths.push(lengths[lengths.length - 1] + length);
    from = spotAtEnd(trip, from, point);
  }
  const pegs: Peg[] = [...corners.values()];
  const own = Array.from({ length: route.count }, (_, i) => {
    const [x, y, z, side] = [route.x[i], route.y[i], route.z[i], route.side[i]];
    return {
      x,
      y,
      z,
      side,
      edge: -1,
      along: lengths[firstPoints[i]],
      radius: side === 0 ? 0 : disc.radius,
      isBend: true,
    };
  });
  const inner = own.slice(1, -1).filter((bend) => {
    const corner = pegs.find(({ x, y, side }) => x === bend.x && y === bend.y && side !== -bend.side);
    if (corner) corner.isBend = true;
    return !corner;
  });
  const sorted = [own[0], ...[...pegs, ...inner].sort((one, other) => one.along - other.along), own[own.length - 1]];
  limitSlopes(sorted, disc.radius);
  limitSlopes([...sorted].reverse(), disc.radius);
  return sorted;
}

/** The spot at the end of a straight line. Its triangle is -1 if the line does not get there. */
function spotAtEnd({ mesh, graph, flood }: Trip, from: Spot<'graph'>, to: Point): Spot<'graph'> {
  const reach = rayRadius(mesh);
  const spot = setSpot(createGraphSpot(), to);
  if (from.triangle < 0) return spot;
  floodAlong(flood, graph, from, to, reach);
  const holds = (tri: number) => distSqToTriangle(graph, tri, to) <= reach * reach;
  spot.triangle = flood.triangles.subarray(0, flood.count).find(holds) ?? -1;
  return spot;
}

/** A corner's circle reaches at most halfway to the walls on the other side of the route. */
function addCornersBeside(
  { graph, disc, flood }: Trip,
  from: Spot<'graph'>,
  to: Point,
  before: number,
  clearance: number,
  corners: Map<number, Peg & { distance: number }>,
): void {
  const { vertices, triangles, kinds, heights } = graph;
  floodAlong(flood, graph, from, to, 2 * clearance);
  const { capsule } = flood;
  const walls = Array.from(flood.walls.subarray(0, flood.wallCount), (edge) => {
    const [a, b] = [triangles[edge], triangles[nextEdge(edge)]];
    const [ax, ay, bx, by] = [vertices[2 * a], vertices[2 * a + 1], vertices[2 * b], vertices[2 * b + 1]];
    const [aLeft, bLeft] = [leftOfCapsule(capsule, vertices, a), leftOfCapsule(capsule, vertices, b)];
    // A wall has the floor on its left, so one that runs against the route is on the route's left.
    const heading = (bx - ax) * capsule.dirX + (by - ay) * capsule.dirY;
    const sideAt = (left: number, other: number) =>
      Math.abs(left) > 4 * disc.slack
        ? Math.sign(left)
        : Math.abs(other) > 4 * disc.slack
          ? Math.sign(other)
          : -Math.sign(heading);
    return { edge, ax, ay, bx, by, aSide: sideAt(aLeft, bLeft), bSide: sideAt(bLeft, aLeft) };
  });
  for (const { edge, ax: x, ay: y, aSide: side } of walls) {
    const vertex = triangles[edge];
    const distance = Math.sqrt(segmentDistSq(x, y, from.x, from.y, to.x, to.y));
    const known = corners.get(vertex);
    const isNearer = known === undefined || distance < known.distance - disc.slack;
    if (kinds[vertex] !== VertexKind.Corner || !isNearer) continue;
    let radius = clearance;
    for (const { ax, ay, bx, by, aSide, bSide } of walls) {
      const gap = Math.sqrt(segmentDistSq(x, y, ax, ay, bx, by));
      const isAcross = (nearestShare(x, y, ax, ay, bx, by) < 0.5 ? aSide : bSide) !== side && gap > 0;
      if (isAcross) radius = Math.min(radius, Math.max(disc.radius, gap / 2));
    }
    const along = before + capsule.length * nearestShare(x, y, from.x, from.y, to.x, to.y);
    corners.set(vertex, { x, y, z: heights?.[vertex] ?? 0, side, edge, along, radius, distance, isBend: false });
  }
}

/** Keeps each circle from swallowing a point or a smaller circle before it. */
function limitSlopes(pegs: readonly Peg[], least: number): void {
  pegs.forEach((peg, i) => {
    for (let j = i - 1; j >= 0 && Math.abs(peg.along - pegs[j].along) < 4 * peg.radius; j--) {
      const other = pegs[j];
      const distance = distanceBetween(peg, other);
      const room =
        other.side === 0
          ? distance
          : other.side === peg.side
            ? other.radius + MAX_SLOPE * distance
            : distance - other.radius;
      if (peg.side !== 0) peg.radius = Math.max(least, Math.min(peg.radius, room));
    }
  });
}

/** The pegs that a string from the first to the last touches. */
function pullTaut(pegs: readonly Peg[], slack: number): Peg[] {
  const string = pegs.flatMap(({ isBend }, i) => (isBend ? i : []));
  const [inward, outward] = [createTangent(), createTangent()];
  // Each turn of the loop adds a peg that the string cuts, or drops one that it has come off.
  for (let at = 0, turnsLeft = 20 * pegs.length; at + 1 < string.length && turnsLeft > 0; turnsLeft--) {
    const [from, to] = [string[at], string[at + 1]];
    solveBetween(outward, pegs[from], pegs[to]);
    const deepest = findDeepest(pegs, from, to, outward, slack);
    if (deepest >= 0) string.splice(at + 1, 0, deepest);
    else if (pegs[from].side === 0) at++;
    else if (turnsBack(solveBetween(inward, pegs[string[at - 1]], pegs[from]), outward, pegs[from].side))
      string.splice(at--, 1);
    else at++;
  }
  return string.map((i) => pegs[i]);
}

function solveBetween(tangent: Tangent, from: Peg, to: Peg): Tangent {
  Object.assign(tangent, { fromX: from.x, fromY: from.y, fromRadius: from.side * from.radius });
  Object.assign(tangent, { toX: to.x, toY: to.y, toRadius: to.side * to.radius });
  solveTangent(tangent);
  return tangent;
}

function findDeepest(pegs: readonly Peg[], from: number, to: number, tangent: Tangent, slack: number): number {
  const { fromX, fromY, fromRadius, dx, dy, length } = tangent;
  let deepest = -1;
  let most = slack;
  for (let i = from + 1; i < to; i++) {
    const { x, y, side, radius } = pegs[i];
    const along = (x - fromX) * dx + (y - fromY) * dy;
    const depth = radius - side * ((y - fromY) * dx - (x - fromX) * dy + fromRadius);
    if (depth <= most || along <= 0 || along >= length) continue;
    deepest = i;
    most = depth;
  }
  return deepest;
}

function routeAlong({ graph, disc }: Trip, string: readonly Peg[]): Route {
  const route = createRoute();
  string.forEach(({ x, y, z, side, edge, radius }, i) => {
    if (edge >= 0) addCorner(route, graph, edge, side);
    else addPoint(route);
    [route.x[i], route.y[i], route.z[i], route.side[i], route.edges[i]] = [x, y, z, side, edge];
    route.margins[i] = radius - disc.radius;
  });
  return route;
}

/** The first point of the route after which the disc meets a wall, or -1. */
function findBlockedLeg(trip: Trip, route: Route, start: Spot<'graph'>): number {
  const { graph, disc, flood } = trip;
  const firstPoints: number[] = [];
  const points = roundRoute(route, disc, firstPoints);
  let from = start;
  for (let i = 1; i < points.length; i++) {
    const to = spotAtEnd(trip, from, points[i]);
    floodAlong(flood, graph, from, to, disc.radius - 2 * disc.slack);
    if (to.triangle < 0 || (disc.radius > 0 && flood.wallCount > 0))
      return findLastIndex(firstPoints, (first) => first < i);
    from = to;
  }
  return -1;
}
