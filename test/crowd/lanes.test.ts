// Where two cannot pass: turns, making way, squeezing, and what is left behind.
import { removeEntity } from 'bitecs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  agentState,
  clearGoal,
  createLiveMesh,
  hashCrowd,
  holdPosition,
  navMeshFromGrid,
  restoreCrowd,
  saveCrowd,
  setCells,
  setGoal,
} from '../../src/index.js';
import { closestPair, crowdOn, distanceTo, play, positionOf, spawn } from '../support/crowds.js';
import { paintGrid } from '../support/grids.js';

const TICK = 1 / 30;
const BODY = { radius: 0.3, maxSpeed: 1.5 };
/** Two halls, joined from x = 8 to 20 by lanes one cell wide in these rows. */
const hallsGrid = (...rows) => paintGrid(28, 9, (x, y) => x < 8 || x >= 20 || rows.includes(y));
const halls = (...rows) => navMeshFromGrid(hallsGrid(...rows));
const run = (world, seconds, afterTick?) => play(world, seconds, afterTick, TICK);

function send(world, x, y, goal, options = {}) {
  return { eid: spawn(world, x, y, { ...BODY, goal, ...options }), goal };
}

/** As many in each hall, bound for the other. */
function changeHalls(world, count, optionsOf = (_) => ({})) {
  return Array.from({ length: 2 * count }, (_, i) => {
    const [x, y] = [1.5 + 1.5 * Math.floor(i / 10), 1.5 + 1.5 * ((i >> 1) % 5)];
    return i % 2 ? send(world, 28 - x, y, { x, y }, optionsOf(i)) : send(world, x, y, { x: 28 - x, y }, optionsOf(i));
  });
}

const awayFromHome = (world, trips) => trips.filter(({ eid, goal }) => distanceTo(world, eid, goal) > 0.5);

function recordStuck(world) {
  const events = [];
  world.crowd.events.on('stuck', (event) => events.push(event));
  return events;
}

function expectNothingHeld({ crowd: { traffic } }) {
  expect([traffic.ways.size, traffic.trips.size, traffic.asides.size, traffic.delays.size]).toEqual([0, 0, 0, 0]);
}

test('two crowds take turns in a lane, and waiting is not being stuck', () => {
  const world = crowdOn(halls(4));
  const stuck = recordStuck(world);
  const trips = changeHalls(world, 10);
  run(world, 55);
  expect(awayFromHome(world, trips)).toEqual([]);
  expect(stuck).toEqual([]);
  expectNothingHeld(world);
});

test('the higher priority gets the next turn', () => {
  const world = crowdOn(halls(4));
  const stream = Array.from({ length: 5 }, (_, i) =>
    send(world, 7.5 - 1.7 * i, 4.5, { x: 26, y: 1 + i }, { maxSpeed: i ? 0.4 : 1.5 }),
  );
  const officer = send(world, 22.5, 4.5, { x: 2, y: 8 }, { priority: 1 });
  run(world, 70);
  expect(awayFromHome(world, [officer])).toEqual([]);
  expect(awayFromHome(world, stream).length).toBeGreaterThan(0);
});

test.each([
  ['at their goals', true],
  ['with no orders', false],
])('standers %s walk out of a lane for another, and return', (_, haveGoals) => {
  const world = crowdOn(halls(4));
  const standers = [11, 13, 15].map((x) => send(world, x, 4.5, { x, y: 4.5 }, haveGoals ? {} : { goal: undefined }));
  run(world, 1);
  const walker = send(world, 2, 4.5, { x: 26, y: 4.5 });
  run(world, 40);
  expect(awayFromHome(world, [walker, ...standers])).toEqual([]);
  expectNothingHeld(world);
});

test('four reverse their order in a blind alley', () => {
  const world = crowdOn(navMeshFromGrid(paintGrid(20, 9, (x, y) => x < 10 || y === 4)));
  const trips = [13, 15, 17, 19].map((x) => send(world, x, 4.5, { x: 32 - x, y: 4.5 }));
  run(world, 60);
  expect(awayFromHome(world, trips)).toEqual([]);
});

test('in a lane with no way out both stand still, and each is reported once', () => {
  const world = crowdOn(navMeshFromGrid(paintGrid(12, 1, () => true)));
  const stuck = recordStuck(world);
  const [one, other] = [send(world, 3, 0.5, { x: 11, y: 0.5 }).eid, send(world, 9, 0.5, { x: 1, y: 0.5 }).eid];
  run(world, 10);
  const expected = [
    { eid: one, blocker: other },
    { eid: other, blocker: one },
  ];
  expect(stuck).toEqual(expect.arrayContaining(expected));
  const place = positionOf(world, one);
  run(world, 30, () => {
    expect(distanceTo(world, one, place)).toBeLessThan(0.05);
    expect(world.crowd.stats.stuck).toBe(2);
  });
  expect(stuck).toHaveLength(2);

  removeEntity(world, other);
  run(world, 8);
  expect(agentState(world, one)).toBe('arrived');
  expect(world.crowd.stats.stuck).toBe(0);
});

test('a guard in the only lane is named as the blocker', () => {
  const world = crowdOn(halls(4));
  const stuck = recordStuck(world);
  const guard = spawn(world, 10, 4.5, { ...BODY, immovable: true });
  const { eid } = send(world, 7, 4.5, { x: 26, y: 4.5 });
  run(world, 11);
  expect(stuck).toEqual([{ eid, blocker: guard }]);
  run(world, 30);
  expect(stuck).toHaveLength(1);
  expect(world.crowd.stats.stuck).toBe(1);
});

test('squeezers overlap in a lane, and nowhere else', () => {
  const world = crowdOn(halls(4));
  const trips = changeHalls(world, 5, () => ({ squeeze: true }));
  const eids = trips.map(({ eid }) => eid);
  let [inLane, inHalls] = [Infinity, Infinity];
  run(world, 25, () => {
    inLane = Math.min(inLane, closestPair(world, eids));
    inHalls = Math.min(
      inHalls,
      closestPair(
        world,
        eids.filter((eid) => Math.abs(positionOf(world, eid).x - 14) > 8),
      ),
    );
  });
  expect(awayFromHome(world, trips)).toEqual([]);
  expect(inLane).toBeLessThan(0.5);
  expect(inHalls).toBeGreaterThan(0.57);
});

test('a squeezer does not overlap one that is none', () => {
  const world = crowdOn(halls(4));
  const trips = [send(world, 10, 4.5, { x: 26, y: 4.5 }, { squeeze: true }), send(world, 18, 4.5, { x: 2, y: 4.5 })];
  run(world, 30, () => expect(closestPair(world, [trips[0].eid, trips[1].eid])).toBeGreaterThan(0.57));
  expect(awayFromHome(world, trips)).toEqual([]);
});

const UPSETS = {
  remove: (world, { eid }) => removeEntity(world, eid),
  stop: (world, { eid }) => clearGoal(world, eid),
  reorder: (world, { eid }, i) => setGoal(world, eid, { x: i % 2 ? 22 : 6, y: 0.5 + (i % 8) }),
  teleport: (world, { eid }, i) => {
    world.crowd.components.Position.x[eid] = i % 2 ? 27.5 : 0.5;
  },
  'hold for a while'(world, { eid, goal }) {
    holdPosition(world, eid);
    run(world, 4);
    setGoal(world, eid, goal);
  },
  'wall a lane up'(world, _, i) {
    setCells(world.crowd.mesh, { x: 9 + i, y: 6, width: 1, height: 1, cells: 0 });
  },
  'cut a niche'(world, _, i) {
    setCells(world.crowd.mesh, { x: 9 + i, y: 3, width: 1, height: 1, cells: 1 });
  },
};
const mixed = (i) => ({
  radius: 0.25 + 0.04 * (i % 4),
  maxSpeed: 1.2 + 0.4 * (i % 3),
  priority: i % 5 ? 0 : 1,
  mask: i === 7 ? 0 : -1,
});
const upsets = fc.array(fc.tuple(fc.constantFrom(...Object.keys(UPSETS)), fc.integer({ min: 1, max: 5 })), {
  minLength: 4,
  maxLength: 8,
});

test('whatever happens to those in a lane, the rest get home and no lock is left', () => {
  const property = fc.property(upsets, (list) => {
    const world = crowdOn(createLiveMesh({ grid: hallsGrid(2, 6) }));
    const trips = changeHalls(world, 8, mixed);
    list.forEach(([name, seconds], i) => {
      run(world, seconds);
      UPSETS[name](world, trips[i], i);
    });
    run(world, 100);
    expect(awayFromHome(world, trips.slice(list.length))).toEqual([]);
    expectNothingHeld(world);
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 12 });
});

test('a run that is restored amid turns, retreats and paused searches goes on bit for bit', () => {
  const create = () => crowdOn(halls(2, 4, 6), { searchBudget: 40 });
  const world = create();
  changeHalls(world, 10, mixed);
  spawn(world, 12, 6.5, { ...BODY, immovable: true });
  for (const x of [11, 15]) spawn(world, x, 2.5, BODY);
  const seen = new Set();
  const copy = create();
  for (let round = 0; round < 100; round++) {
    const { traffic, searches } = world.crowd;
    if (traffic.closures.length > 0) seen.add('a shut gate');
    if (searches.current >= 0 && searches.request.tolls?.charges.size) seen.add('a paused search');
    for (const { path } of traffic.asides.values()) seen.add(path.length > 0 ? 'a retreat' : 'a wait');
    restoreCrowd(copy, saveCrowd(world));
    for (const each of [world, copy]) run(each, 0.43);
    expect(hashCrowd(copy)).toBe(hashCrowd(world));
  }
  expect(seen.size).toBe(4);
});
