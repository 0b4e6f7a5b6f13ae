// A herding game that plays itself: sheep flee a dog, which gets behind each stray and drives it into the pen.
import { addEntity, createWorld } from 'bitecs';
import {
  addAgent,
  clearGoal,
  createGrid,
  flee,
  navMeshFromGrid,
  paintCells,
  setGoal,
  tickCrowd,
  withCrowd,
} from 'bitnav';

const GATE = { x: 46, y: 25 };
const SHYNESS = 4;

const grid = createGrid(60, 50);
paintCells(grid, { x: 45, y: 0, width: 1, height: 20 });
paintCells(grid, { x: 45, y: 30, width: 1, height: 20 });
const world = withCrowd(createWorld(), navMeshFromGrid(grid));
const { Position } = world.crowd.components;

const dog = addEntity(world);
addAgent(world, dog, { x: 5, y: 25, radius: 0.3, maxSpeed: 6 });
const strays = Array.from({ length: 6 }, (_, i) => {
  const eid = addEntity(world);
  addAgent(world, eid, { x: 20 + 2 * (i % 3), y: 20 + 2 * i, radius: 0.4, maxSpeed: 2 });
  flee(world, eid, dog, { distance: SHYNESS });
  return eid;
});

/** @param {number} sheep */
function drive(sheep) {
  const [x, y] = [Position.x[sheep] - GATE.x - 3, Position.y[sheep] - GATE.y];
  const scale = (0.7 * SHYNESS) / Math.sqrt(x * x + y * y);
  setGoal(world, dog, { x: Position.x[sheep] + scale * x, y: Position.y[sheep] + scale * y });
}

let tick = 0;
for (; strays.length > 0 && tick < 9000; tick++) {
  drive(strays[0]);
  tickCrowd(world, 1 / 30);
  for (const sheep of strays.filter((eid) => Position.x[eid] > GATE.x + 1)) {
    strays.splice(strays.indexOf(sheep), 1);
    setGoal(world, sheep, { x: 55, y: 25, arriveRadius: 3 });
  }
}
clearGoal(world, dog);
console.log(`${strays.length} strays left after ${Math.round(tick / 30)} s`);
