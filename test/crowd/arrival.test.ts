// Plain goals that cannot be stood on, or that many share.
import { expect, test } from 'vitest';
import { agentState, follow, navMeshFromGrid, pushAgent, remainingDistance, setGoal } from '../../src/index.js';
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

const CENTRE = { x: 15, y: 15 };
const yard = () => crowdOn(floorWith({ perimeters: [box(0, 30, 0, 30)], holes: [box(13, 17, 13, 17)] }));
const field = () => crowdOn(floorWith({ perimeters: [box(0, 30, 0, 20)] }));
const distances = (world, eids, point) => eids.map((eid) => distanceTo(world, eid, point));

test('a goal on a building is reached on the near side, and one that starts in range stays', () => {
  const world = yard();
  const goal = { ...CENTRE, arriveRadius: 5 };
  const [far, near] = [spawn(world, 15, 27, { goal }), spawn(world, 11, 15, { goal })];
  const events = recordEvents(world);
  play(world, 5);
  expect(positionOf(world, far).y).toBeGreaterThan(19);
  expect(distanceTo(world, far, CENTRE)).toBeLessThanOrEqual(5);
  expect(positionOf(world, near)).toEqual({ x: 11, y: 15 });
  expect(events).toEqual([
    ['arrived', near],
    ['arrived', far],
  ]);
});

test.each([8.5, 12.5])('a wall tile is reached from the side that the worker is on, x = %d', (x) => {
  const world = crowdOn(navMeshFromGrid(paintGrid(20, 40, (x, y) => x !== 10 || y > 37)));
  const goal = { x: 10.5, y: 3.5, arriveRadius: 1.2 };
  const eid = spawn(world, x, 5, { goal });
  play(world, 2);
  expect(agentState(world, eid)).toBe('arrived');
  expect(distanceTo(world, eid, goal)).toBeLessThanOrEqual(1.2);
});

test('a goal on the floor is not reached through a wall', () => {
  const world = crowdOn(floorWith({ holes: [box(10, 10.2, 0, 8)] }));
  const eid = spawn(world, 9, 2, { goal: { x: 11, y: 2, arriveRadius: 3 } });
  play(world, 10);
  expect(positionOf(world, eid).x).toBeGreaterThan(10);
});

test('an agent that is within a wide goal stays', () => {
  const world = field();
  const eid = spawn(world, 10.2, 10, { goal: { x: 15, y: 10, arriveRadius: 5 } });
  play(world, 1);
  expect([positionOf(world, eid), agentState(world, eid)]).toEqual([{ x: 10.2, y: 10 }, 'arrived']);
});

test.each([8, 12])('a group of %d spreads round a building, and one that is thrown out steps back in', (count) => {
  const world = yard();
  const eids = spawnBlock(world, count, 12, 24, 2, { goal: { ...CENTRE, arriveRadius: 3.5 } });
  play(world, 20);
  expect(Math.max(...distances(world, eids, CENTRE))).toBeLessThanOrEqual(3.5);
  const { x, y } = positionOf(world, eids[0]);
  pushAgent(world, eids[0], { x: 2 * (x - 15), y: 2 * (y - 15) });
  play(world, 8);
  expect(Math.max(...distances(world, eids, CENTRE))).toBeLessThanOrEqual(3.5);
  expect(world.crowd.stats.awake).toBe(0);
});

test.each([4, 5, 6])('%d followers all rest in reach of one that stands', (count) => {
  const world = field();
  const target = spawn(world, 20, 10, { immovable: true });
  const eids = spawnBlock(world, count, 4, 9.4, 2);
  for (const eid of eids) follow(world, eid, target, { arriveRadius: 1.2 });
  play(world, 20);
  expect(Math.max(...distances(world, eids, { x: 20, y: 10 }))).toBeLessThanOrEqual(1.25);
  expect(world.crowd.stats.awake).toBe(0);
});

test.each([false, true])('archers stop near the rim of a wide goal; made immovable there: %s', (digsIn) => {
  const world = field();
  const goal = { x: 20, y: 10, arriveRadius: 6 };
  const eids = spawnBlock(world, 8, 4, 9.4, 2, { goal });
  const posts = new Map();
  world.crowd.events.on('arrived', ({ eid }) => {
    if (digsIn) world.crowd.components.Avoidance.immovable[eid] = 1;
    posts.set(eid, positionOf(world, eid));
  });
  play(world, 20);
  expect(Math.min(...distances(world, eids, goal))).toBeGreaterThanOrEqual(3);
  expect(Math.max(...distances(world, eids, goal))).toBeLessThanOrEqual(6);
  if (digsIn) for (const eid of eids) expect(distanceTo(world, eid, posts.get(eid))).toBeLessThan(0.25);
});

test.each([
  ['beside a wall', { x: 15, y: 9.5 }],
  ['in a corner', { x: 19.5, y: 9.5 }],
  ['inside a wall', { x: 15, y: 10.3 }],
  ['deep inside a wall', { x: 15, y: 12 }],
  ['in a closet', { x: 21.5, y: 5 }],
])('ten agents sent to a point %s soon stand still', (_, goal) => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 20, 0, 10), box(20, 22.5, 4, 6.2)] }));
  const eids = spawnBlock(world, 10, 2, 2, 3, { goal });
  let [gotThere, lastMove] = [0, 0];
  play(world, 30, (time) => {
    if (Math.max(...distances(world, eids, goal)) > 5) gotThere = time;
    if (world.crowd.stats.awake > 0) lastMove = time;
  });
  expect(lastMove - gotThere).toBeLessThan(5);
});

test('while it plans, an agent has at least the straight line to go', () => {
  const world = field();
  expect(remainingDistance(world, spawn(world, 2, 2, { goal: { x: 5, y: 6 } }))).toBe(5);
});

test('a renewed goal ends in an event again', () => {
  const world = field();
  const goal = { x: 4, y: 2 };
  const eid = spawn(world, 2, 2, { goal });
  const events = recordEvents(world);
  for (const renew of [false, false, true]) {
    setGoal(world, eid, { ...goal, renew });
    play(world, 2);
  }
  expect(events).toEqual([
    ['arrived', eid],
    ['arrived', eid],
  ]);
});
