import { expect, test } from 'vitest';
import {
  agentAreaType,
  agentState,
  createPointSampler,
  finishLink,
  follow,
  navMeshFromGrid,
  navMeshFromTriangles,
  setCosts,
  setGoal,
  steerAgent,
  withLinks,
} from '../../src/index.js';
import {
  crowdOn,
  distanceTo,
  floorWith,
  play,
  positionOf,
  recordEvents,
  spawn,
  spawnSquad,
} from '../support/crowds.js';
import { expectNavError } from '../support/errors.js';
import { countryGrid } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';
import { deckSurface } from '../support/surfaces.js';

const typesWalked = (world, eid, seconds) => {
  const types = new Set();
  play(world, seconds, () => types.add(agentAreaType(world, eid)));
  expect(agentState(world, eid)).toBe('arrived');
  return [...types].sort();
};

test('an agent with a low price for the road walks the road', () => {
  const mesh = floorWith({ holes: [box(2, 18, 2, 8)], areas: [{ ring: box(2, 18, 8, 10), type: 1 }] });
  const walk = (costs) => {
    const world = crowdOn(mesh);
    return typesWalked(world, spawn(world, 1, 3, { costs, goal: { x: 19, y: 3 } }), 18);
  };
  expect([walk(undefined), walk([1, 0.25])]).toEqual([[0], [0, 1]]);
});

test('a hundred agents with prices for roads and water all walk within a second', () => {
  const world = crowdOn(navMeshFromGrid(countryGrid(96)));
  const sample = createPointSampler(world.crowd.mesh);
  for (let i = 0; i < 100; i++) {
    const { x, y } = sample();
    spawn(world, x, y, { radius: 0.3, costs: [1, 0.5, 4], goal: sample() });
  }
  play(world, 1);
  expect(world.crowd.stats.queued).toBe(0);
});

test('a door lets one team through, and a change of team changes the route', () => {
  const mesh = floorWith({ holes: [box(9, 11, 0, 4), box(9, 11, 6, 8)], areas: [{ ring: box(9, 11, 4, 6), type: 1 }] });
  const walk = (costs, laterCosts) => {
    const world = crowdOn(mesh);
    const eid = spawn(world, 2, 5, { costs, goal: { x: 18, y: 5 } });
    play(world, 2);
    setCosts(world, eid, laterCosts);
    return typesWalked(world, eid, 12);
  };
  const barred = [1, Infinity];
  expect([walk(), walk(barred, barred), walk(undefined, barred)]).toEqual([[0, 1], [0], [0]]);
});

test('neither a crowd nor steering pushes a disc into a forbidden area', () => {
  const world = crowdOn(floorWith({ areas: [{ ring: box(12, 20, 0, 10), type: 3 }] }));
  const eids = spawnSquad(world, () => ({ x: 11.5, y: 5 }));
  for (const eid of eids) setCosts(world, eid, [1, 1, 1, Infinity]);
  steerAgent(world, eids[0], { x: 2, y: 0 });
  let furthest = 0;
  play(world, 15, () => {
    furthest = Math.max(furthest, ...eids.map((eid) => positionOf(world, eid).x));
  });
  expect(furthest).toBeCloseTo(11.5, 2);
});

const islands = () =>
  withLinks(floorWith({ perimeters: [box(0, 4, 0, 4), box(100, 104, 0, 4)] }), [
    { from: { x: 3, y: 2 }, to: { x: 101, y: 2 }, cost: 2 },
  ]);

test('a link is crossed in the time that its cost would take to walk, and one way only', () => {
  const world = crowdOn(islands());
  const events = recordEvents(world);
  const eid = spawn(world, 1, 2, { goal: { x: 103, y: 2 } });
  let airborne = 0;
  play(world, 4, () => {
    if (agentAreaType(world, eid) === null) airborne += 1 / 60;
  });
  expect(airborne).toBeCloseTo(1, 1);
  setGoal(world, eid, { x: 1, y: 2 });
  play(world, 4);
  expect(events.map(([type]) => type)).toEqual(['linkStarted', 'linkFinished', 'arrived', 'blocked']);
});

test('a whole group takes one link', () => {
  const world = crowdOn(islands());
  const eids = Array.from({ length: 9 }, (_, i) =>
    spawn(world, 0.5 + (i % 3), 0.5 + Math.floor(i / 3), { radius: 0.3, goal: { x: 103, y: 2 } }),
  );
  play(world, 20);
  for (const eid of eids) expect([agentState(world, eid), positionOf(world, eid).x > 100]).toEqual(['arrived', true]);
});

test('with manualLinks the game animates the crossing, and an order given meanwhile is kept', () => {
  const world = crowdOn(islands());
  const eid = spawn(world, 1, 2, { manualLinks: true, goal: { x: 103, y: 2 } });
  const starts = [];
  world.crowd.events.on('linkStarted', (event) => starts.push(event));
  expectNavError(() => finishLink(world, eid), 'INVALID_STATE', 'not on a link');
  play(world, 5);
  expect(starts).toMatchObject([{ eid, link: 0, from: { x: 3, y: 2 }, to: { x: 101, y: 2 } }]);
  world.crowd.components.Position.x[eid] = 50;
  setGoal(world, eid, { x: 101, y: 3.4 });
  play(world, 1);
  expect(positionOf(world, eid).x).toBe(50);
  finishLink(world, eid);
  play(world, 3);
  expect(distanceTo(world, eid, { x: 101, y: 3.4 })).toBeLessThan(0.02);
});

/** Ground over [0,20]x[0,4]; from its east end a ramp beside it climbs west, to a deck above its west half. */
function twoFloors() {
  const quad = (x0, x1, y0, y1, z0, z1) => [x0, y0, z0, x1, y0, z1, x1, y1, z1, x0, y0, z0, x1, y1, z1, x0, y1, z0];
  const quads = [
    [0, 16, 0, 4, 0, 0],
    [16, 20, 0, 4, 0, 0],
    [16, 20, 4, 8, 0, 0],
    [10, 16, 4, 8, 3, 0],
    [0, 10, 4, 8, 3, 3],
    [0, 10, 0, 4, 3, 3],
  ];
  const positions = quads.flatMap((corners) => quad(...corners));
  return navMeshFromTriangles({ positions, indices: Array.from({ length: 36 }, (_, i) => i), up: 'z' });
}

test('an agent takes the ramp to the floor above it, at the height of the surface', () => {
  const world = crowdOn(twoFloors());
  const { Elevation } = world.crowd.components;
  const eid = spawn(world, 2, 2, { z: 0, goal: { x: 2, y: 2, z: 3 } });
  play(world, 22, () => {
    const { x, y } = positionOf(world, eid);
    if (y > 4 && x > 10 && x < 16) expect(Elevation.value[eid]).toBeCloseTo((16 - x) / 2, 6);
  });
  expect([agentState(world, eid), Elevation.value[eid]]).toEqual(['arrived', 3]);
});

test('agents on different floors ignore each other, and a follower changes floor', () => {
  const world = crowdOn(twoFloors());
  const above = spawn(world, 1, 2, { z: 3, goal: { x: 9, y: 2, z: 3 } });
  const below = spawn(world, 9, 2, { z: 0, goal: { x: 1, y: 2, z: 0 } });
  play(world, 5, () => expect([positionOf(world, above).y, positionOf(world, below).y]).toEqual([2, 2]));
  follow(world, below, above);
  play(world, 20);
  expect(world.crowd.components.Elevation.value[below]).toBe(3);
});

test('writing Elevation moves an agent to another floor', () => {
  const world = crowdOn(twoFloors());
  const eid = spawn(world, 5, 2, { z: 0 });
  world.crowd.components.Elevation.value[eid] = 2.9;
  steerAgent(world, eid, { x: 0, y: 2 });
  play(world, 4);
  expect(positionOf(world, eid).y).toBeCloseTo(7.5, 2);
});

test('at the foot of a ladder, an agent has not arrived at its top', () => {
  const ladder = { from: { x: 2, y: 8, z: 0 }, to: { x: 2, y: 8, z: 4 } };
  const world = crowdOn(withLinks(navMeshFromTriangles(deckSurface()), [ladder]));
  const events = recordEvents(world);
  spawn(world, 4, 8, { z: 0, goal: { x: 4, y: 8, z: 4, arriveRadius: 3 } });
  play(world, 8);
  expect(events.map(([type]) => type)).toEqual(['linkStarted', 'linkFinished', 'arrived']);
});

test.each([1, 4])('an agent walks on a road %d wide, not along its verge', (width) => {
  const areas = [{ ring: box(0, 60, 8, 8 + width), type: 1 }];
  const world = crowdOn(floorWith({ perimeters: [box(0, 60, 0, 20)], areas }));
  const eid = spawn(world, 2, 2, { radius: 0.4, costs: [1, 0.5], goal: { x: 58, y: 2 } });
  play(world, 35, () => {
    if (Math.abs(positionOf(world, eid).x - 30) < 20) expect(agentAreaType(world, eid)).toBe(1);
  });
  expect(agentState(world, eid)).toBe('arrived');
});

test('an agent that starts right on a corner of dear ground gets anywhere', () => {
  const mesh = floorWith({ perimeters: [box(0, 12, 0, 12)], areas: [{ ring: box(4, 8, 4, 8), type: 1 }] });
  for (let i = 0; i < 36; i++) {
    const world = crowdOn(mesh);
    const goal = { x: 1 + 2 * (i % 6), y: 1 + 2 * Math.floor(i / 6) };
    const eid = spawn(world, 4, 4, { radius: 0.4, costs: [1, 4], goal });
    play(world, 12);
    expect(agentState(world, eid)).toBe('arrived');
  }
});
