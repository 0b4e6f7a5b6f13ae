// A grid map with trees, which the game edits while a worker keeps the mesh in step.
import { createWorld } from 'bitecs';
import {
  type Grid,
  navMeshFromGrid,
  type ObstacleWorld,
  type Point,
  paintCells,
  setBaseMap,
  withCrowd,
  withObstacles,
} from 'bitnav';
import type { NavWorker } from 'bitnav/worker';

export interface Terrain {
  readonly grid: Grid;
  /** The blocked cells that are trees, as indices into the grid. */
  readonly trees: Set<number>;
  /** Goes up with every edit. */
  revision: number;
}

export interface TerrainWorld extends ObstacleWorld {
  readonly terrain: Terrain;
}

export function createTerrainWorld(terrain: Terrain, worker: NavWorker, capacity: number): TerrainWorld {
  const { grid } = terrain;
  return withObstacles(withCrowd(createWorld({ terrain }), navMeshFromGrid(grid), { capacity }), worker, { grid });
}

/** Call after an edit. However many there were, the next `obstacleSystem` submits one snapshot. */
export function noteEdit(world: TerrainWorld): void {
  world.terrain.revision++;
  setBaseMap(world, { grid: world.terrain.grid });
}

/** -1 off the grid. */
export function cellAt({ width, height }: Grid, { x, y }: Point): number {
  return x >= 0 && y >= 0 && x < width && y < height ? Math.floor(y) * width + Math.floor(x) : -1;
}

export function centreOfCell({ width }: Grid, cell: number): Point {
  return { x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 };
}

export function plantTree({ grid, trees }: Terrain, cell: number): void {
  if (paintCells(grid, centreOfCell(grid, cell)) > 0) trees.add(cell);
}

export function fellTree(world: TerrainWorld, cell: number): void {
  const { grid, trees } = world.terrain;
  if (!trees.delete(cell)) return;
  grid.cells[cell] = 1;
  noteEdit(world);
}
