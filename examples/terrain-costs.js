// Walkers that price the ground differently take different ways over one mesh.
import { createGrid, findPath, navMeshFromGrid, paintCells } from 'bitnav/geometry';

const ROAD = 1;
const WATER = 2;

// A cell of value n is floor of area type n - 1.
const grid = createGrid(20, 10);
paintCells(grid, { x: 8, y: 0, width: 4, height: 6 }, WATER + 1);
paintCells(grid, { x: 0, y: 8, width: 20, height: 2 }, ROAD + 1);
const mesh = navMeshFromGrid(grid);

// The price of one unit of length on plain floor, road and water.
const walkers = { duck: [1, 1, 1], cat: [1, 1, Infinity], cart: [1, 0.25, Infinity] };

for (const [name, costs] of Object.entries(walkers)) {
  const { length, cost } = findPath(mesh, { x: 1, y: 3 }, { x: 19, y: 3 }, { costs });
  console.log(`${name}: length ${length.toFixed(1)}, cost ${cost.toFixed(1)}`);
}
