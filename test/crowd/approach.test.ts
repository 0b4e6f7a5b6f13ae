import { query, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { agentState, approach, navMeshFromGrid, setGoal } from '../../src/index.js';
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

const BUILDING = box(18, 22, 18, 22);
const yard = (holes = []) => crowdOn(floorWith({ perimeters: [box(0, 40, 0, 40)], holes }));
const inState = (world, eids, state) => eids.filter((eid) => agentState(world, eid) === state);

function gapToBuilding(world, eid) {
  const { x, y } = positionOf(world, eid);
  return Math.hypot(Math.max(0, Math.abs(x - 20) - 2), Math.max(0, Math.abs(y - 20) - 2)) - 0.5;
}

test.each([0, 0.3, 0.8])('forty attackers with range %d fill the perimeter, and the rest wait their turn', (range) => {
  const world = yard([BUILDING]);
  const eids = spawnBlock(world, 40, 14, 30, 5);
  const reasons = new Set();
  world.crowd.events.on('blocked', ({ reason }) => reasons.add(reason));
  for (const eid of eids) approach(world, eid, BUILDING, { range });
  play(world, 30);
  const arrived = inState(world, eids, 'arrived');
  expect(arrived.length).toBeGreaterThanOrEqual(0.8 * Math.floor(16 + 2 * Math.PI * (0.5 + range)));
  for (const eid of arrived) expect(gapToBuilding(world, eid)).toBeLessThanOrEqual(Math.max(range, 0.1));
  expect(inState(world, eids, 'blocked')).toHaveLength(40 - arrived.length);
  expect([[...reasons], world.crowd.stats.awake]).toEqual([['noRoom'], 0]);

  for (const eid of arrived.slice(0, 5)) removeEntity(world, eid);
  play(world, 20);
  const { Arrived, Approaching } = world.crowd.components;
  expect(query(world, [Arrived, Approaching]).length).toBeGreaterThanOrEqual(arrived.length);
});

test('attackers surround a unit without driving it away, and lose it when it dies', () => {
  const world = yard();
  const target = spawn(world, 20, 20);
  const eids = spawnBlock(world, 12, 4, 18, 3);
  for (const eid of eids) approach(world, eid, target, { range: 0.3 });
  play(world, 20);
  expect(inState(world, eids, 'arrived').length).toBeGreaterThanOrEqual(6);
  expect(distanceTo(world, target, { x: 20, y: 20 })).toBeLessThan(0.3);
  const events = recordEvents(world);
  removeEntity(world, target);
  play(world, 1);
  expect(events).toEqual(eids.map((eid) => ['targetLost', eid]));
  expect(query(world, [world.crowd.components.Approaching])).toHaveLength(0);
});

test('archers form an arc, and back away from a target that comes at them', () => {
  const world = yard();
  const target = spawn(world, 30, 20, { maxSpeed: 1 });
  const eids = spawnBlock(world, 12, 10, 18, 3);
  const gaps = () => eids.map((eid) => distanceTo(world, eid, positionOf(world, target)) - 1);
  for (const eid of eids) approach(world, eid, target, { range: 6, minRange: 4 });
  play(world, 15);
  expect(inState(world, eids, 'arrived')).toEqual(eids);
  expect(Math.min(...gaps())).toBeGreaterThan(5);
  setGoal(world, target, { x: 18, y: 20 });
  play(world, 14, () => expect(Math.min(...gaps())).toBeGreaterThan(3));
  play(world, 6);
  expect(Math.min(...gaps())).toBeGreaterThanOrEqual(4);
  expect(Math.max(...gaps())).toBeLessThanOrEqual(6);
});

test('it catches a slower target that runs, and the order may be given in every tick', () => {
  const world = yard([BUILDING]);
  const target = spawn(world, 8, 20, { maxSpeed: 1.3, goal: { x: 38, y: 20 } });
  const eid = spawn(world, 2, 20);
  let ticksInRange = 0;
  play(world, 20, (time) => {
    approach(world, eid, target, { range: 0.5 });
    if (time > 10 && agentState(world, eid) === 'arrived') ticksInRange++;
  });
  expect(ticksInRange).toBeGreaterThan(0.8 * 600);
});

test.each([false, true])('range spans a cliff, unless it needs a line of sight: %s', (lineOfSight) => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 20, 0, 30)], holes: [box(9, 11, 0, 28)] }));
  const eid = spawn(world, 2, 2);
  approach(world, eid, { x: 13, y: 2 }, { range: 5.5, lineOfSight });
  play(world, lineOfSight ? 30 : 4);
  expect(agentState(world, eid)).toBe('arrived');
  if (lineOfSight) expect(positionOf(world, eid).x).toBeGreaterThan(11);
  else expect(distanceTo(world, eid, { x: 7, y: 2 })).toBeLessThan(0.6);
});

test('a miner reaches the face at the end of a shaft, and the next waits', () => {
  const world = crowdOn(navMeshFromGrid(paintGrid(20, 9, (x, y) => x < 6 || (y === 4 && x < 15))));
  const eids = spawnBlock(world, 2, 2, 3, 2, { radius: 0.45 });
  for (const eid of eids) approach(world, eid, box(15, 16, 4, 5), { range: 0.2, lineOfSight: true });
  play(world, 12);
  expect(eids.map((eid) => agentState(world, eid)).sort()).toEqual(['arrived', 'blocked']);
});

test('an archer goes round two tanks of higher priority that share its target', () => {
  const world = yard();
  const target = spawn(world, 30, 20, { immovable: true });
  const tanks = [19.06, 20.94].map((y) => spawn(world, 21, y, { radius: 0.9, priority: 1 }));
  for (const eid of tanks) approach(world, eid, target, { range: 9 });
  const archer = spawn(world, 20, 20, { radius: 0.42 });
  approach(world, archer, target, { range: 6 });
  play(world, 12);
  expect(agentState(world, archer)).toBe('arrived');
});

test('the next tile is a new order, though it is in range already', () => {
  const world = crowdOn(navMeshFromGrid(paintGrid(20, 9, (x) => x < 6)));
  const eid = spawn(world, 5.4, 4);
  const events = recordEvents(world);
  for (const y of [3, 3, 4]) {
    approach(world, eid, box(6, 7, y, y + 1), { range: 0.5 });
    play(world, 0.5);
  }
  expect(events).toEqual(Array(2).fill(['arrived', eid]));
});

test('a target that is walled in is reported once, as having no route', () => {
  const world = yard([box(10, 30, 10, 30)]);
  const eid = spawn(world, 2, 2);
  const events = [];
  world.crowd.events.on('*', (type, event) => events.push([type, event]));
  approach(world, eid, { x: 20, y: 20 }, { range: 2 });
  play(world, 15);
  expect(events).toEqual([['blocked', { eid, reason: 'noRoute' }]]);
});

test.each(['setGoal', 'a write'])('%s ends the order', (way) => {
  const world = yard();
  const { Goal, Approaching } = world.crowd.components;
  const eid = spawn(world, 2, 2);
  approach(world, eid, spawn(world, 6, 2), { range: 1 });
  play(world, 3);
  const events = recordEvents(world);
  if (way === 'setGoal') setGoal(world, eid, { x: 3, y: 6 });
  else [Goal.x[eid], Goal.y[eid]] = [3, 6];
  play(world, 4);
  expect([events, query(world, [Approaching]).length]).toEqual([[['arrived', eid]], 0]);
  expect(distanceTo(world, eid, { x: 3, y: 6 })).toBeLessThan(0.5);
});

test.each([20, 60, 144])('forty archers run up to a unit and keep their least range, at %d ticks a second', (rate) => {
  const world = yard();
  const target = spawn(world, 25, 15, { immovable: true });
  const eids = spawnBlock(world, 40, 2, 11, 8);
  for (const eid of eids) approach(world, eid, target, { range: 6, minRange: 4 });
  let least = Infinity;
  const measure = () => (least = Math.min(least, ...eids.map((eid) => distanceTo(world, eid, { x: 25, y: 15 }) - 1)));
  play(world, 15, measure, 1 / rate);
  expect(least).toBeGreaterThan(3.7);
});

test.each([
  ['archers', 20, 3, { range: 6, minRange: 4 }],
  ['spearmen', 8, 1.6, { range: 1.5 }],
])(
  '%s who cannot pass their target in a passage take the near places, and the rest wait',
  (_, count, width, options) => {
    const world = yard([box(12, 40, 0, 5 - width / 2), box(12, 40, 5 + width / 2, 40)]);
    const target = spawn(world, 28, 5, { immovable: true });
    const eids = spawnBlock(world, count, 2, 2, 5);
    for (const eid of eids) approach(world, eid, target, options);
    play(world, 30);
    const arrived = inState(world, eids, 'arrived');
    expect(arrived.length).toBeGreaterThanOrEqual(2);
    expect([inState(world, eids, 'blocked').length, world.crowd.stats.awake]).toEqual([count - arrived.length, 0]);
  },
);

test('one whose place is under standers of higher priority takes another', () => {
  const world = yard();
  const target = spawn(world, 19.3, 15.2, { immovable: true });
  for (const [x, y] of [
    [13.22, 12.95],
    [13.3, 14.83],
  ])
    spawn(world, x, y, { radius: 0.9, priority: 1 });
  const eid = spawn(world, 12.26, 13.93, { radius: 0.42 });
  approach(world, eid, target, { range: 4 });
  play(world, 15);
  expect(agentState(world, eid)).toBe('arrived');
});
