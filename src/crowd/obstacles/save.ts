// Obstacles in a snapshot: their components, and what the obstacle system has made of them so far.
import { addComponent, addComponents, entityExists, hasComponent, query, removeComponent } from 'bitecs';
import { capacityError, idOf } from '../../components/entities.js';
import { stateOf } from '../../components/world.js';
import { NavError } from '../../geometry/primitives/errors.js';
import type { Ring } from '../../geometry/primitives/point.js';
import { next, type Reader, readList, take } from '../../geometry/primitives/reader.js';
import { fingerprintOf } from '../snapshot/fingerprint.js';
import type { ObstacleRestore, SavedMap } from '../snapshot/map.js';
import { doublesIn, Part, type Parts } from '../snapshot/parts.js';
import { liveMeshOf } from './live-source.js';
import { readMark, readRing, writeMark, writeRing } from './save-marks.js';
import { restoreWorker, saveWorker } from './save-worker.js';
import { type Footprint, type ObstacleWorld, obstaclesOf } from './state.js';

/** One obstacle's components. */
interface SavedEntity {
  readonly eid: number;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly areaType: number;
  /** `NO_DOOR`, or the value of `Door.open`. */
  readonly open: number;
  readonly outline: Ring;
}

interface SavedFootprint extends Omit<Footprint, 'outline'> {
  /** Whether the component's outline was the one last read. */
  readonly isOutlineRead: boolean;
  /** Its shape on a live mesh, or 0. */
  readonly shape: number;
}

const NO_DOOR = -1;

export function saveObstacles(world: ObstacleWorld, parts: Parts, withMap: boolean): void {
  const { source, isStale } = obstaclesOf(world);
  const numbers = [Number('live' in source), Number(isStale)];
  writeEntities(world, numbers);
  writeFootprints(world, numbers);
  if ('worker' in source) saveWorker(world, source, numbers, withMap ? parts : null);
  parts.set(Part.Obstacles, new Float64Array(numbers));
}

function writeEntities(world: ObstacleWorld, numbers: number[]): void {
  const crowd = stateOf(world);
  const { Obstacle, Door } = world.obstacles.components;
  const { x, y } = crowd.components.Position;
  const eids = Int32Array.from(query(world, [Obstacle])).sort();
  numbers.push(eids.length);
  for (const eid of eids) {
    const id = idOf(crowd, eid);
    const open = hasComponent(world, eid, Door) ? Door.open[id] : NO_DOOR;
    numbers.push(eid, x[id], y[id], Obstacle.angle[id], Obstacle.areaType[id], open);
    writeRing(numbers, Obstacle.outline[id]);
  }
}

function writeFootprints(world: ObstacleWorld, numbers: number[]): void {
  const { footprints, source, components } = obstaclesOf(world);
  numbers.push(footprints.size);
  for (const id of Int32Array.from(footprints.keys()).sort()) {
    const { eid, x, y, angle, effect, outline, mark } = footprints.get(id) as Footprint;
    const shape = 'live' in source ? (source.drawn.get(id)?.shape ?? 0) : 0;
    numbers.push(eid, x, y, angle, effect ?? Infinity, Number(outline === components.Obstacle.outline[id]), shape);
    numbers.push(Number(mark !== null));
    if (mark !== null) writeMark(numbers, mark);
  }
}

export function prepareObstacles(world: ObstacleWorld, saved: SavedMap): ObstacleRestore {
  const crowd = stateOf(world);
  const obstacles = obstaclesOf(world);
  const { source } = obstacles;
  const { parts, idMap } = saved;
  const part = parts.get(Part.Obstacles);
  const hasMap = part !== undefined && (parts.has(Part.MeshNumbers) || parts.has(Part.Base));
  if (!hasMap) refuseAgents(world, saved.agents, listObstacles(world));
  const reader = { numbers: part ? doublesIn(part) : Float64Array.of(NaN), at: 0 };
  if (next(reader) !== Number('live' in source)) {
    if (!hasMap) return { eids: [], finish() {} };
    throw new NavError('INVALID_STATE', 'The snapshot and the world differ in whether withObstacles has a worker.');
  }
  const isStale = next(reader) === 1;
  const eidOf = (eid: number) => idMap.get(eid) ?? eid;
  const entities = readList(reader, () => readEntity(reader, eidOf));
  const footprints = readList(reader, () => readFootprint(reader, eidOf));
  const eids = hasMap ? entities.map(({ eid }) => eid) : [];
  for (const eid of eids) if (idOf(crowd, eid) >= crowd.capacity) throw capacityError(crowd, idOf(crowd, eid));
  refuseAgents(world, saved.agents, eids);

  const finish = () => {
    // On another mesh this is no rollback, and the obstacles are the game's affair.
    if (!hasMap && fingerprintOf(crowd.mesh) !== saved.mesh) return;
    if (hasMap) restoreEntities(world, entities);
    else restoreDoors(world, entities);
    restoreFootprints(world, footprints, entities);
    obstacles.isStale = isStale;
    if ('worker' in source) restoreWorker(world, source, reader, saved);
  };
  return { eids, finish };
}

function listObstacles(world: ObstacleWorld): number[] {
  return [...query(world, [world.obstacles.components.Obstacle])];
}

/** An entity that was both would carry its obstacle about. */
function refuseAgents(world: ObstacleWorld, agents: readonly number[], obstacles: readonly number[]): void {
  const crowd = stateOf(world);
  const ids = new Set(obstacles.map((eid) => idOf(crowd, eid)));
  const both = agents.find((eid) => ids.has(idOf(crowd, eid)));
  if (both === undefined) return;
  const cure = 'give restoreCrowd an `idMap`, or save with `map: true`';
  throw new NavError('INVALID_STATE', `Entity ${both} is an agent in the snapshot, and an obstacle too; ${cure}.`);
}

function readEntity(reader: Reader, eidOf: (saved: number) => number): SavedEntity {
  const [eid, x, y, angle, areaType, open] = take(reader, 6);
  return { eid: eidOf(eid), x, y, angle, areaType, open, outline: readRing(reader) };
}

function readFootprint(reader: Reader, eidOf: (saved: number) => number): SavedFootprint {
  const [eid, x, y, angle, effect, isRead, shape, hasMark] = take(reader, 8);
  const mark = hasMark ? readMark(reader) : null;
  return {
    eid: eidOf(eid),
    x,
    y,
    angle,
    effect: effect === Infinity ? null : effect,
    isOutlineRead: isRead === 1,
    shape,
    mark,
  };
}

function restoreEntities(world: ObstacleWorld, entities: readonly SavedEntity[]): void {
  const crowd = stateOf(world);
  const { Obstacle, Door } = world.obstacles.components;
  const { Position } = crowd.components;
  const wanted = new Set(entities.map(({ eid }) => eid));
  for (const eid of listObstacles(world)) if (!wanted.has(eid)) removeComponent(world, eid, Obstacle, Door);
  for (const { eid, x, y, angle, areaType, open, outline } of entities) {
    const id = idOf(crowd, eid);
    Position.x[id] = x;
    Position.y[id] = y;
    Obstacle.angle[id] = angle;
    Obstacle.areaType[id] = areaType;
    Obstacle.outline[id] = outline;
    Door.open[id] = Math.max(0, open);
    if (open === NO_DOOR) removeComponent(world, eid, Door);
    else addComponent(world, eid, Door);
    if (!hasComponent(world, eid, Obstacle)) addComponents(world, eid, [Position, Obstacle]);
  }
}

/** Only for doors that are where they were, and so are surely the same. */
function restoreDoors(world: ObstacleWorld, entities: readonly SavedEntity[]): void {
  const crowd = stateOf(world);
  const { Door } = world.obstacles.components;
  const { Position } = crowd.components;
  for (const { eid, x, y, open } of entities) {
    const id = idOf(crowd, eid);
    const isDoor = open !== NO_DOOR && entityExists(world, eid) && hasComponent(world, eid, Door);
    if (isDoor && Position.x[id] === x && Position.y[id] === y) Door.open[id] = open;
  }
}

function restoreFootprints(world: ObstacleWorld, saved: readonly SavedFootprint[], entities: readonly SavedEntity[]) {
  const crowd = stateOf(world);
  const { footprints, source, components } = obstaclesOf(world);
  const outlines = new Map(entities.map(({ eid, outline }) => [eid, outline]));
  footprints.clear();
  if ('live' in source) {
    source.live = liveMeshOf(world);
    source.drawn.clear();
  }
  for (const { isOutlineRead, shape, ...footprint } of saved) {
    const id = idOf(crowd, footprint.eid);
    const present = components.Obstacle.outline[id];
    const isSame = isOutlineRead && isSameRing(outlines.get(footprint.eid) ?? present, present);
    footprints.set(id, { ...footprint, outline: isSame ? present : [] });
    if ('live' in source && footprint.mark) source.drawn.set(id, { mark: footprint.mark, shape });
  }
}

function isSameRing(one: Ring, other: Ring): boolean {
  return (
    one === other ||
    (one.length === other?.length && one.every(({ x, y }, i) => x === other[i]?.x && y === other[i]?.y))
  );
}
