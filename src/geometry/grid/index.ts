export { createGrid, type Grid } from './grid.js';
export type { GridOptions } from './options.js';
