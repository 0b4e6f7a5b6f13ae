import { type CrowdWorld, Stage } from '../components/world.js';
import { runStages } from './stages.js';

/**
 * Stage 1. Finds routes within the search budget, advances corridors, detects arrival, and writes `DesiredVelocity`.
 * @throws NavError `INVALID_ARGUMENT` if `world.crowd.dt` is missing, negative or NaN. So do the other stages.
 */
export function replanSystem<World extends CrowdWorld>(world: World): World {
  return runStages(world, Stage.Replan, Stage.Replan);
}

/** Stage 2. Sorts the agents by cell, so that they find their neighbours. Without it, they pass through each other. */
export function spatialHashSystem<World extends CrowdWorld>(world: World): World {
  return runStages(world, Stage.SpatialHash, Stage.SpatialHash);
}

/**
 * Stage 3. Writes `Heading` and `Velocity`: of the candidates round `DesiredVelocity`, the one that best trades a detour
 * against collisions, within the agent's speed, acceleration and turn rate. A game with its own physics stops here.
 */
export function sampledVOSystem<World extends CrowdWorld>(world: World): World {
  return runStages(world, Stage.SampledVO, Stage.SampledVO);
}

/**
 * Stage 4. Advances `Position` by `Velocity`, keeps discs apart and slides along walls. No push and no time step
 * carries a disc into a wall. `Velocity` is left as what the agent really did.
 */
export function integrateSystem<World extends CrowdWorld>(world: World): World {
  return runStages(world, Stage.Integrate, Stage.Integrate);
}
