import { addEntity, entityExists, removeEntity } from 'bitecs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/geometry/primitives/random.js';
import * as nav from '../../src/index.js';
import { expectNavError } from '../support/errors.js';
import { paintGrid } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';
import { hall, SOURCES, startGame, startLiveGame } from './support.js';

const SIDE = 32;
const rooms = () => paintGrid(SIDE, SIDE, (x, y) => (x % 8 > 0 || y % 8 > 4) && (y % 8 > 0 || x % 8 > 4));
const links = [{ from: { x: 4, y: 4 }, to: { x: 28, y: 28 }, cost: 3, twoWay: true }];

/** A game whose inputs at each tick follow from the tick alone. Half of them come after the tick, so a save meets them. */
function startBusyGame(start, seed, delayTicks) {
  const game = start({ grid: rooms() }, { links, delayTicks, searchBudget: 40, capacity: 64 });
  const { world } = game;
  const random = createRandom(seed);
  const agents = Array.from({ length: 30 }, (_, i) =>
    game.agent([SIDE * random(), SIDE * random()], i < 26 ? [20, 20] : [3, 27], {
      radius: 0.3,
      maxSpeed: 6,
      costs: i % 9 ? undefined : [1, Infinity, 3],
    }),
  );
  const doors = [8, 16, 24].map((x) => game.door({ shape: 'vertical', x, y: 21, length: 3, open: true, areaType: 1 }));
  const crates = [0, 1, 2].map(() => addEntity(world));
  const act = (draw) => {
    const pick = (list) => list[Math.floor(draw() * list.length)];
    const place = { x: Math.floor(SIDE * draw()), y: Math.floor(SIDE * draw()) };
    const range = { ...place, width: 3, height: 2 };
    const { mesh } = world.crowd;
    const crate = pick(crates);
    const actions = [
      () => nav.setDoorOpen(world, pick(doors), draw() < 0.5),
      () => nav.setGoal(world, pick(agents), place),
      () => nav.removeObstacle(world, crate),
      () => {
        nav.removeObstacle(world, crate);
        nav.addObstacle(world, crate, {
          shape: 'box',
          ...place,
          width: 3,
          height: 1,
          angle: draw(),
          areaType: pick([undefined, 2]),
        });
      },
      () => {
        if (mesh.version !== undefined)
          return draw() < 0.2 ? nav.unloadCells(mesh, range) : nav.setCells(mesh, { ...range, cells: pick([0, 1, 3]) });
        nav.paintCells(world.obstacles.map.grid, range, pick([0, 1, 3]));
        nav.setBaseMap(world, world.obstacles.map);
      },
    ];
    if (draw() < 0.3) pick(actions)();
  };
  const step = (tick) => {
    const draw = createRandom(1000 * seed + tick);
    act(draw);
    game.tick();
    act(draw);
    return nav.hashCrowd(world);
  };
  return { world, step };
}

describe.each(SOURCES)('a snapshot with the map, and %s', (_, start) => {
  const forSeeds = (check) =>
    fc.assert(fc.property(fc.noBias(fc.nat(1e6)), check), {
      numRuns: 2 * Number(process.env.RUNS ?? 1),
      endOnFailure: true,
    });
  const TICKS = 90;

  test('rolls back over doors, obstacles and edits, bit for bit', () =>
    forSeeds((seed) => {
      const [straight, rolling] = [0, 1].map(() => startBusyGame(start, seed, 3));
      const hashes = Array.from({ length: TICKS }, (_, tick) => straight.step(tick));
      const saves = [];
      for (let now = 0; now < TICKS; now++) {
        const from = now % 3 === 0 ? Math.max(0, now - 8) : now;
        if (from < now) nav.restoreCrowd(rolling.world, saves[from]);
        for (let tick = from; tick <= now; tick++) {
          saves[tick] = nav.saveCrowd(rolling.world, { map: true, into: saves[tick] });
          expect(rolling.step(tick), `tick ${tick}`).toBe(hashes[tick]);
        }
        // What one player alone asks must leave no trace.
        nav.wouldBlock(rolling.world.crowd.mesh, box(15, 17, 12, 16), { from: { x: 2, y: 2 }, to: { x: 20, y: 20 } });
        nav.findPath(
          rolling.world.crowd.mesh,
          { x: 2, y: 2 },
          { x: 20, y: 20 },
          { radius: 0.3, costs: [1, 1, Infinity] },
        );
      }
    }));

  test('goes on in a new world that has no entities', () =>
    forSeeds((seed) => {
      const first = startBusyGame(start, seed, 3);
      for (let tick = 0; tick < 50; tick++) first.step(tick);
      const second = start({ grid: rooms() }, { links, delayTicks: 3, searchBudget: 40, capacity: 64 });
      expect(nav.restoreCrowd(second.world, nav.saveCrowd(first.world, { map: true })).sameMesh).toBe(true);
      for (let tick = 0; tick < 60; tick++) {
        nav.tickCrowd(nav.obstacleSystem(first.world), 1 / 60);
        second.tick();
      }
      expect(nav.saveCrowd(second.world, { map: true })).toEqual(nav.saveCrowd(first.world, { map: true }));
    }));

  test('keeps an agent and an obstacle apart in a world that has their ids the other way round', () => {
    const first = start(hall());
    const [agent, crate] = [first.agent([2, 5], [18, 5]), first.block(9, 11, 4, 6)];
    first.run(0.5);
    const [plain, whole] = [false, true].map((map) => nav.saveCrowd(first.world, { map }));
    const second = start(hall());
    expect(second.block(9, 11, 4, 6)).toBe(agent);
    expectNavError(() => nav.restoreCrowd(second.world, plain), 'INVALID_STATE', 'idMap');
    expect(entityExists(second.world, crate)).toBe(false);
    nav.restoreCrowd(second.world, whole);
    for (const game of [first, second]) game.run(10);
    expect([agent, crate].map(second.placeOf)).toEqual([agent, crate].map(first.placeOf));
    expect(nav.locate(second.world.crowd.mesh, { x: 10, y: 5 })).toBe(-1);

    removeEntity(second.world, crate);
    const idMap = new Map([
      [agent, 7],
      [crate, 9],
    ]);
    nav.restoreCrowd(second.world, whole, { idMap });
    second.run(10);
    expect([7, 9].map(second.placeOf)).toEqual([agent, crate].map(first.placeOf));
  });
});

test.each([true, false])(
  'setNavMesh and a plain snapshot roll back across a door; the game resets it: %s',
  (resets) => {
    const game = startGame(hall(box(9, 11, 0, 4), box(9, 11, 6, 10)), { delayTicks: 6 });
    const { world } = game;
    const eid = game.agent([5, 5], [18, 5]);
    const door = game.door({ shape: 'rect', x: 9, y: 4, width: 2, height: 2, open: true });
    const saves = [];
    const step = (tick) => {
      saves[tick] = { bytes: nav.saveCrowd(world), mesh: world.crowd.mesh };
      if (tick === 60) nav.setDoorOpen(world, door, false);
      game.tick();
      return [game.placeOf(eid), nav.locate(world.crowd.mesh, { x: 10, y: 5 }) < 0];
    };
    const run = (from) => Array.from({ length: 100 - from }, (_, i) => step(from + i));
    const first = run(0);
    expect(first.findIndex(([, isShut]) => isShut)).toBe(66);
    for (let from = 70; from >= 50; from--) {
      nav.setNavMesh(world, saves[from].mesh);
      if (resets) nav.setDoorOpen(world, door, from <= 60);
      nav.restoreCrowd(world, saves[from].bytes);
      expect(run(from)).toEqual(first.slice(from));
    }
  },
);

test('a saved map that does not suit the world is refused', () => {
  const bytes = nav.saveCrowd(startLiveGame(hall()).world, { map: true });
  expectNavError(() => nav.restoreCrowd(startGame(hall()).world, bytes), 'INVALID_STATE', 'live mesh');
  expectNavError(
    () => nav.restoreCrowd(startLiveGame(hall(box(1, 2, 1, 2))).world, bytes),
    'INVALID_STATE',
    'another map',
  );
});
