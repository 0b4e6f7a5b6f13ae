// A grid map with trees, which the game edits and copies to a live mesh.
import { createWorld } from 'bitecs';
import {
  createLiveMesh,
  type Grid,
  type LiveMesh,
  type ObstacleWorld,
  type Point,
  paintCells,
  setCells,
  withCrowd,
  withObstacles,
} from 'bitnav';

export interface Terrain {
  readonly grid: Grid;
  /** The blocked cells that are trees, as indices into the grid. */
  readonly trees: Set<number>;
  /** Goes up with every edit. */
  revision: number;
}

export interface TerrainWorld extends ObstacleWorld {
  readonly terrain: Terrain;
  readonly live: LiveMesh;
}

export function createTerrainWorld(terrain: Terrain, capacity: number): TerrainWorld {
  const live = createLiveMesh({ grid: terrain.grid });
  return withObstacles(withCrowd(createWorld({ terrain, live }), live, { capacity }));
}

/** Call after an edit to the grid, with the cell in its middle and how many cells it reaches from there. */
export function noteEdit({ terrain, live }: TerrainWorld, centre: Point, reach = 0): void {
  const { grid } = terrain;
  const [x, y, side] = [Math.floor(centre.x) - reach, Math.floor(centre.y) - reach, 2 * reach + 1];
  const valueAt = (i: number) => grid.cells[cellAt(grid, { x: x + (i % side), y: y + Math.floor(i / side) })] ?? 0;
  setCells(live, { x, y, width: side, height: side, cells: Array.from({ length: side * side }, (_, i) => valueAt(i)) });
  terrain.revision++;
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
  noteEdit(world, centreOfCell(grid, cell));
}
