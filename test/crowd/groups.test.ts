import { query, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { addShape, agentState, createLiveMesh, moveGroup, setGoal } from '../../src/index.js';
import {
  closestPair,
  crowdOn,
  distanceTo,
  floorWith,
  play,
  positionOf,
  recordEvents,
  spawn,
  spawnBlock,
} from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

const plain = (holes = []) => crowdOn(floorWith({ perimeters: [box(0, 60, 0, 40)], holes }));
const GATE = [box(29, 31, 0, 18.5), box(29, 31, 21.5, 40)];

function shapeOf(world, eids) {
  const points = eids.map((eid) => positionOf(world, eid));
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return points.map(({ x, y }) => ({ x: x - mean('x'), y: y - mean('y') }));
}
const distortion = (a, b) => Math.max(...a.map(({ x, y }, i) => Math.hypot(x - b[i].x, y - b[i].y)));
const spread = (points, axis) => Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));

test('fast and slow keep their shape, also when one dies and one is called away', () => {
  const world = plain();
  const eids = spawnBlock(world, 16, 4, 10, 4);
  for (const eid of eids) world.crowd.components.MaxSpeed.value[eid] = 2 + (eid % 3);
  const rest = eids.slice(2);
  const shape = shapeOf(world, rest);
  const events = recordEvents(world);
  moveGroup(world, eids, { x: 50, y: 25 });
  play(world, 5);
  removeEntity(world, eids[0]);
  setGoal(world, eids[1], { x: 2, y: 2 });
  play(world, 21, () => expect(distortion(shapeOf(world, rest), shape)).toBeLessThan(0.6));
  expect(events.map(([type]) => type)).toEqual(Array(15).fill('arrived'));
});

test('a group passes an obstacle on one side', () => {
  const world = plain([box(15, 45, 8, 32)]);
  const eids = spawnBlock(world, 12, 4, 17, 6);
  const shape = shapeOf(world, eids);
  const sides = new Set();
  moveGroup(world, eids, { x: 55, y: 20 });
  play(world, 45, () => {
    for (const { x, y } of eids.map((eid) => positionOf(world, eid))) if (x > 20 && x < 40) sides.add(y > 20);
  });
  expect(sides.size).toBe(1);
  expect(distortion(shapeOf(world, eids), shape)).toBeLessThan(0.6);
});

test('a block files through a gate and forms up again', () => {
  const world = plain(GATE);
  const eids = spawnBlock(world, 36, 4, 10, 6);
  const shape = shapeOf(world, eids);
  moveGroup(world, eids, { x: 52, y: 25 });
  play(world, 50);
  expect(new Set(eids.map((eid) => agentState(world, eid)))).toEqual(new Set(['arrived']));
  expect(distortion(shapeOf(world, eids), shape)).toBeLessThan(1);
});

test('a group goes round a wall that is built across its route', () => {
  const live = createLiveMesh({ polygons: { perimeters: [box(0, 60, 0, 40)], holes: [box(12, 14, 0, 18)] } });
  const world = crowdOn(live);
  const eids = spawnBlock(world, 9, 4, 10, 3);
  const shape = shapeOf(world, eids);
  moveGroup(world, eids, { x: 45, y: 10 });
  play(world, 3);
  addShape(live, { ring: box(28, 29, 0, 30) });
  play(world, 50, undefined, 1 / 30);
  expect(new Set(eids.map((eid) => agentState(world, eid)))).toEqual(new Set(['arrived']));
  expect(distortion(shapeOf(world, eids), shape)).toBeLessThan(1);
  expect(distanceTo(world, eids[4], { x: 45, y: 10 })).toBeLessThan(1);
});

test('a line stands across its facing, and nobody crosses over', () => {
  const world = plain();
  const eids = [3, 0, 5, 1, 4, 2].map((file) => spawn(world, 10 + 3 * file, 4 + (file % 2)));
  const byX = () => eids.toSorted((a, b) => positionOf(world, a).x - positionOf(world, b).x);
  const before = byX();
  moveGroup(world, eids, { x: 20, y: 30 }, { formation: 'line', facing: { x: 0, y: 1 } });
  play(world, 16);
  expect(byX()).toEqual(before);
  expect(spread(shapeOf(world, eids), 'y')).toBeLessThan(0.05);
});

test('soldiers and vehicles turn to the facing, the vehicles at their rate', () => {
  const world = plain();
  const { Heading, Marching } = world.crowd.components;
  const eids = [...spawnBlock(world, 3, 4, 4, 3), ...spawnBlock(world, 3, 4, 8, 3, { turnRate: 2 })];
  const tank = eids[5];
  moveGroup(world, eids, { x: 20, y: 8 }, { formation: 'line', facing: { x: -3, y: 4 } });
  let before = [1, 0];
  play(world, 20, () => {
    expect(Math.hypot(Heading.x[tank] - before[0], Heading.y[tank] - before[1])).toBeLessThan(2.01 / 60);
    before = [Heading.x[tank], Heading.y[tank]];
  });
  for (const eid of eids) expect(Math.hypot(Heading.x[eid] + 0.6, Heading.y[eid] - 0.8)).toBeLessThan(1e-3);
  expect(query(world, [Marching])).toHaveLength(0);
});

test('offsets turn with the facing', () => {
  const world = plain();
  const eids = spawnBlock(world, 2, 4, 4, 1);
  const formation = [
    { x: 2, y: 0 },
    { x: -1, y: 0 },
  ];
  moveGroup(world, eids, { x: 10, y: 10 }, { formation, facing: { x: 0, y: 3 } });
  play(world, 8);
  for (const y of [9, 12])
    expect(Math.min(...eids.map((eid) => distanceTo(world, eid, { x: 10, y })))).toBeLessThan(0.05);
});

test('mixed sizes sent into a corner all get a place on the floor', () => {
  const world = plain();
  const eids = Array.from({ length: 20 }, (_, i) =>
    spawn(world, 30 + 2.5 * (i % 5), 20 + 2.5 * Math.floor(i / 5), { radius: i % 5 ? 0.5 : 1 }),
  );
  moveGroup(world, eids, { x: 59, y: 39 }, { formation: 'block' });
  play(world, 35);
  expect(new Set(eids.map((eid) => agentState(world, eid)))).toEqual(new Set(['arrived']));
  expect(closestPair(world, eids)).toBeGreaterThan(0.98);
});

test('500 set out with hardly a search, and a group that is cut off says so', () => {
  const world = plain(GATE);
  const eids = spawnBlock(world, 500, 1, 5, 25);
  let searches = 0;
  moveGroup(world, eids, { x: 46, y: 20 });
  play(world, 1, () => (searches += world.crowd.stats.searches));
  expect(searches).toBeLessThan(5);
  expect(new Set(eids.map((eid) => agentState(world, eid)))).toEqual(new Set(['moving']));

  const walled = plain([box(29, 31, 0, 40)]);
  const events = recordEvents(walled);
  moveGroup(walled, spawnBlock(walled, 4, 4, 4, 2), { x: 50, y: 20 });
  play(walled, 1);
  expect(events.map(([type]) => type)).toEqual(Array(4).fill('blocked'));
});

test('a group is blocked by a wall just before its goal', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 40, 0, 20)], holes: [box(19, 20, 0, 20)] }));
  const eids = spawnBlock(world, 16, 4, 8, 4);
  moveGroup(world, eids, { x: 21, y: 10 });
  play(world, 15);
  expect(eids.map((eid) => agentState(world, eid))).toEqual(eids.map(() => 'blocked'));
});

test('those that fit through a gate form up beyond it, without the one that does not', () => {
  const holes = [box(19, 21, 0, 9.3), box(19, 21, 10.7, 20)];
  const world = crowdOn(floorWith({ perimeters: [box(0, 40, 0, 20)], holes }));
  const [eids, giant] = [spawnBlock(world, 6, 6, 8, 3), spawn(world, 3, 10, { radius: 1, maxSpeed: 1 })];
  moveGroup(world, [...eids, giant], { x: 24, y: 10 }, { formation: 'line', facing: { x: 1, y: 0 } });
  play(world, 30);
  expect(agentState(world, giant)).toBe('blocked');
  for (const eid of eids)
    expect([agentState(world, eid), Math.round(positionOf(world, eid).x)]).toEqual(['arrived', 24]);
});
