import { checkInteger, checkObject, refuse } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';

/** A map of square cells. Cell (x, y) covers `[x, x + 1]` by `[y, y + 1]` before `cellSize` and `origin` apply. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Row by row: `cells[y * width + x]` is 0 where blocked, and n > 0 for floor of area type n - 1. */
  readonly cells: Uint8Array;
}

/** 8,192 by 8,192. */
const MAX_GRID_CELLS = 67_108_864;
/** Keeps the squared distance between any two corners exact, with room to spare. */
const MAX_GRID_SIDE = 1_048_576;

/**
 * Makes a grid, all plain floor unless `cells` is given.
 * @param cells `width * height` whole numbers from 0 to 255, row by row. They are copied.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` past 67,108,864 cells (8,192 squared) or 1,048,576 a side.
 */
export function createGrid(width: number, height: number, cells?: ArrayLike<number>): Grid {
  checkGridSize(width, height, '');
  if (cells === undefined) return { width, height, cells: new Uint8Array(width * height).fill(1) };
  checkCells(cells, width, height, 'cells');
  return { width, height, cells: new Uint8Array(cells) };
}

/** Checks a grid that a caller may have made by hand. Its cells are copied only if they are not yet bytes. */
export function readGrid(grid: Grid, name: string): Grid {
  checkObject(grid, name);
  const { width, height, cells } = grid;
  checkGridSize(width, height, `${name}.`);
  checkCells(cells, width, height, `${name}.cells`);
  return { width, height, cells: cells instanceof Uint8Array ? cells : new Uint8Array(cells) };
}

export function checkGridSize(width: number, height: number, prefix: string): void {
  checkInteger(width, `${prefix}width`, 0, Number.MAX_SAFE_INTEGER);
  checkInteger(height, `${prefix}height`, 0, Number.MAX_SAFE_INTEGER);
  if (width * height > MAX_GRID_CELLS || Math.max(width, height) > MAX_GRID_SIDE) {
    throw new NavError(
      'LIMIT_EXCEEDED',
      `The grid is ${width} by ${height}; the limit is ${MAX_GRID_CELLS} cells, and ${MAX_GRID_SIDE} a side.`,
    );
  }
}

function checkCells(cells: ArrayLike<number>, width: number, height: number, name: string): void {
  if (!Array.isArray(cells) && !ArrayBuffer.isView(cells)) refuse(name, cells, 'an array or a Uint8Array');
  if (cells.length !== width * height) {
    refuse(`${name}.length`, cells.length, `${width * height}, for ${height} rows of ${width}`);
  }
  if (cells instanceof Uint8Array) return;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (typeof cell !== 'number' || cell !== (cell & 255)) checkInteger(cell, `${name}[${i}]`, 0, 255);
  }
}
