import { addComponents, entityExists, hasComponent, removeComponent } from 'bitecs';
import { stateOf } from '../../components/world.js';
import { checkBoolean, checkFinite, checkInteger, checkObject } from '../../geometry/primitives/checks.js';
import { NavError } from '../../geometry/primitives/errors.js';
import type { Point, Ring } from '../../geometry/primitives/point.js';
import { isAgent } from '../../systems/sync/membership.js';
import { entityId } from '../lookup.js';
import { type DoorShape, doorOutline, type ObstacleShape, obstacleOutline } from './shapes.js';
import { NO_AREA, type ObstacleWorld, obstaclesOf } from './state.js';

/** An obstacle, for {@link addObstacle}. */
export type ObstacleOptions = ObstacleShape & {
  /** Radians about `x, y`, from the x axis toward the y axis. Default 0. */
  angle?: number;
  /** Gives the floor this area type, 0 to 254, in place of blocking it: mud, or fire. The highest entity id wins. */
  areaType?: number;
};

/** A door, for {@link addDoor}. */
export type DoorOptions = DoorShape & {
  /** Default false. */
  open?: boolean;
  /** The floor's area type while it is open, 0 to 254. An agent whose `costs` forbid the type cannot pass. */
  areaType?: number;
};

/**
 * Makes an entity an obstacle. It gets the crowd's `Position`: write that to move it.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` for an id past the crowd's `capacity`; `INVALID_STATE` if the
 * entity does not exist, or is an agent or an obstacle already.
 */
export function addObstacle(world: ObstacleWorld, eid: number, obstacle: ObstacleOptions): void {
  const id = freeRow(world, eid);
  checkObject(obstacle, 'obstacle');
  const outline = obstacleOutline(obstacle);
  const { x, y } = obstacle.shape === 'polygon' ? anchorOf(obstacle) : obstacle;
  write(world, id, { x, y, angle: obstacle.angle, areaType: obstacle.areaType, outline }, 'obstacle');
  addComponents(world, eid, [world.crowd.components.Position, world.obstacles.components.Obstacle]);
}

/**
 * Makes an entity a door: an obstacle that can be opened. The base map should have floor under it.
 * @throws NavError as {@link addObstacle} does.
 */
export function addDoor(world: ObstacleWorld, eid: number, door: DoorOptions): void {
  const id = freeRow(world, eid);
  const { map, components } = world.obstacles;
  checkObject(door, 'door');
  const { x, y, areaType, open = false } = door;
  checkBoolean(open, 'door.open');
  write(world, id, { x, y, areaType, outline: doorOutline(door, map.options?.cellSize ?? 1) }, 'door');
  components.Door.open[id] = open ? 1 : 0;
  addComponents(world, eid, [world.crowd.components.Position, components.Door, components.Obstacle]);
}

/**
 * Opens or shuts a door.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no door.
 */
export function setDoorOpen(world: ObstacleWorld, eid: number, open: boolean): void {
  const { Door } = obstaclesOf(world).components;
  const id = entityId(stateOf(world), eid, 'eid');
  checkBoolean(open, 'open');
  if (!hasComponent(world, eid, Door)) {
    throw new NavError('INVALID_STATE', `Entity ${eid} is not a door; call addDoor first.`);
  }
  Door.open[id] = open ? 1 : 0;
}

/** Takes an obstacle or a door off the map, as removing its entity does. It keeps `Position`. Does nothing to others. */
export function removeObstacle(world: ObstacleWorld, eid: number): void {
  const { Obstacle, Door } = obstaclesOf(world).components;
  if (typeof eid === 'number' && entityExists(world, eid)) removeComponent(world, eid, Obstacle, Door);
}

function anchorOf({ x = 0, y = 0 }: Partial<Point>): Point {
  return { x, y };
}

function freeRow(world: ObstacleWorld, eid: number): number {
  const { Obstacle } = obstaclesOf(world).components;
  const crowd = stateOf(world);
  const id = entityId(crowd, eid, 'eid');
  if (isAgent(crowd, eid) || hasComponent(world, eid, Obstacle)) {
    throw new NavError('INVALID_STATE', `Entity ${eid} is an agent or an obstacle already; use another entity.`);
  }
  return id;
}

interface Values {
  x: number;
  y: number;
  outline: Ring;
  angle?: number;
  areaType?: number;
}

function write(world: ObstacleWorld, id: number, { x, y, outline, angle = 0, areaType }: Values, name: string): void {
  checkFinite(x, `${name}.x`);
  checkFinite(y, `${name}.y`);
  checkFinite(angle, `${name}.angle`);
  if (areaType !== undefined) checkInteger(areaType, `${name}.areaType`, 0, 254);
  const { Position } = world.crowd.components;
  const { Obstacle } = world.obstacles.components;
  Position.x[id] = x;
  Position.y[id] = y;
  Obstacle.outline[id] = outline;
  Obstacle.angle[id] = angle;
  Obstacle.areaType[id] = areaType ?? NO_AREA;
}
