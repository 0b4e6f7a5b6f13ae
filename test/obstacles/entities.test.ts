import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  removeComponent,
  removeEntity,
  withVersioning,
} from 'bitecs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { unitVector } from '../../src/geometry/primitives/rotation.js';
import {
  addDoor,
  addObstacle,
  areaTypeAt,
  createGrid,
  locate,
  obstacleSystem,
  paintCells,
  removeObstacle,
  setBaseMap,
  setDoorOpen,
  withObstacles,
} from '../../src/index.js';
import { createNavWorker } from '../../src/worker/index.js';
import { expectNavError } from '../support/errors.js';
import { distanceToSegment, wallsOf } from '../support/floor-oracle.js';
import { gridOf } from '../support/grids.js';
import { floorArea } from '../support/mesh-validator.js';
import { box } from '../support/polygon-oracle.js';
import { hall, startGame } from './support.js';

const meshAfter = (game) => game.tick().crowd.mesh;
const isFloor = (game, x, y) => locate(meshAfter(game), { x, y }) >= 0;
const CRATE = { shape: 'box', x: 5, y: 5, width: 4, height: 2 };

test('unitVector agrees with Math, and is exact at quarter turns', () => {
  fc.assert(
    fc.property(fc.noBias(fc.integer({ min: -1e6, max: 1e6 })), (step) => {
      const { x, y } = unitVector(step / 5e4);
      expect(Math.hypot(x - Math.cos(step / 5e4), y - Math.sin(step / 5e4))).toBeLessThan(2e-15);
    }),
  );
  const quarters = [-1, 0, 1, 2, 3].map((n) => Object.values(unitVector((n * Math.PI) / 2)).map((value) => value + 0));
  expect(quarters.join(' ')).toBe('0,-1 1,0 0,1 -1,0 0,-1');
});

describe.each([
  ['a grid', () => ({ grid: createGrid(10, 5), options: { cellSize: 2 } }), 2],
  ['polygons', hall, 1],
])('over %s', (_name, makeMap, cellSize) => {
  test('a box turns about its centre', () => {
    const game = startGame(makeMap());
    game.obstacle({ ...CRATE, width: 6, height: 1, angle: Math.PI / 6 });
    expect(floorArea(meshAfter(game))).toBeCloseTo(194, 10);
    expect([isFloor(game, 7.5, 6.44), isFloor(game, 7.5, 3.56), isFloor(game, 7.5, 5)]).toEqual([false, true, true]);
  });

  test('a circle is covered whole, and by little more', () => {
    const game = startGame(makeMap());
    game.obstacle({ shape: 'circle', x: 10, y: 5, radius: 3 });
    const mesh = meshAfter(game);
    expect(Math.min(...wallsOf(mesh).map((wall) => distanceToSegment({ x: 10, y: 5 }, wall)))).toBeCloseTo(3, 10);
    expect(200 - floorArea(mesh)).toBeLessThan(1.02 * 9 * Math.PI);
  });

  test.each([
    [{ shape: 'rect', width: 3, height: 2 }, 3, 2],
    [{ shape: 'horizontal', length: 4 }, 4, cellSize],
    [{ shape: 'vertical', length: 4 }, cellSize, 4],
    [{ shape: 'vertical', length: 4, thickness: 0.25 }, 0.25, 4],
  ])('the door %o opens and shuts', (shape, width, height) => {
    const game = startGame(makeMap());
    const door = game.door({ ...shape, x: 4, y: 2 });
    expect(floorArea(meshAfter(game))).toBe(200 - width * height);
    expect([isFloor(game, 4.1, 2.1), isFloor(game, 3.9 + width, 1.9 + height)]).toEqual([false, false]);
    setDoorOpen(game.world, door, true);
    expect(floorArea(meshAfter(game))).toBe(200);
    game.world.obstacles.components.Door.open[door] = 0;
    expect(floorArea(meshAfter(game))).toBe(200 - width * height);
  });
});

test('writing components moves, turns and reshapes an obstacle, and nothing else sends a snapshot', () => {
  const game = startGame(hall());
  const { Obstacle } = game.world.obstacles.components;
  const eid = game.obstacle(CRATE);
  expect(isFloor(game, 6.5, 5)).toBe(false);
  game.world.crowd.components.Position.x[eid] = 15;
  expect([isFloor(game, 6.5, 5), isFloor(game, 16.5, 5)]).toEqual([true, false]);
  Obstacle.angle[eid] = Math.PI / 2;
  expect([isFloor(game, 16.5, 5), isFloor(game, 15, 6.5)]).toEqual([true, false]);
  Obstacle.outline[eid] = box(0, 1, 0, 1);
  expect(floorArea(meshAfter(game))).toBe(199);
  game.door({ shape: 'vertical', x: 1, y: 1, length: 2, open: true });
  game.run(1);
  expect(game.worker.stats().submitted).toBe(4);
  removeObstacle(game.world, eid);
  expect(floorArea(meshAfter(game))).toBe(200);
});

test.each([
  ['plain', () => createWorld()],
  ['versioned', () => createWorld(createEntityIndex(withVersioning(8)))],
])('a reused %s id keeps nothing of its old life', (_kind, makeWorld) => {
  const game = startGame(hall(), { base: makeWorld() });
  for (let life = 0; life < 130; life++) {
    const door = game.door({ ...CRATE, shape: 'rect', open: true, areaType: 3 });
    expect(areaTypeAt(meshAfter(game), { x: 6, y: 6 })).toBe(3);
    removeEntity(game.world, door);
    const crate = game.obstacle(CRATE);
    expect(floorArea(meshAfter(game))).toBe(192);
    removeEntity(game.world, crate);
  }
  expect(floorArea(meshAfter(game))).toBe(200);
});

test('a painted base map keeps its islands and area types under the obstacles', () => {
  const grid = gridOf('.....2', '.###.2', '.#.#.2', '.###.2', '.....2');
  const game = startGame({ grid });
  game.block(2, 2.5, 2, 3);
  expect(floorArea(meshAfter(game))).toBe(21.5);
  paintCells(grid, { x: 0, y: 0 });
  setBaseMap(game.world, { grid });
  const mesh = meshAfter(game);
  expect([floorArea(mesh), areaTypeAt(mesh, { x: 5.5, y: 1 })]).toEqual([20.5, 2]);
});

test('the mesh does not depend on the order of a query', () => {
  const [one, other] = [false, true].map((reorders) => {
    const game = startGame(hall());
    const [first] = [1, 2, 3].map((areaType) => game.obstacle({ ...CRATE, angle: areaType, areaType }));
    for (const change of reorders ? [removeComponent, addComponent] : []) {
      change(game.world, first, game.world.obstacles.components.Obstacle);
      game.tick();
    }
    return meshAfter(game);
  });
  expect(other).toEqual(one);
  expect(areaTypeAt(one, CRATE)).toBe(3);
});

test('a NaN is reported once, and that obstacle alone stays as it was', () => {
  const game = startGame(hall());
  const eid = game.obstacle(CRATE);
  game.tick();
  game.world.crowd.components.Position.x[eid] = NaN;
  game.block(15, 16, 1, 2);
  game.run(0.1);
  expect(floorArea(game.world.crowd.mesh)).toBe(191);
  expect(game.events('invalid').map(({ error }) => error.message)).toEqual([
    expect.stringContaining('Position.x is NaN'),
  ]);
});

test('bad input is refused, and changes nothing', () => {
  const game = startGame(hall());
  const { world, worker } = game;
  const [eid, agent] = [addEntity(world), game.agent([1, 1])];
  const door = { shape: 'horizontal', x: 1, y: 1, length: 2 };
  for (const [call, cause, code = 'INVALID_ARGUMENT'] of [
    [() => addObstacle(world, eid, null), 'obstacle is null'],
    [() => addObstacle(world, eid, { ...CRATE, shape: 'star' }), 'obstacle.shape'],
    [() => addObstacle(world, eid, { ...CRATE, width: -1 }), 'obstacle.width'],
    [() => addObstacle(world, eid, { ...CRATE, x: undefined }), 'obstacle.x'],
    [() => addObstacle(world, eid, { ...CRATE, angle: Infinity }), 'obstacle.angle'],
    [() => addObstacle(world, eid, { ...CRATE, areaType: 255 }), 'obstacle.areaType'],
    [() => addObstacle(world, eid, { shape: 'polygon', points: [CRATE] }), 'obstacle.points'],
    [() => addObstacle(world, agent, CRATE), 'agent or an obstacle', 'INVALID_STATE'],
    [() => addObstacle(world, 5000, CRATE), 'capacity', 'LIMIT_EXCEEDED'],
    [() => addDoor(world, eid, { ...door, length: NaN }), 'door.length'],
    [() => addDoor(world, eid, { ...door, open: 'yes' }), 'door.open'],
    [() => setDoorOpen(world, eid, true), 'not a door', 'INVALID_STATE'],
    [() => setBaseMap(world, {}), '{ grid } or { polygons }'],
    [() => obstacleSystem(createWorld()), 'withObstacles'],
    [() => withObstacles(world, worker, hall()), 'already', 'INVALID_STATE'],
    [() => withObstacles({ crowd: world.crowd }, {}, hall()), 'createNavWorker'],
    [() => withObstacles({ crowd: world.crowd }, worker, hall(), { delayTicks: -1 }), 'delayTicks'],
  ]) {
    expectNavError(call, code, cause);
  }
  game.tick();
  expect(worker.stats().submitted).toBe(0);
});

describe('with a real worker', () => {
  const finished = (worker) => vi.waitUntil(() => worker.stats().inFlight === 0, { timeout: 60_000, interval: 1 });

  test('the game goes on until the mesh is ready', async () => {
    const game = startGame(hall(), { worker: createNavWorker() });
    game.obstacle(CRATE);
    game.run(0.1);
    expect(floorArea(game.world.crowd.mesh)).toBe(200);
    await finished(game.worker);
    expect(floorArea(meshAfter(game))).toBe(192);
  });

  test('in lockstep, changes land on the same ticks, with the same bits, whether it is early or late', async () => {
    const play = async (isEarly) => {
      const game = startGame(hall(), { worker: createNavWorker(), delayTicks: 5 });
      const agents = [2, 4, 6, 8].map((y) => game.agent([2, y], [18, 10 - y], { costs: [1, Infinity] }));
      const swapTicks = [];
      for (let tick = 0; tick < 200; tick++) {
        if ([10, 12, 13, 60].includes(tick)) game.obstacle({ ...CRATE, x: 3 + tick / 6, angle: tick });
        if (tick === 13) game.obstacle({ ...CRATE, x: 9, areaType: 1 });
        const before = game.world.crowd.mesh;
        if (meshAfter(game) !== before) swapTicks.push(tick);
        if (isEarly) await finished(game.worker);
      }
      return { swapTicks, places: agents.map(game.placeOf), mesh: game.world.crowd.mesh };
    };
    const early = await play(true);
    expect(early.swapTicks).toEqual([15, 20, 65]);
    expect(await play(false)).toEqual(early);
  });
});
