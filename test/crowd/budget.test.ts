import { removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { stateOf } from '../../src/components/world.js';
import { graphOf } from '../../src/geometry/paths/graphs.js';
import {
  agentState,
  areaTypeAt,
  createLiveMesh,
  createPointSampler,
  findPath,
  navMeshFromGrid,
  restoreCrowd,
  saveCrowd,
  setCells,
  setGoal,
  tickCrowd,
} from '../../src/index.js';
import { isAwaitingRoute, requestBetterRoute } from '../../src/systems/planner/search/queue.js';
import { crowdOn, DT, floorWith, play, positionOf, spawn } from '../support/crowds.js';
import { distance } from '../support/floor-oracle.js';
import { countryGrid, paintGrid } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const isOpen = (x, y) => x % 8 > 2 || y % 8 > 2;
const pillars = (side, isPen = () => false) =>
  navMeshFromGrid(paintGrid(side, side, (x, y) => isOpen(x, y) && !isPen(x, y)));
const hasRoute = (world, eid) => stateOf(world).agents.end[eid] > 0;
const spawnRows = (world, count, options) =>
  Array.from({ length: count }, (_, i) =>
    spawn(world, 1 + 1.3 * (i % 28), 4 + 8 * ((i / 84) | 0) + 1.3 * (((i / 28) | 0) % 3), { radius: 0.3, ...options }),
  );

test('a far goal out of reach keeps every tick within the budget', () => {
  const world = crowdOn(
    pillars(300, (x, y) => Math.max(x, y) === 40),
    { searchBudget: 2000 },
  );
  const eids = spawnRows(world, 40, { goal: at(298, 298) });
  let most = 0;
  play(world, 1, () => {
    most = Math.max(most, world.crowd.stats.searchSteps);
  });
  expect(most).toBeGreaterThan(1999);
  expect(most).toBeLessThan(2300);
  expect(eids.filter((eid) => !hasRoute(world, eid))).toEqual([]);
});

test.each([[undefined], [[1, 0.5]]])(
  'with prices %j, the first of a group walk as soon as one alone would',
  (costs) => {
    const mesh = navMeshFromGrid(paintGrid(200, 200, (x, y) => (isOpen(x, y) ? 1 + (y % 64 === 5) : 0)));
    const ticksUntil = (count, isDone) => {
      const world = crowdOn(mesh);
      const eids = spawnRows(world, count, { goal: at(197, 197), costs });
      let ticks = 0;
      for (; !isDone(eids.map((eid) => hasRoute(world, eid))); ticks++) tickCrowd(world, DT);
      return ticks;
    };
    const alone = ticksUntil(1, (routed) => routed[0]);
    expect(ticksUntil(300, (routed) => routed.includes(true))).toBeLessThanOrEqual(alone + 1);
    expect(ticksUntil(300, (routed) => !routed.includes(false))).toBeLessThan(60 * alone);
  },
);

test('a new order goes before searches for a better way, also after a restore, and these are still made', () => {
  const mesh = pillars(200);
  const saved = crowdOn(mesh, { searchBudget: 1500 });
  const eids = spawnRows(saved, 20);
  for (const eid of eids) setGoal(saved, eid, at(197, 100 + 4 * eid));
  play(saved, 2);
  const late = spawn(saved, 5, 21, { radius: 0.3 });
  for (const eid of eids) requestBetterRoute(stateOf(saved), eid);
  tickCrowd(saved, DT);
  const bytes = saveCrowd(saved);
  for (let pass = 0; pass < 2; pass++) {
    restoreCrowd(saved, bytes);
    setGoal(saved, late, at(30, 21));
    tickCrowd(saved, DT);
    expect([hasRoute(saved, late), saved.crowd.stats.queued > 10]).toEqual([true, true]);
    play(saved, 2);
    expect(saved.crowd.stats.queued).toBe(0);
  }
});

test('among haulers on roads and mud, a new order waits at most 0.2 s while cells are built and dug', () => {
  const isWall = (x, y) => (x % 8 === 0 && y % 8 !== 4) || (y % 8 === 0 && x % 8 !== 4);
  const groundAt = (x, y) => (x % 16 === 4 || y % 16 === 4 ? 2 : (7 * (x >> 2) + 3 * (y >> 2)) % 11 === 0 ? 3 : 1);
  const mesh = createLiveMesh({ grid: paintGrid(48, 48, (x, y) => (isWall(x, y) ? 0 : groundAt(x, y))) });
  const world = crowdOn(mesh);
  const sample = createPointSampler(mesh, { radius: 0.3 });
  const eids = Array.from({ length: 100 }, sample).map(({ x, y }) =>
    spawn(world, x, y, { radius: 0.3, costs: [1, 0.6, 3], goal: sample() }),
  );
  play(world, 3, undefined, 1 / 30);
  for (let second = 0; second < 4; second++) {
    setCells(mesh, { x: 8 + 8 * second, y: 18, width: 1, height: 1, cells: 1 });
    setCells(mesh, { x: 10 + 8 * second, y: 26, width: 1, height: 1, cells: 0 });
    tickCrowd(world, 1 / 30);
    setGoal(world, eids[second], sample());
    let ticks = 0;
    do tickCrowd(world, 1 / 30);
    while (++ticks < 30 && isAwaitingRoute(stateOf(world), eids[second]));
    expect(ticks).toBeLessThanOrEqual(6);
    play(world, 0.8, undefined, 1 / 30);
  }
});

test('a crowd keeps a graph for each of many sets of forbidden types, and nothing of those who leave', () => {
  const mesh = navMeshFromGrid(paintGrid(40, 4, (x, y) => (y === 0 && x < 20 ? x + 2 : 1)));
  const world = crowdOn(mesh);
  const empty = saveCrowd(world).length;
  const forbidding = (type) => Array.from({ length: 21 }, (_, each) => (each === type + 1 ? Infinity : 1));
  const eids = Array.from({ length: 20 }, (_, i) => spawn(world, 1 + 1.5 * i, 2, { costs: forbidding(i) }));
  const graphsOf = () => stateOf(world).profiles.list.map(({ costs }) => graphOf(mesh, costs));
  const graphs = graphsOf();
  expect(new Set([...graphs, ...graphsOf()]).size).toBe(21);
  for (const eid of eids) removeEntity(world, eid);
  tickCrowd(world, DT);
  expect(saveCrowd(world).length).toBe(empty);
});

test.each([7, 7.07, 7.35])('a group from y = %d keeps out of the costly ground on either side of its way', (y) => {
  const areas = [box(15, 25, 0, 9), box(15, 25, 11, 20)].map((ring) => ({ ring, type: 1 }));
  const world = crowdOn(floorWith({ perimeters: [box(0, 40, 0, 20)], areas }));
  const eids = Array.from({ length: 12 }, (_, i) =>
    spawn(world, 3 + 1.2 * ((i / 6) | 0), y + 1.2 * (i % 6), { costs: [1, 100], goal: at(35, 10) }),
  );
  let deepest = 0;
  play(world, 30, () => {
    for (const { x, y } of eids.map((eid) => positionOf(world, eid))) {
      deepest = Math.max(deepest, Math.min(x - 15, 25 - x, Math.abs(y - 10) - 1));
    }
  });
  expect(deepest).toBeLessThan(0.2);
  expect(Math.min(...eids.map((eid) => positionOf(world, eid).x))).toBeGreaterThan(30);
});

test('a crowd on roads pays little more than its paths would cost', () => {
  const mesh = navMeshFromGrid(countryGrid(128));
  const walker = { radius: 0.4, costs: [1, 0.5, 4] };
  const sample = createPointSampler(mesh, { ...walker, reachableFrom: at(16, 21) });
  const world = crowdOn(mesh);
  const trips = Array.from({ length: 300 }, () => {
    const [from, goal] = [sample(), sample()];
    const eid = spawn(world, from.x, from.y, { ...walker, maxSpeed: 3, goal });
    return { eid, from, paid: 0, least: findPath(mesh, from, goal, walker).cost };
  });
  const pay = () => {
    for (const trip of trips.filter(({ eid }) => agentState(world, eid) !== 'arrived')) {
      const to = positionOf(world, trip.eid);
      trip.paid += distance(trip.from, to) * walker.costs[areaTypeAt(mesh, to)];
      trip.from = to;
    }
  };
  play(world, 70, pay, 1 / 30);
  const ratios = trips.map(({ paid, least }) => paid / least).sort((one, other) => one - other);
  expect(ratios[150]).toBeGreaterThan(0.95);
  expect(ratios[284]).toBeLessThan(1.15);
});
