// A monster chases the player from the yard, up a ramp, to the deck above.
import { readFileSync } from 'node:fs';
import { addEntity, createWorld } from 'bitecs';
import { addAgent, follow, navMeshFromTriangles, tickCrowd, withCrowd } from 'bitnav';
import { parseObj } from 'bitnav/importers';

const surface = parseObj(readFileSync(new URL('../testdata/surfaces/ramp.obj', import.meta.url)));
const world = withCrowd(createWorld(), navMeshFromTriangles(surface));
const { Position, Elevation } = world.crowd.components;

// They start on the same spot, seen from above: `z` picks the floor.
const player = addEntity(world);
addAgent(world, player, { x: 8, y: 2, z: 4, radius: 0.4, maxSpeed: 2, immovable: true });
const monster = addEntity(world);
addAgent(world, monster, { x: 8, y: 2, z: 0, radius: 0.5, maxSpeed: 4 });
follow(world, monster, player);

for (let tick = 1; tick <= 12 * 60; tick++) {
  // The game moves the player, as input would.
  Position.x[player] = Math.min(14, Position.x[player] + 1 / 60);
  tickCrowd(world, 1 / 60);
  if (tick % 120 === 0) console.log(`${tick / 60} s: the monster is at height ${Elevation.value[monster].toFixed(1)}`);
}
const gap = Math.hypot(Position.x[monster] - Position.x[player], Position.y[monster] - Position.y[player]);
console.log(`It ends ${gap.toFixed(1)} from the player`);
