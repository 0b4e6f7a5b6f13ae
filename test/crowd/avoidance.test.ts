import { expect, test } from 'vitest';
import { agentState, agentsNear, tickCrowd } from '../../src/index.js';
import {
  closestPair,
  crowdOn,
  DT,
  distanceTo,
  floorWith,
  play,
  positionOf,
  spawn,
  spawnSquad,
} from '../support/crowds.js';
import { distance } from '../support/floor-oracle.js';
import { box } from '../support/polygon-oracle.js';

const statesOf = (world, eids) => [...new Set(eids.map((eid) => agentState(world, eid)))];
const swapPlaces = (world, first = {}, second = {}) => [
  spawn(world, 4, 5, { goal: { x: 16, y: 5 }, ...first }),
  spawn(world, 16, 5, { goal: { x: 4, y: 5 }, ...second }),
];

test('two that meet exactly head-on pass', () => {
  const world = crowdOn();
  const eids = swapPlaces(world);
  play(world, 10, () => expect(closestPair(world, eids)).toBeGreaterThan(0.95));
  expect(statesOf(world, eids)).toEqual(['arrived']);
});

test('a squad pressed at a thin wall crosses it only in the gap', () => {
  const world = crowdOn(floorWith({ holes: [box(10, 10.1, 0, 4), box(10, 10.1, 6, 10)] }));
  const eids = spawnSquad(world, (x, y) => ({ x: x + 11, y }));
  let clearance = Infinity;
  play(world, 60, () => {
    for (const { x, y } of eids.map((eid) => positionOf(world, eid))) {
      clearance = Math.min(clearance, Math.hypot(Math.max(10 - x, 0, x - 10.1), Math.max(0, 1 - Math.abs(y - 5))));
    }
  });
  expect(clearance).toBeGreaterThan(0.499);
  expect(statesOf(world, eids)).toEqual(['arrived']);
});

test.each([8, 60])('%i spawned on one point spread out and come to rest', (count) => {
  const world = crowdOn();
  const eids = Array.from({ length: count }, () => spawn(world, 10, 5));
  play(world, count === 8 ? 5 : 15);
  expect(closestPair(world, eids)).toBeGreaterThan(0.95);
  for (const eid of eids) expect(distanceTo(world, eid, { x: 10, y: 5 })).toBeLessThan(count === 8 ? 4 : 8);
  expect(world.crowd.stats.awake).toBe(0);
});

test('a group sent to one point settles round it and rests', () => {
  const world = crowdOn();
  const eids = spawnSquad(world, () => ({ x: 15, y: 5 }));
  play(world, 30);
  expect(statesOf(world, eids)).toEqual(['arrived']);
  const places = eids.map((eid) => positionOf(world, eid));
  for (const place of places) expect(distance(place, { x: 15, y: 5 })).toBeLessThan(4);
  play(world, 5);
  expect(eids.map((eid) => positionOf(world, eid))).toEqual(places);
});

test('goals scattered more tightly than the agents fit still end in rest', () => {
  const world = crowdOn();
  const eids = spawnSquad(world, (x, y) => ({ x: 13 + x / 2, y: 3 + y / 3 }));
  play(world, 60);
  expect([statesOf(world, eids), world.crowd.stats.awake]).toEqual([['arrived'], 0]);
});

test.each([
  ['an idle agent', {}],
  ['one at its goal', { goal: { x: 10, y: 1.2 } }],
])('%s steps aside in a narrow lane, and returns', (_, options) => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 20, 0, 2.4)] }));
  const stander = spawn(world, 10, 1.2, options);
  play(world, 1);
  const walker = spawn(world, 2, 1.2, { goal: { x: 18, y: 1.2 } });
  let furthest = 0;
  play(world, 14, () => {
    furthest = Math.max(furthest, distanceTo(world, stander, { x: 10, y: 1.2 }));
  });
  expect(agentState(world, walker)).toBe('arrived');
  expect(furthest).toBeGreaterThan(0.29);
  expect(distanceTo(world, stander, { x: 10, y: 1.2 })).toBeLessThan(0.26);
});

test('an immovable agent stays exactly put while another goes round', () => {
  const world = crowdOn();
  const eids = [spawn(world, 10, 5, { immovable: true }), spawn(world, 4, 5, { goal: { x: 16, y: 5 } })];
  play(world, 10, () => expect(closestPair(world, eids)).toBeGreaterThan(0.95));
  expect([positionOf(world, eids[0]), agentState(world, eids[1])]).toEqual([{ x: 10, y: 5 }, 'arrived']);
});

test('a goal under an immovable agent is reached by touching it', () => {
  const world = crowdOn();
  spawn(world, 10, 5, { immovable: true, radius: 2 });
  const eid = spawn(world, 2, 5, { goal: { x: 10, y: 5 } });
  play(world, 10);
  expect(agentState(world, eid)).toBe('arrived');
  expect(distanceTo(world, eid, { x: 10, y: 5 })).toBeLessThan(3);
});

test('masks say who avoids whom', () => {
  const swerves = (firstMask, secondMask) => {
    const world = crowdOn();
    const eids = swapPlaces(world, { layers: 1, mask: firstMask }, { layers: 2, mask: secondMask });
    const swerved = [false, false];
    play(world, 10, () => eids.map((eid, i) => (swerved[i] ||= positionOf(world, eid).y !== 5)));
    return swerved;
  };
  expect([swerves(1, 2), swerves(2, 2), swerves(2, 1)]).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
});

test('the lower priority does most of the giving way', () => {
  const world = crowdOn();
  const eids = swapPlaces(world, { priority: 5 });
  const swerve = [0, 0];
  play(world, 10, () =>
    eids.map((eid, i) => (swerve[i] = Math.max(swerve[i], Math.abs(positionOf(world, eid).y - 5)))),
  );
  expect(swerve[1]).toBeGreaterThan(3 * swerve[0]);
});

test('small agents keep clear of a giant that is many cells wide', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 60, 0, 40)] }));
  const giant = spawn(world, 30, 20, { radius: 12, immovable: true });
  const eids = Array.from({ length: 30 }, (_, i) => spawn(world, 3, 5 + i, { radius: 0.3, goal: { x: 57, y: 5 + i } }));
  let nearest = Infinity;
  play(world, 60, () => {
    for (const eid of eids) nearest = Math.min(nearest, closestPair(world, [giant, eid]));
  });
  expect(nearest).toBeGreaterThan(12.29);
  expect(statesOf(world, eids)).toEqual(['arrived']);
});

test('a player that the game moves is left alone, and the others make way', () => {
  const world = crowdOn();
  const { Position, Velocity } = world.crowd.components;
  const eids = [spawn(world, 2, 5, { immovable: true }), spawn(world, 10, 5)];
  for (let tick = 1; tick <= 600; tick++) {
    Velocity.x[eids[0]] = 1.5;
    Position.x[eids[0]] = 2 + 1.5 * tick * DT;
    tickCrowd(world, DT);
    expect([Position.x[eids[0]], Velocity.x[eids[0]]]).toEqual([2 + 1.5 * tick * DT, 1.5]);
    expect(closestPair(world, eids)).toBeGreaterThan(0.95);
  }
  expect(distanceTo(world, eids[1], { x: 10, y: 5 })).toBeLessThan(0.26);
});

test('agentsNear agrees with measuring every agent, nearest first', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 60, 0, 40)] }));
  const eids = Array.from({ length: 300 }, (_, i) =>
    spawn(world, 1 + ((i * 7.31) % 58), 1 + ((i * 3.77) % 38), { goal: { x: 30, y: 20 } }),
  );
  for (const range of [0, 1, 3, 7, 100]) {
    play(world, 0.5);
    eids.push(spawn(world, 21, 12));
    const point = { x: 20.5, y: 11.5 };
    const byDistance = eids.toSorted((a, b) => distanceTo(world, a, point) - distanceTo(world, b, point));
    expect(agentsNear(world, point, range)).toEqual(byDistance.filter((eid) => distanceTo(world, eid, point) <= range));
  }
});

test('two that meet head-on along a wall pass, whichever side it is on', () => {
  for (const y of [0.5, 9.5]) {
    const world = crowdOn();
    const eids = [spawn(world, 4, y, { goal: { x: 16, y } }), spawn(world, 16, y, { goal: { x: 4, y } })];
    play(world, 9);
    expect(statesOf(world, eids)).toEqual(['arrived']);
  }
});

test('two squads that meet in a door take turns', () => {
  const world = crowdOn(
    floorWith({ perimeters: [box(0, 24, 0, 10)], holes: [box(11, 13, 0, 3.5), box(11, 13, 6.5, 10)] }),
  );
  const eastward = spawnSquad(world, (x, y) => ({ x: 24 - x, y }));
  const westward = eastward.map((eid) => {
    const { x, y } = positionOf(world, eid);
    return spawn(world, 24 - x, y, { goal: { x, y } });
  });
  play(world, 60);
  expect(statesOf(world, [...eastward, ...westward])).toEqual(['arrived']);
});

test.each([0.6, 1.1, 1.4].flatMap((y) => [-1, 1].map((heading) => [y, heading])))(
  'a walker along a wall gets round an immovable agent %d from it, heading %d',
  (y, heading) => {
    const world = crowdOn();
    spawn(world, 10, y, { immovable: true });
    const goal = { x: 10 + 5 * heading, y: 0.5 };
    const eid = spawn(world, 10 - 5 * heading, 0.5, { goal });
    play(world, 12);
    expect(distanceTo(world, eid, goal)).toBeLessThan(0.5);
  },
);

test('two squads that meet in a long corridor one agent wide both get through', () => {
  const world = crowdOn(
    floorWith({ perimeters: [box(0, 54, 0, 10)], holes: [box(12, 42, 0, 4.5), box(12, 42, 5.5, 10)] }),
  );
  const eids = Array.from({ length: 16 }, (_, i) => {
    const [x, y] = [i % 2 ? 3 : 51, 1.5 + Math.floor(i / 2)];
    return spawn(world, x, y, { radius: 0.3, maxSpeed: 1.5, goal: { x: 54 - x, y } });
  });
  play(world, 240, undefined, 1 / 30);
  expect(statesOf(world, eids)).toEqual(['arrived']);
});

test('a great throng keeps its weight off a door, and waits without rattling', () => {
  const mesh = floorWith({ perimeters: [box(0, 100, 0, 60)], holes: [box(40, 41, 0, 29), box(40, 41, 31, 60)] });
  const world = crowdOn(mesh, { capacity: 1501 });
  const eids = Array.from({ length: 1500 }, (_, i) => {
    const [column, row] = [i % 30, Math.floor(i / 30)];
    const goal = { x: 99 - column, y: 5 + row };
    return spawn(world, 39 - 0.7 * column, 12.6 + 0.7 * row, { radius: 0.3, maxSpeed: 1.5, goal });
  });
  const { Position, Velocity } = world.crowd.components;
  const before = { x: Velocity.x.slice(), y: Velocity.y.slice() };
  let reversals = 0;
  const countReversals = () => {
    for (const eid of eids) {
      if (Math.hypot(Velocity.x[eid], Velocity.y[eid]) < 0.03) continue;
      if (Velocity.x[eid] * before.x[eid] + Velocity.y[eid] * before.y[eid] < 0) reversals++;
      [before.x[eid], before.y[eid]] = [Velocity.x[eid], Velocity.y[eid]];
    }
  };
  play(world, 30, countReversals, 1 / 30);
  expect(reversals / (30 * eids.length)).toBeLessThan(0.25);
  expect(eids.filter((eid) => Position.x[eid] > 41).length).toBeGreaterThan(150);
});
