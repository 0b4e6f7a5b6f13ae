import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { locate, navMeshFromConvexPolygons, navMeshFromTriangles, nearestPoint } from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { cornersOf, distance, ringArea, wallsOf } from '../support/floor-oracle.js';
import { describeWithShared } from '../support/shared.js';
import { deckSurface, readGlbSurface, readIronHarvestSurface, slab, surfaceOf } from '../support/surfaces.js';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const floorArea = (mesh) => sum(cornersOf(mesh).map(ringArea));
const wallLength = (mesh) => sum(wallsOf(mesh).map(([a, b]) => distance(a, b)));
const rectangle = (x0, x1, y0, y1) => slab(x0, x1, y0, y1, 0).map(([x, y]) => ({ x, y }));

/** The square `[0,64]` cut into rectangles, which meet at T-junctions, and then turned. */
const tilings = fc
  .tuple(fc.array(fc.tuple(fc.nat(), fc.boolean(), fc.nat()), { maxLength: 40, size: 'max' }), fc.nat(628))
  .map(([cuts, turn]) => {
    const tiles = [[0, 64, 0, 64]];
    for (const [pick, isAcross, place] of cuts) {
      const tile = tiles[pick % tiles.length];
      const low = isAcross ? 0 : 2;
      if (tile[low + 1] - tile[low] < 2) continue;
      const cut = tile[low] + 1 + (place % (tile[low + 1] - tile[low] - 1));
      tiles.push(tile.with(low, cut));
      tile[low + 1] = cut;
    }
    const [cos, sin] = [Math.cos(turn / 100), Math.sin(turn / 100)];
    const rings = tiles.map((tile) =>
      rectangle(...tile).map(({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos })),
    );
    return rings.map((ring, i) => (i % 3 ? ring : ring.toReversed()));
  });

function expectWholeSquare(mesh, digits) {
  expect(mesh.regionCount).toBe(1);
  expect(Math.min(...cornersOf(mesh).map(ringArea))).toBeGreaterThan(0.01);
  expect(floorArea(mesh) / 64 ** 2).toBeCloseTo(1, digits);
  expect(wallLength(mesh) / 256).toBeCloseTo(1, digits);
}

describe('navMeshFromConvexPolygons', () => {
  test('a tiling has no wall inside it', () => {
    fc.assert(fc.property(tilings, (rings) => expectWholeSquare(navMeshFromConvexPolygons(rings), 9)));
  });

  test('nor has one whose corners are off by less than the weld distance', () => {
    fc.assert(
      fc.property(tilings, fc.infiniteStream(fc.integer({ min: -15, max: 15 })), (rings, noise) => {
        const shake = (value) => value + noise.next().value / 1e4;
        const shaken = rings.map((ring) => ring.map(({ x, y }) => ({ x: shake(x), y: shake(y) })));
        expectWholeSquare(navMeshFromConvexPolygons(shaken, { weld: 0.01 }), 3);
      }),
    );
  });

  test('a gap wider than the weld distance, or a touch at a corner, does not join', () => {
    const apart = [rectangle(0, 4, 0, 4), rectangle(4.1, 8, 1, 3)];
    expect(navMeshFromConvexPolygons(apart, { weld: 0.09 }).regionCount).toBe(2);
    expect(navMeshFromConvexPolygons(apart, { weld: 0.11 }).regionCount).toBe(1);
    expect(navMeshFromConvexPolygons([rectangle(0, 4, 0, 4), rectangle(4, 8, 4, 8)]).regionCount).toBe(2);
  });

  test('repeated and collinear points, and rings of no area, leave no trace', () => {
    const [a, b, c, d] = rectangle(0, 4, 0, 4);
    const mesh = navMeshFromConvexPolygons([
      [{ x: 1, y: 0 }, b, b, c, { x: 2, y: 4 }, d, a, { x: 1, y: 0 }],
      [],
      [a, b, a],
      [c, c, c],
    ]);
    expect([mesh.triangleCount, floorArea(mesh), mesh.heights]).toEqual([2, 16, null]);
    expect(navMeshFromConvexPolygons([]).triangleCount).toBe(0);
  });

  test('a dent, a crossing and a bad point are refused by place', () => {
    const [a, b, c, d] = rectangle(0, 4, 0, 4);
    const build = (ring) => () => navMeshFromConvexPolygons([[a, b, c], ring]);
    expectNavError(build([a, b, c, { x: 2, y: 3 }, d]), 'INVALID_ARGUMENT', 'rings[1] is not convex at point 3');
    expectNavError(build([a, c, b, d]), 'INVALID_ARGUMENT', 'not convex');
    expectNavError(build([a, b, c, d, a, b, c, d]), 'INVALID_ARGUMENT', 'not convex');
    expectNavError(build([a, b, { x: 1, y: NaN }]), 'INVALID_ARGUMENT', 'rings[1][2].y is NaN');
  });
});

describe('navMeshFromTriangles', () => {
  test('a sloping tiling in float32 is welded whole and keeps its heights', () => {
    fc.assert(
      fc.property(tilings, (rings) => {
        const { positions } = surfaceOf(rings.map((ring) => ring.map(({ x, y }) => [x, x / 2 + y / 4, y])));
        const mesh = navMeshFromTriangles({ positions: Float32Array.from(positions) });
        expectWholeSquare(mesh, 5);
        const { x, y, z } = nearestPoint(mesh, { x: 20, y: 30 });
        expect(z).toBeCloseTo(x / 2 + y / 4, 4);
      }),
    );
  });

  test('floors above one another join only by their ramps', () => {
    const mesh = navMeshFromTriangles(deckSurface());
    expect([mesh.regionCount, floorArea(mesh), wallLength(mesh)]).toEqual([1, 228, 104]);
    expect([0.5, 3].map((z) => nearestPoint(mesh, { x: 5, y: 8, z }).z)).toEqual([0, 4]);
  });

  test('upright, repeated and degenerate faces are left out', () => {
    const riser = [
      [4, 0, 0],
      [4, 4, 0],
      [4 + 1e-7, 4, 1],
      [4 - 1e-7, 0, 1],
    ];
    const line = [
      [0, 0, 0],
      [1, 0, 0],
      [2, 0, 0],
      [2, 0, 0],
    ];
    const [a, b, c, d] = slab(0, 4, 0, 4, 0);
    const mesh = navMeshFromTriangles(surfaceOf([[a, b, c, d], [a, d, c, b], riser, line, slab(4, 8, 0, 4, 1)]));
    expect([mesh.triangleCount, mesh.regionCount, mesh.vertices.length]).toEqual([4, 2, 16]);
    expect(navMeshFromTriangles({ positions: [], indices: [] }).triangleCount).toBe(0);
  });

  test.each([
    [{ positions: [0, 0] }, 'positions.length is 2'],
    [{ positions: [0, 0, NaN], indices: [] }, 'positions[2] is NaN'],
    [{ positions: [0, 0, 0], indices: [0, 0, 1] }, 'indices[2] is 1'],
    [{ positions: [0, 0, 0], indices: [0, '0', 0] }, 'indices[1] is "0"'],
    [{ positions: [], up: 'x' }, 'up is "x"'],
    [{}, 'positions is undefined'],
  ])('refuses %j', (surface, cause) => expectNavError(() => navMeshFromTriangles(surface), 'INVALID_ARGUMENT', cause));

  test('refuses a huge input at once', () => {
    expectNavError(() => navMeshFromTriangles({ positions: new Array(3e9) }), 'LIMIT_EXCEEDED', 'vertices');
  });
});

describeWithShared('shared surfaces', () => {
  test.each([
    ['level.nav', 552, 551],
    ['yuka-house', 92, 89],
    ['dive', 248, 235],
  ])('%s is welded, and each face is found at its own height', (name, triangleCount, vertexCount) => {
    const { positions, indices } = readGlbSurface(name);
    const mesh = navMeshFromTriangles({ positions, indices });
    expect([mesh.triangleCount, mesh.heights.length]).toEqual([triangleCount, vertexCount]);
    for (let i = 0; i < indices.length; i += 3) {
      const [x, z, y] = [0, 1, 2].map((axis) => sum([0, 1, 2].map((k) => positions[3 * indices[i + k] + axis])) / 3);
      expect(nearestPoint(mesh, { x, y, z })).toMatchObject({ distance: 0, z: expect.closeTo(z, 4) });
    }
  });

  test('Iron Harvest keeps every walkable face', () => {
    const mesh = navMeshFromTriangles(readIronHarvestSurface());
    expect(mesh.triangleCount).toBe(3860);
    for (let tri = 0; tri < 3860; tri++) {
      expect(locate(mesh, { x: mesh.centroids[2 * tri], y: mesh.centroids[2 * tri + 1] })).toBe(tri);
    }
  });
});

test('a flat surface with z up, given without `up`, is refused and not taken for a wall', () => {
  const positions = [0, 0, 0, 4, 0, 0, 0, 4, 0];
  expect(() => navMeshFromTriangles({ positions })).toThrow("set the up axis to 'z'");
  expect(navMeshFromTriangles({ positions, up: 'y' }).triangleCount).toBe(0);
});
