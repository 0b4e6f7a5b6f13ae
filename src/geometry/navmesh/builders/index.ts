export { navMeshFromGrid } from './from-grid.js';
export { type GridPolygons, gridToPolygons } from './grid-to-polygons.js';
export { type Area, type Polygons, WallMarker } from './polygons.js';
