import { checkInteger, checkNonNegative, checkObject, checkPoint } from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import { type Grid, readGrid } from './grid.js';

/**
 * Some cells of a grid. Coordinates and sizes are in cells, whatever the `cellSize`.
 * - `{ x, y }`: the cell that holds this point.
 * - `{ x, y, width, height }`: the cells whose centres lie in the rectangle with this low corner.
 * - `{ x, y, radius }`: the cell that holds this point, and those whose centres are within `radius` of that cell's.
 * - `{ from, to }`: a line of cells joined edge to edge, as for a drag of the mouse.
 */
export type CellShape =
  Point | (Point & { width: number; height: number }) | (Point & { radius: number }) | { from: Point; to: Point };

type Rectangle = Point & { width: number; height: number };

/** The rows from `top` to `bottom`, and the first and last column in each. All are inclusive. */
interface Rows {
  top: number;
  bottom: number;
  span(y: number): [number, number];
}

/**
 * Writes `value` into a shape's cells, in place, and returns how many changed. What lies off the grid is ignored.
 * @param value 0 (the default) blocks a cell, and n up to 255 makes it floor of area type n - 1.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function paintCells(grid: Grid, shape: CellShape, value = 0): number {
  readGrid(grid, 'grid');
  checkInteger(value, 'value', 0, 255);
  const { width, height, cells } = grid;
  const { top, bottom, span } = rowsOf(shape);
  let changed = 0;
  for (let y = Math.max(0, top); y <= Math.min(height - 1, bottom); y++) {
    const [first, last] = span(y);
    for (let x = Math.max(0, first); x <= Math.min(width - 1, last); x++) {
      if (cells[y * width + x] !== value) changed++;
      cells[y * width + x] = value;
    }
  }
  return changed;
}

/**
 * Makes a shape's cells plain floor, in place, and returns how many changed.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function clearCells(grid: Grid, shape: CellShape): number {
  return paintCells(grid, shape, 1);
}

function rowsOf(shape: CellShape): Rows {
  checkObject(shape, 'shape');
  if ('from' in shape) return lineRows(cellAt(shape.from, 'shape.from'), cellAt(shape.to, 'shape.to'));
  const cell = cellAt(shape, 'shape');
  if ('width' in shape || 'height' in shape) return rectangleRows(shape as Rectangle);
  const radius = 'radius' in shape ? shape.radius : 0;
  checkNonNegative(radius, 'shape.radius');
  return {
    top: cell.y - Math.floor(radius),
    bottom: cell.y + Math.floor(radius),
    span(y) {
      const half = Math.floor(Math.sqrt(radius * radius - (y - cell.y) * (y - cell.y)));
      return [cell.x - half, cell.x + half];
    },
  };
}

function cellAt(point: Point, name: string): Point {
  checkPoint(point, name);
  return { x: Math.floor(point.x), y: Math.floor(point.y) };
}

function rectangleRows({ x, y, width, height }: Rectangle): Rows {
  checkNonNegative(width, 'shape.width');
  checkNonNegative(height, 'shape.height');
  const firstFrom = (edge: number) => Math.ceil(edge - 0.5);
  return { top: firstFrom(y), bottom: firstFrom(y + height) - 1, span: () => [firstFrom(x), firstFrom(x + width) - 1] };
}

/** Each row shares a column with the next, so that the line has no diagonal step. */
function lineRows(one: Point, other: Point): Rows {
  const [from, to] = one.y <= other.y ? [one, other] : [other, one];
  const columnAfter = (y: number) => {
    if (y < from.y || y >= to.y) return y < from.y ? from.x : to.x;
    return Math.floor(from.x + 0.5 + ((y + 0.5 - from.y) * (to.x - from.x)) / (to.y - from.y));
  };
  return {
    top: from.y,
    bottom: to.y,
    span: (y) => (from.x <= to.x ? [columnAfter(y - 1), columnAfter(y)] : [columnAfter(y), columnAfter(y - 1)]),
  };
}
