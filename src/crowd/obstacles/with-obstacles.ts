import { createEmitter } from '../../components/emitter.js';
import { type CrowdWorld, stateOf } from '../../components/world.js';
import { readGrid } from '../../geometry/grid/grid.js';
import { readGridOptions } from '../../geometry/grid/options.js';
import type { MapSnapshot, MeshBuilder } from '../../geometry/navmesh/builders/snapshot.js';
import { checkArray, checkInteger, checkObject, refuse } from '../../geometry/primitives/checks.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { liveMeshOf } from './live-source.js';
import { prepareObstacles, saveObstacles } from './save.js';
import { NO_AREA, type ObstacleState, type ObstacleWorld, obstaclesOf, type WorkerSource } from './state.js';

/** Options of {@link withObstacles}. */
export interface ObstacleSystemOptions {
  /**
   * For lockstep games: a snapshot takes effect exactly this many ticks after it is sent, and the game's thread builds
   * it if the worker is late. Changes made meanwhile are sent at that tick. Default: as soon as the worker is done.
   */
  delayTicks?: number;
}

/**
 * Lets the world of a crowd on a live mesh hold obstacles and doors, and returns the same world.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the mesh is not live, or the world has `obstacles` already.
 */
export function withObstacles<Game extends CrowdWorld>(world: Game): Game & ObstacleWorld;
/**
 * The same with a worker, which builds a whole new mesh from `map` for each change. Nothing is built until something
 * changes, so the crowd's mesh should be that of `map`. It keeps that mesh's links unless `map` has `links`.
 * @param worker A `NavWorker` for this world alone. The game disposes of it.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the world has `obstacles` already.
 */
export function withObstacles<Game extends CrowdWorld>(
  world: Game,
  worker: MeshBuilder,
  map: MapSnapshot,
  options?: ObstacleSystemOptions,
): Game & ObstacleWorld;
export function withObstacles(
  world: CrowdWorld,
  worker?: MeshBuilder,
  map?: MapSnapshot,
  options: ObstacleSystemOptions = {},
): ObstacleWorld {
  const { capacity } = stateOf(world);
  if ('obstacles' in world) {
    throw new NavError('INVALID_STATE', 'The world has `obstacles` already; use setBaseMap to change its map.');
  }
  const live = worker === undefined && map === undefined ? liveMeshOf(world) : null;
  const source = live ? { live, drawn: new Map() } : createWorkerSource(world, worker, map, options);
  const obstacles: ObstacleState = {
    map: map ?? { options: live?.site.grid ?? undefined },
    components: {
      Obstacle: { outline: [], angle: new Float64Array(capacity), areaType: new Int16Array(capacity).fill(NO_AREA) },
      Door: { open: new Uint8Array(capacity) },
    },
    events: createEmitter(),
    source,
    footprints: new Map(),
    isStale: false,
    save: (parts, withMap) => saveObstacles(result, parts, withMap),
    prepareRestore: (saved) => prepareObstacles(result, saved),
  };
  const result: ObstacleWorld = Object.assign(world, { obstacles });
  return result;
}

function createWorkerSource(
  world: CrowdWorld,
  worker: MeshBuilder | undefined,
  map: MapSnapshot | undefined,
  options: ObstacleSystemOptions,
): WorkerSource {
  if (!worker || [worker.submit, worker.pollSwap, worker.forceSwap].some((method) => typeof method !== 'function')) {
    refuse('worker', worker, "a NavWorker, from createNavWorker in 'bitnav/worker'");
  }
  checkMap(map as MapSnapshot);
  checkObject(options, 'options');
  const { delayTicks = null } = options;
  if (options.delayTicks !== undefined) checkInteger(delayTicks, 'options.delayTicks', 0, Number.MAX_SAFE_INTEGER);
  const nothingSent = { countdown: -1, base: null, sent: new Map(), lastSent: 0, lastVoid: 0, shown: null };
  return { worker, delayTicks, ...nothingSent, first: world.crowd.mesh, left: [] };
}

/**
 * Replaces the map under the obstacles, or says that it was edited in place, as by `paintCells`. The next
 * `obstacleSystem` takes one copy, so this may be called for every edit.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` with no worker. A fault inside a ring or a link is the worker's `buildFailed` instead.
 */
export function setBaseMap(world: ObstacleWorld, map: MapSnapshot): void {
  const obstacles = obstaclesOf(world);
  if ('live' in obstacles.source) {
    throw new NavError('INVALID_STATE', 'These obstacles lie on a live mesh; change it with setCells or addShape.');
  }
  checkMap(map);
  obstacles.map = map;
  obstacles.source.base = null;
  obstacles.isStale = true;
}

function checkMap(map: MapSnapshot): void {
  checkObject(map, 'map');
  const { grid, polygons, options = {} } = map;
  if (!grid === !polygons) refuse('map', map, '{ grid } or { polygons }');
  if (grid) readGridOptions(readGrid(grid, 'map.grid'), options);
  else checkArray(polygons?.perimeters, 'map.polygons.perimeters');
  for (const name of ['obstacles', 'areas', 'links', 'costProfiles'] as const) {
    if (map[name] !== undefined) checkArray(map[name], `map.${name}`);
  }
}
