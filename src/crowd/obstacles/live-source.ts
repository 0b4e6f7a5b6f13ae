// Obstacles on a live mesh: each mark is a shape, and a change takes effect at once.
import { stateOf } from '../../components/world.js';
import { SOLID } from '../../geometry/navmesh/live/covers.js';
import { drawShape, readRing, removeShape } from '../../geometry/navmesh/live/shapes.js';
import type { Live } from '../../geometry/navmesh/live/state.js';
import { isLive } from '../../geometry/navmesh/mesh.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { followEdits } from '../remesh/follow-edits.js';
import { type LiveSource, listMarks, NO_AREA, type ObstacleEvents, type ObstacleWorld, obstaclesOf } from './state.js';

export function liveMeshOf(world: Pick<ObstacleWorld, 'crowd'>): Live {
  const { mesh } = stateOf(world);
  if (isLive(mesh)) return mesh as Live;
  throw new NavError(
    'INVALID_STATE',
    'With no worker, obstacles need the crowd to be on a live mesh; make one with createLiveMesh.',
  );
}

export function updateLiveMesh(
  world: ObstacleWorld,
  source: LiveSource,
  faults: ObstacleEvents['invalid'][],
): ObstacleEvents['swapped'] | null {
  const obstacles = obstaclesOf(world);
  moveToCrowdsMesh(world, source);
  if (obstacles.isStale) drawMarks(world, source, faults);
  obstacles.isStale = false;
  const crowd = stateOf(world);
  followEdits(crowd);
  const swap = crowd.unreported;
  crowd.unreported = null;
  return swap && { ...swap, generation: source.live.version };
}

/** After `setNavMesh`, the obstacles go with the crowd. */
function moveToCrowdsMesh(world: ObstacleWorld, source: LiveSource): void {
  const live = liveMeshOf(world);
  if (live === source.live) return;
  for (const { shape } of source.drawn.values()) eraseShape(source.live, shape);
  source.drawn.clear();
  source.live = live;
  obstaclesOf(world).isStale = true;
}

function drawMarks(world: ObstacleWorld, { live, drawn }: LiveSource, faults: ObstacleEvents['invalid'][]): void {
  const { footprints } = obstaclesOf(world);
  const gone = [...drawn].filter(([id]) => !footprints.get(id)?.mark).sort(([one], [other]) => one - other);
  for (const [id, { shape }] of gone) {
    eraseShape(live, shape);
    drawn.delete(id);
  }
  for (const [id, mark] of listMarks(footprints, (id, mark) => drawn.get(id)?.mark !== mark)) {
    const eid = footprints.get(id)?.eid ?? id;
    const old = drawn.get(id)?.shape ?? 0;
    try {
      const points = readRing(live, mark.ring, `Entity ${eid}'s outline`);
      eraseShape(live, old);
      drawn.set(id, { mark, shape: drawShape(live, points, mark.type === NO_AREA ? SOLID : mark.type, id + 1) });
    } catch (error) {
      if (!(error instanceof NavError)) throw error;
      drawn.set(id, { mark, shape: old });
      faults.push({ eid, error });
    }
  }
}

function eraseShape(live: Live, shape: number): void {
  if (live.covers.shapes.has(shape)) removeShape(live, shape);
}
