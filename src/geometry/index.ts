export { NavError, type NavErrorCode } from './primitives/errors.js';
export type { Box, Point, Ring } from './primitives/point.js';
