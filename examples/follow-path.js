// Walk one character along a path, with no crowd.
import { createPathFollower, findPath, followPath, navMeshFromGrid, parseGrid } from 'bitnav/geometry';

const mesh = navMeshFromGrid(parseGrid('...#...\n...#...\n.......'));
const { points } = findPath(mesh, { x: 0.5, y: 0.5 }, { x: 6.5, y: 0.5 }, { radius: 0.4 });
const follower = createPathFollower(points, { lookahead: 0.5 });

const stride = 2 / 60; // 2 units a second, at 60 frames a second
let step = followPath(follower, points[0], stride);
for (let frame = 1; !step.arrived; frame++) {
  step = followPath(follower, step.next, stride);
  if (frame % 60 === 0) console.log(`${frame / 60} s: ${step.remaining.toFixed(1)} to go`);
}
console.log(`Arrived at (${step.next.x.toFixed(1)}, ${step.next.y.toFixed(1)})`);
