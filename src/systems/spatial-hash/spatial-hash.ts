import { type CrowdWorld, Stage } from '../../components/world.js';
import { enterStage, leaveStage } from '../stage.js';
import { noticeCompany } from './company.js';
import { announceLargeBodies } from './large-bodies.js';
import { sortBodies } from './sort.js';

/**
 * Stage 2. Sorts the agents by cell and finds each one's nearest neighbours, for avoidance and for contacts. Without
 * it, agents pass through each other.
 */
export function spatialHashSystem<World extends CrowdWorld>(world: World): World {
  const crowd = enterStage(world, Stage.SpatialHash);
  const { bodies } = crowd;
  if (crowd.awake.count > 0 && crowd.dt > 0) {
    const hasLargeBodies = sortBodies(crowd);
    crowd.loops.findNeighbours(bodies.deciderCount, bodies.count, bodies.cellSize, bodies.rowStride, bodies.keyMask);
    if (hasLargeBodies) announceLargeBodies(bodies);
    noticeCompany(crowd);
    crowd.hashed = true;
  }
  leaveStage(crowd);
  return world;
}
