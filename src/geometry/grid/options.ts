import {
  checkBoolean,
  checkNonNegative,
  checkObject,
  checkPoint,
  checkPositive,
  MAX_MAGNITUDE,
  refuse,
} from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import type { Grid } from './grid.js';

/** How a grid's cells become an outline. */
export interface GridOptions {
  /** The side of a cell, in the game's units. Default 1. */
  cellSize?: number;
  /** Where the low corner of cell (0, 0) lies. Default (0, 0). */
  origin?: Point;
  /**
   * Turns staircases of single steps into diagonals. It only ever takes floor away, half a cell at each step, and
   * leaves passages that are one cell wide alone. Default false.
   */
  smooth?: boolean;
  /** Drops each connected piece of floor whose cells cover less than this, in square game units. Default 0. */
  minRegionArea?: number;
  /** Keeps a vertex at every cell corner along a straight wall. Default false. */
  keepCollinear?: boolean;
}

/** Checks the options and fills in their defaults. */
export function readGridOptions({ width, height }: Grid, options: GridOptions): Required<GridOptions> {
  checkObject(options, 'options');
  const { cellSize = 1, origin = { x: 0, y: 0 }, smooth = false, minRegionArea = 0, keepCollinear = false } = options;
  checkPositive(cellSize, 'options.cellSize');
  checkPoint(origin, 'options.origin');
  checkBoolean(smooth, 'options.smooth');
  checkNonNegative(minRegionArea, 'options.minRegionArea');
  checkBoolean(keepCollinear, 'options.keepCollinear');
  const reach = Math.max(-origin.x, -origin.y, origin.x + width * cellSize, origin.y + height * cellSize);
  if (reach > MAX_MAGNITUDE) refuse('options.cellSize', cellSize, 'small enough to keep the grid within ±1e15');
  // The thinnest triangle is a cell's size over the grid's diagonal, and rounding must not turn it over.
  const least = Math.max(4 * Number.EPSILON * reach * (width + height), 1e-30);
  if (cellSize < least) refuse('options.cellSize', cellSize, `at least ${least} for this grid and origin`);
  return { cellSize, origin, smooth, minRegionArea, keepCollinear };
}

/** Moves x, y pairs from cell corners to the game's units, in place. */
export function placeCorners(coords: Float64Array, { cellSize, origin }: Required<GridOptions>): void {
  for (let i = 0; i < coords.length; i += 2) {
    coords[i] = origin.x + coords[i] * cellSize;
    coords[i + 1] = origin.y + coords[i + 1] * cellSize;
  }
}
