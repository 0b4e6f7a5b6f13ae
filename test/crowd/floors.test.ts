// Orders in a hall with a gallery above it, and a ladder between the two.
import { query } from 'bitecs';
import { describe, expect, test } from 'vitest';
import {
  agentState,
  approach,
  flee,
  holdPosition,
  moveGroup,
  navMeshFromTriangles,
  withLinks,
} from '../../src/index.js';
import { crowdOn, distanceTo, play, recordEvents, spawn } from '../support/crowds.js';

describe.each([1, 32])('with %d units to a metre', (unit) => {
  const at = (x, y, z) => ({ x: x * unit, y: y * unit, z: z * unit });

  function createHouse() {
    const floor = (width, z) => [0, 0, z, width, 0, z, width, 20, z, 0, 0, z, width, 20, z, 0, 20, z];
    const positions = [...floor(30, 0), ...floor(20, 4)].map((value) => value * unit);
    const ladder = { from: at(21, 10, 0), to: at(19, 10, 4), twoWay: true };
    const world = crowdOn(withLinks(navMeshFromTriangles({ positions, up: 'z' }), [ladder]));
    const add = ({ x, y, z }) => spawn(world, x, y, { z, radius: 0.4 * unit, maxSpeed: 2 * unit });
    return { world, thief: add(at(12, 6, 4)), guards: [10, 11.2, 12.4, 13.6].map((x) => add(at(x, 6, 0))) };
  }

  test.each([{ range: 0.3 }, { range: 5, lineOfSight: true }])('guards climb to a thief overhead: %j', (options) => {
    const { world, thief, guards } = createHouse();
    holdPosition(world, thief);
    for (const eid of guards) approach(world, eid, thief, { ...options, range: options.range * unit });
    play(world, 25);
    for (const eid of guards) {
      expect([agentState(world, eid), world.crowd.components.Elevation.value[eid]]).toEqual(['arrived', 4 * unit]);
      expect(distanceTo(world, eid, at(12, 6, 4)) / unit).toBeLessThanOrEqual(0.8 + options.range);
    }
  });

  test('archers do not see down through the gallery', () => {
    const { world, thief, guards } = createHouse();
    holdPosition(world, guards[2]);
    approach(world, thief, guards[2], { range: 5 * unit, lineOfSight: true });
    play(world, 25);
    expect([agentState(world, thief), world.crowd.components.Elevation.value[thief]]).toEqual(['arrived', 0]);
  });

  test('a group takes the ladder, forms up and turns to its facing', () => {
    const { world, guards } = createHouse();
    const { Elevation, Heading, Marching } = world.crowd.components;
    const events = recordEvents(world);
    moveGroup(world, guards, at(10, 14, 4), { formation: 'line', facing: { x: 0, y: -1 } });
    play(world, 2);
    expect(query(world, [Marching])).toHaveLength(4);
    play(world, 25);
    expect(events.filter(([type]) => type === 'arrived')).toHaveLength(4);
    expect(guards.map((eid) => [Elevation.value[eid], Heading.y[eid]])).toEqual(Array(4).fill([4 * unit, -1]));
    expect(query(world, [Marching])).toHaveLength(0);
  });

  test('a thief is safe from a guard just below', () => {
    const { world, thief, guards } = createHouse();
    flee(world, thief, guards[2], { distance: 8 * unit });
    play(world, 2);
    expect([agentState(world, thief), distanceTo(world, thief, at(12, 6, 4))]).toEqual(['arrived', 0]);
  });
});
