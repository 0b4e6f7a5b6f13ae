import { expect, test } from 'vitest';
import { agentState, hashCrowd, restoreCrowd, saveCrowd, setGoal, tickCrowd } from '../../src/index.js';
import { crowdOn, DT, floorWith, play, remainingLengths, scatteredCrowd, spawn } from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

const CORNER = { x: 58.5, y: 58.5 };

function planAll(world) {
  const totals = { ticks: 0, searches: 0, routes: 0, mostSteps: 0 };
  do {
    const { searches, routes, searchSteps } = tickCrowd(world, 0).crowd.stats;
    totals.ticks++;
    totals.searches += searches;
    totals.routes += routes;
    totals.mostSteps = Math.max(totals.mostSteps, searchSteps);
  } while (world.crowd.stats.queued > 0);
  return totals;
}

test('a small budget spreads the searches over ticks, and finds the same routes', () => {
  const [slow, quick] = [50, 1e9].map((searchBudget) => scatteredCrowd(40, { searchBudget }));
  const [slowTotals, quickTotals] = [slow, quick].map(({ world, eids }) => {
    for (const eid of eids) setGoal(world, eid, { x: 58.5, y: 1.5 + eid });
    return planAll(world);
  });
  expect([quickTotals.ticks, slowTotals.routes]).toEqual([1, 40]);
  expect(slowTotals.ticks).toBeGreaterThan(40);
  expect(slowTotals.mostSteps).toBeLessThan(quickTotals.mostSteps / 10);
  expect(remainingLengths(slow)).toEqual(remainingLengths(quick));
});

test('one order to many agents shares a search for each size, and its routes are as good', () => {
  const [shared, single] = [scatteredCrowd(400), scatteredCrowd(400)];
  for (const eid of shared.eids) setGoal(shared.world, eid, CORNER);
  for (const eid of single.eids) setGoal(single.world, eid, { x: CORNER.x, y: CORNER.y + eid * 1e-9 });
  expect(planAll(shared.world)).toMatchObject({ searches: 2, routes: 400 });
  expect(planAll(single.world)).toMatchObject({ searches: 400, routes: 400 });
  const total = (crowd) => remainingLengths(crowd).reduce((sum, length) => sum + length);
  expect(total(shared)).toBeLessThan(1.01 * total(single));
});

test('a new order cancels the search that is under way', () => {
  const { world, eids } = scatteredCrowd(1, { searchBudget: 20 });
  setGoal(world, eids[0], CORNER);
  tickCrowd(world, DT);
  expect(agentState(world, eids[0])).toBe('planning');
  setGoal(world, eids[0], { x: 1.5, y: 1.5 });
  play(world, 60);
  expect(world.crowd.components.Position.x[eids[0]]).toBeCloseTo(1.5, 1);
});

test('an order to a multitude is taken in by parts, survives a restore, and has everybody walking soon', () => {
  const mesh = floorWith({ perimeters: [box(0, 100, 0, 100)] });
  const [world, copy] = [0, 1].map(() => crowdOn(mesh, { capacity: 2501 }));
  const eids = Array.from({ length: 2500 }, (_, i) => {
    const [x, y] = [1 + 1.5 * (i % 50), 1 + 1.5 * Math.floor(i / 50)];
    return spawn(world, x, y, { goal: { x: x + 20, y } });
  });
  const countOf = (state) => eids.filter((eid) => agentState(world, eid) === state).length;
  play(world, 1 / 60);
  expect([countOf('planning'), countOf('idle')]).toEqual([world.crowd.stats.queued, 0]);
  expect(countOf('planning')).toBeGreaterThan(2000);
  restoreCrowd(copy, saveCrowd(world));
  for (const each of [world, copy]) play(each, 0.5);
  expect([countOf('moving'), hashCrowd(copy)]).toEqual([2500, hashCrowd(world)]);
});
