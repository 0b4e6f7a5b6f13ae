import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { triangulate } from '../../src/geometry/index.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { expectNavError } from '../support/errors.js';
import { cross, distance, distanceToSegment } from '../support/floor-oracle.js';
import { expectEmptyCircles } from '../support/mesh-validator.js';
import { ringOf } from '../support/polygon-oracle.js';
import { describeWithShared, readData, sharedPath } from '../support/shared.js';
import { areaOf, expectSound, loops, pairsOf, piecesOf, SQUARE, scatter } from '../support/triangulations.js';

/** For whole coordinates: the sum over the directed pairs that have every other point on their left. */
function hullArea(coords) {
  const points = [...new Map(ringOf(...coords).map((p) => [`${p.x} ${p.y}`, p])).values()];
  const isInside = (a, b, p) =>
    cross(a, b, p) > 0 || (cross(a, b, p) === 0 && (p.x - a.x) * (p.x - b.x) + (p.y - a.y) * (p.y - b.y) <= 0);
  const sides = points.flatMap((a) => points.filter((b) => points.every((p) => isInside(a, b, p))).map((b) => [a, b]));
  return sides.reduce((sum, [a, b]) => sum + cross(points[0], a, b) / 2, 0);
}

/** Each segment is covered from end to end by the pieces that lie on it. */
function expectSegmentsKept({ points, segments }, result, slack) {
  const pieces = piecesOf(result);
  for (const ends of pairsOf(segments).map((pair) => pair.map((v) => ({ x: points[2 * v], y: points[2 * v + 1] })))) {
    const along = pieces.filter((piece) => piece.every((end) => distanceToSegment(end, ends) <= slack));
    expect(along.reduce((sum, [a, b]) => sum + distance(a, b), 0)).toBeGreaterThanOrEqual(distance(...ends) - slack);
  }
}

test.each([3, 8, 1_000_003])('points on a lattice of %d fill their hull with empty circles', (steps) => {
  fc.assert(
    fc.property(scatter(steps, 0), ({ points }) => {
      const result = triangulate({ points });
      expectSound(result);
      expectEmptyCircles(result);
      expect(areaOf(result)).toBeCloseTo(hullArea(points), 1);
      const distinct = new Set(pairsOf(points).map(String));
      expect(new Set(result.triangles).size).toBe(hullArea(points) > 0 ? distinct.size : 0);
    }),
    { numRuns: 40 },
  );
});

test.each([
  [4, 1, 0],
  [7, 0.1, 0],
  [1_000_003, 1e-6, 0],
  [5, 1e-9 / 3, 0],
  [5, 1e9 / 3, 0],
  [6, 0.1, 1e7],
])('segments that cross and overlap are all kept: lattice %d, scale %d, offset %d', (steps, scale, offset) => {
  fc.assert(
    fc.property(scatter(steps, 25), ({ points, segments }) => {
      fc.pre(hullArea(points) > 0);
      const input = { points: points.map((value) => offset + scale * value), segments };
      const result = triangulate(input, { keepHull: true });
      expectSound(result);
      expect(areaOf(result) / (scale * scale * hullArea(points))).toBeCloseTo(1, 4);
      expectSegmentsKept(input, result, 1e-13 * (offset + scale * steps));
    }),
    { numRuns: Number(process.env.RUNS ?? 25) },
  );
});

test.each([0, 1e-16, 1e-15, 1e-14, 1e-12])('bundles of segments %d apart, through one point, end', (noise) => {
  const random = createRandom(3);
  const points = Array.from({ length: 60 }, (_, i) => [Math.cos(i % 6), Math.sin(i % 6)])
    .flatMap(([x, y]) => [x, y, -x, -y])
    .map((value) => value + 0.3 + noise * random());
  const input = { points, segments: Array.from({ length: 120 }, (_, i) => i) };
  const result = triangulate(input, { keepHull: true });
  expectSound(result);
  expectSegmentsKept(input, result, 1e-12);
});

test('pieces keep their markers, and an overlap keeps the first that is not 0', () => {
  const result = triangulate(
    {
      points: [0, 0, 4, 0, 1, -1, 1, 1, 2, 0, 6, 0, 5, 0, 7, 0],
      segments: [0, 1, 2, 3, 4, 5, 6, 7],
      segmentMarkers: [7, -8, 0, 9],
    },
    { keepHull: true },
  );
  const markers = piecesOf(result).map(([a, b], i) => `${a.x + b.x},${a.y + b.y}:${result.segmentMarkers[i]}`);
  expect(markers.sort()).toEqual(['1,0:7', '11,0:9', '13,0:9', '2,-1:-8', '2,1:-8', '3,0:7', '6,0:7', '9,0:0']);
  expect([...result.vertices.subarray(16)]).toEqual([1, 0]);
});

test('seeds remove holes and name regions, and one outside does nothing', () => {
  const input = loops(SQUARE, [1, 1, 3, 1, 3, 3, 1, 3], [5, 5, 8, 5, 8, 8, 5, 8]);
  const result = triangulate({ ...input, holes: [2, 2, 1e9, 0, -1, 5], regions: [6, 7, 1, 0, 6, 6, 2.5, 0] });
  expect([areaOf(result), areaOf(result, 2.5), areaOf(result, 0)]).toEqual([96, 9, 87]);
});

test('an open outline encloses nothing unless the hull is kept', () => {
  const input = { points: SQUARE, segments: [0, 1, 1, 2, 2, 3] };
  expect([areaOf(triangulate(input)), areaOf(triangulate(input, { keepHull: true }))]).toEqual([0, 100]);
});

test.each([
  ['nothing', 0, () => [], 0],
  ['one point many times', 1000, () => [3, 4], 0],
  ['a line', 3000, (i) => [i, 2 * i], 0],
  ['a line and a point', 3000, (i) => (i ? [i, 0] : [0, 1]), 2998],
  ['two lines', 3000, (i) => [i >> 1, i & 1], 2998],
  ['a circle', 3000, (i) => [Math.cos(i), Math.sin(i)], 2998],
  ['a lattice', 2500, (i) => [i % 50, Math.floor(i / 50)], 2 * 49 * 49],
  ['a parabola over thirty orders of size', 100, (i) => [2 ** (-i / 2), 4 ** (-i / 2)], 98],
])('%s has the right number of triangles', (_, count, pointAt, expected) => {
  const result = triangulate({ points: Array.from({ length: count }, (_, i) => pointAt(i)).flat() });
  expectSound(result);
  expect(result.triangles.length / 3).toBe(expected);
});

test.each([
  [null, {}, 'input is null'],
  [{ points: 'abc' }, {}, 'points is "abc"'],
  [{ points: [0, 0, 1] }, {}, 'points.length is 3'],
  [{ points: [0, NaN] }, {}, 'points[1] is NaN'],
  [{ points: SQUARE, segments: [0, 4] }, {}, 'segments[1] is 4; it must be a whole number from 0 to 3'],
  [{ points: SQUARE, segments: [0, 1], segmentMarkers: [] }, {}, 'segmentMarkers.length is 0'],
  [{ points: SQUARE, regions: [1, 1] }, {}, 'regions.length is 2'],
  [{ points: SQUARE }, { minAngle: 61 }, 'options.minAngle is 61'],
  [{ points: SQUARE }, { maxArea: 0 }, 'options.maxArea is 0'],
  [{ points: SQUARE }, { maxAddedPoints: 0.5 }, 'options.maxAddedPoints is 0.5'],
])('bad input %# is refused by name', (input, options, cause) => {
  expectNavError(() => triangulate(input, options), 'INVALID_ARGUMENT', cause);
});

test('too many points are refused before any is read', () => {
  expectNavError(() => triangulate({ points: new Array(2 ** 26) }), 'LIMIT_EXCEEDED', 'points has more than');
});

describeWithShared("the CDT library's samples", () => {
  test.each(readdirSync(sharedPath('data/polygons/cdt')))('%s keeps its hull and its edges', (name) => {
    const [count, , ...numbers] = readData(`polygons/cdt/${name}`).trim().split(/\s+/).map(Number);
    const input = { points: numbers.slice(0, 2 * count), segments: numbers.slice(2 * count) };
    const result = triangulate(input, { keepHull: true });
    expectSound(result);
    expect(areaOf(result) / areaOf(triangulate({ points: input.points }))).toBeCloseTo(1, 10);
    expectSegmentsKept({ ...input, segments: input.segments.slice(0, 400) }, result, 1e-7);
  });
});
