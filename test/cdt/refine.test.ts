import fc from 'fast-check';
import { expect, test } from 'vitest';
import { triangulate } from '../../src/geometry/index.js';
import { cross, distance, ringArea } from '../support/floor-oracle.js';
import { expectEmptyCircles } from '../support/mesh-validator.js';
import { areaOf, expectSound, loops, SQUARE, scatter, trianglesOf } from '../support/triangulations.js';

function smallestAngle([a, b, c]) {
  const [, middle, longest] = [distance(a, b), distance(b, c), distance(c, a)].sort((one, other) => one - other);
  return (Math.asin(cross(a, b, c) / middle / longest) * 180) / Math.PI;
}

const anglesOf = (result) => trianglesOf(result).map(smallestAngle);
const largestArea = (triangles) => Math.max(...triangles.map(ringArea));
const runs = { numRuns: Number(process.env.RUNS ?? 20) };

test.each([10, 20, 30, 33])('with no sharp corner, every angle reaches %d degrees', (minAngle) => {
  fc.assert(
    fc.property(scatter(1000, 0), ({ points }) => {
      const input = loops(SQUARE, [2, 2, 8, 2, 8, 2.1, 2, 2.1]);
      input.points.push(...points.map((value) => value / 100));
      const result = triangulate({ ...input, holes: [5, 2.05] }, { minAngle });
      expectSound(result);
      expect(result.status).toBe('complete');
      expect(Math.min(...anglesOf(result))).toBeGreaterThan(minAngle - 1e-9);
      expect(areaOf(result)).toBeCloseTo(99.4, 9);
    }),
    { numRuns: runs.numRuns / 2 },
  );
});

test.each([45, 10, 1, 0.01])('a fan of %d-degree corners ends, and is skinny only between its spokes', (degrees) => {
  const step = (degrees * Math.PI) / 180;
  const input = loops([-10, -10, 10, -10, 10, 10, -10, 10]);
  input.points.push(0, 0);
  for (const [i, length] of [9, 5.3, 7.7, 8.1].entries()) {
    input.points.push(length * Math.cos(0.2 + i * step), length * Math.sin(0.2 + i * step));
    input.segments.push(4, 5 + i);
  }
  const result = triangulate(input, { minAngle: 28 });
  expectSound(result);
  expect(result.status).toBe('complete');
  const bearings = trianglesOf(result)
    .filter((corners) => smallestAngle(corners) < 28 - 1e-9)
    .map(([a, b, c]) => Math.atan2(a.y + b.y + c.y, a.x + b.x + c.x) - 0.2);
  expect(bearings.filter((bearing) => bearing < 0 || bearing > 3 * step)).toEqual([]);
});

test.each([6, 1000])('crossing segments on a lattice of %d refine to an end, and keep their area', (steps) => {
  fc.assert(
    fc.property(scatter(steps, 10), (input) => {
      const maxArea = (steps * steps) / 100;
      const result = triangulate(input, { keepHull: true, minAngle: 25, maxArea });
      expectSound(result);
      expect(result.status).toBe('complete');
      expect(largestArea(trianglesOf(result))).toBeLessThan(maxArea * (1 + 1e-9));
      expect(areaOf(result)).toBeCloseTo(areaOf(triangulate({ points: input.points })), 6);
    }),
    runs,
  );
});

test.each([6, 1000])('a conforming triangulation on a lattice of %d has only empty circles', (steps) => {
  fc.assert(
    fc.property(scatter(steps, 12), fc.boolean(), (input, keepHull) => {
      const result = triangulate(input, { keepHull, conforming: true });
      expectSound(result);
      expectEmptyCircles(result);
      expect(result.status).toBe('complete');
      expect(areaOf(result)).toBeCloseTo(areaOf(triangulate(input, { keepHull })), 6);
    }),
    runs,
  );
});

test("a region's own area limit holds there alone, and added pieces keep their marker", () => {
  const input = loops(SQUARE, [2, 2, 5, 2, 5, 5, 2, 5]);
  const segmentMarkers = [1, 1, 1, 1, 2, 2, 2, 2];
  const result = triangulate({ ...input, segmentMarkers, regions: [3, 3, 7, 0.05] }, { maxArea: 4 });
  const largestOf = (attribute) =>
    largestArea(trianglesOf(result).filter((_, t) => result.attributes[t] === attribute));
  expect(largestOf(7)).toBeLessThanOrEqual(0.05);
  expect(largestOf(0)).toBeLessThanOrEqual(4);
  expect(largestOf(0)).toBeGreaterThan(1);
  expect(areaOf(result, 7)).toBeCloseTo(9, 9);
  const isOuter = (v) => [0, 1].some((axis) => result.vertices[2 * v + axis] % 10 === 0);
  expect(result.segmentMarkers).toEqual(result.segmentMarkers.map((_, i) => (isOuter(result.segments[2 * i]) ? 1 : 2)));
});

test.each([{ maxArea: 1e-9 }, { minAngle: 55 }])('the limit on added points stops %o with a valid mesh', (goal) => {
  const result = triangulate({ points: [...SQUARE, 1, 2] }, { ...goal, maxAddedPoints: 500 });
  expectSound(result);
  expect([result.status, result.vertices.length / 2]).toEqual(['limited', 505]);
  expect(areaOf(result)).toBeCloseTo(100, 9);
});

test.each([0.1, 0.7, 2])('points that only rounding keeps off the hull or a segment refine well (%d)', (angle) => {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const lattice = Array.from({ length: 36 }, (_, i) => [i % 6, Math.floor(i / 6)]);
  const points = lattice.flatMap(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
  const result = triangulate({ points, segments: [12, 17] }, { keepHull: true, minAngle: 30 });
  expect([result.status, result.triangles.length / 3]).toEqual(['complete', 50]);
});

test('a goal that is already met needs no points', () => {
  expect(triangulate({ points: SQUARE }, { minAngle: 30, maxAddedPoints: 0 }).status).toBe('complete');
});

test('a small shape millions of units from the origin is refined to the end', () => {
  fc.assert(
    fc.property(scatter(6, 0), ({ points }) => {
      const far = points.map((value, i) => value / 10 + (i % 2 ? -3000000.1 : 3000000.1));
      const result = triangulate({ points: far }, { minAngle: 28 });
      expectSound(result);
      expect(result.status).toBe('complete');
    }),
    { numRuns: 5 * runs.numRuns },
  );
});
