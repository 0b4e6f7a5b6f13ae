// A live mesh stores no cells: its plane holds them all. An edit reads those that it needs into a window.
import type { Field } from '../../grid/field.js';
import { nextEdge } from '../../primitives/half-edges.js';
import type { Box } from '../../primitives/point.js';
import { Bits } from './covers.js';
import { trianglesMeeting } from './draw.js';
import type { Live, Site } from './state.js';

/** A rectangle of cells. */
export interface CellRange {
  /** The first column and row, which may be negative. */
  x: number;
  y: number;
  /** How many columns and rows. */
  width: number;
  height: number;
}

export interface CellWindow extends CellRange {
  /** Row by row, the `Bits.Base` of each cell. */
  readonly cells: Uint16Array;
}

/** In cells: far more than rounding, and far less than the distance from a sample to any border. */
const SAMPLE_SLACK = 1e-3;

export function grown({ x, y, width, height }: CellRange, margin: number): CellRange {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function boxOfCells(site: Site, { x, y, width, height }: CellRange): Box {
  return {
    minX: site.x + x * site.unit,
    minY: site.y + y * site.unit,
    maxX: site.x + (x + width) * site.unit,
    maxY: site.y + (y + height) * site.unit,
  };
}

export function readWindow(live: Live, range: CellRange): CellWindow {
  const { x, y, width, height } = range;
  const window = { x, y, width, height, cells: new Uint16Array(width * height) };
  // Smoothing cuts away half of a cell, and so just one of two samples.
  const samples = live.site.grid?.smooth ? [0.25, 0.75] : [0.5];
  for (const tri of trianglesMeeting(live, boxOfCells(live.site, range))) {
    if (live.plane.zones[tri] & Bits.Base) for (const sample of samples) readTriangle(live, tri, sample, window);
  }
  return window;
}

/** Gives the triangle's value to each cell whose sample, at (0.5, `sampleY`) within the cell, it covers. */
function readTriangle({ plane, site }: Live, tri: number, sampleY: number, window: CellWindow): void {
  const { coords, corners } = plane;
  const { width, height, cells } = window;
  const value = plane.zones[tri] & Bits.Base;
  const columnOf = (edge: number) => (coords[2 * corners[edge]] - site.x) / site.unit - window.x - 0.5;
  const rowOf = (edge: number) => (coords[2 * corners[edge] + 1] - site.y) / site.unit - window.y - sampleY;
  const columns = [columnOf(3 * tri), columnOf(3 * tri + 1), columnOf(3 * tri + 2)];
  const rows = [rowOf(3 * tri), rowOf(3 * tri + 1), rowOf(3 * tri + 2)];
  const top = Math.min(rows[0], rows[1], rows[2]);
  const bottom = Math.max(rows[0], rows[1], rows[2]);
  const lastRow = Math.min(height - 1, bottom + SAMPLE_SLACK);
  for (let row = Math.max(0, Math.ceil(top - SAMPLE_SLACK)); row <= lastRow; row++) {
    const level = Math.min(Math.max(row, top), bottom);
    let left = Infinity;
    let right = -Infinity;
    for (let from = 0; from < 3; from++) {
      const to = nextEdge(from);
      const share = (level - rows[from]) / (rows[to] - rows[from]);
      if (!(share >= 0 && share <= 1)) continue;
      const column = columns[from] + share * (columns[to] - columns[from]);
      left = Math.min(left, column);
      right = Math.max(right, column);
    }
    const lastColumn = Math.min(width - 1, right + SAMPLE_SLACK);
    for (let column = Math.max(0, Math.ceil(left - SAMPLE_SLACK)); column <= lastColumn; column++) {
      cells[row * width + column] = Math.max(cells[row * width + column], value);
    }
  }
}

/** The values of some of a window's cells, for tracing. */
export function fieldOf(window: CellWindow, { x, y, width, height }: CellRange): Field {
  const stride = width + 2;
  const cells = new Uint8Array(stride * (height + 2));
  for (let row = 0; row < height; row++) {
    const first = (y + row - window.y) * window.width + x - window.x;
    for (let column = 0; column < width; column++)
      cells[(row + 1) * stride + column + 1] = window.cells[first + column];
  }
  return { cells, stride };
}
