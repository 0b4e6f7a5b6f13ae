import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate, nearestPoint, trianglesInBox, withLinks } from '../../src/geometry/index.js';
import { snapSpot } from '../../src/geometry/navmesh/locate.js';
import { createSpot, setSpot } from '../../src/geometry/navmesh/spot.js';
import { expectNavError } from '../support/errors.js';
import {
  convexHolds,
  cornersOf,
  distance,
  distanceBetweenSegments,
  distanceToConvex,
  distanceToFloor,
  sidesOf,
} from '../support/floor-oracle.js';
import { coarsePoints, emptyMesh, finePoints, latticeMeshes, meshOf } from '../support/lattice-meshes.js';

const twoFloors = () =>
  meshOf([0, 0, 20, 0, 0, 20, 0, 0, 4, 0, 0, 4], [3, 4, 5, 0, 1, 2], { heights: [0, 10, 0, 9, 9, 9] });

test('locate finds a triangle that holds the point exactly when there is one', () => {
  fc.assert(
    fc.property(latticeMeshes(), fc.array(fc.oneof(coarsePoints, finePoints)), (mesh, points) => {
      for (const point of points) {
        const holding = cornersOf(mesh).flatMap((tri, i) => (distanceToConvex(tri, point) < 1e-14 ? [i] : []));
        expect(holding.length > 0 ? holding : [-1]).toContain(locate(mesh, point));
      }
    }),
  );
});

test.each([
  [1, 0],
  [1e-9, 0],
  [1e9, 0],
  [1, 10000000.1],
])('nearestPoint is nearest and counts as on the mesh, at scale %d and offset %d', (scale, offset) => {
  const place = (value) => value * scale + offset;
  fc.assert(
    fc.property(latticeMeshes(0.25), fc.array(finePoints), (unit, points) => {
      const mesh = meshOf(unit.vertices.map(place), unit.triangles);
      for (const { x, y } of points) {
        const point = { x: place(x), y: place(y) };
        const nearest = nearestPoint(mesh, point);
        expect(nearest.distance / scale).toBeCloseTo(distanceToFloor(unit, { x, y }), 6);
        expect(distance(point, nearest) / scale).toBeCloseTo(nearest.distance / scale, 6);
        expect(locate(mesh, nearest)).not.toBe(-1);
      }
    }),
    { numRuns: 30 },
  );
});

test('a filter keeps the search to its triangles', () => {
  fc.assert(
    fc.property(latticeMeshes(0.25), finePoints, (mesh, point) => {
      const spot = setSpot(createSpot(), point);
      expect(snapSpot(mesh, spot, (tri) => tri % 7 === 0) % 7).toBe(0);
      const allowed = cornersOf(mesh).filter((_, tri) => tri % 7 === 0);
      expect(spot.distance).toBeCloseTo(Math.min(...allowed.map((tri) => distanceToConvex(tri, point))), 9);
    }),
  );
});

test('trianglesInBox lists just the triangles that touch the box', () => {
  fc.assert(
    fc.property(latticeMeshes(), coarsePoints, fc.nat(4), fc.nat(4), (mesh, { x, y }, width, height) => {
      const [maxX, maxY] = [x + (width + 1) / 4, y + (height + 1) / 4];
      const ring = [
        { x, y },
        { x: maxX, y },
        { x: maxX, y: maxY },
        { x, y: maxY },
      ];
      const touches = (tri) =>
        convexHolds(ring, tri[0]) ||
        convexHolds(tri, ring[0]) ||
        sidesOf(tri).some((side) => sidesOf(ring).some((other) => distanceBetweenSegments(side, other) < 1e-9));
      const expected = cornersOf(mesh).flatMap((tri, i) => (touches(tri) ? [i] : []));
      expect(trianglesInBox(mesh, { minX: x, minY: y, maxX, maxY })).toEqual(expected);
    }),
  );
});

test('z picks the floor, and no z picks the lowest', () => {
  const mesh = twoFloors();
  expect([8, 100, 2, -5, undefined].map((z) => locate(mesh, { x: 1, y: 1, z }))).toEqual([0, 0, 1, 1, 1]);
});

test('nearestPoint keeps to the balcony beside a point, and drops straight down onto a slope', () => {
  const mesh = twoFloors();
  expect(nearestPoint(mesh, { x: 2.1, y: 2.1, z: 9 })).toMatchObject({ x: 2, y: 2, z: 9, triangle: 0 });
  expect(nearestPoint(mesh, { x: 10, y: 2, z: 6 })).toEqual({ x: 10, y: 2, z: 5, triangle: 1, distance: 0 });
});

test('an empty mesh is a miss', () => {
  const mesh = emptyMesh();
  expect(locate(mesh, { x: 0, y: 0 })).toBe(-1);
  expect(nearestPoint(mesh, { x: 1, y: 2 })).toEqual({ x: 1, y: 2, triangle: -1, distance: Infinity });
  expect(trianglesInBox(mesh, mesh.bounds)).toEqual([]);
});

test('a cloned mesh works, and one that went through JSON is refused', () => {
  expect(locate(structuredClone(twoFloors()), { x: 9, y: 1 })).toBe(1);
  expectNavError(() => locate(JSON.parse(JSON.stringify(twoFloors())), { x: 9, y: 1 }), 'INVALID_ARGUMENT', 'mesh is');
});

test('withLinks places the ends, prices by distance, and keeps a link with an end off the floor', () => {
  const mesh = twoFloors();
  const { links, vertices } = withLinks(mesh, [
    { from: { x: 2, y: 1, z: 0 }, to: { x: 2, y: 1, z: 9 } },
    { from: { x: 2, y: 1 }, to: { x: -2, y: 1 }, cost: 3, twoWay: true },
  ]);
  expect([...links.triangles]).toEqual([1, 0, 1, -1]);
  expect([...links.costs]).toEqual([8, 3]);
  expect([...links.twoWay]).toEqual([0, 1]);
  expect(vertices).toBe(mesh.vertices);
  expect(mesh.links.count).toBe(0);
  expectNavError(() => withLinks(mesh, [{ from: { x: 0, y: 0 } }]), 'INVALID_ARGUMENT', 'links[0].to');
});
