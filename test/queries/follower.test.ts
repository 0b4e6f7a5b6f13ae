import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPathFollower, findPath, followPath, navMeshFromPolygons } from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { distance, distanceToSegment, sidesOf } from '../support/floor-oracle.js';
import { coarsePoints } from '../support/lattice-meshes.js';
import { box, ringOf } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

/** Walks by `next` until arrival, with no more steps than the path's length allows. Returns each step's result. */
function walk(points, options, stride) {
  const follower = createPathFollower(points, options);
  const limit = (1.5 * follower.lengths.at(-1)) / stride + 3 * points.length;
  const steps = [followPath(follower, points[0], stride)];
  while (!steps.at(-1).arrived && steps.length < limit) steps.push(followPath(follower, steps.at(-1).next, stride));
  return steps;
}

const nearestPass = (steps, point) => Math.min(...steps.map(({ next }) => distance(next, point)));

test('on any polyline the walker arrives, never goes back, and passes every point', () => {
  const settings = fc.record({
    lookahead: fc.constantFrom(0.2, 1, 2, 4),
    cornerBias: fc.constantFrom(0, 0.5, 1),
    arriveRadius: fc.constantFrom(0, 0.05, undefined),
  });
  fc.assert(
    fc.property(
      fc.array(coarsePoints, { minLength: 1 }),
      settings,
      fc.constantFrom(0.07, 0.5, 30),
      (points, options, stride) => {
        const steps = walk(points, options, stride);
        const reach = Math.max(options.lookahead, stride);
        expect(steps.at(-1)).toMatchObject({ arrived: true, remaining: 0, target: points.at(-1) });
        expect(steps.every(({ progress }, i) => i === 0 || progress >= steps[i - 1].progress)).toBe(true);
        for (const point of points) expect(nearestPass(steps, point)).toBeLessThanOrEqual(reach + 1e-9);
        const offPath = ({ target }) => Math.min(...sidesOf(points).map((side) => distanceToSegment(target, side)));
        expect(Math.max(...steps.map(offPath))).toBeLessThan(1e-9);
      },
    ),
    { numRuns: 500 },
  );
});

test('a path that doubles back is walked to its tip', () => {
  const steps = walk([at(0, 0), at(10, 0), at(0, 0)], { lookahead: 2, cornerBias: 0 }, 0.1);
  expect(nearestPass(steps, at(10, 0))).toBeLessThan(0.11);
  expect(steps.at(-1).arrived).toBe(true);
});

test('a path that crosses itself is not cut short at the crossing', () => {
  const follower = createPathFollower([at(0, 0), at(10, 0), at(10, 5), at(5, 5), at(5, -5)], { lookahead: 1 });
  followPath(follower, at(4.5, 0));
  expect(followPath(follower, at(5, -0.3))).toMatchObject({ progress: 5, target: at(6, 0) });
  expect(followPath(follower, at(2, 0)).progress).toBe(5);
});

test('more bias cuts less off a corner', () => {
  const [loose, usual, tight] = [0, 0.5, 1].map((cornerBias) =>
    nearestPass(walk([at(0, 0), at(10, 0), at(10, 10)], { lookahead: 2, cornerBias }, 0.02), at(10, 0)),
  );
  expect(loose).toBeGreaterThan(1.2 * usual);
  expect(usual).toBeGreaterThan(2 * tight);
  expect(tight).toBeLessThan(0.11);
});

test('a long stride stops exactly at the end, and heights follow the path', () => {
  const follower = createPathFollower([at(0, 0, 0), at(10, 0, 5)], { lookahead: 2 });
  expect(followPath(follower, at(0, 0, 0), 1)).toMatchObject({ target: at(2, 0, 1), next: at(1, 0, 0.5) });
  expect(followPath(follower, at(1, 0, 0.5), 500)).toMatchObject({ next: at(10, 0, 5), arrived: false });
  expect(followPath(follower, at(10, 0, 5), 500)).toMatchObject({ next: at(10, 0, 5), arrived: true });
});

test('bad input is refused by name', () => {
  expectNavError(() => createPathFollower([], { lookahead: 1 }), 'INVALID_ARGUMENT', 'points[0]');
  expectNavError(() => createPathFollower([at(0, 0)], { lookahead: 0 }), 'INVALID_ARGUMENT', 'options.lookahead');
  expectNavError(() => followPath({}, at(0, 0)), 'INVALID_ARGUMENT', 'follower');
});

test.each([0.5, 1.5, 3])('with lookahead %d, a rounded hairpin is not cut through its wall', (lookahead) => {
  const wall = ringOf(0, 2, 6, 2);
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 10, 0, 4)], walls: [wall] });
  const steps = walk(findPath(mesh, at(1, 1), at(1, 3), { radius: 0.3 }).points, { lookahead }, 0.05);
  expect(steps.at(-1).arrived).toBe(true);
  expect(Math.min(...steps.map(({ next }) => distanceToSegment(next, wall)))).toBeGreaterThan(0.1);
});

test('a step straight up changes the height of the target at once', () => {
  const points = [
    [0, 0],
    [5, 0],
    [5, 3],
    [9, 3],
  ].map(([x, z]) => ({ x, y: 0, z }));
  const steps = walk(points, { lookahead: 1 }, 0.1);
  expect(new Set(steps.map(({ target }) => target.z))).toEqual(new Set([0, 3]));
  expect(steps.at(-1).arrived).toBe(true);
});

test('a follower goes on after a trip through JSON', () => {
  const follower = createPathFollower([at(0, 0), at(10, 0)], { lookahead: 1 });
  followPath(follower, at(0.5, 0));
  expect(followPath(JSON.parse(JSON.stringify(follower)), at(1, 0), 0.5).next).toEqual(at(1.5, 0));
});
