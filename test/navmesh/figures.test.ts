import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  areaTypeAt,
  createGrid,
  createPointSampler,
  describeRegions,
  heightAt,
  locate,
  navMeshFromConvexPolygons,
  navMeshFromGrid,
  navMeshFromTriangles,
  outlineEdges,
} from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { distance, distanceToFloor, wallsOf } from '../support/floor-oracle.js';
import { emptyMesh, finePoints, latticeMeshes } from '../support/lattice-meshes.js';
import { at, screenedRoom } from '../support/rooms.js';
import { deckSurface, slab } from '../support/surfaces.js';

const meshOfBoxes = (...boxes) => navMeshFromConvexPolygons(boxes.map((box) => slab(...box).map(([x, y]) => at(x, y))));
const draw = (mesh, options, count) => Array.from({ length: count }, createPointSampler(mesh, options));
const shareOf = (points, test) => points.filter(test).length / points.length;

test('regions have their triangles, area, centroid and bounds', () => {
  const mesh = meshOfBoxes([0, 6, 0, 2], [0, 2, 2, 6], [10, 11, 0, 1]);
  const [elbow, island] = describeRegions(mesh);
  expect(elbow).toMatchObject({
    area: 20,
    centroid: { x: expect.closeTo(2.2, 12), y: expect.closeTo(2.2, 12) },
    bounds: { minX: 0, minY: 0, maxX: 6, maxY: 6 },
  });
  expect([elbow.triangles.length, island.triangles.length, island.area]).toEqual([5, 2, 1]);
  expect(island.triangles).toContain(locate(mesh, at(10.5, 0.2)));
});

test('the outline lists every wall, and a thin one from both sides', () => {
  const mesh = screenedRoom();
  const edges = outlineEdges(mesh);
  expect(edges.map(({ from, to }) => [from, to])).toEqual(wallsOf(mesh));
  expect(edges.filter(({ twoSided }) => twoSided).map(({ marker }) => marker)).toEqual(Array(14).fill(2));
});

test('heightAt and areaTypeAt read the floor under a point', () => {
  const deck = navMeshFromTriangles(deckSurface());
  expect([at(13, 2), at(5, 8), at(5, 8, 3), at(13, 5)].map((point) => heightAt(deck, point))).toEqual([1, 0, 4, null]);
  const strip = navMeshFromGrid(createGrid(3, 1, Uint8Array.of(1, 8, 0)));
  expect([0.5, 1.5, 2.5].map((x) => areaTypeAt(strip, at(x, 0.5)))).toEqual([0, 7, null]);
  expect(heightAt(strip, at(1, 1))).toBe(0);
});

test('an empty mesh has no regions, outline or points', () => {
  const mesh = emptyMesh();
  expect([describeRegions(mesh), outlineEdges(mesh)]).toEqual([[], []]);
  expect([...draw(mesh, {}, 1), ...draw(mesh, { near: at(0, 0), range: 1 }, 1)]).toEqual([null, null]);
});

describe('random points', () => {
  const split = meshOfBoxes([0, 50, 0, 100], [51, 100, 0, 100]);

  test('are spread by area, over the mesh or one region', () => {
    const mesh = meshOfBoxes([0, 9, 0, 1], [20, 21, 0, 1]);
    const points = draw(mesh, { seed: 3 }, 10000);
    expect(shareOf(points, ({ x }) => x >= 20)).toBeCloseTo(0.1, 1.7);
    expect(shareOf(points, ({ x, y }) => x < 3 && y < 0.5)).toBeCloseTo(0.15, 1.7);
    expect(shareOf(draw(mesh, { region: 1 }, 100), ({ x }) => x >= 20)).toBe(1);
  });

  test('near a point are even, within reach and repeatable', () => {
    const options = { seed: 7, near: at(49.5, 50), range: 2 };
    const points = draw(split, options, 10000);
    expect(shareOf(points, (point) => point.x <= 50 && distance(point, options.near) <= 2)).toBe(1);
    expect(Math.abs(shareOf(points, (point) => distance(point, options.near) <= 1) - 0.3059)).toBeLessThan(0.02);
    expect(draw(split, options, 50)).toEqual(points.slice(0, 50));
    expect(draw(split, { ...options, seed: 8 }, 1)).not.toEqual(points.slice(0, 1));
  });

  test('do not lie behind a wall whose way round leaves the circle', () => {
    const behind = (near) => shareOf(draw(screenedRoom(), { near, range: 2 }, 500), ({ x }) => x > 5);
    expect(behind(at(4.5, 3))).toBe(0);
    expect(behind(at(4.5, 6))).toBeGreaterThan(0.2);
  });

  test('are on the floor and in the circle, whenever any floor is', () => {
    fc.assert(
      fc.property(latticeMeshes(0.25), finePoints, fc.constantFrom(0, 1e-6, 0.3, 2, 1e9), (mesh, near, range) => {
        for (const point of draw(mesh, { near, range }, 20)) {
          expect(point === null).toBe(distanceToFloor(mesh, near) > range);
          if (point === null) continue;
          expect(distanceToFloor(mesh, point)).toBeLessThan(1e-12);
          expect(distance(point, near)).toBeLessThanOrEqual(range);
        }
      }),
    );
  });

  test('keep to the floor that z picks', () => {
    const points = draw(navMeshFromTriangles(deckSurface()), { near: at(5, 7, 4), range: 3 }, 200);
    expect(shareOf(points, ({ y, z }) => y >= 6 && z === 4)).toBe(1);
  });

  test('refuse a region that does not exist, and half a circle', () => {
    expectNavError(() => createPointSampler(split, { region: 2 }), 'INVALID_ARGUMENT', 'options.region is 2');
    expectNavError(() => createPointSampler(split, { near: at(1, 1) }), 'INVALID_ARGUMENT', 'options.range');
  });
});

test('a sampler takes a centre whose coordinates are inherited, as those of a PixiJS point are', () => {
  const mesh = navMeshFromGrid(createGrid(20, 20));
  const centre = { x: 15, y: 5 };
  const [inherited, own] = [Object.create(centre), centre].map((near) =>
    createPointSampler(mesh, { near, range: 2 })(),
  );
  expect(inherited).toEqual(own);
});
