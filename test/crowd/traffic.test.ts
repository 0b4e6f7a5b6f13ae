// Routes that know of each other: tolls, barriers and links.
import { expect, test } from 'vitest';
import {
  agentState,
  clearGoal,
  finishLink,
  hashCrowd,
  holdPosition,
  pushAgent,
  restoreCrowd,
  saveCrowd,
  setGoal,
  tickCrowd,
  withLinks,
} from '../../src/index.js';
import { closestPair, crowdOn, distanceTo, floorWith, play, positionOf, spawn, spawnBlock } from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

const TICK = 1 / 30;
const TWO_DOORS = { holes: [box(9, 11, 0, 4.25), box(9, 11, 5.75, 7)] };
const DOOR_AND_GATE = {
  perimeters: [box(0, 40, 0, 24)],
  holes: [box(19, 21, 0, 7.3), box(19, 21, 8.7, 16), box(19, 21, 20, 24)],
};

const GUARDS = {
  'immovable agents': (world, x, y) => spawn(world, x, y, { immovable: true }),
  holders(world, x, y) {
    const eid = spawn(world, x, y);
    holdPosition(world, eid);
    return eid;
  },
  'standers of higher priority': (world, x, y) => spawn(world, x, y, { priority: 1 }),
};

/** The agents that cross x = 20 above `y`. */
function watchCrossers(world, eids, y, seconds) {
  const crossers = new Set();
  const isCrossing = (place) => Math.abs(place.x - 20) < 0.5 && place.y > y;
  const note = () => eids.filter((eid) => isCrossing(positionOf(world, eid))).map((eid) => crossers.add(eid));
  play(world, seconds, note, TICK);
  return crossers;
}

test.each(Object.entries(GUARDS))('a walker goes round a row of %s', (_, post) => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 30, 0, 30)] }));
  for (let i = -6; i <= 6; i++) post(world, 15, 15 + 1.1 * i);
  const walker = spawn(world, 5, 15, { goal: { x: 25, y: 15 } });
  play(world, 20);
  expect(distanceTo(world, walker, { x: 25, y: 15 })).toBeLessThan(0.5);
});

test.each(Object.entries(GUARDS))('a walker takes the other door when one is shut by %s', (_, post) => {
  const world = crowdOn(floorWith(TWO_DOORS));
  const guard = post(world, 10, 5);
  const walker = spawn(world, 2, 5, { goal: { x: 18, y: 5 } });
  play(world, 15);
  expect(distanceTo(world, walker, { x: 18, y: 5 })).toBeLessThan(0.5);
  expect(distanceTo(world, guard, { x: 10, y: 5 })).toBeLessThan(0.1);
});

test('a door is used again once its guard has left', () => {
  const world = crowdOn(floorWith(TWO_DOORS));
  const guard = GUARDS.holders(world, 10, 5);
  spawn(world, 2, 5, { goal: { x: 18, y: 9 } });
  play(world, 15);
  setGoal(world, guard, { x: 18, y: 1 });
  play(world, 6);
  const walker = spawn(world, 2, 5, { goal: { x: 18, y: 5 } });
  play(world, 9, () => expect(positionOf(world, walker).y).toBeCloseTo(5, 1));
  expect(agentState(world, walker)).toBe('arrived');
});

test('a crowd leaves a queue for a free gate', () => {
  const world = crowdOn(floorWith(DOOR_AND_GATE));
  const eids = spawnBlock(world, 80, 2, 3.8, 8, { goal: { x: 34, y: 8 } });
  play(world, 30);
  expect(eids.filter((eid) => positionOf(world, eid).x <= 21)).toEqual([]);
});

test('those that do not avoid traffic keep to the cheapest route', () => {
  const world = crowdOn(floorWith(DOOR_AND_GATE));
  const eids = spawnBlock(world, 40, 2, 3.8, 8, { goal: { x: 34, y: 8 }, avoidTraffic: false });
  expect(watchCrossers(world, eids, 12, 45).size).toBe(0);
  expect(eids.filter((eid) => positionOf(world, eid).x <= 21)).toEqual([]);
});

test('thirty wait for a bridge when the ford is far', () => {
  const holes = [box(18, 22, 0, 7.3), box(18, 22, 8.7, 70)];
  const world = crowdOn(floorWith({ perimeters: [box(0, 40, 0, 80)], holes }));
  const eids = spawnBlock(world, 30, 5, 5, 6, { goal: { x: 34, y: 8 } });
  let furthest = 0;
  play(world, 40, () => (furthest = Math.max(furthest, ...eids.map((eid) => positionOf(world, eid).y))), TICK);
  expect(furthest).toBeLessThan(16);
  expect(eids.filter((eid) => positionOf(world, eid).x <= 22)).toEqual([]);
});

test.each([
  ['once', Infinity],
  ['anew every second', 60],
])('two swap the ends of a long corridor, ordered %s', (_, period) => {
  const holes = [box(5, 35, 0, 4.3), box(5, 35, 5.7, 10)];
  const world = crowdOn(floorWith({ perimeters: [box(0, 40, 0, 10)], holes }));
  const goals = [38, 2].map((x) => ({ x, y: 5 }));
  const eids = goals.map((goal) => spawn(world, 40 - goal.x, 5, { goal }));
  play(world, 45, (seconds) => {
    if (Math.round(60 * seconds) % period !== 0) return;
    for (const eid of eids) clearGoal(world, eid);
    for (const [i, eid] of eids.entries()) setGoal(world, eid, goals[i]);
  });
  for (const [i, eid] of eids.entries()) expect(distanceTo(world, eid, goals[i])).toBeLessThan(0.5);
});

test.each([
  ['the crowd', false],
  ['the game', true],
])('nobody lands on another at the end of a link that %s crosses', (_, manualLinks) => {
  const links = [{ from: { x: 11.5, y: 5 }, to: { x: 16.5, y: 5 } }];
  const world = crowdOn(withLinks(floorWith({ perimeters: [box(0, 12, 0, 10), box(16, 28, 0, 10)] }), links));
  const guard = spawn(world, 16.6, 5, { immovable: true });
  const eids = spawnBlock(world, 20, 2, 2.6, 5, { goal: { x: 24, y: 5 }, manualLinks });
  const inTheAir = new Set();
  world.crowd.events.on('linkStarted', ({ eid }) => inTheAir.add(eid));
  world.crowd.events.on('linkFinished', ({ eid }) => inTheAir.delete(eid));
  let closest = Infinity;
  play(world, 40, (seconds) => {
    if (manualLinks && Number.isInteger(seconds)) for (const eid of [...inTheAir]) finishLink(world, eid);
    closest = Math.min(closest, closestPair(world, [guard, ...eids.filter((eid) => !inTheAir.has(eid))]));
  });
  expect(closest).toBeGreaterThan(0.9);
  expect(eids.filter((eid) => positionOf(world, eid).x < 16)).toEqual([]);
});

test('two throngs that lock in a wide passage take turns, and a snapshot holds the turn', () => {
  const floor = floorWith({ perimeters: [box(0, 70, 0, 30)], holes: [box(29, 41, 0, 13), box(29, 41, 17, 30)] });
  const world = crowdOn(floor);
  const sides = [2, 52].map((x) => {
    const eids = spawnBlock(world, 130, x, 7, 13);
    for (const eid of eids) setGoal(world, eid, { x: 70 - positionOf(world, eid).x, y: positionOf(world, eid).y });
    return eids;
  });
  let copy = null;
  const follow = () => {
    if (copy) tickCrowd(copy, TICK);
    else if (world.crowd.traffic.standoffs.some(({ comers }) => comers > 0)) {
      copy = crowdOn(floor);
      restoreCrowd(copy, saveCrowd(world));
    }
  };
  play(world, 130, follow, TICK);
  expect(sides[0].filter((eid) => positionOf(world, eid).x < 41)).toEqual([]);
  expect(sides[1].filter((eid) => positionOf(world, eid).x > 29)).toEqual([]);
  expect(hashCrowd(copy)).toBe(hashCrowd(world));
  expect(world.crowd.traffic.standoffs).toEqual([]);
});

test('one that is jostled again and again still rests within its goal', () => {
  const world = crowdOn();
  const goal = { x: 10, y: 5, arriveRadius: 0.5 };
  const eid = spawn(world, 9, 5, { goal });
  play(world, 2);
  for (let shoves = 0; shoves < 8; shoves++) {
    pushAgent(world, eid, { x: 0, y: 5 });
    play(world, 3);
    expect(distanceTo(world, eid, goal)).toBeLessThan(0.55);
  }
});
