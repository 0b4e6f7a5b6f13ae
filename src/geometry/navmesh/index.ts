export { trianglesInBox } from './box-query.js';
export { type ConvexCell, type ConvexCellCrossing, type ConvexCellGraph, convexCells } from './cells/cells.js';
export { describeRegions, type FloorPatch, type OutlineEdge, outlineEdges } from './figures.js';
export { type Link, withLinks } from './links.js';
export { areaTypeAt, heightAt, locate, type NearestPoint, nearestPoint } from './locate.js';
export type { LiveMesh, MeshLinks, NavMesh } from './mesh.js';
export { navMeshFromConvexPolygons } from './surfaces/from-convex-polygons.js';
export { navMeshFromTriangles, type Surface } from './surfaces/from-triangles.js';
export type { WeldOptions } from './surfaces/weld.js';
