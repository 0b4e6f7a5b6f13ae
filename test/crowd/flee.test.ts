import { expect, test } from 'vitest';
import { agentState, flee, follow, navMeshFromGrid } from '../../src/index.js';
import {
  crowdOn,
  distanceTo,
  floorWith,
  play,
  positionOf,
  recordEvents,
  spawn,
  spawnBlock,
} from '../support/crowds.js';
import { paintGrid } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';
import { describeWithShared, readData } from '../support/shared.js';

const ROOM = { perimeters: [box(0, 30, 0, 30)] };
const LOOP = { perimeters: [box(0, 20, 0, 14), box(20, 40, 0, 2)], holes: [box(2, 18, 2, 12)] };

test.each([
  ['a large room', ROOM, [15, 15], [10, 12], 10],
  ['a large room, at a short distance', ROOM, [15, 15], [10, 12], 5],
  ['the corner of a room', ROOM, [29, 29], [23, 23], 12],
  ['a loop with a dead end straight ahead', LOOP, [14, 1], [8, 1], 12],
])('a hunter at two thirds of its speed never catches it in %s', (_, floor, [x, y], [hunterX, hunterY], distance) => {
  const world = crowdOn(floorWith(floor));
  const prey = spawn(world, x, y, { maxSpeed: 3 });
  const hunter = spawn(world, hunterX, hunterY);
  follow(world, hunter, prey, { arriveRadius: 0.5 });
  flee(world, prey, hunter, { distance });
  let closest = Infinity;
  play(world, 60, () => (closest = Math.min(closest, distanceTo(world, prey, positionOf(world, hunter)))), 1 / 30);
  expect(closest).toBeGreaterThan(1.3);
});

describeWithShared('on a game map full of dead ends', () => {
  const rows = readData('mapf/den312d.map').trim().split(/\r?\n/).slice(4);
  const mesh = navMeshFromGrid(paintGrid(rows[0].length, rows.length, (x, y) => rows[y][x] === '.'));

  test.each([
    [[44.5, 27.5], [36.5, 27.5], 15],
    [[50.5, 70.5], [43.5, 68.5], 8],
    [[7.5, 73.5], [7.5, 67.5], 30],
  ])('from %j it is never caught by one from %j', ([x, y], [hunterX, hunterY], distance) => {
    const world = crowdOn(mesh);
    const prey = spawn(world, x, y, { radius: 0.4, maxSpeed: 3 });
    const hunter = spawn(world, hunterX, hunterY, { radius: 0.4 });
    follow(world, hunter, prey, { arriveRadius: 0.4 });
    flee(world, prey, hunter, { distance });
    play(world, 30, () => expect(distanceTo(world, prey, positionOf(world, hunter))).toBeGreaterThan(1), 1 / 30);
  });
});

test('two hundred all run within a second', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 50, 0, 50)] }));
  const eids = spawnBlock(world, 200, 17, 17, 14);
  for (const eid of eids) flee(world, eid, { x: 25, y: 25.2 }, { distance: 18 });
  play(world, 1);
  expect(new Set(eids.map((eid) => agentState(world, eid)))).toEqual(new Set(['moving']));
});

test('it stops once it has gained the distance, and says so', () => {
  const world = crowdOn(floorWith(ROOM));
  const eid = spawn(world, 12, 15);
  const events = recordEvents(world);
  flee(world, eid, { x: 10, y: 15 }, { distance: 8 });
  play(world, 8);
  expect([events, world.crowd.stats.awake]).toEqual([[['arrived', eid]], 0]);
  expect(distanceTo(world, eid, { x: 10, y: 15 })).toBeGreaterThanOrEqual(8);
  expect(distanceTo(world, eid, { x: 10, y: 15 })).toBeLessThan(10.5);
});

test('the distance is walked, so a wall between the two is safety', () => {
  const world = crowdOn(floorWith({ holes: [box(10, 10.2, 0, 9)] }));
  const eid = spawn(world, 11, 1);
  flee(world, eid, { x: 9, y: 1 }, { distance: 6 });
  play(world, 1);
  expect([agentState(world, eid), positionOf(world, eid)]).toEqual(['arrived', { x: 11, y: 1 }]);
});

test('in too small a room it gets as far as it can, and is blocked', () => {
  const world = crowdOn();
  const eid = spawn(world, 8, 6);
  const reasons = [];
  world.crowd.events.on('blocked', ({ reason }) => reasons.push(reason));
  flee(world, eid, { x: 5, y: 5 }, { distance: 40 });
  play(world, 15);
  expect([reasons, world.crowd.stats.awake]).toEqual([['noRoom'], 0]);
  expect(positionOf(world, eid).x).toBeGreaterThan(18.5);
});

test.each([
  ['inside a building', { holes: [box(13, 17, 13, 17)] }],
  ['on ground that it may not enter', { areas: [{ ring: box(0, 30, 13, 17), type: 1 }] }],
  ['in a gap too narrow for it', { holes: [box(0, 14.7, 13, 17), box(15.3, 30, 13, 17)] }],
])('it runs from a threat %s', (_, floor) => {
  const world = crowdOn(floorWith({ ...ROOM, ...floor }));
  const eid = spawn(world, 15, 18, { costs: [1, Infinity] });
  flee(world, eid, { x: 15, y: 15 }, { distance: 8 });
  play(world, 20);
  expect(agentState(world, eid)).toBe('arrived');
  expect(distanceTo(world, eid, { x: 15, y: 15 })).toBeGreaterThanOrEqual(8);
});
