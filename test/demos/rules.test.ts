import { hasComponent, pipe } from 'bitecs';
import { isReachable, locate, obstacleSystem, remainingPath, tickCrowd } from 'bitnav';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { actorsOf, createDoorsWorld, patrolSystem, shutOffActors, toggleDoor } from '../../src/demos/doors/world.js';
import * as rts from '../../src/demos/rts/world.js';
import { distance } from '../../src/demos/shared/points.js';
import { seededRandom } from '../../src/demos/shared/random.js';
import { positionOf } from '../../src/demos/shared/roaming.js';
import { SCENES } from '../../src/demos/stress/scenes.js';
import { createStressWorld, tripSystem } from '../../src/demos/stress/world.js';
import { play, testWorker } from './play.js';

describe('stress', () => {
  test.each(Object.keys(SCENES))('%s puts every trip on the floor, at the least and the most agents', (name) => {
    for (const count of [100, 50_000]) {
      const { mesh, trips } = SCENES[name].build(count, seededRandom(1));
      expect(trips).toHaveLength(count);
      expect(mesh.regionCount).toBe(1);
      expect(trips.filter(({ from, to }) => locate(mesh, from) < 0 || locate(mesh, to) < 0)).toEqual([]);
    }
  });

  test.each(Object.keys(SCENES))('in %s the agents finish their trips and begin others', (name) => {
    const world = createStressWorld(SCENES[name], 200, 'wasm');
    const firstTrips = new Set(world.trips.filter(Boolean));
    const isOnFirstTrip = (trip) => firstTrips.has(trip);
    for (let second = 0; second < 120 && world.trips.some(isOnFirstTrip); second++) {
      play(world, pipe(tripSystem, tickCrowd), 1);
    }
    expect(world.trips.filter(isOnFirstTrip)).toEqual([]);
  });
});

describe('RTS', () => {
  const tick = pipe(obstacleSystem, rts.roamSystem, tickCrowd);
  const isFloor = (world, x, y) => locate(world.crowd.mesh, { x, y }) >= 0;

  test('a slanted stroke makes a wall with no gap, and clearing opens it', () => {
    const world = rts.createRtsWorld();
    const regions = world.crowd.mesh.regionCount;
    rts.brushStroke(world, 'wall', { x: -5, y: 100 }, { x: 20, y: 135 });
    expect(obstacleSystem(world).crowd.mesh.regionCount).toBe(regions + 1);
    rts.brushStroke(world, 'clear', { x: 2, y: 122 }, { x: 12, y: 112 });
    expect(obstacleSystem(world).crowd.mesh.regionCount).toBe(regions);
  });

  test('harvesting takes one tree, and no wall', () => {
    const world = rts.createRtsWorld();
    const trees = world.terrain.trees.size;
    for (const point of [
      { x: 20.5, y: 22.5 },
      { x: 49.5, y: 49.5 },
    ])
      rts.brushStroke(world, 'harvest', point, point);
    obstacleSystem(world);
    expect(world.terrain.trees.size).toBe(trees - 1);
    expect([isFloor(world, 20.5, 22.5), isFloor(world, 21.5, 22.5), isFloor(world, 49.5, 49.5)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('a harvest drag at any slant leaves a lane that a unit can walk', () => {
    const inWood = fc.record({ x: fc.integer({ min: 120, max: 280 }), y: fc.integer({ min: 140, max: 300 }) });
    const cellCentre = ({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });
    const property = fc.property(fc.array(inWood, { minLength: 2, maxLength: 4 }), (tenths) => {
      const world = rts.createRtsWorld();
      const points = tenths.map(({ x, y }) => ({ x: x / 10, y: y / 10 }));
      for (let i = 1; i < points.length; i++) rts.brushStroke(world, 'harvest', points[i - 1], points[i]);
      const { mesh } = obstacleSystem(world).crowd;
      expect(isReachable(mesh, cellCentre(points[0]), cellCentre(points.at(-1)), { radius: 0.45 })).toBe(true);
    });
    fc.assert(property, { numRuns: 20 });
  });

  test('a unit that is pressed against a wall still roams', () => {
    const world = rts.createRtsWorld();
    const [eid] = rts.unitsOf(world);
    const { Position, Radius } = world.crowd.components;
    Position.x[eid] = Radius.value[eid] - 1e-8;
    for (let tries = 0; tries < 20; tries++) rts.roamSystem(world);
    expect(hasComponent(world, eid, world.crowd.components.Goal)).toBe(true);
  });

  test('ordered units stay at their post until they are dismissed', () => {
    const world = rts.createRtsWorld();
    const post = { x: 64, y: 120 };
    const atPost = () =>
      rts.unitsOf(world).filter((eid) => distance(positionOf(world, eid), post) < 1.5 * rts.POST_RADIUS);
    rts.selectUnits(world, () => true);
    rts.sendSelected(world, post);
    play(world, tick, 18);
    expect(atPost()).toHaveLength(10);
    expect(world.crowd.stats.awake).toBe(0);
    rts.selectUnits(world, () => false);
    play(world, tick, 3);
    expect(atPost()).toEqual([]);
  });
});

describe('doors', () => {
  const tick = pipe(obstacleSystem, patrolSystem, tickCrowd);

  test('shutting a door replans exactly those whose route led through it', () => {
    const world = createDoorsWorld();
    play(world, tick, 0.5);
    const crossesNorthWall = (path) => path.some((to, i) => i > 0 && to.y < 23 && to.x < 38 !== path[i - 1].x < 38);
    const users = actorsOf(world).filter((eid) => crossesNorthWall(remainingPath(world, eid)));
    toggleDoor(world, world.doors[0]);
    obstacleSystem(world);
    expect(users.length).toBeGreaterThan(0);
    expect(world.replans.last).toBe(users.length);
  });

  test('all are shut off behind four shut doors, and walk on when they open', () => {
    const world = createDoorsWorld(testWorker());
    for (const door of world.doors) toggleDoor(world, door);
    play(world, tick, 20);
    expect(shutOffActors(world)).toEqual(actorsOf(world));

    const arrived = new Set();
    world.crowd.events.on('arrived', ({ eid }) => arrived.add(eid));
    for (const door of world.doors) toggleDoor(world, door);
    play(world, tick, 30);
    expect(shutOffActors(world)).toEqual([]);
    expect(arrived.size).toBe(actorsOf(world).length);
  });
});
