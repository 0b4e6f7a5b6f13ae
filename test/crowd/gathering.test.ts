// Groups whose goal walls or other agents hem in.
import { expect, test } from 'vitest';
import { agentState, follow, navMeshFromGrid } from '../../src/index.js';
import {
  crowdOn,
  distanceTo,
  floorWith,
  play,
  positionOf,
  recordEvents,
  spawn,
  spawnSquad,
} from '../support/crowds.js';
import { paintGrid } from '../support/grids.js';
import { box, ringOf } from '../support/polygon-oracle.js';

const roomWith = (isPassage) => navMeshFromGrid(paintGrid(30, 10, (x, y) => x < 10 || isPassage(x, y)));
const isHairpin = (x, y) => (y === 5 && x < 16) || (x === 15 && y === 6) || (y === 7 && x > 10 && x < 16);

function expectRest(world, eids) {
  expect(new Set(eids.map((eid) => agentState(world, eid)))).toEqual(new Set(['arrived']));
  expect(world.crowd.stats.awake).toBe(0);
}

test.each([
  ['the corner of a room', floorWith(), { x: 20, y: 10 }],
  ['the middle of a passage one cell wide', roomWith((_, y) => y === 5), { x: 20, y: 5.5 }],
  ['the end of a hairpin', roomWith(isHairpin), { x: 11.5, y: 7.5 }],
])('a group sent to %s arrives and comes to rest', (_, mesh, goal) => {
  const world = crowdOn(mesh);
  const eids = Array.from({ length: 30 }, (_, i) =>
    spawn(world, 1 + (i % 6), 1 + Math.floor(i / 6), { radius: 0.4, goal }),
  );
  play(world, 150, undefined, 1 / 30);
  expectRest(world, eids);
});

test('an agent that is shoved out of a wide goal before its last corner comes to rest', () => {
  const mesh = navMeshFromGrid(
    paintGrid(20, 11, (x, y) => x < 14 || (x === 14 && y === 9) || (x > 14 && x < 17 && y > 4)),
  );
  const world = crowdOn(mesh);
  const goal = { x: 15.5, y: 5.5, arriveRadius: 5 };
  const eids = Array.from({ length: 12 }, (_, i) =>
    spawn(world, 0.6 + (i % 9), 0.6 + 0.9 * Math.floor(i / 9), { radius: 0.4, goal }),
  );
  play(world, 40);
  expectRest(world, eids);
});

test('many followers gather round a standing agent, and do not drive it away', () => {
  const world = crowdOn();
  const place = { x: 14, y: 5 };
  const leader = spawn(world, place.x, place.y);
  const eids = spawnSquad(world, () => undefined);
  for (const eid of eids) follow(world, eid, leader);
  const events = recordEvents(world);
  play(world, 30);
  expectRest(world, eids);
  expect(distanceTo(world, leader, place)).toBeLessThan(0.5);
  expect(events).toHaveLength(eids.length);
});

test('an agent with a follower still makes way for a passer-by', () => {
  const world = crowdOn(roomWith((_, y) => y === 5));
  const leader = spawn(world, 12, 5.5);
  follow(world, spawn(world, 13.2, 5.5), leader);
  const walker = spawn(world, 5, 5.5, { goal: { x: 20, y: 5.5 } });
  play(world, 30);
  expect(distanceTo(world, walker, { x: 20, y: 5.5 })).toBeLessThan(0.5);
});

test('nobody joins a group from the wrong side of a thin wall', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 30, 0, 30)], walls: [ringOf(15, 0, 15, 25)] }));
  const goal = { x: 15.5, y: 16 };
  const eids = Array.from({ length: 100 }, (_, i) =>
    spawn(world, 14.5 - (i % 3), 1 + 0.7 * Math.floor(i / 3), { radius: 0.4, goal }),
  );
  play(world, 50);
  expect(eids.filter((eid) => positionOf(world, eid).x < 15)).toEqual([]);
});
