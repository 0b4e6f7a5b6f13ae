// A disc pays for the walls and costly ground that it touches, so for its centre their borders lie a radius further out:
// a line beside each edge, and an arc round each corner that juts. A road's border stays where it is.
import { floodAlong } from '../../navmesh/flood.js';
import { createSpot } from '../../navmesh/spot.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { priceBehind, priceOf, type Terrain } from './terrain.js';

/** Where the price may change. Costlier ground can cover any part of it. */
export interface Curve {
  /** The half-edge that it lies beside, or at whose origin it turns. The cheaper side is on its left. */
  readonly edge: number;
  /** The price on the costly side; `Infinity` for a wall. */
  readonly level: number;
  readonly isArc: boolean;
  /** How far it lies from its edge or corner. */
  readonly offset: number;
  /** Where a line starts, or the centre of an arc. */
  readonly x: number;
  readonly y: number;
  /** The unit direction of a line. An arc runs anticlockwise from this direction to `endX`, `endY`. */
  readonly dx: number;
  readonly dy: number;
  readonly endX: number;
  readonly endY: number;
  /** Of a line. */
  readonly length: number;
}

export interface Borders {
  readonly terrain: Terrain;
  /** Half-edge -> its curves, the line first. */
  readonly curves: Map<number, Curve[]>;
}

/** Whether the far side of a half-edge is costlier, or a wall. */
export function isBorder(terrain: Terrain, edge: number): boolean {
  return priceBehind(terrain, edge) > priceOf(terrain, triangleOf(edge));
}

/** `edge` must be a border. */
export function curvesOf({ terrain, curves }: Borders, edge: number): Curve[] {
  let found = curves.get(edge);
  if (found === undefined) {
    const line = lineBeside(terrain, edge);
    found = line.level > terrain.plain ? [line, ...arcsAt(terrain, line)] : [line];
    curves.set(edge, found);
  }
  return found;
}

function lineBeside(terrain: Terrain, edge: number): Curve {
  const { vertices, triangles } = terrain.mesh;
  const a = 2 * triangles[edge];
  const b = 2 * triangles[nextEdge(edge)];
  const spanX = vertices[b] - vertices[a];
  const spanY = vertices[b + 1] - vertices[a + 1];
  const length = Math.sqrt(spanX * spanX + spanY * spanY);
  const dx = spanX / length;
  const dy = spanY / length;
  const level = priceBehind(terrain, edge);
  const offset = level > terrain.plain ? terrain.disc.radius : 0;
  const x = vertices[a] - offset * dy;
  const y = vertices[a + 1] + offset * dx;
  return { edge, level, isArc: false, offset, x, y, dx, dy, endX: NaN, endY: NaN, length };
}

/** Turns round the line's vertex over the cheaper ground. Each rise in price beyond a half turn ends an arc. */
function arcsAt(terrain: Terrain, line: Curve): Curve[] {
  const { vertices, triangles, twins } = terrain.mesh;
  const { edge, offset } = line;
  const x = vertices[2 * triangles[edge]];
  const y = vertices[2 * triangles[edge] + 1];
  const arcs: Curve[] = [];
  let highest = Math.max(terrain.plain, priceOf(terrain, triangleOf(edge)));
  for (let spoke = previousEdge(edge); highest < line.level; spoke = previousEdge(twins[spoke])) {
    const beyond = priceBehind(terrain, spoke);
    if (beyond <= highest) continue;
    highest = beyond;
    const { dx, dy } = lineBeside(terrain, spoke);
    const turn = line.dx * dy - line.dy * dx;
    if (turn < 0 || (turn === 0 && line.dx * dx + line.dy * dy > 0)) continue;
    const level = Math.min(line.level, beyond);
    arcs.push({ edge, level, isArc: true, offset, x, y, dx: -line.dy, dy: line.dx, endX: -dy, endY: dx, length: NaN });
  }
  return arcs;
}

/** The other curves whose edges or corners may be within `reach` of this one's. */
export function curvesNear(borders: Borders, curve: Curve, reach: number): Curve[] {
  const { terrain } = borders;
  const { mesh, flood, homes } = terrain;
  const from = createSpot();
  Object.assign(from, baseOf(curve, curve));
  from.triangle = triangleOf(curve.edge);
  const length = curve.isArc ? 0 : curve.length;
  floodAlong(flood, mesh, from, { x: from.x + length * curve.dx, y: from.y + length * curve.dy }, reach, homes);
  const near: Curve[] = [];
  for (let i = 0; i < flood.count; i++) {
    for (let edge = 3 * flood.triangles[i]; edge < 3 * flood.triangles[i] + 3; edge++) {
      if (!isBorder(terrain, edge)) continue;
      for (const other of curvesOf(borders, edge)) if (other !== curve) near.push(other);
    }
  }
  return near;
}

/** The point of the curve's own edge or corner that is nearest to a point. */
export function baseOf(curve: Curve, point: Point): Point {
  const { x, y, dx, dy, offset } = curve;
  if (curve.isArc) return { x, y };
  const along = Math.max(0, Math.min(curve.length, alongLine(curve, point)));
  return { x: x + along * dx + offset * dy, y: y + along * dy - offset * dx };
}

export function alongLine({ x, y, dx, dy }: Curve, point: Point): number {
  return (point.x - x) * dx + (point.y - y) * dy;
}

export function pointOnLine({ x, y, dx, dy }: Curve, along: number): Point {
  return { x: x + along * dx, y: y + along * dy };
}

/** Whether a point lies beside a line, or within the angle of an arc. */
export function spans(curve: Curve, point: Point, slack: number): boolean {
  const toX = point.x - curve.x;
  const toY = point.y - curve.y;
  if (curve.isArc) return curve.dx * toY - curve.dy * toX >= -slack && toX * curve.endY - toY * curve.endX >= -slack;
  const along = toX * curve.dx + toY * curve.dy;
  return along >= -slack && along <= curve.length + slack;
}

/** Where two curves cross. Those that only touch, as a line does its own arcs, do not count. */
export function crossingsOf(one: Curve, other: Curve, slack: number): Point[] {
  if (one.isArc && !other.isArc) return crossingsOf(other, one, slack);
  const toX = other.x - one.x;
  const toY = other.y - one.y;
  let { x, y, dx, dy } = one;
  let distances: number[];
  if (other.isArc) {
    if (one.isArc) {
      // Equal circles cross on the line halfway between their centres.
      const distance = Math.sqrt(toX * toX + toY * toY);
      [x, y, dx, dy] = [x + toX / 2, y + toY / 2, -toY / distance, toX / distance];
    }
    const along = (other.x - x) * dx + (other.y - y) * dy;
    const across = (other.y - y) * dx - (other.x - x) * dy;
    if (!(Math.abs(across) < other.offset - 2 * slack)) return [];
    const half = Math.sqrt(other.offset * other.offset - across * across);
    distances = [along - half, along + half];
  } else {
    const sine = dx * other.dy - dy * other.dx;
    if (Math.abs(sine) < 1e-6) return [];
    distances = [(toX * other.dy - toY * other.dx) / sine];
  }
  return distances
    .map((along) => ({ x: x + along * dx, y: y + along * dy }))
    .filter((point) => spans(one, point, slack) && spans(other, point, slack));
}
