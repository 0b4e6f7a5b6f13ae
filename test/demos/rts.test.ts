import { agentState, isReachable, locate } from 'bitnav';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { build, clearGround, judgeSite, siteNear, train } from '../../src/demos/rts/build.js';
import { CAMP, HALL, HUTS, YARD } from '../../src/demos/rts/map.js';
import { formUp, holdSelected, orderAt, planFormation, selectUnits } from '../../src/demos/rts/orders.js';
import { addPiece, destroyPiece, gapBetween, unitsOf } from '../../src/demos/rts/pieces.js';
import { KINDS, piecesOf, Side } from '../../src/demos/rts/state.js';
import { createRtsWorld, outcomeOf, tickRts } from '../../src/demos/rts/world.js';
import { distance } from '../../src/demos/shared/points.js';
import { between, seededRandom } from '../../src/demos/shared/random.js';
import { positionOf } from '../../src/demos/shared/roaming.js';
import { play } from './play.js';

const peacefulWorld = () => Object.assign(createRtsWorld(), { raidAt: Infinity });

test('the army files through a pass, and fills the ranks that were drawn, soldiers in front', () => {
  const world = peacefulWorld();
  const companies = planFormation(world, { x: 50, y: 8 }, { x: 50, y: 20 });
  formUp(world, companies);
  play(world, tickRts, 25);
  expect(companies.map(({ members }) => members[0].kind)).toEqual(['soldier', 'archer', 'tank']);
  for (const [i, { members, places, facing }] of companies.entries()) {
    expect(facing.x).toBe(1);
    const isFilled = (place) => members.some(({ eid }) => distance(positionOf(world, eid), place) < 1);
    expect(places.filter((place) => !isFilled(place))).toEqual([]);
    expect(places[0].x).toBeLessThan(companies[i - 1]?.places.at(-1).x ?? 50);
  }
});

test('a tank turns no faster than its rate', () => {
  const world = peacefulWorld();
  const [{ eid }] = piecesOf(world, 'tank');
  const { Heading } = world.crowd.components;
  play(world, tickRts, 3);
  orderAt(world, { x: 18, y: 34 });
  const turns = Array.from({ length: 180 }, () => {
    const [x, y] = [Heading.x[eid], Heading.y[eid]];
    tickRts(world);
    return Math.abs(Math.atan2(x * Heading.y[eid] - y * Heading.x[eid], x * Heading.x[eid] + y * Heading.y[eid]));
  });
  expect((60 * Math.max(...turns)) / KINDS.tank.gait.turnRate).toBeCloseTo(1, 1);
});

test('units that hold strike a foe and do not stir', () => {
  const world = peacefulWorld();
  play(world, tickRts, 6);
  holdSelected(world);
  play(world, tickRts, 0.5);
  const army = [...world.selected];
  const places = army.map(({ eid }) => positionOf(world, eid));
  const raider = addPiece(world, 'raider', { x: 32.5, y: 25 });
  play(world, tickRts, 4);
  expect(raider.health).toBe(0);
  expect(army.map(({ eid }) => positionOf(world, eid))).toEqual(places);
});

test('workers turn trees into floor and logs, and go to the wood that they are sent to', () => {
  const world = peacefulWorld();
  const [logs, trees] = [world.logs, [...world.terrain.trees]];
  selectUnits(world, ({ kind }) => kind === 'worker');
  orderAt(world, { x: 16, y: 47 });
  play(world, tickRts, 30);
  const { width } = world.terrain.grid;
  const felled = trees
    .filter((cell) => !world.terrain.trees.has(cell))
    .map((cell) => ({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 }));
  expect(felled.length).toBeGreaterThanOrEqual(16);
  expect(felled.filter((point) => point.y < 38 || locate(world.live, point) < 0)).toEqual([]);
  expect(world.logs - logs).toBeGreaterThanOrEqual(5 * (felled.length - 8));
});

test('attackers get in range of a hut, archers from afar, and razing all three wins', () => {
  const world = peacefulWorld();
  const [hut] = piecesOf(world, 'hut');
  hut.health = Infinity;
  orderAt(world, HUTS[0]);
  play(world, tickRts, 25);
  const inRange = (kind) => piecesOf(world, kind).filter(({ eid }) => agentState(world, eid) === 'arrived');
  const gapsOf = (kind) => inRange(kind).map((unit) => gapBetween(world, unit, hut));
  expect(inRange('soldier').length).toBeGreaterThanOrEqual(14);
  expect(Math.max(...gapsOf('soldier'))).toBeLessThan(KINDS.soldier.weapon.range + 0.1);
  expect(inRange('archer')).toHaveLength(14);
  expect(Math.min(...gapsOf('archer'))).toBeGreaterThan(KINDS.archer.weapon.minRange - 0.1);
  hut.health = 1;
  for (const place of HUTS.slice(1)) {
    play(world, tickRts, 2);
    orderAt(world, place);
    play(world, tickRts, 14);
  }
  expect(outcomeOf(world)).toBe('won');
});

test('raiders that nobody stops raze the hall, after which nothing is trained', () => {
  const world = createRtsWorld();
  for (const unit of unitsOf(world, Side.player)) destroyPiece(world, unit);
  play(world, tickRts, 40);
  expect(outcomeOf(world)).toBe('lost');
  train(world, 'soldier');
  expect(unitsOf(world, Side.player)).toEqual([]);
});

test('a site is refused if it is taken, too dear, or the last gap, until another is dug', () => {
  const world = peacefulWorld();
  expect([HALL, { x: 3, y: 3 }, { x: -1, y: 25 }].map((at) => judgeSite(world, 'wall', at))).toEqual(
    Array(3).fill('taken'),
  );
  expect([13, 15, 35, 37].map((y) => build(world, 'wall', { x: 37, y }))).toEqual(['free', 'free', 'free', 'seals']);
  for (let x = 30; x < 44; x++) clearGround(world, { x, y: 30.5 });
  expect(judgeSite(world, 'wall', { x: 37, y: 37 })).toBe('free');
  world.logs = 1;
  expect(build(world, 'wall', { x: 37, y: 37 })).toBe('dear');
  expect(piecesOf(world, 'wall')).toHaveLength(3);
});

test('no line of walls across the map shuts the way', () => {
  const column = fc.integer({ min: 14, max: 61 });
  const property = fc.property(column, column, (top, bottom) => {
    const world = Object.assign(peacefulWorld(), { logs: Infinity });
    for (let y = 0; y < 50; y += 0.5) build(world, 'wall', siteNear({ x: top + ((bottom - top) * y) / 50, y }));
    expect(piecesOf(world, 'wall').length).toBeGreaterThan(0);
    expect(isReachable(world.live, CAMP, YARD, { radius: KINDS.tank.radius })).toBe(true);
  });
  fc.assert(property, { numRuns: 6 });
});

test('a player who does anything anywhere leaves every unit on the floor', () => {
  const world = Object.assign(createRtsWorld(), { logs: Infinity });
  const random = seededRandom(2);
  const anywhere = () => ({ x: between(random, -5, 77), y: between(random, -5, 55) });
  const anyUnit = () => positionOf(world, unitsOf(world, Side.player).at(Math.floor(20 * random())).eid);
  const moves = [
    () => selectUnits(world, () => random() < 0.5),
    () => orderAt(world, anywhere()),
    () => formUp(world, planFormation(world, anywhere(), anywhere())),
    () => holdSelected(world),
    () => build(world, 'wall', siteNear(anyUnit())),
    () => build(world, 'tower', siteNear(anywhere())),
    () => clearGround(world, anywhere()),
    () => train(world, 'tank'),
  ];
  for (let move = 0; move < 100; move++) {
    moves[Math.floor(moves.length * random())]();
    play(world, tickRts, 0.2);
    const units = unitsOf(world, Side.player).concat(unitsOf(world, Side.raiders));
    expect(units.filter(({ eid }) => locate(world.live, positionOf(world, eid)) < 0)).toEqual([]);
  }
});
