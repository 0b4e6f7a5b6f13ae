import { type CrowdWorld, Stage } from '../../components/world.js';
import { enterStage, leaveStage } from '../stage.js';
import { listAwake } from '../sync/membership.js';
import { serveQueue } from './planner.js';
import { steerAgents } from './steer.js';

/**
 * Stage 1. Finds routes for new goals and broken corridors within the search budget, advances corridors, detects
 * arrival, and writes `DesiredVelocity`. The crowd's events are sent as it ends.
 * @throws NavError `INVALID_ARGUMENT` if `world.crowd.dt` is missing, negative or NaN. So do the other stages.
 */
export function replanSystem<World extends CrowdWorld>(world: World): World {
  const crowd = enterStage(world, Stage.Replan);
  serveQueue(crowd);
  if (crowd.stats.routes > 0) listAwake(crowd);
  if (crowd.dt > 0) steerAgents(crowd);
  leaveStage(crowd);
  return world;
}
