export { createGrid, type Grid } from './grid.js';
