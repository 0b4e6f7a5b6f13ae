export type { TextFile } from './text.js';
export { parseGrid } from './text-grid.js';
