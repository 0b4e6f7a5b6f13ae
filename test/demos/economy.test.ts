import { pipe } from 'bitecs';
import { isReachable, obstacleSystem, tickCrowd } from 'bitnav';
import { expect, test } from 'vitest';
import { regrowthSystem } from '../../src/demos/economy/forest.js';
import { jobSystem, slotSystem } from '../../src/demos/economy/jobs.js';
import { bouldersOf, createEconomyWorld, peonsOf, spawnPeons, toggleBoulder } from '../../src/demos/economy/world.js';
import { distance } from '../../src/demos/shared/points.js';
import { positionOf } from '../../src/demos/shared/roaming.js';
import { cellAt, centreOfCell, fellTree } from '../../src/demos/shared/terrain.js';
import { play } from './play.js';

const tick = pipe(obstacleSystem, jobSystem, slotSystem, regrowthSystem, tickCrowd);
const OPEN_GROUND = { x: 46, y: 50 };

function village(miners, foresters, wanderers) {
  const world = createEconomyWorld(Number(process.env.SEED ?? 1));
  spawnPeons(world, 'miner', miners);
  spawnPeons(world, 'forester', foresters);
  spawnPeons(world, 'wanderer', wanderers);
  return world;
}

/** From the peons' side, so that a site's own list is not taken on trust. */
function expectSlotsHeldOnce(world) {
  const holding = peonsOf(world).filter((eid) => world.Peon[eid].task.slot);
  const slots = holding.map((eid) => world.Peon[eid].task.slot);
  expect(new Set(slots.map(({ place }) => `${place.x},${place.y}`)).size).toBe(slots.length);
  expect(new Set(slots.map(({ target }) => `${target.x},${target.y}`)).size).toBe(slots.length);
  const listed = [world.hall, world.mine, world.forest].flatMap((site) => [...site.holders.values()]);
  expect(listed.sort()).toEqual(holding.sort());
}

function buriedPeons(world) {
  return peonsOf(world).filter((eid) => {
    const place = positionOf(world, eid);
    const isInTree = world.terrain.trees.has(cellAt(world.terrain.grid, place));
    return isInTree || !isReachable(world.crowd.mesh, place, OPEN_GROUND);
  });
}

test('150 peons keep the economy going for ten minutes', { timeout: 600_000 }, () => {
  const world = village(60, 60, 30);
  const fullForest = world.terrain.trees.size;
  const diaries = peonsOf(world).map((eid) => ({ eid, slot: null, slotSince: 0, place: OPEN_GROUND, placeSince: 0 }));
  const longest = { hold: 0, stay: 0 };
  let regrowths = 0;
  let trees = fullForest;

  for (let minute = 0; minute < 10; minute++) {
    const before = { ...world.tally };
    for (let second = 0; second < 60; second++) {
      play(world, tick, 1);
      expectSlotsHeldOnce(world);
      expect(buriedPeons(world)).toEqual([]);
      if (trees < fullForest && world.terrain.trees.size === fullForest) regrowths++;
      trees = world.terrain.trees.size;
      for (const diary of diaries) {
        const { slot } = world.Peon[diary.eid].task;
        const place = positionOf(world, diary.eid);
        if (!slot || slot !== diary.slot) Object.assign(diary, { slot, slotSince: world.time });
        if (distance(place, diary.place) > 5) Object.assign(diary, { place, placeSince: world.time });
        longest.hold = Math.max(longest.hold, world.time - diary.slotSince);
        longest.stay = Math.max(longest.stay, world.time - diary.placeSince);
      }
    }
    expect(world.tally.gold - before.gold).toBeGreaterThan(30);
    expect(world.tally.wood - before.wood).toBeGreaterThan(10);
  }
  expect(longest.hold).toBeLessThan(40);
  // The longest honest stay is a forester's, who waits for the last trees to fall and the forest to grow back.
  expect(longest.stay).toBeLessThan(60);
  expect(regrowths).toBeGreaterThan(0);
  expect(world.tally.evictions).toBeLessThan(0.02 * (world.tally.gold + world.tally.wood));
});

test('a slot under a boulder is taken back, and the mine works on', () => {
  const world = village(20, 0, 0);
  toggleBoulder(world, world.mine.slots[1].place);
  play(world, tick, 60);
  expect(world.tally.evictions).toBeGreaterThan(0);
  expect(world.tally.gold).toBeGreaterThan(20);
});

test('every click drops a boulder or says why not, and only the forest and its edge refuse one', () => {
  const world = village(0, 0, 0);
  const trees = [...world.terrain.trees].map((cell) => centreOfCell(world.terrain.grid, cell));
  for (let x = 60.25; x < 100; x += 2) {
    for (let y = 2.25; y < 64; y += 2) {
      const objection = toggleBoulder(world, { x, y });
      const gap = Math.min(...trees.map((tree) => distance(tree, { x, y })));
      expect(bouldersOf(world)).toHaveLength(objection ? 0 : 1);
      if (x > 96) expect(objection).toMatch(/outside/);
      else if (gap < 2) expect(objection).toMatch(/forest/);
      else if (gap > 3) expect(objection).toBeUndefined();
      if (!objection) toggleBoulder(world, { x, y });
    }
  }
});

test('a forest grows back under a throng without burying or moving anybody', () => {
  const world = village(0, 0, 150);
  const fullForest = world.terrain.trees.size;
  for (const cell of [...world.terrain.trees]) fellTree(world, cell);
  play(world, pipe(obstacleSystem, jobSystem, tickCrowd), 30);
  expect(
    peonsOf(world).filter((eid) => world.forest.ground.includes(cellAt(world.terrain.grid, positionOf(world, eid))))
      .length,
  ).toBeGreaterThan(5);

  let displaced = 0;
  world.obstacles.events.on('swapped', (swap) => {
    displaced += swap.displaced;
  });
  for (let second = 0; second < 120 && world.terrain.trees.size < fullForest; second++) {
    play(world, tick, 1);
    expect(buriedPeons(world)).toEqual([]);
  }
  expect(world.terrain.trees.size).toBe(fullForest);
  expect(displaced).toBe(0);
});

function goldInSecondMinute(world) {
  play(world, tick, 60);
  const before = world.tally.gold;
  play(world, tick, 60);
  return world.tally.gold - before;
}

test('gold levels off as miners are added', () => {
  // A hundred keep the mine busy.
  const most = goldInSecondMinute(village(100, 0, 0));
  for (const miners of [180, 400]) expect(goldInSecondMinute(village(miners, 0, 0))).toBeGreaterThan(0.9 * most);
});

test('a narrow gap between boulders does not stop the miners', () => {
  const usual = goldInSecondMinute(village(60, 0, 0));
  const walled = village(60, 0, 0);
  for (const [first, step] of [
    [22.1, 2.5],
    [17.9, -2.5],
  ]) {
    for (let y = first; y > 0 && y < 64; y += step) toggleBoulder(walled, { x: 38, y });
  }
  play(walled, tick, 0.1);
  expect(isReachable(walled.crowd.mesh, { x: 30, y: 20 }, OPEN_GROUND, { radius: 0.8 })).toBe(false);
  expect(goldInSecondMinute(walled)).toBeGreaterThan(usual / 3);
});
