// Add navigation to a bitecs game that has its own components, clock and movement.
import { addComponents, addEntity, createWorld, pipe, query } from 'bitecs';
import {
  addAgent,
  navMeshFromGrid,
  parseGrid,
  replanSystem,
  sampledVOSystem,
  setGoal,
  spatialHashSystem,
  withCrowd,
} from 'bitnav';

// The game as it was, in pixels and milliseconds.
const Position = { x: new Float32Array(1000), y: new Float32Array(1000) };
const Velocity = { x: new Float32Array(1000), y: new Float32Array(1000) };
const game = createWorld({ time: { delta: 1000 / 60 } });

/** @param {typeof game} world */
function movementSystem(world) {
  for (const eid of query(world, [Position, Velocity])) {
    Position.x[eid] += (Velocity.x[eid] * world.time.delta) / 1000;
    Position.y[eid] += (Velocity.y[eid] * world.time.delta) / 1000;
  }
  return world;
}

const arrow = addEntity(game);
addComponents(game, arrow, [Position, Velocity]);
Velocity.x[arrow] = 60;

// The crowd adopts the game's arrays, and leaves alone what is no agent.
const mesh = navMeshFromGrid(parseGrid('...#...\n...#...\n.......'), { cellSize: 32 });
const world = withCrowd(game, mesh, { components: { Position, Velocity } });
const knight = addEntity(world);
addAgent(world, knight, { x: 16, y: 16, radius: 10, maxSpeed: 64 });
setGoal(world, knight, { x: 208, y: 16 });
world.crowd.events.on('arrived', () => console.log('The knight has arrived'));

// The game moves its own entities, so integrateSystem is left out.
const tick = pipe(replanSystem, spatialHashSystem, sampledVOSystem, movementSystem);
for (let frame = 0; frame < 360; frame++) {
  world.crowd.dt = world.time.delta / 1000;
  tick(world);
}
for (const [name, eid] of Object.entries({ knight, arrow })) {
  console.log(`${name}: (${Position.x[eid].toFixed(0)}, ${Position.y[eid].toFixed(0)})`);
}
