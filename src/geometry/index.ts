export * from './cdt/index.js';
export * from './formats/index.js';
export * from './grid/index.js';
export * from './navmesh/builders/index.js';
export * from './navmesh/index.js';
export * from './paths/index.js';
export * from './paths/queries/index.js';
export { NavError, type NavErrorCode } from './primitives/errors.js';
export type { Box, Point, Ring } from './primitives/point.js';
