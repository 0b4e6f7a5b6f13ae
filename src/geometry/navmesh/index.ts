export { trianglesInBox } from './box-query.js';
export { type Link, withLinks } from './links.js';
export { locate, type NearestPoint, nearestPoint } from './locate.js';
export type { MeshLinks, NavMesh } from './mesh.js';
