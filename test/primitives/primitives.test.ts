import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createHeap, popHeap, pushHeap } from '../../src/geometry/primitives/heap.js';
import { inCircle, inCircleWhole, orient } from '../../src/geometry/primitives/predicates.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { findCrossing, segmentDistSq } from '../../src/geometry/primitives/segment.js';
import { distanceToSegment, segmentsCross } from '../support/floor-oracle.js';
import { coarsePoints } from '../support/lattice-meshes.js';

const segments = fc.tuple(coarsePoints, coarsePoints);

test('orient tells the side of a line down to the last bit', () => {
  const ulp = Number.EPSILON / 2;
  fc.assert(
    fc.property(fc.nat(64), fc.nat(64), (i, j) => {
      expect(Math.sign(orient(0.5 + i * ulp, 0.5 + j * ulp, 12, 12, 24, 24)) + 0).toBe(Math.sign(j - i));
    }),
  );
});

test('inCircle tells the side of a circle down to the last bit', () => {
  const sideOf = (y) => Math.sign(inCircle(5, 0, 0, 5, -3, -4, 3, y)) + 0;
  expect([4 - 2 * Number.EPSILON, 4, 4 + 4 * Number.EPSILON].map(sideOf)).toEqual([1, 0, -1]);
});

test('inCircleWhole agrees with inCircle on and beside circles too large for plain arithmetic', () => {
  const nudge = fc.integer({ min: -1, max: 1 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2 ** 40 }), nudge, nudge, (k, dx, dy) => {
      const points = [5 * k, 0, 0, 5 * k, -3 * k, -4 * k, 3 * k + dx, 4 * k + dy];
      expect(Math.sign(inCircleWhole(...points))).toBe(Math.sign(inCircle(...points)) + 0);
    }),
  );
});

test('findCrossing gives a point on both segments just when they cross', () => {
  fc.assert(
    fc.property(segments, segments, (one, other) => {
      const point = findCrossing(...one, ...other);
      expect(point !== null).toBe(segmentsCross(one, other));
      if (point) expect(distanceToSegment(point, one) + distanceToSegment(point, other)).toBeLessThan(1e-14);
    }),
    { numRuns: 500 },
  );
});

test('segmentDistSq agrees with the oracle, for a segment of no length too', () => {
  fc.assert(
    fc.property(coarsePoints, segments, (p, [a, b]) => {
      for (const end of [a, b]) {
        expect(segmentDistSq(p.x, p.y, a.x, a.y, end.x, end.y)).toBeCloseTo(distanceToSegment(p, [a, end]) ** 2, 10);
      }
    }),
  );
});

test('a heap always gives up its least key', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.nat(20), { freq: 3 }), { size: 'large' }), (steps) => {
      const heap = createHeap(0);
      const waiting = new Set();
      for (const [item, key] of steps.entries()) {
        if (key !== null) {
          pushHeap(heap, item, key);
          waiting.add(item);
        } else if (waiting.size > 0) {
          const least = Math.min(...[...waiting].map((other) => steps[other]));
          const popped = popHeap(heap);
          expect([steps[popped], waiting.delete(popped)]).toEqual([least, true]);
        }
      }
      expect(heap.size).toBe(waiting.size);
    }),
  );
});

test('random numbers repeat with their seed, differ between seeds, and fill the unit square evenly', () => {
  const firstOf = (seed) => String(Array.from({ length: 3 }, createRandom(seed)));
  expect(new Set([0, 1, 1, -1, 2 ** 32, 2 ** 32 + 1].map(firstOf)).size).toBe(5);
  const random = createRandom(1);
  const bins = new Array(16).fill(0);
  for (let i = 0; i < 16_000; i++) bins[4 * Math.floor(4 * random()) + Math.floor(4 * random())]++;
  expect(bins.filter((count) => !(Math.abs(count - 1000) < 130))).toEqual([]);
});
