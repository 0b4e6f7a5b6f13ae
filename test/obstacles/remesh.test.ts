import { removeEntity } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  agentState,
  createGrid,
  findPath,
  navMeshFromGrid,
  navMeshFromPolygons,
  navMeshFromTriangles,
  obstacleSystem,
  remainingDistance,
  remainingPath,
  setDoorOpen,
  setNavMesh,
  tickCrowd,
  withLinks,
} from '../../src/index.js';
import { expectNavError } from '../support/errors.js';
import { distance } from '../support/floor-oracle.js';
import { floorArea } from '../support/mesh-validator.js';
import { box, ringOf } from '../support/polygon-oracle.js';
import { slab, surfaceOf } from '../support/surfaces.js';
import { DT, hall, SOURCES, startGame } from './support.js';

const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
const GAP = { shape: 'rect', x: 9, y: 4, width: 2, height: 2 };
const twoGaps = () => hall(box(9, 11, 0, 4), box(9, 11, 6, 8));
const oneGap = () => hall(box(9, 11, 0, 4), box(9, 11, 6, 10));
const NOT_TYPE_1 = [1, Infinity];

function searchesIn(game, seconds) {
  let searches = 0;
  game.run(seconds, ({ crowd }) => {
    searches += crowd.stats.searches;
  });
  return searches;
}

const links = [{ from: { x: 7, y: 5 }, to: { x: 13, y: 5 }, cost: 4 }];

describe.each(SOURCES)('with %s', (_, start) => {
  describe('an obstacle that lands on an agent', () => {
    test('puts it out on the side from which it can go on, not into a sealed pocket', () => {
      const game = start(hall(box(0, 4, 2, 3)));
      const eid = game.agent([4.4, 1], [18, 5]);
      game.block(4, 7, 0, 3);
      obstacleSystem(game.world);
      expect(game.placeOf(eid).x).toBeCloseTo(4.4, 3);
      expect(game.placeOf(eid).y).toBeCloseTo(3.5, 3);
      game.run(10);
      expect(agentState(game.world, eid)).toBe('arrived');
    });

    test('puts it out by the near side, and it arrives with no new order', () => {
      const game = start(hall());
      const { world } = game;
      const eid = game.agent([9.5, 5], [18, 5]);
      tickCrowd(world, 0);
      const obstacle = game.block(9, 13, 3, 7);
      obstacleSystem(world);
      expect(floorArea(world.crowd.mesh)).toBe(184);
      expect(game.placeOf(eid)).toEqual(near(8.5, 5));
      expect(game.events('swapped')).toMatchObject([{ displaced: 1, rerouted: 1 }]);
      const { length } = findPath(world.crowd.mesh, game.placeOf(eid), { x: 18, y: 5 }, { radius: 0.5, optimal: true });
      expect(length / 12.384).toBeCloseTo(1, 1.7);
      game.run(8);
      expect(agentState(world, eid)).toBe('arrived');

      removeEntity(world, obstacle);
      game.tick();
      expect(floorArea(world.crowd.mesh)).toBe(200);
      const offTheMap = game.block(30, 31, 0, 1);
      game.tick();
      expect(floorArea(world.crowd.mesh)).toBe(200);
      removeEntity(world, offTheMap);
      game.tick();
      expect(game.events('swapped').slice(1)).toMatchObject(Array(3).fill({ displaced: 0, rerouted: 0 }));
      expect(game.events('arrived')).toHaveLength(1);
    });

    const { polygons } = hall();
    test.each([
      ['a thick wall', hall(box(10, 10.1, 0, 9))],
      ['a thin wall', { polygons: { ...polygons, walls: [ringOf(10, 0, 10, 9)] } }],
      ['a wall with a slit', hall(box(10, 10.1, 0, 2.9), box(10, 10.1, 3.1, 10))],
      ['a forbidden strip', { polygons: { ...polygons, areas: [{ ring: box(10, 10.1, 0, 10), type: 1 }] } }],
    ])('never puts it through %s that is nearer', (_wall, map) => {
      const game = start(map);
      const eid = game.agent([9.4, 3], undefined, { costs: NOT_TYPE_1 });
      game.block(6, 10, 0, 8);
      game.run(1);
      expect(game.placeOf(eid)).toEqual(near(5.5, 3));
    });

    test('finds the floor round a corner, out of sight', () => {
      const game = start({ polygons: { ...polygons, walls: [ringOf(0, 2, 8, 2, 8, 10), ringOf(10, 0, 10, 10)] } });
      const eid = game.agent([1, 1]);
      game.block(0, 10, 0, 2);
      game.block(8, 10, 0, 6);
      game.tick();
      expect(game.placeOf(eid)).toEqual(near(8.5, 6.5));
    });

    test('that only clips the disc nudges it clear', () => {
      const game = start(hall());
      const eid = game.agent([8.8, 5]);
      game.block(9, 13, 3, 7);
      game.run(1);
      expect(game.placeOf(eid)).toEqual(near(8.5, 5));
    });

    test('leaves an immovable one to the game', () => {
      const game = start(hall());
      const eid = game.agent([10, 5], undefined, { immovable: true });
      game.block(9, 13, 3, 7);
      game.run(1);
      expect(game.placeOf(eid)).toEqual({ x: 10, y: 5 });
    });

    test('and covers the whole map leaves it waiting until there is floor again', () => {
      const game = start(hall());
      const eid = game.agent([2, 5], [18, 5]);
      game.run(1);
      const flood = game.block(-1, 21, -1, 11);
      game.run(1);
      expect(agentState(game.world, eid)).toBe('blocked');
      removeEntity(game.world, flood);
      game.run(9);
      expect(agentState(game.world, eid)).toBe('arrived');
    });
  });

  describe('a door for one team', () => {
    test('is the short way for that team only, on one mesh', () => {
      const game = start(twoGaps());
      game.door({ ...GAP, open: true, areaType: 1 });
      game.tick();
      const lengthFor = (costs) =>
        findPath(game.world.crowd.mesh, { x: 2, y: 5 }, { x: 18, y: 5 }, { costs, optimal: true }).length;
      expect(lengthFor(undefined)).toBeCloseTo(16, 4);
      expect(lengthFor(NOT_TYPE_1)).toBeCloseTo(17.2315, 4);
    });

    test('that shuts in front of an agent is never crossed', () => {
      const game = start(twoGaps());
      const door = game.door({ ...GAP, open: true, areaType: 1 });
      const eid = game.agent([2, 5], [18, 5]);
      game.run(12, () => {
        const { x, y } = game.placeOf(eid);
        if (x >= 6) setDoorOpen(game.world, door, false);
        if (x > 9 && x < 11) expect(y).toBeGreaterThan(8.49);
      });
      expect(agentState(game.world, eid)).toBe('arrived');
    });

    test("breaks only the other team's corridors when it appears, and frees that team when it goes", () => {
      const game = start(oneGap());
      const [member, stranger] = [game.agent([4, 5], [18, 5]), game.agent([2, 5], [16, 5], { costs: NOT_TYPE_1 })];
      game.tick();
      const door = game.door({ ...GAP, open: true, areaType: 1 });
      game.run(9);
      expect(game.events('swapped')).toMatchObject([{ rerouted: 1 }]);
      expect([member, stranger].map((eid) => agentState(game.world, eid))).toEqual(['arrived', 'blocked']);
      removeEntity(game.world, door);
      game.run(6);
      expect(agentState(game.world, stranger)).toBe('arrived');
    });
  });

  describe('corridors', () => {
    test('are kept or dropped by radius', () => {
      const game = start(hall());
      const [small, large] = [0.2, 0.8].map((radius) => game.agent([2, 5], [18, 5], { radius, mask: 0 }));
      game.tick();
      game.block(9, 11, 5.5, 7);
      obstacleSystem(game.world);
      expect([small, large].map((eid) => agentState(game.world, eid))).toEqual(['moving', 'planning']);
    });

    test.each([
      [1.02, 'moving'],
      [0.98, 'planning'],
    ])('that turn a corner, with a new post %s diameters from it, leave the agent %s', (gap, state) => {
      const game = start(hall(box(10, 20, 0, 5)));
      const eid = game.agent([9.5, 1], [18, 5.5]);
      game.tick();
      const reach = gap * Math.SQRT1_2;
      game.block(9 - reach, 10 - reach, 5 + reach, 6 + reach);
      expect(agentState(obstacleSystem(game.world), eid)).toBe(state);
    });

    test('give way to a shorter one, with no stop, and only for those who can gain', () => {
      const game = start(twoGaps());
      const door = game.door(GAP);
      const eid = game.agent([2, 5], [18, 5]);
      game.agent([1, 1], [7, 1]);
      game.run(0.25);
      expect(remainingDistance(game.world, eid)).toBeGreaterThan(16.5);
      setDoorOpen(game.world, door, true);
      obstacleSystem(game.world);
      expect(agentState(game.world, eid)).toBe('moving');
      expect(searchesIn(game, 0.25)).toBe(1);
      expect(remainingDistance(game.world, eid)).toBeLessThan(15.7);
    });

    test('are found within the search budget, the broken ones first', () => {
      const game = start(twoGaps(), { searchBudget: 1 });
      const door = game.door(GAP);
      const hopeful = game.agent([2, 5], [18, 5], { maxSpeed: 0.01 });
      const cutOff = game.agent([1, 1], [7, 1], { maxSpeed: 0.01 });
      game.run(5);
      setDoorOpen(game.world, door, true);
      game.block(3, 4, 0, 2);
      while (agentState(game.tick(), cutOff) === 'planning') expect(game.world.crowd.stats.routes).toBe(0);
      expect(remainingDistance(game.world, hopeful)).toBeGreaterThan(17);
      game.run(5);
      expect(remainingDistance(game.world, hopeful)).toBeLessThan(16);
    });

    test('go round mud that appears on them', () => {
      const game = start(hall());
      const eid = game.agent([2, 5], [18, 5], { costs: [1, 10] });
      game.tick();
      game.obstacle({ shape: 'box', x: 10, y: 5, width: 4, height: 4, areaType: 1 });
      game.run(11, () => expect(distance(game.placeOf(eid), { x: 10, y: 5 })).toBeGreaterThan(2));
      expect(agentState(game.world, eid)).toBe('arrived');
    });
  });

  describe('an agent that is shut off', () => {
    test('says so once, waits at the nearest point at no cost, and goes on by itself', () => {
      const game = start(oneGap());
      const { world } = game;
      const door = game.door({ ...GAP, open: true });
      const eid = game.agent([2, 5], [18, 5]);
      game.run(1);
      setDoorOpen(world, door, false);
      game.run(5);
      expect([agentState(world, eid), game.placeOf(eid)]).toEqual(['blocked', near(8.5, 5)]);
      const crate = game.block(1, 2, 1, 2);
      expect([searchesIn(game, 5), world.crowd.stats.awake]).toEqual([0, 0]);
      const farCrate = game.block(15, 16, 1, 2);
      game.tick();
      removeEntity(world, farCrate);
      expect(searchesIn(game, 1)).toBe(0);
      removeEntity(world, crate);
      game.run(1);
      expect(agentState(world, eid)).toBe('blocked');

      setDoorOpen(world, door, true);
      game.run(6);
      expect(game.events('blocked')).toEqual([{ type: 'blocked', eid, reason: 'noRoute' }]);
      expect(game.events('arrived')).toEqual([{ type: 'arrived', eid }]);
    });

    test('goes on when an obstacle slides only part of the way off', () => {
      const game = start(hall());
      const barrier = game.block(9, 11, 0, 10);
      const eid = game.agent([2, 5], [18, 5]);
      game.run(1);
      game.world.crowd.components.Position.y[barrier] = 1.5;
      game.run(12);
      expect(agentState(game.world, eid)).toBe('arrived');
    });

    test('reaches a goal that was under an obstacle once it is gone', () => {
      const game = start(hall());
      const rock = game.block(14, 15, 4, 6);
      const eid = game.agent([10, 5], [14.2, 5]);
      game.run(4);
      removeEntity(game.world, rock);
      game.run(2);
      expect(game.placeOf(eid)).toEqual(near(14.2, 5));
    });
  });

  describe('links', () => {
    const split = () => hall(box(9, 11, 0, 10));

    test.each([0.5, 3])('survive a rebuild %s s into the walk', (seconds) => {
      const game = start(split(), { links });
      const eid = game.agent([2, 5], [18, 5]);
      game.run(seconds);
      game.block(1, 2, 1, 2);
      expect(searchesIn(game, 9)).toBe(0);
      expect(game.events('swapped')).toMatchObject([{ rerouted: 0, displaced: 0 }]);
      expect([agentState(game.world, eid), game.events('linkFinished').length]).toEqual(['arrived', 1]);
    });

    test('are out of use while an end is covered, and come back', () => {
      const game = start(split(), { links });
      const eid = game.agent([2, 5], [18, 5]);
      game.tick();
      const rubble = game.block(12, 14, 4, 6);
      game.run(5);
      expect(agentState(game.world, eid)).toBe('blocked');
      removeEntity(game.world, rubble);
      game.run(8);
      expect(agentState(game.world, eid)).toBe('arrived');
    });

    test('land an agent on floor when the far end is covered in mid-air', () => {
      const game = start(split(), { links });
      const eid = game.agent([6, 5], [18, 5]);
      game.run(1);
      game.block(12.5, 15, 4, 6);
      game.run(8);
      expect([agentState(game.world, eid), game.events('linkFinished').length]).toEqual(['arrived', 1]);
    });
  });

  test('setNavMesh refuses what is no mesh, and changes nothing', () => {
    const { world } = start(hall());
    const { mesh } = world.crowd;
    expectNavError(() => setNavMesh(world, {}), 'INVALID_ARGUMENT', 'mesh is an object');
    expect(world.crowd.mesh).toBe(mesh);
  });
});

test('corridors survive a change that is behind the agent, and a rebuild of the same floor', () => {
  const game = startGame(hall(box(9, 11, 0, 8)));
  const eid = game.agent([1, 2], [15, 2]);
  game.run(2);
  const path = remainingPath(game.world, eid);
  game.block(0, 2, 1, 3);
  obstacleSystem(game.world);
  expect(remainingPath(game.world, eid)).toEqual(path);
  const holes = [box(0, 2, 1, 3), box(9, 11, 0, 4), box(9, 11, 4, 8)];
  expect(setNavMesh(game.world, navMeshFromPolygons(hall(...holes).polygons))).toEqual({
    rerouted: 0,
    displaced: 0,
  });
  expect(searchesIn(game, 0.5)).toBe(0);
});

test('corridors on one floor are not broken by a hole in the floor above', () => {
  const decks = (...upper) => navMeshFromTriangles(surfaceOf([slab(0, 20, 0, 10, 0), ...upper]));
  const game = startGame(hall());
  setNavMesh(game.world, decks(slab(0, 20, 0, 10, 5)));
  const [low, high] = [0, 5].map((z) => game.agent([2, 5], [18, 5], { z }));
  game.tick();
  setNavMesh(game.world, decks(slab(0, 9, 0, 10, 5), slab(11, 20, 0, 10, 5)));
  expect([low, high].map((eid) => agentState(game.world, eid))).toEqual(['moving', 'planning']);
  expect([low, high].map((eid) => game.world.crowd.components.Elevation.value[eid])).toEqual([0, 5]);
});

test('links that become cheaper are taken', () => {
  const game = startGame(hall(), { links: [{ ...links[0], cost: 100 }] });
  game.agent([2, 5], [18, 5]);
  game.tick();
  setNavMesh(game.world, withLinks(game.world.crowd.mesh, [{ ...links[0], cost: 1 }]));
  game.run(4);
  expect(game.events('linkStarted')).toHaveLength(1);
});

test('setNavMesh restarts a search that was under way', () => {
  const game = startGame(hall(box(9, 11, 0, 8)), { searchBudget: 1 });
  const eid = game.agent([2, 2], [18, 2]);
  game.run(2 * DT);
  expect(agentState(game.world, eid)).toBe('planning');
  setNavMesh(game.world, navMeshFromGrid(createGrid(20, 10)));
  game.run(2);
  expect(remainingPath(game.world, eid)).toHaveLength(2);
});
