// The components are the truth. Once a tick, this compares them with what was last read.
import { entityExists, hasComponent, query } from 'bitecs';
import { capacityError, idOf } from '../../components/entities.js';
import { stateOf } from '../../components/world.js';
import { checkFinite, checkInteger, checkPoint } from '../../geometry/primitives/checks.js';
import type { NavError } from '../../geometry/primitives/errors.js';
import { copyOutline, placeOutline } from './shapes.js';
import { type Footprint, NO_AREA, type ObstacleEvents, type ObstacleWorld, obstaclesOf } from './state.js';

/** Brings the footprints up to date, sets `isStale` if the map is affected, and returns the bad values that it met. */
export function readFootprints(world: ObstacleWorld): ObstacleEvents['invalid'][] {
  const crowd = stateOf(world);
  const obstacles = obstaclesOf(world);
  const { footprints } = obstacles;
  const { Obstacle, Door } = obstacles.components;
  const { x, y } = crowd.components.Position;
  const faults: ObstacleEvents['invalid'][] = [];
  const present = query(world, [Obstacle]);
  for (const eid of present) {
    const id = idOf(crowd, eid);
    const old = footprints.get(id);
    const type = Obstacle.areaType[id];
    const effect = !hasComponent(world, eid, Door) ? type : !Door.open[id] ? NO_AREA : type === NO_AREA ? null : type;
    const angle = Obstacle.angle[id];
    const outline = Obstacle.outline[id];
    const isSameShape = old?.eid === eid && old.effect === effect && old.outline === outline;
    if (isSameShape && Object.is(old.x, x[id]) && Object.is(old.y, y[id]) && Object.is(old.angle, angle)) continue;

    const values = { eid, x: x[id], y: y[id], angle, outline, effect };
    let mark = old?.eid === eid ? old.mark : null;
    try {
      if (id >= crowd.capacity) throw capacityError(crowd, id);
      mark = markOf(values);
    } catch (error) {
      faults.push({ eid, error: error as NavError });
    }
    obstacles.isStale ||= mark !== (old?.mark ?? null);
    footprints.set(id, { ...values, mark });
  }
  if (footprints.size > present.length) forgetRemoved(world);
  return faults;
}

function markOf({ eid, x, y, angle, outline, effect }: Omit<Footprint, 'mark'>): Footprint['mark'] {
  if (effect === null) return null;
  checkPoint({ x, y }, `Entity ${eid}'s Position`);
  checkFinite(angle, `Entity ${eid}'s Obstacle.angle`);
  checkInteger(effect, `Entity ${eid}'s Obstacle.areaType`, NO_AREA, 254);
  const name = `Entity ${eid}'s Obstacle.outline`;
  // Checked again once placed, as one point out of range would fail every later build.
  return { ring: copyOutline(placeOutline(copyOutline(outline, name), { x, y }, angle), name), type: effect };
}

function forgetRemoved(world: ObstacleWorld): void {
  const obstacles = obstaclesOf(world);
  for (const [id, { eid, mark }] of obstacles.footprints) {
    if (entityExists(world, eid) && hasComponent(world, eid, obstacles.components.Obstacle)) continue;
    obstacles.footprints.delete(id);
    obstacles.isStale ||= mark !== null;
  }
}
