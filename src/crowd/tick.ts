import { type CrowdWorld, stateOf } from '../components/world.js';
import { checkNonNegative } from '../geometry/primitives/checks.js';
import { integrateSystem } from '../systems/integrate/integrate.js';
import { replanSystem } from '../systems/replan/replan.js';
import { sampledVOSystem } from '../systems/sampled-vo.js';
import { spatialHashSystem } from '../systems/spatial-hash/spatial-hash.js';

/**
 * Runs the four stages once, and returns the world. `dt` is in seconds, and defaults to `world.crowd.dt`.
 * @throws NavError `INVALID_ARGUMENT` if the step is missing, negative or NaN.
 */
export function tickCrowd<World extends CrowdWorld>(world: World, dt: number = stateOf(world).dt): World {
  const crowd = stateOf(world);
  checkNonNegative(dt, 'dt, the time step in seconds,');
  crowd.dt = dt;
  return integrateSystem(sampledVOSystem(spatialHashSystem(replanSystem(world))));
}
