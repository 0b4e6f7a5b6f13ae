import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  getEntityComponents,
  hasComponent,
  pipe,
  query,
  removeComponent,
  removeEntity,
  resetWorld,
  withVersioning,
} from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  agentState,
  createFixedStep,
  integrateSystem,
  removeAgent,
  replanSystem,
  sampledVOSystem,
  spatialHashSystem,
  tickCrowd,
  withCrowd,
} from '../../src/index.js';
import {
  closestPair,
  crowdOn,
  DT,
  distanceTo,
  floorWith,
  motionOf,
  play,
  positionOf,
  recordEvents,
  spawn,
  spawnSquad,
} from '../support/crowds.js';
import { expectNavError } from '../support/errors.js';
import { box } from '../support/polygon-oracle.js';

const EAST = { x: 18, y: 5 };
const gapMesh = () => floorWith({ holes: [box(10, 10.1, 0, 4), box(10, 10.1, 6, 10)] });
const repeat = (count, action) => Array.from({ length: count }, action);

describe('ids', () => {
  test('a reused id keeps nothing of its old life', () => {
    const world = crowdOn();
    const old = spawn(world, 5, 5, { radius: 1, immovable: true, goal: EAST });
    play(world, 1);
    removeEntity(world, old);
    const eid = spawn(world, 2, 2);
    play(world, 1);
    expect([eid, agentState(world, eid), positionOf(world, eid)]).toEqual([old, 'idle', { x: 2, y: 2 }]);
  });

  test('versioned ids walk through 300 reuses, and events carry the version', () => {
    const world = withCrowd(createWorld(createEntityIndex(withVersioning(8))), floorWith(), { capacity: 4 });
    const events = recordEvents(world);
    const eids = repeat(300, () => {
      const eid = spawn(world, 2, 5, { goal: { x: 4, y: 5 } });
      play(world, 1.5, undefined, 1 / 20);
      expect(distanceTo(world, 1, { x: 4, y: 5 })).toBeLessThan(0.02);
      removeEntity(world, eid);
      return eid;
    });
    expect(eids).toContain(-2147483647);
    expect(events).toEqual(eids.map((eid) => ['arrived', eid]));
  });

  test('the order of a query changes no bit', () => {
    const run = (shuffles) => {
      const world = crowdOn(gapMesh(), { searchBudget: 100 });
      const [, eid] = spawnSquad(world, (x, y) => ({ x: x + 11, y }));
      const { Agent } = world.crowd.components;
      if (shuffles) removeComponent(world, eid, Agent);
      const last = query(world, [Agent]).at(-1);
      addComponent(world, eid, Agent);
      expect(query(world, [Agent]).at(-1)).toBe(shuffles ? eid : last);
      play(world, 10);
      return motionOf(world);
    };
    expect(run(true)).toEqual(run(false));
  });

  test('the crowd starts afresh after resetWorld', () => {
    const world = crowdOn();
    spawnSquad(world, () => EAST);
    play(world, 1);
    resetWorld(world);
    const eid = spawn(world, 2, 2, { goal: { x: 5, y: 2 } });
    play(world, 3);
    expect([agentState(world, eid), world.crowd.stats.agents]).toEqual(['arrived', 1]);
  });
});

describe("in the game's loop", () => {
  test('the stages compose with pipe, and take their step from the world', () => {
    const world = crowdOn();
    const eid = spawn(world, 2, 5, { goal: EAST });
    const tick = pipe(replanSystem, spatialHashSystem, sampledVOSystem, integrateSystem);
    expectNavError(() => tick(world), 'INVALID_ARGUMENT', 'world.crowd.dt');
    world.crowd.dt = 1000 / 60 / 1000;
    repeat(60, () => tick(world));
    const before = positionOf(world, eid).x;
    repeat(60, () => expect(tick(world)).toBe(world));
    expect(positionOf(world, eid).x - before).toBeCloseTo(2, 4);
    const motion = motionOf(world);
    expect(motionOf(tickCrowd(world, 0))).toEqual(motion);
  });

  test.each([
    ['Float32Array', () => new Float32Array(64)],
    ['Float64Array', () => new Float64Array(64)],
    ['a plain array', () => []],
  ])('it adopts %s, touches only agents, and leaves the components on', (_, column) => {
    const components = { Position: { x: column(), y: column() }, Velocity: { x: column(), y: column() } };
    const world = crowdOn(gapMesh(), { capacity: 64, components });
    const bullet = addEntity(world, components.Position, components.Velocity);
    [components.Position.x[bullet], components.Velocity.x[bullet]] = [3, 9];
    const eid = spawn(world, 2, 2, { goal: EAST });
    play(world, 11);
    expect(agentState(world, eid)).toBe('arrived');
    expect([components.Position.x[bullet], components.Velocity.x[bullet]]).toEqual([3, 9]);
    removeAgent(world, eid);
    expect(getEntityComponents(world, eid)).toEqual([components.Position, components.Velocity]);
  });

  test('a game with its own physics stops after sampledVOSystem', () => {
    const world = crowdOn(gapMesh());
    const { Position, Velocity } = world.crowd.components;
    const eids = [spawn(world, 2, 2, { goal: { x: 18, y: 2 } }), spawn(world, 18, 2, { goal: { x: 2, y: 2 } })];
    world.crowd.dt = DT;
    let searches = 0;
    repeat(900, () => {
      const before = positionOf(world, eids[0]);
      pipe(replanSystem, spatialHashSystem, sampledVOSystem)(world);
      expect(positionOf(world, eids[0])).toEqual(before);
      for (const eid of eids) {
        Position.x[eid] += Velocity.x[eid] * DT;
        Position.y[eid] += Velocity.y[eid] * DT;
      }
      searches += world.crowd.stats.searches;
      expect(closestPair(world, eids)).toBeGreaterThan(0.9);
    });
    expect(eids.map((eid) => agentState(world, eid))).toEqual(['arrived', 'arrived']);
    expect(searches).toBeLessThan(5);
  });

  test('any stage can be left out or replaced', () => {
    const endOf = (stages, goal) => {
      const world = crowdOn();
      const eid = spawn(world, 2, 5, { goal });
      world.crowd.dt = DT;
      repeat(600, () => pipe(...stages)(world));
      return positionOf(world, eid).x;
    };
    const writing = (name, speedOf) => (world) => {
      world.crowd.components[name].x[1] = speedOf(world.crowd.components);
      return world;
    };
    const noAvoidance = writing('Velocity', ({ DesiredVelocity }) => DesiredVelocity.x[1]);
    expect(endOf([replanSystem, sampledVOSystem, integrateSystem], EAST)).toBeCloseTo(18, 1);
    expect(endOf([replanSystem, spatialHashSystem, noAvoidance, integrateSystem], EAST)).toBeCloseTo(18, 1);
    expect(
      endOf([writing('DesiredVelocity', () => 1), spatialHashSystem, sampledVOSystem, integrateSystem]),
    ).toBeCloseTo(12, 0);
    expect(endOf([writing('Velocity', () => 90), integrateSystem])).toBeCloseTo(19.5, 3);
  });

  test('entities can be removed and added between stages, and inside listeners', () => {
    const world = crowdOn(gapMesh());
    const eids = spawnSquad(world, (x, y) => ({ x: x + 11, y }));
    const arrivals = [];
    world.crowd.events.on('arrived', ({ eid }) => {
      arrivals.push(eid);
      removeEntity(world, eid);
    });
    world.crowd.dt = DT;
    play(world, 4);
    const stages = [replanSystem, spatialHashSystem, sampledVOSystem, integrateSystem];
    const newcomers = stages.map((stage, i) => {
      stage(world);
      removeEntity(world, eids[i]);
      return spawn(world, 1, 1 + 2 * i);
    });
    play(world, 40);
    expect(arrivals.toSorted((a, b) => a - b)).toEqual(eids.slice(4));
    expect(newcomers.map((eid) => positionOf(world, eid))).toEqual([1, 3, 5, 7].map((y) => ({ x: 1, y })));
  });

  test('an agent removed by a listener sends no more events, and a listener that throws loses none', () => {
    const world = crowdOn();
    const eids = [2, 5, 8].map((y) => spawn(world, 2, y, { goal: { x: 2, y } }));
    const events = [];
    world.crowd.events.on('arrived', ({ eid }) => {
      events.push(eid);
      if (eid !== eids[0]) return;
      removeEntity(world, eids[1]);
      throw new Error('from the game');
    });
    expect(() => tickCrowd(world, DT)).toThrow('from the game');
    tickCrowd(world, DT);
    expect(events).toEqual([eids[0], eids[2]]);
  });

  test('two worlds on one mesh do not interfere', () => {
    const mesh = gapMesh();
    const [alone, first, second] = repeat(3, () => crowdOn(mesh, { searchBudget: 10 }));
    for (const world of [alone, first]) spawnSquad(world, (x, y) => ({ x: x + 11, y }));
    spawnSquad(second, () => EAST);
    play(alone, 6);
    play(first, 6, () => tickCrowd(second, 0.05));
    expect(motionOf(first)).toEqual(motionOf(alone));
  });

  test('a fixed step gives the same ticks at any frame rate, draws between them, and survives a sleep', () => {
    const start = () => {
      const world = crowdOn();
      spawn(world, 2, 5, { goal: EAST });
      return [world, createFixedStep(world, { dt: 1 / 20 })];
    };
    const [[slow, slowClock], [fast, fastClock]] = [start(), start()];
    repeat(20, () => slowClock.advance(0.1));
    const drawn = repeat(288, () => {
      fastClock.advance(1 / 144);
      return fastClock.Position.x[1];
    });
    expect(motionOf(fast)).toEqual(motionOf(slow));
    for (let frame = 144; frame < 288; frame++) expect(drawn[frame] - drawn[frame - 1]).toBeCloseTo(2 / 144, 5);
    expect([fastClock.advance(60), fastClock.advance(0.01)]).toEqual([5, 0]);
  });
});

describe('direct writes', () => {
  test('components alone make an agent, give it a goal and take the goal away', () => {
    const world = crowdOn();
    const { Agent, Position, Radius, MaxSpeed, Goal } = world.crowd.components;
    const eid = addEntity(world, Agent, Position, Radius, MaxSpeed);
    [Position.x[eid], Position.y[eid], Radius.value[eid], MaxSpeed.value[eid]] = [2, 5, 0.5, 2];
    play(world, 1);
    addComponent(world, eid, Goal);
    [Goal.x[eid], Goal.y[eid], Goal.arriveRadius[eid]] = [6, 5, 0.5];
    play(world, 4);
    expect(agentState(world, eid)).toBe('arrived');
    Goal.x[eid] = 18;
    MaxSpeed.value[eid] = 1;
    play(world, 3);
    removeComponent(world, eid, Goal);
    play(world, 3);
    expect([agentState(world, eid), Math.round(Position.x[eid])]).toEqual(['idle', 9]);
  });

  test('a written Position keeps its corridor while the waypoint is in sight', () => {
    const searchesAfterMoveTo = (x, y) => {
      const world = crowdOn(floorWith({ holes: [box(4, 5, 3, 10)] }));
      const eid = spawn(world, 7, 5, { goal: EAST });
      play(world, 1);
      const { Position } = world.crowd.components;
      [Position.x[eid], Position.y[eid]] = [x, y];
      let searches = 0;
      play(world, 14, () => {
        searches += world.crowd.stats.searches;
      });
      expect(agentState(world, eid)).toBe('arrived');
      return searches;
    };
    expect([searchesAfterMoveTo(8, 9), searchesAfterMoveTo(2, 9)]).toEqual([0, 1]);
  });

  test('an idle agent stays where it is put, and an arrived one walks back', () => {
    const world = crowdOn(gapMesh());
    const eids = [spawn(world, 18, 2), spawn(world, 18, 5, { goal: EAST })];
    play(world, 1);
    for (const eid of eids) world.crowd.components.Position.x[eid] = 2;
    play(world, 10);
    expect(eids.map((eid) => Math.round(positionOf(world, eid).x))).toEqual([2, 18]);
  });

  test('a radius that grows leaves the wall, and no longer takes the gap', () => {
    const world = crowdOn(gapMesh());
    const eid = spawn(world, 2, 0.5, { goal: EAST });
    world.crowd.components.Radius.value[eid] = 1.2;
    tickCrowd(world, DT);
    expect(positionOf(world, eid).y).toBeGreaterThan(1.199);
    expect(agentState(world, eid)).toBe('blocked');
  });

  test.each(['Position.x', 'Velocity.y', 'Radius.value', 'MaxSpeed.value', 'Goal.x', 'Goal.arriveRadius'])(
    'NaN in %s is reported, and harms nobody',
    (path) => {
      const [component, field] = path.split('.');
      const world = crowdOn(gapMesh());
      const eids = spawnSquad(world, (x, y) => ({ x: x + 11, y }));
      const reports = [];
      world.crowd.events.on('invalid', ({ eid, error }) => reports.push([eid, error.message]));
      play(world, 5);
      world.crowd.components[component][field][eids[7]] = NaN;
      play(world, 35);
      expect(reports).toEqual([[eids[7], expect.stringMatching(new RegExp(`${component}.*NaN|NaN.*${component}`))]]);
      expect(eids.filter((eid) => agentState(world, eid) !== 'arrived')).toEqual([]);
      expect(hasComponent(world, eids[7], world.crowd.components.Goal)).toBe(true);
    },
  );
});
