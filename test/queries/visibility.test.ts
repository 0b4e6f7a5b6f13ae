import fc from 'fast-check';
import { expect, test } from 'vitest';
import { navMeshFromTriangles, visibilityPolygon } from '../../src/geometry/index.js';
import {
  between,
  cross,
  distance,
  distanceToFloor,
  ringArea,
  segmentsCross,
  sidesOf,
  wallsOf,
} from '../support/floor-oracle.js';
import { coarsePoints, emptyMesh, finePoints, latticeMeshes } from '../support/lattice-meshes.js';
import { at, DISTORTIONS, distort, pillarRoom, pinchedRoom } from '../support/rooms.js';
import { deckSurface } from '../support/surfaces.js';

const ringHolds = (ring, point) =>
  sidesOf(ring).filter(([a, b]) => a.y > point.y !== b.y > point.y && cross(a, b, point) > 0 === b.y > a.y).length %
    2 ===
  1;

test.each(DISTORTIONS)('the ring holds just the points in sight and in range under %j', (distortion) => {
  const samples = fc.array(finePoints, { minLength: 60, maxLength: 60 });
  const ranges = fc.constantFrom(Infinity, 0.5, 1, 2.3);
  fc.assert(
    fc.property(latticeMeshes(), fc.oneof(coarsePoints, finePoints), ranges, samples, (exact, eye, range, points) => {
      const { mesh, place } = distort(exact, distortion);
      const ring = visibilityPolygon(mesh, place(eye), { range: range * distortion.scale });
      const walls = wallsOf(exact);
      expect(ring.length > 0).toBe(distanceToFloor(exact, eye) === 0);
      for (const point of points.map((far, i) => between(eye, far, i % 2 ? 0.99 : 0.3))) {
        if (Math.abs(distance(eye, point) / range - 1) < 4e-4) continue;
        const isSeen =
          distance(eye, point) < range &&
          distanceToFloor(exact, point) === 0 &&
          !walls.some((wall) => segmentsCross(wall, [eye, point]));
        expect(ringHolds(ring, place(point))).toBe(isSeen);
      }
    }),
    { numRuns: 150 },
  );
});

test('a pillar casts an exact shadow, and straight walls have no corners', () => {
  const ring = visibilityPolygon(pillarRoom(), at(0, 5));
  const corners = [at(0, 0), at(10, 0), at(10, 2.5), at(4, 4), at(4, 6), at(10, 7.5), at(10, 10), at(0, 10)];
  expect(ring).toHaveLength(corners.length);
  expect(ring).toEqual(expect.arrayContaining(corners));
  expect(ringArea(ring)).toBe(79);
});

test('an eye where floors touch sees both', () => {
  expect(ringArea(visibilityPolygon(pinchedRoom(), at(5, 5)))).toBe(50);
});

test('a range gives a disc in the open, and a half disc at a wall', () => {
  const areaAt = (eye) => ringArea(visibilityPolygon(pillarRoom(), eye, { range: 1.5 })) / (Math.PI * 1.5 ** 2);
  expect(areaAt(at(2.2, 2.1))).toBeCloseTo(1, 3);
  expect(areaAt(at(2.5, 0))).toBeCloseTo(0.5, 3);
  expect(areaAt(at(2.5, 1e-11))).toBeCloseTo(0.5, 3);
});

test('the view keeps to the floor that z picks', () => {
  const mesh = navMeshFromTriangles(deckSurface());
  expect(ringHolds(visibilityPolygon(mesh, at(5, 8, 4)), at(18, 8))).toBe(true);
  expect(ringHolds(visibilityPolygon(mesh, at(5, 8, 4)), at(5, 2))).toBe(false);
  expect(ringHolds(visibilityPolygon(mesh, at(5, 8, 0)), at(5, 2))).toBe(true);
});

test('nothing is seen on an empty mesh or with no range', () => {
  expect(visibilityPolygon(emptyMesh(), at(0, 0))).toEqual([]);
  expect(visibilityPolygon(pillarRoom(), at(1, 1), { range: 0 })).toEqual([]);
});
