import { createGrid, paintCells } from 'bitnav';
import { around, boxOf, boxRing, distance, growBox } from '../shared/points.js';
import { between, type Random } from '../shared/random.js';
import { centreOfCell, plantTree, type Terrain } from '../shared/terrain.js';

const MAP_SIZE = 128;
export const CAMP = { x: 64, y: 64 };

/** The x, y and radius of each. */
const WOODS = [
  [20, 22, 13],
  [33, 13, 8],
  [106, 104, 14],
  [92, 115, 8],
  [14, 76, 8],
  [112, 52, 7],
  [58, 100, 6],
  [74, 30, 5],
];
/** The x and y of each one's start, its heading in turns, and its length. */
const RIDGES = [
  [52, 6, 0.25, 30],
  [88, 14, 0.06, 30],
  [6, 48, 0, 28],
  [22, 112, 0.86, 30],
  [90, 80, 0, 30],
  [94, 34, 0.25, 22],
  [76, 92, 0.27, 26],
];

/** Woods and ridges round a walled camp with four gates. */
export function createMap(random: Random): Terrain {
  const terrain = { grid: createGrid(MAP_SIZE, MAP_SIZE), trees: new Set<number>(), revision: 0 };
  const { grid } = terrain;
  for (const corner of boxRing(growBox(boxOf(CAMP.x, CAMP.y, 0, 0), 15))) {
    const armTowards = (start: number, middle: number) => (start < middle ? start - 1 : start - 11);
    paintCells(grid, { x: armTowards(corner.x, CAMP.x), y: corner.y - 1, width: 12, height: 2 });
    paintCells(grid, { x: corner.x - 1, y: armTowards(corner.y, CAMP.y), width: 2, height: 12 });
  }
  for (const [x, y, heading, length] of RIDGES) {
    for (let step = 0, at = { x, y }; step < length; step += 2) {
      paintCells(grid, { ...at, radius: between(random, 1.5, 3) });
      at = around(at, 2, heading + between(random, -0.12, 0.12));
    }
  }
  for (let cell = 0; cell < grid.cells.length; cell++) {
    const centre = centreOfCell(grid, cell);
    const isWooded = WOODS.some(([x, y, radius]) => distance(centre, { x, y }) < radius + random());
    if (isWooded) plantTree(terrain, cell);
  }
  return terrain;
}
