import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPath, navMeshFromPolygons, withLinks } from '../../src/geometry/index.js';
import { distanceToSegment, wallsOf } from '../support/floor-oracle.js';
import { pathMeshes, seeds, tripsOn } from '../support/path-maps.js';
import { clearanceAt, expectClear, legsOf } from '../support/path-oracles.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const gapTo = ({ points }, corner) => Math.min(...legsOf(points).map((leg) => distanceToSegment(corner, leg)));
const hall = navMeshFromPolygons({
  perimeters: [box(0, 20, 0, 10)],
  holes: [box(6, 8, 0, 5), box(14, 15, 0, 4.6), box(14, 15, 5.4, 10)],
  areas: [{ ring: box(0, 3, 7, 10), type: 1 }],
});

test.each([
  [0.3, 0.7, [1]],
  [0, 1, [1]],
  [0.3, 0.7, [1, 2]],
])('radius %d and margin %d keep 1 from a corner, and go through the middle of a door', (radius, margin, costs) => {
  const path = findPath(hall, at(2, 2), at(18, 5), { radius, margin, costs });
  expect(path.status).toBe('found');
  for (const corner of [at(6, 5), at(8, 5)]) expect(gapTo(path, corner)).toBeCloseTo(1, 6);
  for (const jamb of [at(14, 4.6), at(14, 5.4)]) expect(gapTo(path, jamb)).toBeCloseTo(0.4, 1);
});

test('a margin also keeps off a corner that the plain path does not touch, and lasts beyond a link', () => {
  const linked = withLinks(hall, [{ from: at(19, 1), to: at(2, 5.5), cost: 0 }]);
  const { points } = findPath(linked, at(19, 2), at(8.5, 6.2), { radius: 0.3, margin: 0.7 });
  expect(points[1].link).toBe(0);
  expect(gapTo({ points: points.slice(2) }, at(6, 5))).toBeCloseTo(1, 6);
});

test('a margin changes no status and no end, never costs clearance, and gains some', () => {
  const gains = [];
  const sizes = fc.constantFrom([0, 0.3], [0.1, 0.3], [0.3, 0.2], [0.5, 1], [0.2, 5]);
  const property = fc.property(pathMeshes, seeds, sizes, fc.constantFrom([1], [1, 2]), (mesh, seed, size, costs) => {
    const [radius, margin] = size;
    const walls = wallsOf(mesh);
    for (const [start, goal] of tripsOn(mesh, seed, 4)) {
      const [plain, wide] = [0, margin].map((margin) => findPath(mesh, start, goal, { radius, margin, costs }));
      expect([wide.status, wide.points[0], wide.points.at(-1)]).toEqual([
        plain.status,
        plain.points[0],
        plain.points.at(-1),
      ]);
      if (plain.points.length < 3) continue;
      expectClear(mesh, wide, radius);
      const roomOf = ({ points }) => Math.max(radius, ...points.slice(1, -1).map((point) => clearanceAt(walls, point)));
      gains.push(roomOf(wide) > roomOf(plain));
    }
  });
  fc.assert(property, { numRuns: 60 * Number(process.env.RUNS ?? 1), endOnFailure: true });
  expect(gains.filter(Boolean).length).toBeGreaterThan(0.7 * gains.length);
});
