import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  locate,
  navMeshFromPolygons,
  navMeshFromTriangles,
  nearestPoint,
  nearestWall,
  slide,
} from '../../src/geometry/index.js';
import {
  between,
  distance,
  distanceBetweenSegments,
  distanceToFloor,
  distanceToSegment,
  wallsOf,
} from '../support/floor-oracle.js';
import { coarsePoints, emptyMesh, finePoints, latticeMeshes } from '../support/lattice-meshes.js';
import { box, ringOf, turned } from '../support/polygon-oracle.js';
import { at, DISTORTIONS, distort, pillarRoom, pinchedRoom, screenedRoom } from '../support/rooms.js';
import { deckSurface } from '../support/surfaces.js';

const clearanceOf = (walls, point) => Math.min(...walls.map((wall) => distanceToSegment(point, wall)));
const manyOf = (points) => fc.array(points, { minLength: 40, maxLength: 40 });

test.each([
  [at(2, 1), at(5, -1), 0, at(5, 0)],
  [at(9, 1), at(12, -3), 0, at(10, 0)],
  [at(3, 5), at(7, 5), 0, at(4, 5)],
  [at(3, 5), at(1000, 5), 0, at(4, 5)],
  [at(3, 4.5), at(6, 7.5), 0, at(4, 7.5)],
  [at(2, 1), at(8, -1), 0.5, at(8, 0.5)],
  [at(9, 1), at(12, -3), 0.5, at(9.5, 0.5)],
  [at(3, 5), at(7, 5), 0.5, at(3.5, 5)],
  [at(2, 0.2), at(8, -1), 0.5, at(8, 0.2)],
  [at(2, 0), at(3, -1), 0.5, at(3, 0)],
])('from %j towards %j with radius %d ends at %j, however the room lies', (from, to, radius, end) => {
  for (const distortion of DISTORTIONS) {
    const { mesh, place } = distort(pillarRoom(), distortion);
    const result = slide(mesh, place(from), place(to), { radius: radius * distortion.scale });
    expect(distance(result, place(end)) / distortion.scale).toBeLessThan(1e-6);
    expect(result.hitWall).toBe(true);
  }
});

test.each(DISTORTIONS)('a point never leaves its region or outruns its step under %j', (distortion) => {
  fc.assert(
    fc.property(latticeMeshes(), manyOf(fc.oneof(coarsePoints, finePoints)), (exact, targets) => {
      const { mesh, place } = distort(exact, distortion);
      let position = at(mesh.centroids[0], mesh.centroids[1]);
      for (const target of targets.map(place)) {
        const next = slide(mesh, position, target);
        expect(mesh.regions[locate(mesh, next)]).toBe(0);
        expect(distance(position, next) - distance(position, target)).toBeLessThan(1e-4 * distortion.scale);
        position = next;
      }
    }),
  );
});

test('a disc keeps its clearance, and goes all the way when nothing is in it', () => {
  fc.assert(
    fc.property(latticeMeshes(0.25), manyOf(finePoints), fc.integer({ min: 1, max: 60 }), (mesh, targets, size) => {
      const walls = wallsOf(mesh);
      const radius = size / 100;
      let position = nearestPoint(mesh, at(3.1, 3.2));
      for (const far of targets) {
        const target = between(position, far, 0.5);
        const next = slide(mesh, position, target, { radius });
        expect(distanceToFloor(mesh, next)).toBeLessThan(1e-12);
        expect(clearanceOf(walls, next)).toBeGreaterThan(Math.min(radius, clearanceOf(walls, position)) - 1e-9);
        if (walls.every((wall) => distanceBetweenSegments(wall, [position, target]) > radius)) {
          expect(next).toMatchObject({ ...target, hitWall: false });
        }
        position = next;
      }
    }),
  );
});

test.each([
  ['a thin wall', screenedRoom(), at(4, 3), at(6, 3), at(5, 3)],
  ['a touch', pinchedRoom(), at(4, 6), at(6, 4), at(5, 5)],
])('pushing at %s for many steps never gets through', (_, mesh, start, target, end) => {
  let position = start;
  for (let step = 0; step < 200; step++) position = slide(mesh, position, target);
  expect(distance(position, end)).toBeLessThan(1e-8);
});

test('a disc pushed in small steps rolls round a corner and on', () => {
  const mesh = pillarRoom();
  let position = at(2, 3.8);
  for (let step = 0; step < 140; step++)
    position = slide(mesh, position, at(position.x + 0.05, position.y), { radius: 0.5 });
  // Of the 7 pushed, rolling from an angle of asin(0.4) loses 0.325.
  expect(position.x).toBeCloseTo(8.675, 1);
  expect(position.y).toBeCloseTo(3.5, 2);
});

test('a slide climbs ramps and keeps to its floor', () => {
  const mesh = navMeshFromTriangles(deckSurface());
  const top = [at(18, 2), at(18, 8), at(5, 8), at(5, 0)].reduce((from, to) => slide(mesh, from, to), at(5, 2, 0));
  expect(top).toMatchObject({ x: 5, y: 6, z: 4 });
});

test('nearestWall agrees with brute force, on the mesh and off it', () => {
  fc.assert(
    fc.property(latticeMeshes(0.25), manyOf(finePoints), (mesh, points) => {
      const walls = wallsOf(mesh);
      for (const point of points) {
        const expected = clearanceOf(walls, point);
        const wall = nearestWall(mesh, point);
        expect([wall.distance, distance(point, wall.point)]).toEqual(Array(2).fill(expect.closeTo(expected, 9)));
        expect(nearestWall(mesh, point, { range: 0.3 }) === null).toBe(expected > 0.3);
      }
    }),
  );
});

test('nearestWall ignores the walls of a floor overhead', () => {
  const mesh = navMeshFromTriangles(deckSurface());
  expect(nearestWall(mesh, at(5, 7, 0))).toEqual({ point: at(5, 10, 0), distance: 3, normal: at(0, -1), marker: 1 });
  expect(nearestWall(mesh, at(5, 7, 4))).toMatchObject({ point: at(5, 6, 4), distance: 1 });
});

test('an empty mesh has no wall and no way', () => {
  expect(nearestWall(emptyMesh(), at(0, 0))).toBeNull();
  expect(slide(emptyMesh(), at(1, 2), at(3, 4))).toEqual({ x: 1, y: 2, triangle: -1, hitWall: false });
});

test('a disc that enters a turned corridor of its own width moves no further than it asks', () => {
  const ring = turned(ringOf(0, 0, 3, 0, 3, 1, 23, 1, 23, 2, 3, 2, 3, 3, 0, 3), 0.5);
  const [from, to] = [at(1.8755567127236539, 2.7337239456669757), at(1.9218155111215636, 2.7527008677246103)];
  const end = slide(navMeshFromPolygons({ perimeters: [ring] }), from, to, { radius: 0.5 });
  expect(distance(from, end)).toBeLessThanOrEqual(distance(from, to));
});

test("at a thin wall's tip, the nearest wall's normal points at whoever asks", () => {
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 20, 0, 20)], walls: [ringOf(2, 10, 10, 10)] });
  for (const side of [-1, 1]) {
    const { normal } = nearestWall(mesh, at(10.6, 10 + 0.8 * side));
    expect(distance(normal, at(0.6, 0.8 * side))).toBeLessThan(1e-12);
  }
});
