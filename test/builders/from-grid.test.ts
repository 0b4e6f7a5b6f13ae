import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGrid, locate, navMeshFromGrid, parseGrid, WallMarker } from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { distance, wallsOf } from '../support/floor-oracle.js';
import { gridOf, noisyGrids, paintGrid, piecesOf } from '../support/grids.js';
import { expectSoundMesh, floorArea } from '../support/mesh-validator.js';
import { describeWithShared, GRID_MAPS, readData } from '../support/shared.js';

const countFloor = ({ cells }) => cells.filter((cell) => cell > 0).length;
const valueAt = (mesh, x, y) => (mesh.areaTypes[locate(mesh, { x, y })] ?? -1) + 1;
const valuesAt = (mesh, { width, cells }, dx, dy) =>
  cells.map((_, i) => valueAt(mesh, (i % width) + dx, Math.floor(i / width) + dy));

test('the mesh covers just the floor cells, with their types and their 4-connected regions', () => {
  fc.assert(
    fc.property(noisyGrids, fc.boolean(), (grid, keepCollinear) => {
      const mesh = navMeshFromGrid(grid, { keepCollinear });
      expectSoundMesh(mesh);
      expect(floorArea(mesh)).toBe(countFloor(grid));
      expect(valuesAt(mesh, grid, 0.13, 0.71)).toEqual(grid.cells);
      expect(mesh.regionCount).toBe(piecesOf(grid).length);
      if (keepCollinear) expect(wallsOf(mesh).filter(([a, b]) => distance(a, b) !== 1)).toEqual([]);
    }),
    { numRuns: 200 },
  );
});

test('smoothing adds no floor, keeps every cell centre and its type, and changes no region', () => {
  fc.assert(
    fc.property(noisyGrids, fc.boolean(), (grid, keepCollinear) => {
      const mesh = navMeshFromGrid(grid, { smooth: true, keepCollinear });
      expectSoundMesh(mesh);
      expect(valuesAt(mesh, grid, 0.5, 0.5)).toEqual(grid.cells);
      for (const [dx, dy] of [0.1, 0.9].flatMap((x) => [0.1, 0.9].map((y) => [x, y]))) {
        expect(valuesAt(mesh, grid, dx, dy).filter((value, i) => value > 0 && value !== grid.cells[i])).toHaveLength(0);
      }
      expect(mesh.regionCount).toBe(piecesOf(grid).length);
    }),
    { numRuns: 200 },
  );
});

test('smoothing makes one diagonal of a staircase, and leaves a narrow one alone', () => {
  const wide = navMeshFromGrid(
    paintGrid(10, 10, (x, y) => x + y > 5),
    { smooth: true },
  );
  expect(wallsOf(wide)).toContainEqual([
    { x: 1, y: 6 },
    { x: 6, y: 1 },
  ]);
  const narrow = paintGrid(10, 10, (x, y) => x === y || x === y + 1);
  expect(floorArea(navMeshFromGrid(narrow, { smooth: true }))).toBe(19);
});

test('a border between types may end in the middle of a diagonal', () => {
  const mesh = navMeshFromGrid(gridOf('1111', '#111', '##..', '###.'), { smooth: true });
  expectSoundMesh(mesh);
  expect([floorArea(mesh), mesh.regionCount]).toEqual([9, 1]);
});

test("culling drops just the regions below the area, measured in the game's units", () => {
  fc.assert(
    fc.property(noisyGrids, fc.nat(8), (grid, minCells) => {
      const mesh = navMeshFromGrid(grid, { cellSize: 2, minRegionArea: 4 * minCells });
      const kept = piecesOf(grid).filter((piece) => piece.length >= minCells);
      expect([mesh.regionCount, floorArea(mesh)]).toEqual([kept.length, 4 * kept.flat().length]);
    }),
  );
});

test('cellSize and origin place the mesh, even where they round', () => {
  fc.assert(
    fc.property(noisyGrids, (grid) => {
      const mesh = navMeshFromGrid(grid, { cellSize: 0.1, origin: { x: 1e7 + 0.1, y: -3 } });
      expectSoundMesh(mesh, false);
      expect(mesh.vertices).toEqual(navMeshFromGrid(grid).vertices.map((v, i) => (i % 2 ? -3 : 1e7 + 0.1) + v * 0.1));
    }),
  );
});

test('floor that touches at a corner is two regions', () => {
  const mesh = navMeshFromGrid(gridOf('..##', '..##', '##..', '##..'));
  expect([floorArea(mesh), mesh.regionCount, mesh.triangleCount]).toEqual([8, 2, 4]);
});

test('markers tell a hole from the perimeters round it and in it', () => {
  const { markers } = navMeshFromGrid(gridOf('.....', '.###.', '.#.#.', '.###.', '.....'));
  const count = (marker) => markers.filter((other) => other === marker).length;
  expect([count(WallMarker.perimeter), count(WallMarker.hole)]).toEqual([8, 4]);
});

test.each([createGrid(0, 0), createGrid(5, 0), gridOf('##', '##')])('no floor gives an empty mesh', (grid) => {
  expect(navMeshFromGrid(grid, { smooth: true, minRegionArea: 1 })).toMatchObject({ triangleCount: 0, regionCount: 0 });
});

test.each([
  ['a checkerboard', paintGrid(64, 64, (x, y) => (x + y) % 2)],
  ['long walls between combs', paintGrid(600, 12, (x, y) => y % 4 > 1 || (y % 4 === 1 && x % 2))],
  ['a stack of long stripes', paintGrid(30_000, 16, (x, y) => y % 2 && x > y % 3)],
  ['the longest row', createGrid(1_048_576, 1)],
])('%s builds', (_, grid) => {
  const mesh = navMeshFromGrid(grid);
  expectSoundMesh(mesh);
  expect(floorArea(mesh)).toBe(countFloor(grid));
});

test.each([
  [null, undefined, 'grid is null'],
  [{ width: 2, height: 2, cells: [1, 1, 1] }, undefined, 'grid.cells.length is 3'],
  [{ width: 1, height: 1, cells: [256] }, undefined, 'grid.cells[0] is 256'],
  [createGrid(2, 2), null, 'options is null'],
  [createGrid(2, 2), { cellSize: 0 }, 'options.cellSize is 0'],
  [createGrid(2, 2), { cellSize: 1e15 }, 'within ±1e15'],
  [createGrid(2, 2), { cellSize: 1e-9, origin: { x: 1e9, y: 0 } }, 'for this grid and origin'],
  [createGrid(2, 2), { origin: { x: NaN, y: 0 } }, 'options.origin.x is NaN'],
  [createGrid(2, 2), { smooth: 1 }, 'options.smooth is 1'],
  [createGrid(2, 2), { minRegionArea: -1 }, 'options.minRegionArea is -1'],
])('bad input %# is refused by name', (grid, options, cause) => {
  expectNavError(() => navMeshFromGrid(grid, options), 'INVALID_ARGUMENT', cause);
});

describeWithShared('game maps', () => {
  test.each(GRID_MAPS)('%s has the area of its floor cells', (name) => {
    const grid = parseGrid(readData(`movingai/${name}.map`));
    const mesh = navMeshFromGrid(grid);
    expect(floorArea(mesh)).toBe(countFloor(grid));
    if (mesh.triangleCount < 10_000) expectSoundMesh(mesh);
  });
});

test('opening one door among rooms re-cuts only the triangles beside it', () => {
  const isFloor = (x, y) => (x % 8 > 0 || y % 8 === 4) && (y % 8 > 0 || x % 8 === 4) && x * y > 0;
  const [open, shut] = [isFloor, (x, y) => isFloor(x, y) && (x !== 40 || y !== 44)].map((valueAt) => {
    const { vertices, triangles, triangleCount } = navMeshFromGrid(paintGrid(96, 96, valueAt));
    const cornersOf = (tri) => [...triangles.subarray(3 * tri, 3 * tri + 3)];
    const places = (tri) => cornersOf(tri).map((v) => `${vertices[2 * v]},${vertices[2 * v + 1]}`);
    return new Set(Array.from({ length: triangleCount }, (_, tri) => places(tri).sort().join()));
  });
  expect(open.size).toBeGreaterThan(1000);
  expect([...open].filter((triangle) => !shut.has(triangle)).length).toBeLessThan(16);
});
