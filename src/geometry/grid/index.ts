export { createGrid, type Grid } from './grid.js';
export type { GridOptions } from './options.js';
export { type CellShape, clearCells, paintCells } from './paint.js';
