// Draw what a guard can see.
import { hasLineOfSight, navMeshFromGrid, parseGrid, ringContains, visibilityPolygon } from 'bitnav/geometry';

const rows = [
  '....................',
  '..........##........',
  '..........##........',
  '....................',
  '.....#..............',
  '....................',
];
const mesh = navMeshFromGrid(parseGrid(rows.join('\n')));
const guard = { x: 2.5, y: 2.5 };

const view = visibilityPolygon(mesh, guard, { range: 15 });
for (const [y, row] of rows.entries()) {
  const cells = [...row].map((cell, x) => (ringContains(view, { x: x + 0.5, y: y + 0.5 }) ? '*' : cell));
  console.log(cells.join(''));
}
console.log(`Sees the thief behind the pillar: ${hasLineOfSight(mesh, guard, { x: 13, y: 2 })}`);
