export {
  createPathFollower,
  type FollowPathResult,
  followPath,
  type PathFollower,
  type PathFollowerOptions,
} from './follower.js';
export { hasLineOfSight } from './line-of-sight.js';
export { type NearestWall, nearestWall } from './nearest-wall.js';
export type { RadiusOptions, RangeOptions } from './options.js';
export { type RaycastResult, raycast } from './raycast.js';
export { createPointSampler, type PointSampler, type PointSamplerOptions } from './sampler.js';
export { type SlideResult, slide } from './slide.js';
export { visibilityPolygon } from './visibility.js';
