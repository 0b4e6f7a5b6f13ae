export { triangulate } from './triangulate.js';
export type { TriangulateInput, TriangulateOptions, Triangulation } from './types.js';
