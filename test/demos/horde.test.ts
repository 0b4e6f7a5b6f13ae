import { agentState, locate } from 'bitnav';
import { expect, test } from 'vitest';
import { BLAST, blast, canBlast } from '../../src/demos/horde/hero.js';
import { streamChunk } from '../../src/demos/horde/map.js';
import { BREEDS } from '../../src/demos/horde/monsters.js';
import { createHordeWorld, tickHorde } from '../../src/demos/horde/world.js';
import { distance } from '../../src/demos/shared/points.js';
import { positionOf } from '../../src/demos/shared/roaming.js';
import { play } from './play.js';

const gapTo = (world, eid) => distance(positionOf(world, eid), positionOf(world, world.hero.eid));
const ofBreed = (world, breed) => [...world.monsters.keys()].filter((eid) => world.monsters.get(eid).breed === breed);

/** A hero that stands still, holds its fire and cannot fall. */
function siege(size: number, seconds: number) {
  const world = createHordeWorld(size);
  Object.assign(world.hero, { course: { x: 0, y: 0 }, health: 1000, boltAt: Infinity });
  play(world, tickHorde, seconds);
  return world;
}

test('a hero that plays alone gathers embers over new ground, and nobody leaves the floor', () => {
  const world = createHordeWorld(150);
  const firstChunks = [...world.chunks.keys()];
  for (let second = 0; second < 30; second++) {
    play(world, tickHorde, 1);
    const everybody = [world.hero.eid, ...world.monsters.keys()];
    expect(everybody.filter((eid) => locate(world.live, positionOf(world, eid)) < 0)).toEqual([]);
    expect(world.monsters.size).toBeGreaterThan(130);
  }
  expect(world.hero.bestEmbers).toBeGreaterThan(4);
  expect(world.slain).toBeGreaterThan(20);
  expect([...world.chunks.keys()]).not.toEqual(firstChunks);
});

test('a long run takes no more chunks or triangles than a short one', () => {
  const world = createHordeWorld(0);
  const runTo = (from: number, to: number) => {
    for (let x = from; x <= to; x += 16) while (streamChunk(world, { x, y: -x / 2 }));
    return world.live.triangleCount;
  };
  const slots = runTo(0, 400);
  expect(runTo(400, 2400)).toBeLessThanOrEqual(2 * slots);
  expect(world.chunks.size).toBeLessThanOrEqual(49);
  expect(locate(world.live, { x: 0, y: 0 })).toBe(-1);
});

test('ghouls close in, while bowmen keep their distance and shoot', () => {
  const world = siege(300, 16);
  const { range, minRange } = BREEDS.bowman.reach;
  const bowmen = ofBreed(world, 'bowman').filter((eid) => agentState(world, eid) === 'arrived');
  expect(bowmen.length).toBeGreaterThan(0.7 * ofBreed(world, 'bowman').length);
  for (const eid of bowmen) expect(Math.abs(gapTo(world, eid) - 1 - (range + minRange) / 2)).toBeLessThan(3);
  expect(ofBreed(world, 'ghoul').filter((eid) => gapTo(world, eid) < minRange).length).toBeGreaterThan(200);
  expect(ofBreed(world, 'bowman').some((eid) => world.monsters.get(eid).readyAt > world.time)).toBe(true);
  expect(world.hero.health).toBeLessThan(1000);
});

test('a blast throws the horde back, must recharge, and the horde returns', () => {
  const world = siege(300, 12);
  const countNear = () => [...world.monsters.keys()].filter((eid) => gapTo(world, eid) < BLAST.core + 2).length;
  const before = countNear();
  blast(world);
  const survivors = countNear();
  expect(world.slain).toBeGreaterThan(0);
  expect(survivors).toBeGreaterThan(30);
  play(world, tickHorde, 0.5);
  expect(canBlast(world)).toBe(false);
  expect(countNear()).toBeLessThan(survivors / 4);
  play(world, tickHorde, 6);
  expect(canBlast(world)).toBe(true);
  expect(countNear()).toBeGreaterThan(before / 2);
});

test('a fall costs the embers, and clears the ground', () => {
  const world = siege(100, 6);
  Object.assign(world.hero, { health: 0, embers: 3 });
  tickHorde(world);
  expect(world.hero).toMatchObject({ health: 1, embers: 0 });
  expect([...world.monsters.keys()].filter((eid) => gapTo(world, eid) < BLAST.reach - 1)).toEqual([]);
});
