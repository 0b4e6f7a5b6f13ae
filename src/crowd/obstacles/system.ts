import { stateOf } from '../../components/world.js';
import type { MapSnapshot, MeshBuild } from '../../geometry/navmesh/builders/snapshot.js';
import type { Link } from '../../geometry/navmesh/links.js';
import type { MeshLinks } from '../../geometry/navmesh/mesh.js';
import { setNavMesh } from '../remesh/set-nav-mesh.js';
import { readFootprints } from './footprints.js';
import { NO_AREA, type ObstacleWorld, obstaclesOf } from './state.js';

/**
 * Sends the worker a snapshot when an obstacle, a door or the base map has changed, and puts the crowd on each mesh
 * that comes back. Run it once a tick, before the crowd's systems.
 * @throws NavError `INVALID_ARGUMENT` without `withObstacles`; `INVALID_STATE` for a change after the worker's `dispose`.
 */
export function obstacleSystem<World extends ObstacleWorld>(world: World): World {
  const { delayTicks, events } = obstaclesOf(world);
  const faults = readFootprints(world);
  const build = delayTicks === null ? takeWhenReady(world) : takeWhenDue(world, delayTicks);
  if (build !== null) events.emit('swapped', { ...setNavMesh(world, build.mesh), generation: build.generation });
  for (const fault of faults) events.emit('invalid', fault);
  return world;
}

function takeWhenReady(world: ObstacleWorld): MeshBuild | null {
  submitIfStale(world);
  return obstaclesOf(world).worker.pollSwap();
}

/** One snapshot is pending at a time, so none is coalesced and every machine swaps in the same meshes. */
function takeWhenDue(world: ObstacleWorld, delayTicks: number): MeshBuild | null {
  const obstacles = obstaclesOf(world);
  const sendNext = () => {
    if (submitIfStale(world)) obstacles.countdown = delayTicks;
  };
  if (obstacles.countdown > 0) obstacles.countdown--;
  else sendNext();
  if (obstacles.countdown !== 0) return null;
  obstacles.countdown = -1;
  const build = obstacles.worker.forceSwap();
  sendNext();
  return build;
}

function submitIfStale(world: ObstacleWorld): boolean {
  const obstacles = obstaclesOf(world);
  if (!obstacles.isStale) return false;
  obstacles.worker.submit(takeSnapshot(world));
  obstacles.isStale = false;
  return true;
}

function takeSnapshot(world: ObstacleWorld): MapSnapshot {
  const { map, footprints } = obstaclesOf(world);
  const { mesh, profiles } = stateOf(world);
  // In order of id, so that the mesh does not depend on the order of a query.
  const marks = [...footprints].sort(([one], [other]) => one - other).flatMap(([, { mark }]) => mark ?? []);
  return {
    ...map,
    obstacles: (map.obstacles ?? []).concat(marks.filter(({ type }) => type === NO_AREA).map(({ ring }) => ring)),
    areas: (map.areas ?? []).concat(marks.filter(({ type }) => type !== NO_AREA)),
    links: map.links ?? listLinks(mesh.links),
    costProfiles: (map.costProfiles ?? []).concat(profiles.list.flatMap(({ costs }) => (costs ? [costs] : []))),
  };
}

function listLinks({ points, costs, twoWay }: MeshLinks): Link[] {
  const endAt = (end: number) => ({ x: points[3 * end], y: points[3 * end + 1] });
  return Array.from(costs, (cost, k) => ({ from: endAt(2 * k), to: endAt(2 * k + 1), cost, twoWay: twoWay[k] === 1 }));
}
