// A valley with the player's hall in the west, the raiders' huts in the east, and a ridge with two passes between.
import { createGrid, paintCells } from 'bitnav';
import { distance } from '../shared/points.js';
import { noiseAt } from '../shared/random.js';
import { centreOfCell, plantTree, type Terrain } from '../shared/terrain.js';

export const MAP = { x: 0, y: 0, width: 72, height: 50 };
export const HALL = { x: 11, y: 25 };
export const HUTS = [
  { x: 64, y: 12 },
  { x: 66, y: 25 },
  { x: 63, y: 38 },
];
/** No building may shut the way between these two. */
export const YARD = { x: 15.5, y: 25 };
export const CAMP = { x: 60, y: 25 };
/** Each is 4 cells wide. */
export const PASSES = [
  { x: 37, y: 14 },
  { x: 37, y: 36 },
];

/** The x, y and radius of each. */
const WOODS = [
  [5, 6, 8],
  [16, 2, 6],
  [4, 44, 8],
  [16, 49, 6],
  [1, 16, 3],
  [47, 25, 3.5],
  [53, 1, 6],
  [52, 49, 5],
  [72, 0, 6],
  [72, 50, 6],
];

export function createMap(): Terrain {
  const terrain = { grid: createGrid(MAP.width, MAP.height), trees: new Set<number>(), revision: 0 };
  for (let cell = 0; cell < terrain.grid.cells.length; cell++) {
    const at = centreOfCell(terrain.grid, cell);
    const roughness = noiseAt(at.x / 2.5, at.y / 2.5, 1);
    const fromPass = Math.min(...PASSES.map(({ y }) => Math.abs(at.y - y)));
    const ridgeX = PASSES[0].x + 0.8 * (fromPass - 2) * (noiseAt(0, at.y / 7, 2) - 0.5);
    if (fromPass > 2 && Math.abs(at.x - ridgeX) < 1.6 + 1.6 * roughness) paintCells(terrain.grid, at);
    else if (WOODS.some(([x, y, radius]) => distance(at, { x, y }) < radius + 2 * roughness - 1))
      plantTree(terrain, cell);
  }
  return terrain;
}
