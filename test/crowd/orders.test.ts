// What all orders share, and the small calls beside them.
import { expect, test } from 'vitest';
import {
  agentState,
  agentsNear,
  approach,
  cancelLink,
  createFixedStep,
  flee,
  hashCrowd,
  moveGroup,
  navMeshFromTriangles,
  restoreCrowd,
  saveCrowd,
  withLinks,
} from '../../src/index.js';
import {
  crowdOn,
  DT,
  floorWith,
  motionOf,
  play,
  positionOf,
  recordEvents,
  spawn,
  spawnBlock,
} from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

const BUILDING = box(18, 22, 18, 22);
const MESH = floorWith({ perimeters: [box(0, 40, 0, 40)], holes: [BUILDING] });

function startBattle(options) {
  const world = crowdOn(MESH, options);
  const hero = spawn(world, 30, 8, { goal: { x: 8, y: 30 } });
  for (const eid of spawnBlock(world, 25, 14, 27, 5)) approach(world, eid, BUILDING, { range: 0.3 });
  for (const eid of spawnBlock(world, 6, 30, 2, 2)) approach(world, eid, hero, { range: 4, minRange: 2 });
  moveGroup(world, spawnBlock(world, 9, 3, 18, 3), { x: 35, y: 20 }, { formation: 'block' });
  flee(world, spawn(world, 27, 11), hero, { distance: 9 });
  spawnBlock(world, 3, 3, 3, 3, { goal: { x: 20, y: 20, arriveRadius: 4 } });
  return world;
}

test.each([0, 0.5, 4])('orders go on bit for bit in a new world, restored after %d seconds', (seconds) => {
  const world = startBattle({ searchBudget: 1500 });
  play(world, seconds);
  const copy = crowdOn(MESH, { searchBudget: 1500 });
  restoreCrowd(copy, saveCrowd(world));
  expect(hashCrowd(copy)).toBe(hashCrowd(world));
  const events = [world, copy].map(recordEvents);
  for (const each of [world, copy]) play(each, 5);
  expect([motionOf(copy), events[1], hashCrowd(copy)]).toEqual([motionOf(world), events[0], hashCrowd(world)]);
});

test("the orders' searches are paid for out of the budget", () => {
  const world = startBattle({ searchBudget: 200 });
  const steps = [];
  play(world, 1, () => steps.push(world.crowd.stats.searchSteps));
  expect(Math.max(...steps)).toBeLessThan(300);
  expect(steps.filter((count) => count >= 100).length).toBeGreaterThan(30);
});

test('a cancelled link leaves the agent idle at its start', () => {
  const islands = floorWith({ perimeters: [box(0, 8, 0, 10), box(12, 20, 0, 10)] });
  const world = crowdOn(withLinks(islands, [{ from: { x: 7, y: 5 }, to: { x: 13, y: 5 } }]));
  const eid = spawn(world, 5, 5, { manualLinks: true, goal: { x: 18, y: 5 } });
  const events = recordEvents(world);
  play(world, 2);
  world.crowd.components.Position.x[eid] = 10;
  play(world, 0.1);
  cancelLink(world, eid);
  play(world, 2);
  expect([positionOf(world, eid), agentState(world, eid)]).toEqual([{ x: 7, y: 5 }, 'idle']);
  expect(events).toEqual([['linkStarted', eid]]);
  expect(() => cancelLink(world, eid)).toThrow('not on a link');
});

test('agentsNear measures to the rim, picks by layer and stops at a limit', () => {
  const world = crowdOn(MESH);
  spawnBlock(world, 100, 25, 25, 10);
  const [small, other, giant] = [
    spawn(world, 3, 8),
    spawn(world, 1, 10, { layers: 2 }),
    spawn(world, 10, 8, { radius: 6 }),
  ];
  const from = { x: 1, y: 8 };
  expect(agentsNear(world, from, 3)).toEqual([small, other]);
  expect(agentsNear(world, from, 3, { touching: true })).toEqual([small, other, giant]);
  expect(agentsNear(world, from, 3, { mask: 2 })).toEqual([other]);
  expect(agentsNear(world, from, 3, { touching: true, mask: 1, limit: 1 })).toEqual([small]);
});

test('the fixed step draws height and heading between two ticks', () => {
  const ramp = navMeshFromTriangles({
    up: 'z',
    positions: [0, 0, 0, 20, 0, 10, 20, 10, 10, 0, 10, 0],
    indices: [0, 1, 2, 0, 2, 3],
  });
  const world = crowdOn(ramp);
  const { Heading } = world.crowd.components;
  const eid = spawn(world, 5, 2, { turnRate: 1, goal: { x: 8, y: 8 } });
  const step = createFixedStep(world);
  for (let i = 0; i < 40; i++) step.advance(DT);
  const angleOf = ({ x, y }) => Math.atan2(y[eid], x[eid]);
  const before = angleOf(Heading);
  step.advance(1.5 * DT);
  expect(angleOf(Heading)).toBeGreaterThan(before + 0.01);
  expect(angleOf(step.Heading)).toBeCloseTo((before + angleOf(Heading)) / 2, 5);
  expect(step.Elevation.value[eid]).toBeCloseTo(step.Position.x[eid] / 2, 5);
});
