export { ringArea, ringContains } from '../../primitives/polygon.js';
export { navMeshFromGrid } from './from-grid.js';
export { navMeshFromPolygons } from './from-polygons.js';
export { type GridPolygons, gridToPolygons } from './grid-to-polygons.js';
export { interiorPoint } from './interior-point.js';
export { type Area, type Polygons, WallMarker } from './polygons.js';
