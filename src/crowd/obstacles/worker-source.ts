// Obstacles through a worker: each change sends it the whole map, and the crowd moves to the mesh that comes back.
import { stateOf } from '../../components/world.js';
import type { MapSnapshot, MeshBuild } from '../../geometry/navmesh/builders/snapshot.js';
import type { Link } from '../../geometry/navmesh/links.js';
import type { MeshLinks, NavMesh } from '../../geometry/navmesh/mesh.js';
import { setNavMesh } from '../remesh/set-nav-mesh.js';
import {
  listMarks,
  NO_AREA,
  type ObstacleEvents,
  type ObstacleWorld,
  obstaclesOf,
  type Scene,
  type WorkerSource,
} from './state.js';

/** How many meshes that the crowd has left are kept, so that a rollback need not build them again. */
const KEPT_MESHES = 2;
/** Bounds what builds that fail, and so never come back, can hold on to. */
const KEPT_SCENES = 64;

export function updateFromWorker(world: ObstacleWorld, source: WorkerSource): ObstacleEvents['swapped'] | null {
  const build =
    source.delayTicks === null ? takeWhenReady(world, source) : takeWhenDue(world, source, source.delayTicks);
  if (build === null) return null;
  keepMesh(source, world.crowd.mesh);
  return { ...setNavMesh(world, build.mesh), generation: build.generation };
}

export function keepMesh(source: WorkerSource, mesh: NavMesh): void {
  source.left = [mesh, ...source.left.filter((other) => other !== mesh)].slice(0, KEPT_MESHES);
}

function takeWhenReady(world: ObstacleWorld, source: WorkerSource): MeshBuild | null {
  sendIfStale(world, source);
  return accept(source, source.worker.pollSwap());
}

/** One snapshot is pending at a time, so none is coalesced and every machine swaps in the same meshes. */
function takeWhenDue(world: ObstacleWorld, source: WorkerSource, delayTicks: number): MeshBuild | null {
  const sendNext = () => {
    if (sendIfStale(world, source)) source.countdown = delayTicks;
  };
  if (source.countdown > 0) source.countdown--;
  else sendNext();
  if (source.countdown !== 0) return null;
  source.countdown = -1;
  const build = accept(source, source.worker.forceSwap());
  source.sent.clear();
  sendNext();
  return build;
}

/** Passes over a build that was asked for in a future that has been rolled back. */
function accept(source: WorkerSource, build: MeshBuild | null): MeshBuild | null {
  if (build === null || build.generation <= source.lastVoid) return null;
  source.shown = source.sent.get(build.generation) ?? null;
  for (const generation of source.sent.keys()) if (generation <= build.generation) source.sent.delete(generation);
  return build;
}

function sendIfStale(world: ObstacleWorld, source: WorkerSource): boolean {
  const obstacles = obstaclesOf(world);
  if (!obstacles.isStale) return false;
  const marks = listMarks(obstacles.footprints).map(([, mark]) => mark);
  source.base = copyMap(obstacles.map);
  sendScene(world, source, { base: source.base, marks });
  obstacles.isStale = false;
  return true;
}

/** The game may go on painting its grid. */
export function copyMap(map: MapSnapshot): MapSnapshot {
  const { grid } = map;
  return { ...map, grid: grid && { width: grid.width, height: grid.height, cells: grid.cells.slice() } };
}

export function sendScene(world: ObstacleWorld, source: WorkerSource, scene: Scene): void {
  const { mesh, profiles } = stateOf(world);
  const { base, marks } = scene;
  source.lastSent = source.worker.submit({
    ...base,
    obstacles: (base.obstacles ?? []).concat(marks.filter(({ type }) => type === NO_AREA).map(({ ring }) => ring)),
    areas: (base.areas ?? []).concat(marks.filter(({ type }) => type !== NO_AREA)),
    links: base.links ?? listLinks(mesh.links),
    costProfiles: (base.costProfiles ?? []).concat(profiles.list.flatMap(({ costs }) => (costs ? [costs] : []))),
  });
  source.sent.set(source.lastSent, scene);
  source.sent.delete(source.lastSent - KEPT_SCENES);
}

function listLinks({ points, costs, twoWay }: MeshLinks): Link[] {
  const endAt = (end: number) => ({ x: points[3 * end], y: points[3 * end + 1] });
  return Array.from(costs, (cost, k) => ({ from: endAt(2 * k), to: endAt(2 * k + 1), cost, twoWay: twoWay[k] === 1 }));
}
