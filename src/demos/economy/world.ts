// The village: its map, its peons and its boulders.
import { addComponent, addEntity, getAllEntities, query, removeEntity } from 'bitecs';
import { addAgent, addObstacle, createGrid, type Point, paintCells } from 'bitnav';
import { around, boxOf, centreOf, distance, pointAlong } from '../shared/points.js';
import { between, type Random, seededRandom } from '../shared/random.js';
import { positionOf } from '../shared/roaming.js';
import {
  cellAt,
  centreOfCell,
  createTerrainWorld,
  plantTree,
  type Terrain,
  type TerrainWorld,
} from '../shared/terrain.js';
import { createForest, type Forest, spread } from './forest.js';
import { ringSite, type Site, type Slot } from './sites.js';

export type Role = 'miner' | 'forester' | 'wanderer';

/** What a working peon is doing. `until` is in seconds of game time. */
export type Task =
  | { step: 'start' }
  | { step: 'approach' | 'wait'; site: Site }
  | { step: 'enter' | 'work'; site: Site; slot: Slot; until: number };

export interface Peon {
  readonly role: Role;
  task: Task;
  isLoaded: boolean;
}

export interface EconomyWorld extends TerrainWorld {
  /** A component, by entity. */
  readonly Peon: Peon[];
  readonly hall: Site;
  readonly mine: Site;
  readonly forest: Forest;
  readonly random: Random;
  readonly tally: { gold: number; wood: number; evictions: number };
  /** Seconds of game time. */
  time: number;
}

export const HALL = boxOf(42, 28, 8, 8);
export const MINE = boxOf(9, 9, 6, 6);
export const BOULDER_RADIUS = 1.6;

const PEON_RADIUS = 0.38;
const MAX_ENTITIES = 1000;
/** The x, y and radius of each. */
const ROCKS = [
  [27, 22, 2.3],
  [25, 25, 2.3],
  [31, 8, 3.2],
  [12, 38, 3.7],
  [16, 42, 2.3],
  [30, 52, 2.3],
  [54, 9, 2.3],
  [57, 11, 1.5],
  [54, 54, 3.7],
];

export function createEconomyWorld(seed = 1): EconomyWorld {
  const world = createTerrainWorld(createMap(), MAX_ENTITIES + 1);
  return Object.assign(world, {
    Peon: [],
    hall: ringSite(HALL, 28, 0.5),
    mine: ringSite(MINE, 20, 2),
    forest: createForest(world),
    random: seededRandom(seed),
    tally: { gold: 0, wood: 0, evictions: 0 },
    time: 0,
  });
}

function createMap(): Terrain {
  const terrain = { grid: createGrid(96, 64), trees: new Set<number>(), revision: 0 };
  const { grid } = terrain;
  for (const { minX, minY, maxX, maxY } of [HALL, MINE]) {
    paintCells(grid, { x: minX, y: minY, width: maxX - minX, height: maxY - minY });
  }
  for (const [x, y, radius] of ROCKS) paintCells(grid, { x, y, radius });
  for (const cell of grid.cells.keys()) if (spread(centreOfCell(grid, cell)) < 1) plantTree(terrain, cell);
  return terrain;
}

export function hasRoom(world: EconomyWorld): boolean {
  return getAllEntities(world).length < MAX_ENTITIES;
}

/** They appear scattered between the hall and their work, so that they do not all march in step. */
export function spawnPeons(world: EconomyWorld, role: Role, count: number): void {
  const { random } = world;
  const home = centreOf(HALL);
  for (let i = 0; i < count && hasRoom(world); i++) {
    const eid = addEntity(world);
    const work = workplaceOf(world, role).gate(around(home, 20, random()));
    const place = around(pointAlong(home, work, between(random, 0.5, 1)), between(random, 1, 6), random());
    addAgent(world, eid, { ...place, radius: PEON_RADIUS, maxSpeed: between(random, 3.4, 4.6) });
    addComponent(world, eid, world.Peon);
    world.Peon[eid] = { role, task: { step: 'start' }, isLoaded: false };
  }
}

export function workplaceOf(world: EconomyWorld, role: Role): Site {
  return { miner: world.mine, forester: world.forest, wanderer: world.hall }[role];
}

export function peonsOf(world: EconomyWorld): number[] {
  return Array.from(query(world, [world.Peon]));
}

export function bouldersOf(world: EconomyWorld): number[] {
  return Array.from(query(world, [world.obstacles.components.Obstacle]));
}

/** Lifts the boulder at a point, or drops one there. If it can do neither, it gives the reason. */
export function toggleBoulder(world: EconomyWorld, point: Point): string | undefined {
  const boulder = bouldersOf(world).find((eid) => distance(positionOf(world, eid), point) < BOULDER_RADIUS);
  const objection = boulder === undefined ? objectionToBoulder(world, point) : undefined;
  if (boulder !== undefined) removeEntity(world, boulder);
  else if (!objection) addObstacle(world, addEntity(world), { shape: 'circle', ...point, radius: BOULDER_RADIUS });
  return objection;
}

function objectionToBoulder(world: EconomyWorld, point: Point): string | undefined {
  if (cellAt(world.terrain.grid, point) < 0) return 'That is outside the village.';
  // A tree that nobody can reach would keep the forest from ever being used up and growing back.
  if (world.forest.slots.some(({ place }) => distance(place, point) < BOULDER_RADIUS + PEON_RADIUS)) {
    return 'A boulder there would keep the foresters from their trees. Drop it further from the forest.';
  }
  return hasRoom(world) ? undefined : 'The village is full. Lift a boulder to drop another.';
}
