// The game changes its mind at an awkward moment.
import { pipe } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  agentState,
  integrateSystem,
  sampledVOSystem,
  setCosts,
  setGoal,
  spatialHashSystem,
  steerAgent,
  withLinks,
} from '../../src/index.js';
import { closestPair, crowdOn, distanceTo, floorWith, play, positionOf, spawn } from '../support/crowds.js';
import { box, ringOf } from '../support/polygon-oracle.js';

test('a distant goal that is nudged into reach frees a blocked agent', () => {
  const world = crowdOn(floorWith({ walls: [ringOf(15, 0, 15, 10)] }));
  const eid = spawn(world, 1, 5, { goal: { x: 15.3, y: 5 } });
  play(world, 0.5);
  expect(agentState(world, eid)).toBe('blocked');
  setGoal(world, eid, { x: 14.4, y: 5 });
  play(world, 10);
  expect(agentState(world, eid)).toBe('arrived');
});

describe('an immovable agent that the game left where it does not fit', () => {
  const mesh = floorWith({
    holes: [box(0, 8, 3, 4.8), box(0, 8, 5.2, 7)],
    areas: [{ ring: box(0, 8, 7, 10), type: 1 }],
  });
  const goal = { x: 15, y: 2 };
  describe.each([
    ['off the mesh', -1, 1],
    ['in a slit', 6, 5],
    ['in a forbidden area', 6, 9],
  ])('%s', (_, x, y) => {
    const leaveThere = () => {
      const world = crowdOn(mesh);
      const eid = spawn(world, x, y, { immovable: true, costs: [1, Infinity] });
      play(world, 1);
      expect(positionOf(world, eid)).toEqual({ x, y });
      return { world, eid };
    };

    test('walks to a goal', () => {
      const { world, eid } = leaveThere();
      setGoal(world, eid, goal);
      play(world, 12);
      expect(distanceTo(world, eid, goal)).toBeLessThan(0.5);
    });

    test('can be steered', () => {
      const { world, eid } = leaveThere();
      play(world, 12, () => steerAgent(world, eid, { x: 2, y: 0 }));
      expect(positionOf(world, eid).x).toBeCloseTo(19.5, 1);
    });

    test('steps clear once it is movable', () => {
      const { world, eid } = leaveThere();
      world.crowd.components.Avoidance.immovable[eid] = 0;
      play(world, 1);
      expect(distanceTo(world, eid, { x, y })).toBeGreaterThan(1.4);
    });
  });
});

describe('at a link', () => {
  const mesh = withLinks(floorWith({ holes: [box(8, 10, 0, 10)], areas: [{ ring: box(14, 15, 0, 8), type: 1 }] }), [
    { from: { x: 7, y: 2 }, to: { x: 11, y: 2 } },
  ]);
  const goal = { x: 18, y: 2 };

  test('an agent with no speed crosses once it has some', () => {
    const world = crowdOn(mesh);
    const eid = spawn(world, 7, 2, { maxSpeed: 0, goal });
    play(world, 1);
    world.crowd.components.MaxSpeed.value[eid] = 2;
    play(world, 7);
    expect(agentState(world, eid)).toBe('arrived');
  });

  test('a search that was still waiting is made on the far side', () => {
    const world = crowdOn(mesh, { searchBudget: 1 });
    const eid = spawn(world, 4, 2, { goal });
    while (positionOf(world, eid).x < 6.45) play(world, 1 / 60);
    setCosts(world, eid, [1, 100]);
    let furthestY = 0;
    play(world, 120, () => {
      furthestY = Math.max(furthestY, positionOf(world, eid).y);
    });
    expect(furthestY).toBeGreaterThan(8);
  });
});

test('agents still avoid each other when replanSystem drops out of the loop', () => {
  const world = crowdOn();
  const eids = [spawn(world, 2, 5, { goal: { x: 18, y: 5 } }), spawn(world, 18, 5, { goal: { x: 2, y: 5 } })];
  play(world, 1.05);
  const tick = pipe(spatialHashSystem, sampledVOSystem, integrateSystem);
  for (let i = 0; i < 360; i++) {
    tick(world);
    expect(closestPair(world, eids)).toBeGreaterThan(0.95);
  }
});
