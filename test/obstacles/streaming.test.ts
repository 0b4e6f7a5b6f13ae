import { addEntity, createWorld } from 'bitecs';
import { expect, test } from 'vitest';
import * as nav from '../../src/index.js';
import { expectNavError } from '../support/errors.js';
import { box } from '../support/polygon-oracle.js';
import { DT, hall, startLiveGame } from './support.js';

const chunk = (column) => ({ x: 16 * column, y: 0, width: 16, height: 16 });

function startStrip(columns) {
  const game = startLiveGame({ grid: nav.createGrid(16 * columns, 16) });
  const live = game.world.crowd.mesh;
  const load = (column, cells = 1) => nav.setCells(live, { ...chunk(column), cells });
  return { ...game, live, load, unload: (column) => nav.unloadCells(live, chunk(column)) };
}

test('agents on unloaded ground sleep in place, and go on when it is back', () => {
  const game = startStrip(3);
  const [walker, idler, settled] = [game.agent([34, 8], [4, 8]), game.agent([40, 3]), game.agent([44, 12], [44, 13])];
  game.run(1.5);
  const eventCount = game.events('arrived').length;
  game.unload(1);
  game.unload(2);
  const newcomer = game.agent([45, 5], [45, 9]);
  const all = [walker, idler, settled, newcomer];
  const places = all.map(game.placeOf);
  game.run(2);
  expect(all.map(game.placeOf)).toEqual(places);
  expect(game.world.crowd.components.Velocity.x[walker]).toBe(0);
  expect([game.events('arrived').length, game.events('blocked').length]).toEqual([eventCount, 0]);

  game.load(1);
  game.load(2);
  game.run(16);
  expect(all.map((eid) => nav.agentState(game.world, eid))).toEqual(['arrived', 'idle', 'arrived', 'arrived']);
  expect([idler, settled].map(game.placeOf)).toEqual(places.slice(1, 3));
  expect(game.events('arrived').length).toBe(eventCount + 2);
});

test('a sleeper whose ground comes back solid moves to the floor', () => {
  const game = startStrip(2);
  const eid = game.agent([20, 8]);
  game.unload(1);
  game.tick();
  game.load(1, 0);
  game.tick();
  expect(game.placeOf(eid).x).toBeCloseTo(15.5);
});

test('an agent walks toward a goal that is not loaded, for as far as chunks keep coming', () => {
  const game = startStrip(1);
  const eid = game.agent([2, 8], [200, 4], { maxSpeed: 8 });
  game.run(3);
  expect(game.placeOf(eid).x).toBeCloseTo(15.5, 0);
  game.run(30, () => {
    const column = Math.floor(game.placeOf(eid).x / 16);
    game.load(column + 1);
    game.unload(column - 2);
  });
  expect(nav.agentState(game.world, eid)).toBe('arrived');
  expect(game.placeOf(eid).x).toBeCloseTo(200, 0);
});

test('a crowd follows edits with no obstacle system, however many there are between two ticks', () => {
  const live = nav.createLiveMesh({ grid: nav.createGrid(30, 10) });
  const world = nav.withCrowd(createWorld(), live, { capacity: 4 });
  const eid = addEntity(world);
  nav.addAgent(world, eid, { x: 2, y: 2, radius: 0.4, maxSpeed: 5 });
  nav.setGoal(world, eid, { x: 28, y: 2 });
  nav.tickCrowd(world, DT);
  nav.setCells(live, { x: 15, y: 0, width: 1, height: 8, cells: 0 });
  // Enough to outgrow the log and the arrays.
  for (let i = 0; i < 700; i++)
    nav.setCells(live, { x: 2 * (i % 30), y: 20 + 2 * Math.floor(i / 30), width: 1, height: 1, cells: 1 });
  let highest = 0;
  for (let tick = 0; tick < 500; tick++)
    highest = Math.max(highest, nav.tickCrowd(world, DT).crowd.components.Position.y[eid]);
  expect([highest > 8.3, nav.agentState(world, eid)]).toEqual([true, 'arrived']);
});

test('a search longer than the budget ends although an obstacle moves in every tick', () => {
  const holes = Array.from({ length: 9 }, (_, i) => box(2 * i + 1.5, 2 * i + 2, i % 2 ? 2 : 0, i % 2 ? 10 : 8));
  const game = startLiveGame(hall(...holes), { searchBudget: 3 });
  const cart = game.block(0.1, 0.2, 9, 9.1);
  const eid = game.agent([0.7, 1], [19, 5], { radius: 0.3 });
  game.run(2, ({ crowd }) => {
    crowd.components.Position.y[cart] += 0.001;
  });
  expect(nav.agentState(game.world, eid)).toBe('moving');
});

test('edits that the crowd followed before the obstacle system ran are still reported', () => {
  const game = startStrip(1);
  game.agent([2, 8], [14, 8]);
  game.tick();
  nav.setCells(game.live, { x: 8, y: 4, width: 1, height: 8, cells: 0 });
  game.agent([2, 2]);
  game.run(0.1);
  expect(game.events('swapped')).toEqual([{ type: 'swapped', rerouted: 1, displaced: 0, generation: 1 }]);
});

test('obstacles go with the crowd to another live mesh, and need a worker on a frozen one', () => {
  const game = startLiveGame(hall());
  const { world } = game;
  const [first, second] = [world.crowd.mesh, nav.createLiveMesh(hall())];
  game.block(4, 6, 4, 6);
  game.tick();
  nav.setNavMesh(world, second);
  game.tick();
  expect([first, second].map((mesh) => nav.locate(mesh, { x: 5, y: 5 }) >= 0)).toEqual([true, false]);
  expectNavError(() => nav.setBaseMap(world, hall()), 'INVALID_STATE', 'setCells');
  nav.setNavMesh(world, nav.freezeMesh(second));
  expectNavError(game.tick, 'INVALID_STATE', 'createLiveMesh');
});

test('where typed obstacles overlap, the highest id wins, whichever moved last', () => {
  const game = startLiveGame(hall());
  const [low] = [1, 2].map((areaType) => game.obstacle({ shape: 'circle', x: 5, y: 5, radius: 2, areaType }));
  game.tick();
  game.world.crowd.components.Position.x[low] = 5.1;
  game.tick();
  expect(nav.areaTypeAt(game.world.crowd.mesh, { x: 5, y: 5 })).toBe(2);
});
