export { findPath, findPathToNearest, isReachable, type NearestPath, type Path } from './find-path.js';
export type { Costs } from './graphs.js';
export type { PathOptions, WalkerOptions } from './path-options.js';
export type { PathPoint } from './round.js';
export type { PathStatus } from './route.js';
