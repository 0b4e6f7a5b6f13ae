import { type CrowdWorld, Stage, stateOf } from '../components/world.js';
import { checkNonNegative } from '../geometry/primitives/checks.js';
import { runStages } from '../systems/stages.js';

/**
 * Runs the four stages once, sends their events, and returns the world.
 * `dt` is in seconds, and defaults to `world.crowd.dt`.
 * @throws NavError `INVALID_ARGUMENT` if the step is missing, negative or NaN.
 */
export function tickCrowd<World extends CrowdWorld>(world: World, dt: number = stateOf(world).dt): World {
  const crowd = stateOf(world);
  checkNonNegative(dt, 'dt, the time step in seconds,');
  crowd.dt = dt;
  return runStages(world, Stage.Replan, Stage.Integrate);
}
