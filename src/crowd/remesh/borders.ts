// Sets of walls and area borders: their difference, and what lies near them.
import { type Bvh, buildBvh } from '../../geometry/bvh/bvh.js';
import { visitLine } from '../../geometry/bvh/traverse.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import type { Box, Point } from '../../geometry/primitives/point.js';
import { findCrossing, segmentDistSq } from '../../geometry/primitives/segment.js';

/** In place of an area type. */
export const WALL = 255;

/** A stretch with floor on its left, and a wall or another area type on its right. */
export interface Border {
  readonly from: Point;
  readonly to: Point;
  readonly beyond: number;
}

export interface BorderIndex {
  readonly borders: readonly Border[];
  readonly bvh: Bvh;
  /** Inside out when there are no borders, so that nothing is near it. */
  readonly bounds: Box;
}

export function indexBorders(borders: readonly Border[]): BorderIndex {
  const bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  const vertices = new Float64Array(4 * borders.length);
  // The tree is over triangles, so each border stands as a flat one.
  const triangles = new Uint32Array(3 * borders.length);
  const centres = new Float64Array(2 * borders.length);
  borders.forEach(({ from, to }, i) => {
    vertices.set([from.x, from.y, to.x, to.y], 4 * i);
    triangles.set([2 * i, 2 * i + 1, 2 * i], 3 * i);
    centres.set([(from.x + to.x) / 2, (from.y + to.y) / 2], 2 * i);
    bounds.minX = Math.min(bounds.minX, from.x, to.x);
    bounds.minY = Math.min(bounds.minY, from.y, to.y);
    bounds.maxX = Math.max(bounds.maxX, from.x, to.x);
    bounds.maxY = Math.max(bounds.maxY, from.y, to.y);
  });
  return { borders, bvh: buildBvh(vertices, triangles, centres), bounds };
}

/** The borders that come within `margin` of a segment. */
export function bordersNear({ borders, bvh }: BorderIndex, from: Point, to: Point, margin: number): Border[] {
  const near: Border[] = [];
  visitLine(bvh, from.x, from.y, to.x - from.x, to.y - from.y, margin, (item) => {
    if (gapSq(from, to, borders[item]) <= margin * margin) near.push(borders[item]);
  });
  return near;
}

function gapSq(from: Point, to: Point, border: Border): number {
  if (findCrossing(from, to, border.from, border.to)) return 0;
  const between = (p: Point, a: Point, b: Point) => segmentDistSq(p.x, p.y, a.x, a.y, b.x, b.y);
  return Math.min(
    between(from, border.from, border.to),
    between(to, border.from, border.to),
    between(border.from, from, to),
    between(border.to, from, to),
  );
}

/** A door that shuts makes one long wall of two short ones; only the stretch between them is new. */
export function subtractBorders(old: Border[], fresh: Border[], tolerance: number) {
  const less = (borders: Border[], others: Border[]) => {
    const index = indexBorders(others);
    return borders.flatMap((border) =>
      uncovered(border, bordersNear(index, border.from, border.to, tolerance), tolerance),
    );
  };
  const [oldOnly, freshOnly] = [withoutCopies(old, fresh), withoutCopies(fresh, old)];
  return { added: less(freshOnly, oldOnly), removed: less(oldOnly, freshOnly) };
}

/** A quick first pass, since most borders of a triangle that changed are as they were. It may miss some. */
function withoutCopies(borders: Border[], others: Border[]): Border[] {
  const keyOf = ({ from, to }: Border) => from.x + 1009.3 * from.y + 0.37 * to.x + 0.011 * to.y;
  const isAt = (one: Point, other: Point) => one.x === other.x && one.y === other.y;
  const byKey = new Map(others.map((border) => [keyOf(border), border]));
  return borders.filter((border) => {
    const copy = byKey.get(keyOf(border));
    return !(copy?.beyond === border.beyond && isAt(copy.from, border.from) && isAt(copy.to, border.to));
  });
}

/** The stretches of a border along which none of the others runs in the same direction. */
function uncovered({ from, to, beyond }: Border, others: Border[], tolerance: number): Border[] {
  const length = distanceBetween(from, to);
  const unitX = (to.x - from.x) / length;
  const unitY = (to.y - from.y) / length;
  const along = ({ x, y }: Point) => (x - from.x) * unitX + (y - from.y) * unitY;
  const isInLine = ({ x, y }: Point) => Math.abs((y - from.y) * unitX - (x - from.x) * unitY) <= tolerance;
  const pointAt = (distance: number) => ({ x: from.x + distance * unitX, y: from.y + distance * unitY });
  const covers = others
    .filter((other) => other.beyond === beyond && isInLine(other.from) && isInLine(other.to))
    .map((other) => [along(other.from), along(other.to)])
    .filter(([start, end]) => start < end)
    .sort((a, b) => a[0] - b[0]);

  const stretches: Border[] = [];
  let reached = 0;
  for (const [start, end] of [...covers, [length, length]]) {
    if (start > reached + tolerance)
      stretches.push({ from: pointAt(reached), to: pointAt(Math.min(start, length)), beyond });
    reached = Math.max(reached, end);
  }
  return stretches;
}

export function distanceToBox({ minX, minY, maxX, maxY }: Box, x: number, y: number): number {
  const dx = Math.max(minX - x, 0, x - maxX);
  const dy = Math.max(minY - y, 0, y - maxY);
  return Math.sqrt(dx * dx + dy * dy);
}
