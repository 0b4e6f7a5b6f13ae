export { type CellEdit, setCells, unloadCells } from './cells.js';
export { createLiveMesh, setLinks } from './create.js';
export { freezeMesh } from './freeze.js';
export { addShape, type LiveShape, removeShape } from './shapes.js';
export type { CellRange } from './window.js';
