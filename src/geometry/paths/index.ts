export { findPath, type Path, type PathOptions } from './find-path.js';
export type { PathPoint } from './round.js';
export type { PathStatus } from './route.js';
