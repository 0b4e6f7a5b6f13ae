import { removeEntity } from 'bitecs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agentState, findPath, remainingDistance } from '../../src/index.js';
import { box, ringOf } from '../support/polygon-oracle.js';
import { SOURCES } from './support.js';

const tenths = (min, max) => fc.noBias(fc.integer({ min: 10 * min, max: 10 * max })).map((n) => n / 10);
const obstacles = fc.record({
  x: tenths(5, 15),
  y: tenths(0, 10),
  width: tenths(0.1, 2),
  height: tenths(2, 12),
  angle: fc.oneof(fc.constant(0), tenths(-0.5, 0.5)),
  areaType: fc.constantFrom(undefined, undefined, 1),
});

test.each(SOURCES)(
  'with %s, after any edits, an agent is blocked exactly when a fresh search fails, and its way is about as short',
  (_, startGame) => {
    const edits = fc.array(fc.tuple(obstacles, fc.nat(3)), { minLength: 6, maxLength: 10 });
    const walkers = fc.tuple(tenths(0.2, 0.9), fc.constantFrom(undefined, [1, Infinity]), fc.constantFrom(1, 32));
    const property = fc.property(edits, walkers, (changes, [size, costs, scale]) => {
      const scaled = (ring) => ring.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
      const game = startGame({
        polygons: { perimeters: [scaled(box(0, 20, 0, 10))], walls: [scaled(ringOf(10, 3, 10, 7))] },
      });
      const [start, goal] = scaled(ringOf(1, 5, 19, 5));
      const radius = 1.013 * size * scale;
      const eid = game.agent([start.x, start.y], [goal.x, goal.y], { radius, costs, maxSpeed: 0 });
      const slots = [];
      for (const [{ x, y, width, height, ...rest }, slot] of changes) {
        if (slots[slot]) removeEntity(game.world, slots[slot]);
        const sizes = { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
        slots[slot] = game.obstacle({ shape: 'box', ...sizes, ...rest });
        game.run(0.05);
        const { status, length } = findPath(game.world.crowd.mesh, start, goal, { radius, costs });
        expect(agentState(game.world, eid)).toBe(status === 'found' ? 'moving' : 'blocked');
        if (status === 'found') expect(remainingDistance(game.world, eid)).toBeLessThan(1.1 * length);
      }
    });
    fc.assert(property, { numRuns: 60 });
  },
);
