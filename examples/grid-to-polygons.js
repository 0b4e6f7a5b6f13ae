// Trace a grid's floor into polygons with holes.
import { gridToPolygons, parseGrid } from 'bitnav/geometry';

const grid = parseGrid(`
......#..
.##...#..
.##...###
.........
`);

const { perimeters, holes } = gridToPolygons(grid, { cellSize: 16 });
for (const [kind, rings] of Object.entries({ perimeter: perimeters, hole: holes })) {
  for (const ring of rings) console.log(kind, ring.map(({ x, y }) => `${x},${y}`).join(' '));
}
