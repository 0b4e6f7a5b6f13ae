// Find the triangle under a point, and the nearest floor to a point in a wall.
import { locate, navMeshFromGrid, nearestPoint, parseGrid } from 'bitnav/geometry';

const mesh = navMeshFromGrid(parseGrid('.....\n.###.\n.....'));

for (const click of [
  { x: 0.5, y: 1.5 },
  { x: 2.5, y: 1.25 },
  { x: 8, y: 7 },
]) {
  const triangle = locate(mesh, click);
  const { x, y, distance } = nearestPoint(mesh, click);
  const answer = triangle >= 0 ? `in triangle ${triangle}` : `off the mesh, ${distance} from (${x}, ${y})`;
  console.log(`(${click.x}, ${click.y}) is ${answer}`);
}
