// The rules of the doors demo: actors patrol four rooms, and doors are entities.
import { addComponent, addEntity, createWorld, query } from 'bitecs';
import {
  addAgent,
  addDoor,
  agentState,
  createGrid,
  createLiveMesh,
  type Grid,
  navMeshFromGrid,
  type ObstacleWorld,
  type Point,
  paintCells,
  setDoorOpen,
  setGoal,
  withCrowd,
  withObstacles,
} from 'bitnav';
import type { NavWorker } from 'bitnav/worker';
import { around } from '../shared/points.js';

export interface Door {
  readonly name: string;
  readonly eid: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface DoorsWorld extends ObstacleWorld {
  readonly doors: Door[];
  /** A component: an actor's two posts, the one that it is bound for first. */
  readonly Patrol: Point[][];
  /** Routes that the last change of mesh broke, and that all changes did. */
  readonly replans: { last: number; total: number };
}

const DOORWAYS = [
  { name: 'North', x: 37, y: 9, width: 2, height: 5 },
  { name: 'South', x: 37, y: 34, width: 2, height: 5 },
  { name: 'West', x: 16, y: 23, width: 5, height: 2 },
  { name: 'East', x: 55, y: 23, width: 5, height: 2 },
];
/** The middle of each room, clockwise from the north-west. */
const ROOMS = [
  { x: 18.5, y: 11.5 },
  { x: 57.5, y: 11.5 },
  { x: 57.5, y: 36.5 },
  { x: 18.5, y: 36.5 },
];
const ACTORS = 24;

/** On a live mesh, unless a worker is given to build a new mesh for each change. */
export function createDoorsWorld(worker?: NavWorker): DoorsWorld {
  const grid = createRooms();
  const game = createWorld({ doors: [] as Door[], Patrol: [] as Point[][], replans: { last: 0, total: 0 } });
  const crowdWorld = withCrowd(game, worker ? navMeshFromGrid(grid) : createLiveMesh({ grid }), { capacity: 64 });
  const world = worker ? withObstacles(crowdWorld, worker, { grid }) : withObstacles(crowdWorld);
  for (const { name, ...doorway } of DOORWAYS) {
    const eid = addEntity(world);
    addDoor(world, eid, { shape: 'rect', ...doorway, open: true });
    world.doors.push({ name, eid, ...doorway });
  }
  for (let i = 0; i < ACTORS; i++) addActor(world, i);
  world.obstacles.events.on('swapped', ({ rerouted }) => {
    world.replans.last = rerouted;
    world.replans.total += rerouted;
  });
  return world;
}

function createRooms(): Grid {
  const grid = createGrid(76, 48);
  paintCells(grid, { x: 37, y: 0, width: 2, height: 48 });
  paintCells(grid, { x: 0, y: 23, width: 76, height: 2 });
  for (const doorway of DOORWAYS) paintCells(grid, doorway, 1);
  for (const { x, y } of ROOMS) {
    for (const side of [-1, 1]) {
      paintCells(grid, { x: x + 12 * side - 1.5, y: y - 6.5, width: 3, height: 3 });
      paintCells(grid, { x: x + 12 * side - 1.5, y: y + 3.5, width: 3, height: 3 });
    }
    paintCells(grid, { x: x - 2.5, y: y - 1.5, width: 5, height: 3 });
  }
  return grid;
}

/** Each has a post in its own room, and one in the next room or the one after. */
function addActor(world: DoorsWorld, index: number): void {
  const rank = Math.floor(index / ROOMS.length);
  const turns = (rank * ROOMS.length) / ACTORS;
  const home = around(ROOMS[index % ROOMS.length], 8.5, turns + 0.04);
  const away = around(ROOMS[(index + (rank % 3 === 2 ? 2 : 1)) % ROOMS.length], 6, turns + 0.3);
  const eid = addEntity(world);
  addAgent(world, eid, { ...home, radius: 0.6, maxSpeed: 4.5 + rank / 3 });
  addComponent(world, eid, world.Patrol);
  world.Patrol[eid] = [away, home];
  setGoal(world, eid, away);
}

export function actorsOf(world: DoorsWorld): number[] {
  return Array.from(query(world, [world.Patrol]));
}

/** A blocked actor needs no rule: the crowd sends it on when a way opens. */
export function patrolSystem(world: DoorsWorld): DoorsWorld {
  for (const eid of actorsOf(world)) {
    if (agentState(world, eid) === 'arrived') setGoal(world, eid, world.Patrol[eid].reverse()[0]);
  }
  return world;
}

export function shutOffActors(world: DoorsWorld): number[] {
  return actorsOf(world).filter((eid) => agentState(world, eid) === 'blocked');
}

export function isOpen(world: DoorsWorld, { eid }: Door): boolean {
  return world.obstacles.components.Door.open[eid] === 1;
}

export function toggleDoor(world: DoorsWorld, door: Door): void {
  setDoorOpen(world, door.eid, !isOpen(world, door));
}
