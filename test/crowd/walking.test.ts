import { describe, expect, test } from 'vitest';
import {
  agentState,
  clearGoal,
  createGrid,
  navMeshFromGrid,
  remainingDistance,
  remainingPath,
  setGoal,
  steerAgent,
  tickCrowd,
} from '../../src/index.js';
import { crowdOn, DT, distanceTo, floorWith, play, positionOf, recordEvents, spawn } from '../support/crowds.js';
import { distance } from '../support/floor-oracle.js';
import { box } from '../support/polygon-oracle.js';

const roundTheWall = () => floorWith({ perimeters: [box(0, 30, 0, 10)], holes: [box(9, 11, 0, 8)] });

test('an agent goes from idle through planning and moving to arrived, and says so once', () => {
  const world = crowdOn(roundTheWall());
  const events = recordEvents(world);
  const eid = spawn(world, 5, 2);
  const states = [agentState(world, eid)];
  setGoal(world, eid, { x: 15, y: 2 });
  states.push(agentState(world, eid));
  let walked = 0;
  let last = positionOf(world, eid);
  play(world, 12, () => {
    if (agentState(world, eid) !== states.at(-1)) states.push(agentState(world, eid));
    walked += distanceTo(world, eid, last);
    last = positionOf(world, eid);
  });
  expect(states).toEqual(['idle', 'planning', 'moving', 'arrived']);
  expect(events).toEqual([['arrived', eid]]);
  expect(distance(last, { x: 15, y: 2 })).toBeLessThan(0.01);
  expect(walked).toBeLessThan(17.4397 * 1.04);
  expect(world.crowd.stats.awake).toBe(0);
});

test('the remaining path lists the corners ahead', () => {
  const world = crowdOn(roundTheWall());
  const eid = spawn(world, 5, 2, { goal: { x: 15, y: 2 } });
  tickCrowd(world, 0);
  expect(remainingPath(world, eid)).toEqual([
    { x: 5, y: 2 },
    { x: 9, y: 8 },
    { x: 11, y: 8 },
    { x: 15, y: 2 },
  ]);
  expect(remainingDistance(world, eid)).toBeCloseTo(2 + 2 * Math.hypot(4, 6), 9);
  play(world, 12);
  expect([remainingPath(world, eid), remainingDistance(world, eid)]).toEqual([[], 0]);
});

test.each([1 / 144, 1 / 60, 1 / 20, 0.25, 2])(
  'with steps of %f s it keeps to its limits and does not overshoot',
  (dt) => {
    const world = crowdOn();
    const eid = spawn(world, 2, 5, { maxAcceleration: 3, goal: { x: 18, y: 5 } });
    const { Velocity } = world.crowd.components;
    let speed = 0;
    const check = () => {
      expect(Math.abs(Velocity.x[eid] - speed)).toBeLessThanOrEqual(3 * dt + 0.041); // the last 2% of speed stops at once
      speed = Velocity.x[eid];
      expect(speed).toBeLessThanOrEqual(2.000001);
      expect(positionOf(world, eid).x).toBeLessThanOrEqual(18.001);
    };
    play(world, 14, check, dt);
    expect(agentState(world, eid)).toBe('arrived');
  },
);

test('long steps neither enter the wall nor swing about the goal', () => {
  const world = crowdOn(roundTheWall());
  const eid = spawn(world, 5, 2, { maxSpeed: 50, goal: { x: 15, y: 2 } });
  const outsideWall = () => {
    const { x, y } = positionOf(world, eid);
    expect(Math.hypot(Math.max(9 - x, 0, x - 11), Math.max(0, y - 8))).toBeGreaterThan(0.499);
  };
  play(world, 5, outsideWall, 0.25);
  expect(agentState(world, eid)).toBe('arrived');
  const rest = positionOf(world, eid);
  tickCrowd(world, 30);
  expect(positionOf(world, eid)).toEqual(rest);
  expect(distance(rest, { x: 15, y: 2 })).toBeLessThan(0.01);
});

test('a map ten million units from the origin is walked like one beside it', () => {
  const walk = (dx, dy) => {
    const shifted = (x0, x1, y0, y1) => box(x0 + dx, x1 + dx, y0 + dy, y1 + dy);
    const world = crowdOn(
      floorWith({ perimeters: [shifted(0, 12, 0, 8)], holes: [shifted(3, 6, 2, 5), shifted(5, 8, 4, 9)] }),
    );
    const eid = spawn(world, 1 + dx, 7 + dy, { goal: { x: 11 + dx, y: 7 + dy } });
    spawn(world, 11 + dx, 6 + dy, { goal: { x: 1 + dx, y: 6 + dy } });
    play(world, 3);
    const { x, y } = positionOf(world, eid);
    play(world, 12);
    return { x: x - dx, y: y - dy, state: agentState(world, eid) };
  };
  const [near, far] = [walk(0, 0), walk(10000000.1, -10000000.1)];
  expect(far.state).toBe('arrived');
  expect(distance(near, far)).toBeLessThan(1e-3);
});

test('a passage exactly as wide as the disc is walked, corners and all', () => {
  const world = crowdOn(floorWith({ holes: [box(5, 8, 0, 4), box(5, 9, 5, 10), box(9, 14, 2, 10), box(8, 14, 0, 1)] }));
  const eid = spawn(world, 2, 8, { goal: { x: 18, y: 8 } });
  play(world, 16);
  expect(agentState(world, eid)).toBe('arrived');
});

describe('goals that cannot be stood on', () => {
  test.each([
    ['against a wall', { x: 10, y: 0, arriveRadius: 0.1 }, { x: 10, y: 0.5 }],
    ['deep in a corner', { x: 19.99, y: 9.99, arriveRadius: 0.05 }, { x: 19.5, y: 9.5 }],
  ])('%s: it arrives as near as the wall allows', (_, goal, end) => {
    const world = crowdOn();
    const events = recordEvents(world);
    const eid = spawn(world, 8, 5, { goal });
    play(world, 10);
    expect(events).toEqual([['arrived', eid]]);
    expect(distanceTo(world, eid, end)).toBeLessThan(0.02);
  });

  test('cut off: it is blocked once, walks to the nearest point and sleeps', () => {
    const world = crowdOn(floorWith({ holes: [box(9, 11, 0, 4.6), box(9, 11, 5.4, 10)] }));
    const events = recordEvents(world);
    const eid = spawn(world, 2, 2, { goal: { x: 18, y: 5 } });
    play(world, 10);
    expect(events).toEqual([['blocked', eid]]);
    expect(agentState(world, eid)).toBe('blocked');
    expect(distanceTo(world, eid, { x: 8.7, y: 5 })).toBeLessThan(0.1);
    expect(world.crowd.stats.awake).toBe(0);
  });

  test('within reach through a thin wall: it goes round before it arrives', () => {
    const world = crowdOn(floorWith({ holes: [box(10, 10.1, 0, 8)] }));
    const eid = spawn(world, 9, 1, { goal: { x: 11, y: 1, arriveRadius: 3 } });
    play(world, 15, () => {
      if (agentState(world, eid) === 'arrived') expect(positionOf(world, eid).x).toBeGreaterThan(10);
    });
    expect(agentState(world, eid)).toBe('arrived');
  });

  test('on an empty mesh: it stays where it is, blocked', () => {
    const world = crowdOn(navMeshFromGrid(createGrid(3, 3, new Uint8Array(9))));
    const eid = spawn(world, 1, 1, { goal: { x: 2, y: 2 } });
    play(world, 1);
    expect([agentState(world, eid), positionOf(world, eid)]).toEqual(['blocked', { x: 1, y: 1 }]);
  });
});

test('alone, it stops just inside a wide goal', () => {
  const world = crowdOn();
  const eid = spawn(world, 2, 5, { goal: { x: 18, y: 5, arriveRadius: 4 } });
  play(world, 12);
  expect(positionOf(world, eid).x).toBeCloseTo(14.5, 1);
});

test('a start in a wall moves to the nearest place that fits', () => {
  const world = crowdOn(roundTheWall());
  expect(distanceTo(world, spawn(world, 9.2, 3), { x: 8.5, y: 3 })).toBeLessThan(1e-3);
});

test('clearGoal stops it, and the same goal given again is a new order', () => {
  const world = crowdOn();
  const events = recordEvents(world);
  const eid = spawn(world, 2, 5, { goal: { x: 8, y: 5 } });
  play(world, 1);
  clearGoal(world, eid);
  expect(agentState(world, eid)).toBe('idle');
  play(world, 3);
  expect(positionOf(world, eid).x).toBeLessThan(4.2);
  play(world, 5, () => setGoal(world, eid, { x: 8, y: 5 }));
  clearGoal(world, eid);
  setGoal(world, eid, { x: 8, y: 5 });
  tickCrowd(world, DT);
  expect(events).toEqual([
    ['arrived', eid],
    ['arrived', eid],
  ]);
});

test('a steered agent keeps to its top speed, slides along a wall, and stays where it is stopped', () => {
  const world = crowdOn();
  const eid = spawn(world, 2, 2);
  steerAgent(world, eid, { x: 30, y: -40 });
  play(world, 5);
  expect(agentState(world, eid)).toBe('moving');
  expect(positionOf(world, eid).y).toBeCloseTo(0.5, 3);
  expect(positionOf(world, eid).x).toBeCloseTo(2 + 5 * 1.2, 0);
  steerAgent(world, eid, { x: 0, y: 0 });
  play(world, 1);
  expect([agentState(world, eid), world.crowd.stats.awake]).toEqual(['idle', 0]);
});
