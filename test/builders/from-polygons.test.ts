import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gridToPolygons, locate, navMeshFromGrid, navMeshFromPolygons, WallMarker } from '../../src/geometry/index.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { expectNavError } from '../support/errors.js';
import { distance, ringArea, wallsOf } from '../support/floor-oracle.js';
import { gridOf, noisyGrids, paintGrid, piecesOf } from '../support/grids.js';
import { expectSoundMesh, floorArea } from '../support/mesh-validator.js';
import { box, isNearOutline, ringHolds, ringOf, samplesOf, tangledMaps } from '../support/polygon-oracle.js';
import { describeWithShared, readData, sharedPath } from '../support/shared.js';

const valueAt = (mesh, point) => (mesh.areaTypes[locate(mesh, point)] ?? -1) + 1;
const areaOfType = (mesh, type) => mesh.areas.reduce((sum, area, t) => sum + (mesh.areaTypes[t] === type) * area, 0);

function wallLength(mesh, marker) {
  const markers = mesh.markers.filter((other) => other !== 0);
  return wallsOf(mesh).reduce((sum, [a, b], i) => sum + (markers[i] === marker) * distance(a, b), 0);
}

function moved({ areas = [], ...lists }, move) {
  return {
    ...Object.fromEntries(Object.entries(lists).map(([name, rings]) => [name, rings.map((ring) => ring.map(move))])),
    areas: areas.map(({ ring, type }) => ({ ring: ring.map(move), type })),
  };
}

const turned = (angle, scale, offset) => (p) => ({
  x: offset + scale * (p.x * Math.cos(angle) - p.y * Math.sin(angle)),
  y: scale * (p.x * Math.sin(angle) + p.y * Math.cos(angle)) - offset,
});

test.each([
  [3, 0, 1, 0],
  [5, 0, 1, 0],
  [1_000_003, 0, 1, 0],
  [4, 0.3, 1, 0],
  [5, 1, 1e-9, 0],
  [6, 2, 1e9, 0],
  [5, 0.7, 1, 10000000.1],
])(
  "tangled rings give the oracle's floor: lattice %d, angle %d, scale %d, offset %d",
  (steps, angle, scale, offset) => {
    const move = turned(angle, scale, offset);
    fc.assert(
      fc.property(tangledMaps(steps), (map) => {
        const mesh = navMeshFromPolygons(moved(map, move));
        const samples = samplesOf(map);
        expectSoundMesh(mesh);
        for (const type of [0, 1, 2]) {
          const expected = samples.reduce((sum, { value, area }) => sum + (value === type + 1) * area, 0);
          expect(areaOfType(mesh, type) / scale / scale).toBeCloseTo(expected, offset ? 5 : 8);
        }
        expect(samples.filter((p) => p.area > 1e-3 && valueAt(mesh, move(p)) !== p.value)).toEqual([]);
        // Rounding opens no gap and leaves no crumb.
        expect(mesh.regionCount).toBe(navMeshFromPolygons(map).regionCount);
      }),
      { numRuns: Number(process.env.RUNS ?? 25) },
    );
  },
);

test.each([1e-16, 1e-15, 1e-14, 1e-13, 1e-11])('many copies of a star, each off by %d, give that star', (noise) => {
  const random = createRandom(7);
  const star = Array.from({ length: 7 }, (_, i) => turned((6 * Math.PI * i) / 7, 1, 0)({ x: 1, y: 0 }));
  const shake = ({ x, y }) => ({ x: x + noise * random(), y: y + noise * random() });
  const mesh = navMeshFromPolygons({ perimeters: Array.from({ length: 20 }, () => star.map(shake)) });
  expectSoundMesh(mesh);
  expect(floorArea(mesh)).toBeCloseTo(floorArea(navMeshFromPolygons({ perimeters: [star] })), 8);
});

test("a grid's polygons give the grid's own mesh", () => {
  fc.assert(
    fc.property(noisyGrids, fc.boolean(), fc.constantFrom(1, 0.1), (grid, smooth, cellSize) => {
      const options = { smooth, cellSize, origin: { x: -3, y: 7 } };
      const polygons = gridToPolygons(grid, options);
      const [mesh, direct] = [navMeshFromPolygons(polygons), navMeshFromGrid(grid, options)];
      expect(polygons.perimeters.map((ring) => ringArea(ring) > 0)).toEqual(piecesOf(grid).map(() => true));
      expect(mesh.regionCount).toBe(direct.regionCount);
      for (const type of [0, 1, 2, 254]) expect(areaOfType(mesh, type)).toBeCloseTo(areaOfType(direct, type), 9);
      for (const marker of [1, 2]) expect(wallLength(mesh, marker)).toBeCloseTo(wallLength(direct, marker), 9);
    }),
    { numRuns: 150 },
  );
});

test.each([
  ['touches its hole at a corner', gridOf('.....', '..##.', '.#.#.', '.###.', '.....')],
  ['lies in other islands', paintGrid(21, 21, (x, y) => Math.max(Math.abs(x - 10), Math.abs(y - 10)) % 2 === 0)],
])("a grid's island that %s is kept", (_, grid) => {
  expect(floorArea(navMeshFromPolygons(gridToPolygons(grid)))).toBe(piecesOf(grid).flat().length);
});

test('a hole spares only an island, and an obstacle spares nothing', () => {
  const [outer, middle, inner] = [box(0, 10, 0, 10), box(2, 8, 2, 8), box(4, 6, 4, 6)];
  const areaOf = (polygons) => floorArea(navMeshFromPolygons(polygons));
  expect(areaOf({ perimeters: [outer, inner], holes: [middle] })).toBe(68);
  expect(areaOf({ perimeters: [inner], holes: [middle] })).toBe(0);
  expect(areaOf({ perimeters: [outer, middle], holes: [middle] })).toBe(64);
  expect(areaOf({ perimeters: [outer, inner], holes: [box(2, 12, 2, 8)] })).toBe(52);
  expect(areaOf({ perimeters: [outer, inner], obstacles: [middle] })).toBe(64);
});

test('markers tell what made each wall, and a wall across the floor divides it', () => {
  const mesh = navMeshFromPolygons({
    perimeters: [box(0, 6, 0, 10), box(4, 10, 0, 10)],
    holes: [box(1, 2, 1, 2)],
    obstacles: [box(7, 9, 1, 3)],
    walls: [ringOf(-1, 5, 11, 5)],
    areas: [{ ring: box(3, 5, 3, 12), type: 7 }],
  });
  expect(Object.values(WallMarker).map((marker) => wallLength(mesh, marker))).toEqual([40, 4, 20, 8]);
  expect([mesh.regionCount, areaOfType(mesh, 7)]).toEqual([2, 14]);
});

test('untidy rings join at a T-junction', () => {
  const perimeters = [ringOf(0, 0, 3, 0, 3, 0, 6, 0, 6, 6, 0, 6, 0, 0), box(6, 10, 2, 4).reverse()];
  const mesh = navMeshFromPolygons({ perimeters });
  expectSoundMesh(mesh);
  expect([floorArea(mesh), mesh.regionCount]).toEqual([44, 1]);
});

test.each([0, 10000000.1])('holes may overlap, cross the outline or lie outside, at offset %d', (offset) => {
  const move = turned(0, 1, offset);
  const map = { perimeters: [box(0, 12, 0, 8)], holes: [box(3, 6, 2, 5), box(5, 8, 4, 9), box(20, 22, 0, 2)] };
  const mesh = navMeshFromPolygons(moved(map, move));
  expect(floorArea(mesh)).toBeCloseTo(76, 6);
  expect(locate(mesh, move({ x: 5.5, y: 4.5 }))).toBe(-1);
});

test('a vast or distant hole does not blur the floor', () => {
  const holes = [box(-1e15, 1e15, 4, 4.5), box(1e14, 1e15, 1e14, 1e15), box(1, 1.25, 1, 2)];
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 10, 0, 10)], holes });
  expect([floorArea(mesh), mesh.regionCount]).toEqual([94.75, 2]);
});

test('a small map at the edge of the range keeps its shape', () => {
  const map = { perimeters: [box(0, 10, 0, 10)], holes: [box(1, 2, -1, 9)] };
  expect(floorArea(navMeshFromPolygons(moved(map, turned(0, 1, 9e14))))).toBe(91);
});

test('holes may touch at a corner', () => {
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 10, 0, 10)], holes: [box(2, 5, 2, 5), box(5, 8, 5, 8)] });
  expect(floorArea(mesh)).toBe(82);
});

test.each([[[]], [[[]]], [[ringOf(0, 0, 1, 1)]], [[ringOf(0, 0, 1, 1, 2, 2)]], [[ringOf(0, 0, 5e-324, 0, 0, 1e-200)]]])(
  'perimeters with no area give an empty mesh (%#)',
  (perimeters) => expect(navMeshFromPolygons({ perimeters }).triangleCount).toBe(0),
);

test.each([
  [undefined, 'polygons is undefined'],
  [{}, 'perimeters is undefined'],
  [{ perimeters: box(0, 1, 0, 1) }, 'perimeters[0] is an object'],
  [{ perimeters: [], holes: [[{ x: 0, y: 0 }, null]] }, 'holes[0][1] is null'],
  [{ perimeters: [], walls: [ringOf(0, 0, 1, Infinity)] }, 'walls[0][1].y is Infinity'],
  [{ perimeters: [], areas: [{ ring: [], type: 255 }] }, 'areas[0].type is 255'],
  [{ perimeters: [], areas: [{ type: 1 }] }, 'areas[0].ring is undefined'],
])('bad input %# is refused by name', (polygons, cause) => {
  expectNavError(() => navMeshFromPolygons(polygons), 'INVALID_ARGUMENT', cause);
});

describeWithShared("earcut's polygons", () => {
  const names = readdirSync(sharedPath('data/polygons/earcut')).filter((name) => name !== 'expected.json');
  test.each(names)("%s has the oracle's floor", (name) => {
    const rings = JSON.parse(readData(`polygons/earcut/${name}`)).map((ring) => ringOf(...ring.flat()));
    const [outline, ...holes] = rings;
    const mesh = navMeshFromPolygons({ perimeters: [outline], holes });
    expectSoundMesh(mesh);
    // Points near the drawing's own corners find missing floor, and centroids find floor too many.
    const random = createRandom(1);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const { minX, maxX } = mesh.bounds;
    const [corners, centroids] = [rings.flat(), ringOf(...mesh.centroids)];
    const near = ({ x, y }, reach) => ({ x: x + reach * (random() - 0.5), y: y + reach * (random() - 0.5) });
    const points = Array.from({ length: 600 }, (_, i) =>
      i % 2 && centroids.length > 0 ? pick(centroids) : near(pick(corners), (maxX - minX || 1) * random() ** 4),
    );
    const isFloor = (p) => ringHolds(outline, p) && !holes.some((hole) => ringHolds(hole, p));
    const wrong = points.filter((p) => isFloor(p) !== locate(mesh, p) >= 0);
    expect(wrong.filter((p) => !isNearOutline(rings, p, 2 * mesh.tolerance))).toEqual([]);
  });
});
