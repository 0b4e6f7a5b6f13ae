// Two agents meet head-on, and pass.
import { addEntity, createWorld } from 'bitecs';
import { addAgent, agentState, createGrid, navMeshFromGrid, setGoal, tickCrowd, withCrowd } from 'bitnav';

const world = withCrowd(createWorld(), navMeshFromGrid(createGrid(20, 10)));
const { Position } = world.crowd.components;

const [a, b] = [4, 16].map((x) => {
  const eid = addEntity(world);
  addAgent(world, eid, { x, y: 5, radius: 0.5, maxSpeed: 2 });
  setGoal(world, eid, { x: 20 - x, y: 5 });
  return eid;
});

let closest = Infinity;
for (let tick = 0; tick < 10 * 60; tick++) {
  tickCrowd(world, 1 / 60);
  closest = Math.min(closest, Math.hypot(Position.x[a] - Position.x[b], Position.y[a] - Position.y[b]));
}
for (const eid of [a, b]) console.log(`Agent ${eid}: ${agentState(world, eid)} at x = ${Position.x[eid].toFixed(1)}`);
console.log(`Their centres stayed ${closest.toFixed(2)} apart`);
