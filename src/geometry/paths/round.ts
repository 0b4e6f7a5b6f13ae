// A corner is rounded by a few straight pieces that each touch its arc, and so stay outside it.
import { nextEdge, previousEdge } from '../primitives/half-edges.js';
import type { Point } from '../primitives/point.js';
import type { Disc } from './disc.js';
import type { Route } from './route.js';
import { createTangent, solveLeg, type Tangent } from './tangent.js';

/** A point of a path. */
export interface PathPoint extends Point {
  /** Set where the path takes an off-mesh link to the next point: that link's number. */
  link?: number;
}

/** Each piece turns by at most 18.2 degrees: five to a right angle, under 0.9% longer than the arc. */
const STEP_COS = 0.95;
const STEP_SIN = 0.31224989991991997;
/** The pieces stand out from the arc by up to 1.3% of the radius, which matters in a gap this many radii wide. */
const TIGHT_GAP = 2.03;
/** The sine of a turn that is only rounding. */
const NO_TURN = 1e-9;

/**
 * The route as a line to walk along, seen from above. Adds to `firstPoints`, for each point of the route, the number of
 * the first that stands for it.
 */
export function roundRoute(route: Route, disc: Disc, firstPoints?: number[]): PathPoint[] {
  const { x, y, side, link, margins, count } = route;
  const points: PathPoint[] = [];
  let inward: Tangent | undefined;
  let outward: Tangent | undefined;
  for (let i = 0; i < count; i++) {
    firstPoints?.push(points.length);
    if (side[i] === 0 || disc.radius + margins[i] === 0) {
      points.push(link[i] < 0 ? { x: x[i], y: y[i] } : { x: x[i], y: y[i], link: link[i] });
      continue;
    }
    inward ??= createTangent();
    outward ??= createTangent();
    solveLeg(inward, route, i - 1, disc);
    solveLeg(outward, route, i, disc);
    roundCorner(points, route, i, disc, inward, outward);
  }
  return points;
}

/** Turns from one heading to the other. */
function roundCorner(
  points: PathPoint[],
  route: Route,
  i: number,
  disc: Disc,
  inward: Tangent,
  outward: Tangent,
): void {
  const side = route.side[i];
  const radius = disc.radius + route.margins[i];
  const pins = findPins(route, i, disc);
  let dx = inward.dx;
  let dy = inward.dy;
  for (let isLast = false; !isLast; ) {
    const cos = dx * outward.dx + dy * outward.dy;
    const sin = side * (dx * outward.dy - dy * outward.dx);
    if (cos >= 0 && sin <= NO_TURN) return;
    isLast = cos >= STEP_COS;
    let nextX = isLast ? outward.dx : STEP_COS * dx - side * STEP_SIN * dy;
    let nextY = isLast ? outward.dy : STEP_COS * dy + side * STEP_SIN * dx;
    for (let pin = 0; pin < pins.length; pin += 2) {
      const pinX = pins[pin];
      const pinY = pins[pin + 1];
      if (side * (dx * pinY - dy * pinX) <= NO_TURN || side * (pinX * nextY - pinY * nextX) <= NO_TURN) continue;
      nextX = pinX;
      nextY = pinY;
      isLast = false;
    }
    const scale = (side * radius) / (1 + dx * nextX + dy * nextY);
    points.push({ x: route.x[i] + scale * (dy + nextY), y: route.y[i] - scale * (dx + nextX) });
    dx = nextX;
    dy = nextY;
  }
}

/**
 * The headings at which a piece must touch the arc, as the gap there is tight: x, y. In a graph every bottleneck is an
 * edge, so the tight gaps at a corner are among its edges.
 */
function findPins(route: Route, i: number, { radius }: Disc): number[] {
  const pins: number[] = [];
  const first = route.edges[i];
  if (route.floor === null || first < 0) return pins;
  const { vertices, triangles, twins } = route.floor;
  let edge = first;
  while (twins[edge] >= 0 && nextEdge(twins[edge]) !== first) edge = nextEdge(twins[edge]);
  const start = edge;
  for (edge = twins[previousEdge(start)]; edge >= 0 && edge !== start; edge = twins[previousEdge(edge)]) {
    const dx = vertices[2 * triangles[nextEdge(edge)]] - route.x[i];
    const dy = vertices[2 * triangles[nextEdge(edge)] + 1] - route.y[i];
    if (dx * dx + dy * dy >= TIGHT_GAP * radius * TIGHT_GAP * radius) continue;
    const scale = route.side[i] / Math.sqrt(dx * dx + dy * dy);
    pins.push(-scale * dy, scale * dx);
  }
  return pins;
}
