// Ways in which agents could pace or press for ever.
import { expect, test } from 'vitest';
import { agentState, navMeshFromGrid, removeAgent } from '../../src/index.js';
import { crowdOn, distanceTo, floorWith, play, positionOf, spawn } from '../support/crowds.js';
import { gridOf } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

test('an agent that loses sight of its corner does not walk back to one far behind', () => {
  const holes = [box(10, 20, 3, 5), box(10.5, 20, 40, 41)];
  const world = crowdOn(floorWith({ perimeters: [box(0, 20, 0, 50)], holes }));
  spawn(world, 9.9, 37, { radius: 1.2, immovable: true });
  const eid = spawn(world, 15, 1, { radius: 0.3, goal: { x: 19, y: 43 } });
  let furthest = 0;
  play(world, 35, () => {
    furthest = Math.max(furthest, positionOf(world, eid).y);
    expect(positionOf(world, eid).y).toBeGreaterThan(furthest - 2);
  });
  expect(agentState(world, eid)).toBe('arrived');
});

test.each([
  ['a bend', ['....', '.#..', '....', '#...'], [at(1.5, 0.5), at(1.5, 3.5)], [at(0.5, 0.5), at(0.5, 0.5)]],
  ['a nook', ['..#.', '#...', '....', '#.##'], [at(3.5, 1.5), at(1.5, 3.5)], [at(3.5, 2.5), at(1.5, 2.5)]],
])('a walker that has wedged another into %s steps back, and both get there', (_, rows, ...trips) => {
  const world = crowdOn(navMeshFromGrid(gridOf(...rows)));
  const eids = trips.map(([start, goal]) => spawn(world, start.x, start.y, { radius: 0.4, goal }));
  play(world, 60);
  for (const [i, eid] of eids.entries()) expect(distanceTo(world, eid, trips[i][1])).toBeLessThan(0.45);
  expect(world.crowd.stats.awake).toBe(0);
});

test('two that have arrived, and are put past each other in a narrow passage, come to rest', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 30, 0, 1)] }));
  const eids = [14, 17].map((x) => spawn(world, x, 0.5, { radius: 0.3, maxSpeed: 1.5, goal: { x, y: 0.5 } }));
  play(world, 1);
  const { Position } = world.crowd.components;
  [Position.x[eids[0]], Position.x[eids[1]]] = [16, 15];
  play(world, 90);
  expect(world.crowd.stats.awake).toBe(0);
});

test('a walker behind a slow one does not step back', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 40, 0, 1)] }));
  spawn(world, 3, 0.5, { radius: 0.4, maxSpeed: 0.25, priority: 1, goal: { x: 39, y: 0.5 } });
  const eid = spawn(world, 1, 0.5, { radius: 0.4, maxSpeed: 1.5, goal: { x: 37, y: 0.5 } });
  play(world, 30, () => expect(world.crowd.components.DesiredVelocity.x[eid]).toBeGreaterThan(0));
});

test('one that a walker has driven far along a passage still goes back', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 40, 0, 1)] }));
  const home = { x: 4, y: 0.5 };
  const stander = spawn(world, home.x, home.y, { radius: 0.3, maxSpeed: 1.5, goal: home });
  const walker = spawn(world, 1, 0.5, { radius: 0.3, maxSpeed: 1.5, priority: 1, goal: { x: 38, y: 0.5 } });
  play(world, 15);
  expect(distanceTo(world, stander, home)).toBeGreaterThan(2);
  removeAgent(world, walker);
  play(world, 30);
  expect(distanceTo(world, stander, home)).toBeLessThan(0.35);
});
