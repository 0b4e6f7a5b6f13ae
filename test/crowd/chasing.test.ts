import { addComponent, addEntity, removeEntity } from 'bitecs';
import { expect, test } from 'vitest';
import { agentState, follow, setGoal } from '../../src/index.js';
import { crowdOn, distanceTo, floorWith, play, positionOf, recordEvents, spawn } from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

const roundTheWall = () => crowdOn(floorWith({ perimeters: [box(0, 30, 0, 10)], holes: [box(9, 11, 0, 8)] }));

function addMarker(world, x, y) {
  const { Position } = world.crowd.components;
  const eid = addEntity(world);
  addComponent(world, eid, Position);
  [Position.x[eid], Position.y[eid]] = [x, y];
  return eid;
}

test('a goal set anew before every step is caught, with few searches', () => {
  const world = roundTheWall();
  const eid = spawn(world, 5, 2, { goal: { x: 15, y: 2 } });
  let caughtAt = Infinity;
  let searches = 0;
  play(world, 14, (time) => {
    const goal = { x: 15 + 0.5 * time, y: 2 };
    if (distanceTo(world, eid, goal) < 0.5) caughtAt = Math.min(caughtAt, time);
    searches += world.crowd.stats.searches;
    setGoal(world, eid, goal);
  });
  expect(caughtAt).toBeLessThan(11);
  expect(searches).toBeLessThan(6);
});

test('a follower keeps up with a target that walks round the wall, and rests when it does', () => {
  const world = roundTheWall();
  const leader = spawn(world, 6, 2, { maxSpeed: 1.5, goal: { x: 14, y: 2 } });
  const eid = spawn(world, 2, 2);
  follow(world, eid, leader);
  let searches = 0;
  play(world, 16, (time) => {
    searches += world.crowd.stats.searches;
    if (time > 5) expect(distanceTo(world, eid, positionOf(world, leader))).toBeLessThan(2.5);
  });
  expect([agentState(world, eid), world.crowd.stats.awake]).toEqual(['arrived', 0]);
  expect(searches).toBeLessThan(25);
});

test('a target that slips behind a wall is found again', () => {
  const world = crowdOn(floorWith({ holes: [box(10, 10.1, 0, 8)] }));
  const marker = addMarker(world, 9.4, 2);
  const eid = spawn(world, 7, 2);
  follow(world, eid, marker);
  play(world, 3);
  play(world, 1, (time) => {
    world.crowd.components.Position.x[marker] = 9.4 + 2 * time;
  });
  play(world, 10);
  expect(distanceTo(world, eid, { x: 11.4, y: 2 })).toBeLessThan(0.76);
});

test('when the target is removed the follower is idle, even if its id is reused at once', () => {
  const world = roundTheWall();
  const events = recordEvents(world);
  const marker = addMarker(world, 25, 2);
  const eid = spawn(world, 2, 2);
  follow(world, eid, marker);
  play(world, 1);
  removeEntity(world, marker);
  expect(addMarker(world, 2, 9)).toBe(marker);
  play(world, 1);
  expect([events, agentState(world, eid)]).toEqual([[['targetLost', eid]], 'idle']);
});
