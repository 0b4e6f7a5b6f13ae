import { readFootprints } from './footprints.js';
import { updateLiveMesh } from './live-source.js';
import { type ObstacleWorld, obstaclesOf } from './state.js';
import { updateFromWorker } from './worker-source.js';

/**
 * Puts changes to obstacles and doors on the map. A live mesh and its crowd have them at once. A worker is sent a
 * snapshot, and the crowd is put on each mesh that comes back. Run it once a tick, before the crowd's systems.
 * @throws NavError `INVALID_ARGUMENT` without `withObstacles`; `INVALID_STATE` for a change after the worker's
 * `dispose`, or with no worker once the crowd has left its live mesh for a frozen one.
 */
export function obstacleSystem<World extends ObstacleWorld>(world: World): World {
  const { source, events } = obstaclesOf(world);
  const faults = readFootprints(world);
  const swap = 'live' in source ? updateLiveMesh(world, source, faults) : updateFromWorker(world, source);
  if (swap !== null) events.emit('swapped', swap);
  for (const fault of faults) events.emit('invalid', fault);
  return world;
}
