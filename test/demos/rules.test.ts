import { hasComponent, pipe } from 'bitecs';
import { clearGoal, locate, obstacleSystem, remainingPath, tickCrowd } from 'bitnav';
import { describe, expect, test } from 'vitest';
import { actorsOf, createDoorsWorld, patrolSystem, shutOffActors, toggleDoor } from '../../src/demos/doors/world.js';
import { seededRandom } from '../../src/demos/shared/random.js';
import { roam } from '../../src/demos/shared/roaming.js';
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

describe('doors', () => {
  const tick = pipe(obstacleSystem, patrolSystem, tickCrowd);

  test('an actor that is pressed against a wall still roams', () => {
    const world = createDoorsWorld();
    const [eid] = actorsOf(world);
    const { Position, Radius, Goal } = world.crowd.components;
    clearGoal(world, eid);
    Position.x[eid] = world.crowd.mesh.bounds.minX + Radius.value[eid] - 1e-8;
    const random = seededRandom(1);
    for (let tries = 0; tries < 20; tries++) roam(world, eid, random);
    expect(hasComponent(world, eid, Goal)).toBe(true);
  });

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
