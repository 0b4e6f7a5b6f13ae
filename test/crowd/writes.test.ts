// The components are the truth, and bitecs's own ways of writing them work.
import * as ecs from 'bitecs';
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization';
import { describe, expect, test } from 'vitest';
import * as nav from '../../src/index.js';
import { crowdOn, DT, distanceTo, floorWith, play, positionOf, recordEvents, spawn } from '../support/crowds.js';
import { expectNavError } from '../support/errors.js';
import { box } from '../support/polygon-oracle.js';

const EAST = { x: 18, y: 5 };

/** Each gives a world with agent 1 near (5, 5), and free floor on its left and right. */
const SITUATIONS = {
  idle: (world) => spawn(world, 5, 5),
  arrived: (world) => spawn(world, 5, 5, { goal: { x: 5, y: 5 } }),
  walking: (world) => spawn(world, 1, 5, { goal: EAST }),
  steered: (world) => nav.steerAgent(world, spawn(world, 1, 5), { x: 2, y: 0 }),
  blocked: (world) => spawn(world, 5, 5, { goal: { x: 35, y: 5 } }),
  // At the back of a queue in a lane that a post has shut.
  waiting: (world) => {
    for (let i = 0; i < 14; i++) spawn(world, 2.5 + 1.05 * i, 11.55, { goal: { x: 19, y: 11.55 } });
    spawn(world, 17.5, 11.55, { immovable: true });
  },
};
const MESH = floorWith({ perimeters: [box(0, 20, 0, 10), box(0, 20, 11, 12.1), box(30, 40, 0, 10)] });

describe.each(Object.keys(SITUATIONS))('a write to an agent that is %s counts in the next tick', (situation) => {
  /** Each of 12 ticks in turn, since an agent skips work on some. */
  function forEachTick(check) {
    const world = crowdOn(MESH);
    SITUATIONS[situation](world);
    play(world, { blocked: 9, waiting: 6 }[situation] ?? 2);
    for (let tick = 0; tick < 12; tick++) {
      const saved = nav.saveCrowd(nav.tickCrowd(world, DT));
      check(world.crowd.components, (ticks = 1) => play(world, ticks * DT), world);
      nav.restoreCrowd(world, saved);
    }
  }

  test('Position', () =>
    forEachTick(({ Position }, tick, world) => {
      [Position.x[1], Position.y[1]] = [8, 2];
      tick();
      expect(distanceTo(world, 1, { x: 8, y: 2 })).toBeLessThanOrEqual(2.001 * DT);
    }));

  test('Velocity, which never takes it past top speed', () =>
    forEachTick(({ Position, Velocity }, tick) => {
      const start = Position.x[1];
      Velocity.x[1] = -30;
      tick();
      expect((Position.x[1] - start) / DT).toBeLessThan(-1.5);
      expect((Position.x[1] - start) / DT).toBeGreaterThanOrEqual(-2.001);
    }));

  test('DesiredVelocity', () =>
    forEachTick(({ DesiredVelocity, Velocity }, tick) => {
      const start = Velocity.x[1];
      DesiredVelocity.x[1] = -2;
      tick();
      expect(Velocity.x[1] - start).toBeLessThan(-0.1);
    }));

  test('Heading and TurnRate', () =>
    forEachTick(({ Heading, TurnRate }, tick) => {
      [Heading.x[1], Heading.y[1], TurnRate.value[1]] = [0, -3, 1];
      tick();
      expect(Heading.y[1]).toBeCloseTo(-1, 3);
    }));

  test('MaxSpeed and MaxAcceleration', () =>
    forEachTick(({ MaxSpeed, MaxAcceleration, DesiredVelocity, Velocity }, tick) => {
      [MaxSpeed.value[1], MaxAcceleration.value[1], DesiredVelocity.x[1]] = [0.05, 1000, -2];
      tick();
      expect(Velocity.x[1]).toBeCloseTo(-0.05, 3);
    }));

  test('Radius', () =>
    forEachTick(({ Radius, Position }, tick) => {
      Radius.value[1] = 4.9;
      tick();
      expect(10 - Math.abs(Position.x[1] - 10)).toBeGreaterThan(0.999 * 4.9);
      expect(Position.y[1]).toBeCloseTo(5, 0);
    }));

  test('Avoidance', () =>
    forEachTick(({ Avoidance, Position }, tick, world) => {
      const other = spawn(world, Position.x[1] - 0.6, Position.y[1], { layers: 2, mask: 0 });
      Avoidance.mask[1] = 1;
      tick();
      expect(nav.neighboursOf(world, 1)).not.toContain(other);
      Avoidance.mask[1] = 3;
      tick();
      expect(nav.neighboursOf(world, 1)).toContain(other);
      ecs.removeEntity(world, other);
    }));

  test('Goal', () =>
    forEachTick(({ Goal, Position, DesiredVelocity }, tick, world) => {
      ecs.addComponent(world, 1, Goal);
      [Goal.x[1], Goal.y[1], Goal.arriveRadius[1]] = [0.5, Position.y[1], 0.1];
      tick();
      expect(DesiredVelocity.x[1]).toBeCloseTo(-2, 2);
    }));
});

test('however it was made, an agent has every component but those that tell of its order', () => {
  const world = crowdOn();
  const { Goal, Arrived, Blocked, Approaching, Marching, Fleeing, ...others } = world.crowd.components;
  const { Agent, Position, Radius, MaxSpeed } = others;
  const always = Object.values(others);
  const seen = [];
  ecs.observe(world, ecs.onAdd(...always), (eid) => seen.push(eid));
  const values = [ecs.set(Position, EAST), ecs.set(Radius, { value: 0.5 }), ecs.set(MaxSpeed, { value: 2 })];
  const eids = [spawn(world, 2, 5), ecs.addEntity(world, Agent, ...values)];
  nav.tickCrowd(world, DT);
  expect([[...ecs.query(world, always)], seen]).toEqual([eids, eids]);
  nav.removeAgent(world, eids[0]);
  expect(ecs.getEntityComponents(world, eids[0])).toEqual([]);
});

test('Arrived and Blocked match agentState after every tick and order, and are there when the event is sent', () => {
  const world = crowdOn(MESH);
  const { Arrived, Blocked } = world.crowd.components;
  const eid = spawn(world, 2, 5);
  const states = new Set();
  const check = () => {
    const state = nav.agentState(world, eid);
    states.add(state);
    const tags = [Arrived, Blocked].map((tag) => ecs.query(world, [tag]).length);
    expect(tags).toEqual([Number(state === 'arrived'), Number(state === 'blocked')]);
  };
  world.crowd.events.on('*', check);
  const goTo = (x) => () => nav.setGoal(world, eid, { x, y: 5 });
  const [stop, hold] = [nav.clearGoal, nav.holdPosition].map((order) => () => order(world, eid));
  const steer = () => nav.steerAgent(world, eid, { x: 1, y: 0 });
  for (const order of [goTo(4), goTo(4), goTo(4.8), goTo(35), goTo(7), stop, goTo(35), steer, goTo(9), hold]) {
    order();
    check();
    play(world, 3, check);
  }
  expect(states.size).toBe(5);
});

test('set(...) writes a component, and getComponent reads it', () => {
  const world = crowdOn();
  const { Goal, MaxSpeed, Position } = world.crowd.components;
  const eid = spawn(world, 2, 5);
  ecs.addComponent(world, eid, ecs.set(Goal, EAST));
  ecs.setComponent(world, eid, MaxSpeed, { value: 8 });
  play(world, 3);
  expect(nav.agentState(world, eid)).toBe('arrived');
  expect(ecs.getComponent(world, eid, Position)).toEqual({ x: expect.closeTo(18, 1), y: 5 });
});

test("an instance of a prefab has the prefab's values and costs, also on a recycled id", () => {
  const world = crowdOn(floorWith({ areas: [{ ring: box(9, 11, 0, 8), type: 1 }] }));
  const { Radius, MaxSpeed, TurnRate, Avoidance, Position } = world.crowd.components;
  const prefab = ecs.addPrefab(world);
  nav.addAgent(world, prefab, { x: 1, y: 1, radius: 0.3, maxSpeed: 5, priority: 4, costs: [1, Infinity] });
  const dead = spawn(world, 9, 9, { radius: 0.9, turnRate: 1, immovable: true, goal: { x: 1, y: 9 } });
  play(world, 1);
  ecs.removeEntity(world, dead);
  const eid = ecs.addEntity(world, ecs.IsA(prefab), ecs.set(Position, { x: 2, y: 5 }));
  nav.setGoal(world, eid, EAST);
  play(world, 5, () => expect(nav.agentAreaType(world, eid)).toBe(0));
  const values = [Radius.value, MaxSpeed.value, TurnRate.value, Avoidance.priority, Avoidance.immovable];
  expect([eid, ...values.map((column) => column[eid])]).toEqual([dead, 0.3, 5, 0, 4, 0]);
  expect([nav.agentState(world, eid), world.crowd.stats.agents]).toEqual(['arrived', 1]);
});

test('without its tag an agent pauses and keeps its components, but a recycled id has none of their values', () => {
  const world = crowdOn();
  const { Agent, Avoidance, TurnRate, Goal } = world.crowd.components;
  const eid = spawn(world, 2, 5, { priority: 7, turnRate: 2, goal: EAST });
  play(world, 1);
  const paused = positionOf(world, eid);
  ecs.removeComponent(world, eid, Agent);
  play(world, 1);
  expect(positionOf(world, eid)).toEqual(paused);
  ecs.addComponent(world, eid, Agent);
  play(world, 8);
  expect([nav.agentState(world, eid), Avoidance.priority[eid], TurnRate.value[eid]]).toEqual(['arrived', 7, 2]);
  ecs.removeComponent(world, eid, Agent);
  ecs.removeEntity(world, eid);
  expect([Avoidance.priority[eid], TurnRate.value[eid], Goal.arriveRadius[eid]]).toEqual([0, 0, 0]);
});

test("bitecs's snapshot serializer carries agents into another world, under other ids", () => {
  const [world, copy] = [crowdOn(MESH), crowdOn(MESH)];
  spawn(world, 2, 5, { turnRate: 3, priority: 2, goal: EAST });
  spawn(world, 2, 8, { radius: 0.25, goal: { x: 3, y: 8 } });
  spawn(world, 2, 2);
  play(world, 2);
  ecs.addEntity(copy);
  const listOf = ({ crowd }) => Object.values(crowd.components);
  const packet = createSnapshotSerializer(world, listOf(world), new ArrayBuffer(4096))();
  const ids = createSnapshotDeserializer(copy, listOf(copy))(packet);
  const events = recordEvents(copy);
  for (const each of [world, copy]) play(each, 3);
  for (const [eid, twin] of ids) {
    expect(distanceTo(copy, twin, positionOf(world, eid))).toBeLessThan(0.01);
    expect(nav.agentState(copy, twin)).toBe(nav.agentState(world, eid));
  }
  expect([ids.size, ids.get(1), copy.crowd.components.TurnRate.value[2]]).toEqual([3, 2, 3]);
  expect([...ecs.query(copy, [copy.crowd.components.Arrived])]).toEqual([ids.get(2)]);
  expect(events.map(([type]) => type)).not.toContain('invalid');
});

test('an agent whose versioned id bitecs has lost is still followed, and an order to it names the cause', () => {
  const world = nav.withCrowd(ecs.createWorld(ecs.createEntityIndex(ecs.withVersioning(8))), floorWith());
  const [chaser, a, x] = [spawn(world, 15, 8), spawn(world, 2, 2), spawn(world, 4, 2)];
  ecs.removeEntity(world, x);
  const c = spawn(world, 6, 2);
  nav.follow(world, c, a);
  nav.follow(world, chaser, c);
  const events = recordEvents(world);
  ecs.removeEntity(world, a);
  expect(ecs.entityExists(world, c)).toBe(false);
  play(world, 1);
  expect(events).toEqual([['targetLost', c]]);
  expectNavError(() => nav.setGoal(world, c, EAST), 'INVALID_STATE', 'versioned ids');
  expectNavError(() => nav.follow(world, chaser, c), 'INVALID_STATE', 'versioned ids');
});

test('questions change nothing', () => {
  const [asked, left] = [crowdOn(MESH), crowdOn(MESH)];
  const questions = [nav.agentState, nav.neighboursOf, nav.remainingPath, nav.remainingDistance, nav.agentAreaType];
  for (const world of [asked, left]) {
    for (let i = 0; i < 40; i++) spawn(world, 1 + (i % 18), 1 + (i % 7), { goal: { x: 19 - (i % 17), y: 5 } });
    play(world, 3, () => {
      if (world === left) return;
      for (const question of questions) question(world, 7);
      nav.agentsNear(world, EAST, 3);
      nav.hashCrowd(world);
    });
  }
  expect(nav.hashCrowd(asked)).toBe(nav.hashCrowd(left));
});

test('an immovable agent whose order has ended shows no velocity', () => {
  const world = crowdOn();
  const eid = spawn(world, 2, 5, { immovable: true, goal: EAST });
  play(world, 1);
  nav.clearGoal(world, eid);
  play(world, 1);
  expect(world.crowd.components.Velocity.x[eid]).toBe(0);
});

test('a Goal that is removed before any tick ends the following that gave it', () => {
  const world = crowdOn();
  const [eid, leader] = [spawn(world, 2, 5), spawn(world, 9, 5)];
  const events = recordEvents(world);
  nav.follow(world, eid, leader);
  ecs.removeComponent(world, eid, world.crowd.components.Goal);
  play(world, 0.1);
  ecs.removeEntity(world, leader);
  play(world, 0.1);
  expect(events).toEqual([]);
});
