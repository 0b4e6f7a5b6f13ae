// A corner is rounded by a few straight pieces that each touch its arc, and so stay outside it.
import { nextEdge, previousEdge } from '../primitives/half-edges.js';
import type { Point } from '../primitives/point.js';
import type { Disc } from './disc.js';
import type { Route } from './route.js';
import { createTangent, solveLeg } from './tangent.js';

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

const tangent = /* @__PURE__ */ createTangent();
/** Headings at which a piece must touch the arc, as the gap there is tight: x, y. */
const pins: number[] = [];

/** The route as a line to walk along, seen from above. */
export function roundRoute(route: Route, disc: Disc): PathPoint[] {
  const points: PathPoint[] = [];
  for (let i = 0; i < route.count; i++) {
    const { dx, dy } = tangent;
    if (disc.radius > 0 && i + 1 < route.count) solveLeg(tangent, route, i, disc);
    if (disc.radius > 0 && route.side[i] !== 0) roundCorner(points, route, i, disc, dx, dy);
    else if (route.link[i] < 0) points.push({ x: route.x[i], y: route.y[i] });
    else points.push({ x: route.x[i], y: route.y[i], link: route.link[i] });
  }
  return points;
}

/** Turns from the heading (inX, inY) to that of `tangent`. */
function roundCorner(points: PathPoint[], route: Route, i: number, disc: Disc, inX: number, inY: number): void {
  const side = route.side[i];
  const pinCount = findPins(route, i, disc);
  let dx = inX;
  let dy = inY;
  for (let isLast = false; !isLast; ) {
    const cos = dx * tangent.dx + dy * tangent.dy;
    const sin = side * (dx * tangent.dy - dy * tangent.dx);
    if (cos >= 0 && sin <= NO_TURN) return;
    isLast = cos >= STEP_COS;
    let nextX = isLast ? tangent.dx : STEP_COS * dx - side * STEP_SIN * dy;
    let nextY = isLast ? tangent.dy : STEP_COS * dy + side * STEP_SIN * dx;
    for (let pin = 0; pin < pinCount; pin += 2) {
      const pinX = pins[pin];
      const pinY = pins[pin + 1];
      if (side * (dx * pinY - dy * pinX) <= NO_TURN || side * (pinX * nextY - pinY * nextX) <= NO_TURN) continue;
      nextX = pinX;
      nextY = pinY;
      isLast = false;
    }
    const scale = (side * disc.radius) / (1 + dx * nextX + dy * nextY);
    points.push({ x: route.x[i] + scale * (dy + nextY), y: route.y[i] - scale * (dx + nextX) });
    dx = nextX;
    dy = nextY;
  }
}

/** Every bottleneck is an edge, so the tight gaps at a corner are among its edges. */
function findPins(route: Route, i: number, { radius }: Disc): number {
  const { vertices, triangles, twins } = route.graphs[i];
  const first = route.edges[i];
  let edge = first;
  while (twins[edge] >= 0 && nextEdge(twins[edge]) !== first) edge = nextEdge(twins[edge]);
  const start = edge;
  let size = 0;
  for (edge = twins[previousEdge(start)]; edge >= 0 && edge !== start; edge = twins[previousEdge(edge)]) {
    const dx = vertices[2 * triangles[nextEdge(edge)]] - route.x[i];
    const dy = vertices[2 * triangles[nextEdge(edge)] + 1] - route.y[i];
    if (dx * dx + dy * dy >= TIGHT_GAP * radius * TIGHT_GAP * radius) continue;
    const scale = route.side[i] / Math.sqrt(dx * dx + dy * dy);
    pins[size++] = -scale * dy;
    pins[size++] = scale * dx;
  }
  return size;
}
