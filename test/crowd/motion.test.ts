// Pushes, headings, speeds by terrain, and braking.

import { addEntity, createWorld } from 'bitecs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as built from '../../dist/index.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { agentState, pushAgent, setGoal, setSpeeds, steerAgent, tickCrowd } from '../../src/index.js';
import { crowdOn, DT, distanceTo, floorWith, play, positionOf, recordEvents, spawn } from '../support/crowds.js';
import { distance, distanceToSegment, wallsOf } from '../support/floor-oracle.js';
import { createTrips, playTrips } from '../support/lone-trips.js';
import { box } from '../support/polygon-oracle.js';
import { describeWithShared, readData } from '../support/shared.js';

const vectorOf = (world, name, eid) => {
  const { x, y } = world.crowd.components[name];
  return { x: x[eid], y: y[eid] };
};
const lengthOf = ({ x, y }) => Math.hypot(x, y);

describe('pushAgent', () => {
  test.each([1 / 144, 1 / 30, 0.4])('at a step of %f it throws an idle agent v²/2a, and there it stays', (dt) => {
    const world = crowdOn();
    const eid = spawn(world, 15, 5, { maxAcceleration: 8 });
    pushAgent(world, eid, { x: -12, y: 0 });
    play(world, 6, undefined, dt);
    expect(positionOf(world, eid)).toEqual({ x: expect.closeTo(6, 2), y: 5 });
    expect([agentState(world, eid), world.crowd.stats.awake]).toEqual(['idle', 0]);
  });

  test('it dies away over `seconds`, shows in Velocity, and adds to an earlier push', () => {
    const world = crowdOn();
    const eid = spawn(world, 2, 2);
    pushAgent(world, eid, { x: 20, y: 0 });
    pushAgent(world, eid, { x: 0, y: 10 }, { seconds: 0.5 });
    play(world, 0.25);
    expect(vectorOf(world, 'Velocity', eid).x).toBeCloseTo(10, 0);
    play(world, 0.25);
    expect(positionOf(world, eid)).toEqual({ x: expect.closeTo(7, 3), y: expect.closeTo(4.5, 3) });
  });

  test('an acceleration that has just been written counts', () => {
    const world = crowdOn();
    const eid = spawn(world, 15, 5, { maxAcceleration: 100 });
    world.crowd.components.MaxAcceleration.value[eid] = 8;
    pushAgent(world, eid, { x: -12, y: 0 });
    play(world, 2);
    expect(positionOf(world, eid).x).toBeCloseTo(6, 2);
  });

  test('one that is thrown behind a wall keeps its order, and one that had arrived walks back', () => {
    const world = crowdOn(floorWith({ holes: [box(8, 9, 3, 10)] }));
    const goals = [
      { x: 18, y: 1 },
      { x: 12, y: 8 },
    ];
    const eids = [spawn(world, 2, 1, { goal: goals[0] }), spawn(world, 12, 8, { goal: goals[1] })];
    const events = recordEvents(world);
    play(world, 1);
    pushAgent(world, eids[0], { x: 0, y: 40 }, { seconds: 0.4 });
    pushAgent(world, eids[1], { x: 20, y: 0 }, { seconds: 0.4 });
    play(world, 0.4);
    expect(positionOf(world, eids[0]).y).toBeGreaterThan(7);
    expect(positionOf(world, eids[1]).x).toBeGreaterThan(15);
    play(world, 11);
    for (const i of [0, 1]) expect(distanceTo(world, eids[i], goals[i])).toBeLessThan(0.5);
    expect(events.map(([type]) => type)).toEqual(['arrived', 'arrived']);
  });

  test.each([8, 30, 100, 170, 400])('at %i it shoves a neighbour, and an immovable one stops it', (speed) => {
    const world = crowdOn(floorWith({ perimeters: [box(0, 20, 0, 1.2), box(0, 20, 3, 4.2)] }));
    const [first, shoved] = [spawn(world, 2, 0.6), spawn(world, 4.1, 0.6)];
    const [second, post] = [spawn(world, 2, 3.6), spawn(world, 4.1, 3.6, { immovable: true })];
    for (const eid of [first, second]) pushAgent(world, eid, { x: speed, y: 0 }, { seconds: 12 / speed });
    const xOf = (eid) => positionOf(world, eid).x;
    play(world, 2, () => {
      expect(xOf(shoved) - xOf(first)).toBeGreaterThan(0.5);
      expect(xOf(post) - xOf(second)).toBeGreaterThan(0.5);
    });
    expect(xOf(shoved)).toBeGreaterThan(5);
    expect(xOf(post)).toBe(4.1);
  });

  test('no wall lets it through, however thin the wall, hard the push or long the step', () => {
    const property = fc.property(fc.nat(), fc.constantFrom(1 / 144, 1 / 30, 1), (seed, dt) => {
      const random = createRandom(seed);
      // A pen of thin walls with sharp corners, in the middle of the floor.
      const pen = [0, 1, 2].map((i) => {
        const angle = 2.1 * i + random();
        return { x: 50 + 9 * Math.cos(angle), y: 50 + 9 * Math.sin(angle) };
      });
      const mesh = floorWith({ perimeters: [box(0, 100, 0, 100)], walls: [[...pen, pen[0]]] });
      const [world, walls] = [crowdOn(mesh), wallsOf(mesh)];
      const radii = Array.from({ length: 8 }, () => 0.01 + 0.8 * random() ** 2);
      const eids = radii.map((radius) => spawn(world, 49.5 + random(), 49.5 + random(), { radius }));
      const isInPen = ({ x, y }) =>
        pen.every((a, i) => (pen[(i + 1) % 3].x - a.x) * (y - a.y) > (pen[(i + 1) % 3].y - a.y) * (x - a.x));
      for (let tick = 0; tick < 30; tick++) {
        for (const eid of eids.filter(() => random() < 0.3)) {
          const speed = 10 ** (15 * random() ** 3);
          pushAgent(world, eid, { x: speed * (random() - 0.5), y: speed * (random() - 0.5) });
        }
        tickCrowd(world, dt);
        for (const [i, point] of eids.map((eid) => positionOf(world, eid)).entries()) {
          expect(isInPen(point)).toBe(true);
          expect(Math.min(...walls.map((wall) => distanceToSegment(point, wall)))).toBeGreaterThan(0.998 * radii[i]);
        }
      }
    });
    fc.assert(property, { numRuns: 40 });
  });
});

describe('Heading', () => {
  test('it is a unit vector that follows the walk, and stays at rest', () => {
    const world = crowdOn();
    const eid = spawn(world, 10, 8, { goal: { x: 7, y: 4 } });
    play(world, 5, () => expect(lengthOf(vectorOf(world, 'Heading', eid))).toBeCloseTo(1, 5));
    expect(vectorOf(world, 'Heading', eid)).toEqual({ x: expect.closeTo(-0.6, 2), y: expect.closeTo(-0.8, 2) });
  });

  test.each([1 / 144, 1 / 20])('with a turn rate it turns no faster, and walks only along it (step %f)', (dt) => {
    const world = crowdOn(floorWith({ holes: [box(8, 9, 0, 7)] }));
    const eid = spawn(world, 15, 2, { turnRate: 2, maxSpeed: 4, goal: { x: 3, y: 2 } });
    let [heading, position, fastest] = [vectorOf(world, 'Heading', eid), positionOf(world, eid), 0];
    const check = () => {
      const [now, place] = [vectorOf(world, 'Heading', eid), positionOf(world, eid)];
      fastest = Math.max(fastest, (2 * Math.asin(distance(now, heading) / 2)) / dt);
      const sideways = (place.x - position.x) * now.y - (place.y - position.y) * now.x;
      expect(Math.abs(sideways) / dt).toBeLessThan(0.2);
      [heading, position] = [now, place];
    };
    play(world, 12, check, dt);
    expect(fastest).toBeCloseTo(2, 2);
    expect(agentState(world, eid)).toBe('arrived');
  });

  test('a steered agent with a turn rate turns about in half a circle of time', () => {
    const world = crowdOn();
    const eid = spawn(world, 10, 5, { turnRate: Math.PI });
    steerAgent(world, eid, { x: -2, y: 0 });
    play(world, 0.5);
    expect(vectorOf(world, 'Heading', eid).x).toBeCloseTo(0, 2);
    play(world, 1);
    expect(vectorOf(world, 'Velocity', eid).x).toBeCloseTo(-2, 3);
  });

  test('two with turn rates pass each other head on', () => {
    const world = crowdOn();
    const eids = [2, 18].map((x) => spawn(world, x, 5, { turnRate: 1.5, goal: { x: 20 - x, y: 5 } }));
    play(world, 14, () => expect(distanceTo(world, eids[0], positionOf(world, eids[1]))).toBeGreaterThan(0.95));
    expect(eids.map((eid) => agentState(world, eid))).toEqual(['arrived', 'arrived']);
  });
});

test('`speeds` make a road fast and mud slow, and setSpeeds counts at once', () => {
  const areas = [1, 2].map((type) => ({ ring: box(6 * type - 1, 6 * type + 5, 0, 10), type }));
  const world = crowdOn(floorWith({ areas }));
  const eid = spawn(world, 1, 5, { speeds: [1, 2, 0.25], goal: { x: 19, y: 5 } });
  const speedAt = (x) => {
    while (positionOf(world, eid).x < x && world.crowd.stats.stuck === 0) tickCrowd(world, DT);
    return vectorOf(world, 'Velocity', eid).x;
  };
  expect([4.9, 6, 10.9, 11.8].map(speedAt)).toEqual([2, 4, 4, 0.5].map((speed) => expect.closeTo(speed, 3)));
  setSpeeds(world, eid, undefined);
  expect(speedAt(12.2)).toBeCloseTo(2, 3);
});

test('a heavy unit brakes for a corner that it could not turn', () => {
  const world = crowdOn(floorWith({ perimeters: [box(0, 70, 0, 40)], holes: [box(0, 30, 4, 20), box(32, 34, 6, 8)] }));
  const eid = spawn(world, 2, 3.5, { maxSpeed: 6, maxAcceleration: 1 });
  setGoal(world, eid, { x: 31, y: 35 });
  play(world, 25, () => expect(positionOf(world, eid).x).toBeLessThan(32));
  expect(agentState(world, eid)).toBe('arrived');
});

test('a lone agent of any size, speed, acceleration and turn rate arrives wherever a path is found', () => {
  // These have routes that cross the border of costly ground at a corner, or turn sharply on a road's tip.
  const hard = [22, 115, 179, 236, 241, 308, 671, 806, 1040];
  const seeds = [...hard, ...Array.from({ length: 9 }, (_, i) => Number(process.env.SEED ?? 1) * 1000 + i)];
  const trips = seeds.flatMap((seed) => playTrips(createTrips(seed, 100)));
  expect(trips.length).toBeGreaterThan(400);
  expect(trips.filter(({ seconds }) => seconds === Infinity)).toEqual([]);
});

describeWithShared('on a game map', () => {
  test('a thousand agents keep walking while their goal is dragged to and fro', () => {
    const mesh = built.navMeshFromGrid(built.parseGrid(readData('movingai/brc202d.map')));
    const world = built.withCrowd(createWorld(), mesh, { capacity: 1001 });
    const goal = built.createPointSampler(mesh, { seed: 1, radius: 2 })();
    const sample = built.createPointSampler(mesh, { seed: 2, radius: 0.3, reachableFrom: goal });
    const eids = Array.from({ length: 1000 }, () => addEntity(world));
    for (const eid of eids) built.addAgent(world, eid, { ...sample(), radius: 0.3, maxSpeed: 2 });
    let covered = 0;
    for (let tick = 0; tick < 300; tick++) {
      if (tick % 6 === 0)
        for (const eid of eids) built.setGoal(world, eid, { x: goal.x + ((tick / 6) % 2), y: goal.y });
      built.tickCrowd(world, DT);
      for (const eid of eids) covered += lengthOf(vectorOf(world, 'Velocity', eid)) * DT;
    }
    expect(covered / eids.length).toBeGreaterThan(9);
  });
});
