export type { Costs } from '../primitives/costs.js';
export {
  createDistanceField,
  type DistanceField,
  type DistanceFieldOptions,
  type FieldSample,
  sampleField,
} from './fields/distance-field.js';
export { findPath, findPathToNearest, isReachable, type NearestPath, type Path } from './find-path.js';
export type { PathOptions, WalkerOptions } from './path-options.js';
export type { PathPoint } from './round.js';
export type { PathStatus } from './route.js';
export { type Journey, wouldBlock } from './would-block.js';
