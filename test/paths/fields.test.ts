import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createDistanceField,
  createPointSampler,
  findPath,
  findPathToNearest,
  navMeshFromPolygons,
  sampleField,
  slide,
  withLinks,
} from '../../src/geometry/index.js';
import { distance } from '../support/floor-oracle.js';
import { noiseMesh, pathMeshes, seeds, tripsOn } from '../support/path-maps.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const numRuns = 60 * Number(process.env.RUNS ?? 1);
const room = navMeshFromPolygons({
  perimeters: [box(0, 20, 0, 10), box(30, 35, 0, 5)],
  holes: [box(9, 11, 0, 6)],
  areas: [{ ring: box(13, 15, 3, 10), type: 1 }],
});

test('a sample is within 3 percent of a path, and null where there is none', () => {
  let checked = 0;
  const profiles = fc.constantFrom([1], [1, Infinity], [2, 2], [1, 3], [1, 0.5]);
  const property = fc.property(pathMeshes, seeds, fc.constantFrom(0, 0.2), profiles, (floor, seed, radius, costs) => {
    const links = tripsOn(floor, seed + 1, seed % 3).map(([from, to], i) => ({ from, to, cost: 2, twoWay: i > 0 }));
    const mesh = withLinks(floor, links);
    const options = { radius, costs, optimal: true };
    const fits = (point) => findPath(mesh, point, point, options).status === 'found';
    const points = tripsOn(mesh, seed, 6).flat().filter(fits);
    const goals = points.splice(0, 1 + (seed % 2));
    fc.pre(goals.length > 0);
    const field = createDistanceField(mesh, goals, options);
    for (const point of points) {
      const sample = sampleField(field, point);
      const path = findPathToNearest(mesh, point, goals, options);
      expect(sample !== null).toBe(path.status === 'found');
      if (sample === null) continue;
      expect(sample.cost / path.cost).toBeGreaterThan(0.97);
      expect(sample.cost / path.cost).toBeLessThan(1.03);
      expect(findPath(mesh, point, goals[sample.goalIndex], options).cost).toBeLessThan(1.03 * sample.cost);
      checked++;
    }
  });
  fc.assert(property, { numRuns, endOnFailure: true });
  expect(checked).toBeGreaterThan(numRuns);
});

test.each([
  [0, [1]],
  [0.4, [1]],
  [0, [1, 4]],
  [0.4, [1, 4]],
])('following the directions, radius %d with prices %j gets to the goal about as the path does', (radius, costs) => {
  const goal = at(18, 8);
  const field = createDistanceField(room, [goal], { radius, costs });
  let position = at(2, 1);
  let walked = 0;
  for (; distance(position, goal) > 0.05 && walked < 100; walked += 0.05) {
    const { x, y } = sampleField(field, position);
    expect(Math.hypot(x, y)).toBeCloseTo(1, 9);
    position = slide(room, position, at(position.x + 0.05 * x, position.y + 0.05 * y), { radius });
  }
  expect(walked / findPath(room, at(2, 1), goal, { radius, costs }).length).toBeCloseTo(1, 1);
});

test.each([[[1]], [[1, 4]]])('with prices %j, a field ends at its range, and at the edge of the floor', (costs) => {
  const field = createDistanceField(room, [at(1, 1), at(8, 1)], { range: 5, costs });
  expect(sampleField(field, at(8, 5))).toEqual({ cost: 4, x: 0, y: -1, goalIndex: 1 });
  expect(sampleField(field, at(1, 1))).toEqual({ cost: 0, x: 0, y: 0, goalIndex: 0 });
  for (const point of [at(8, 6.1), at(12, 1), at(10, 1), at(32, 2)]) expect(sampleField(field, point)).toBeNull();
});

test('a goal or a walker that is too near a wall counts as where the disc fits', () => {
  const field = createDistanceField(room, [at(0, 5)], { radius: 0.5 });
  expect(sampleField(field, at(8.9, 5))).toMatchObject({ cost: 8, x: -1 });
});

test('a field counts the swerves of a disc that is nearly as wide as the gaps', () => {
  const options = { radius: 0.45, optimal: true };
  const ratios = [1, 2, 3, 4].flatMap((seed) => {
    const mesh = noiseMesh(seed, 24);
    const goal = createPointSampler(mesh, { ...options, seed })();
    const field = createDistanceField(mesh, [goal], options);
    const points = Array.from({ length: 60 }, createPointSampler(mesh, { ...options, reachableFrom: goal }));
    return points.map((point) => sampleField(field, point).cost / findPath(mesh, point, goal, options).cost || 1);
  });
  expect(Math.min(...ratios)).toBeGreaterThan(0.97);
  expect(Math.max(...ratios)).toBeLessThan(1.03);
});
