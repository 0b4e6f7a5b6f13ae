import { expect, test } from 'vitest';
import { locate, navMeshFromGrid } from '../../src/geometry/index.js';
import { parseLdtk } from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { level, project } from '../support/ldtk-projects.js';
import { floorArea } from '../support/mesh-validator.js';
import { describeWithShared, readData } from '../support/shared.js';

const cellsOf = (text, options) => [...parseLdtk(text, options).grid.cells];

test('levels are joined as they lie, with nothing between them', () => {
  expect(parseLdtk(project([level('A', 8, 0), level('B', -16, 8)]))).toEqual({
    grid: { width: 6, height: 2, cells: Uint8Array.of(0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0) },
    options: { cellSize: 8, origin: { x: -16, y: 0 } },
  });
});

test('a level ends at its own edge, also inside a cell, and leaves its neighbour whole', () => {
  const levelOf = (identifier, worldX, intGridCsv) => ({
    ...{ identifier, worldX, worldY: 0, pxWid: 40, pxHei: 12 },
    layerInstances: [{ __identifier: 'Ground', __cWid: 3, __cHei: 1, __gridSize: 16, intGridCsv }],
  });
  const build = (levels) => {
    const { grid, options } = parseLdtk(project(levels));
    return navMeshFromGrid(grid, options);
  };
  expect(build([levelOf('A', 0, [0, 0, 0])]).bounds).toEqual({ minX: 0, minY: 0, maxX: 40, maxY: 12 });
  const pair = build([levelOf('B', 40, [0, 1, 0]), levelOf('A', 0, [0, 0, 1])]);
  const isFloor = (x) => locate(pair, { x, y: 6 }) >= 0;
  expect([31, 33, 39, 41, 55, 57, 71, 73, 79, 81].filter(isFloor)).toEqual([31, 41, 55, 73, 79]);
});

test('a level of odd size does not make a large world too fine to open', () => {
  const levelOf = (identifier, at, size) => ({
    ...{ identifier, worldX: at, worldY: at, pxWid: size, pxHei: size },
    layerInstances: [{ __identifier: 'Ground', __cWid: 3, __cHei: 3, __gridSize: 16, intGridCsv: Array(9).fill(0) }],
  });
  const floorOf = (far) => {
    const { grid, options } = parseLdtk(project([levelOf('A', 0, 48), levelOf('B', far, 47)]));
    return [options.cellSize, navMeshFromGrid(grid, options).bounds.maxX - far];
  };
  expect(floorOf(160)).toEqual([1, 47]);
  expect(floorOf(9600)).toEqual([4, 44]);
});

test('a world of several depths opens at one of them', () => {
  const at = (name, worldX, worldDepth) => ({ ...level(name, worldX, 0), worldDepth });
  const levels = [at('Cellar', 80, -1), at('Hall', 0, 0), at('Yard', 24, 0), at('Attic', 8, 1)];
  const spanOf = (text, options) => {
    const { grid, options: placing } = parseLdtk(text, options);
    return [placing.origin.x, grid.width];
  };
  const text = project(levels);
  expect(spanOf(text)).toEqual([0, 6]);
  expect(spanOf(text, { depth: -1 })).toEqual([80, 3]);
  expect(spanOf(text, { levels: 'Attic' })).toEqual([8, 3]);
  expect(spanOf(project([], { worlds: [{ identifier: 'House', levels }] }), { levels: 'House' })).toEqual([0, 6]);
  expect(spanOf(project([at('A', 0, 3), at('B', 8, 2)]))).toEqual([8, 3]);
  expectNavError(() => parseLdtk(text, { depth: 2 }), 'NOT_FOUND', 'no depth "2"; the map has "0", "1", "-1"');
  expectNavError(() => parseLdtk(text, { levels: ['Hall', 'Attic'] }), 'UNSUPPORTED', 'different depths');
});

test('values block or become areas, by number or by name', () => {
  const text = project([level('A', 0, 0)]);
  expect(cellsOf(text, { blocked: ['rock'] })).toEqual([1, 0, 1]);
  expect(cellsOf(text, { blocked: [0] })).toEqual([0, 1, 1]);
  expect(cellsOf(text, { areas: { water: 4 } })).toEqual([1, 0, 5]);
});

test('levels may lie in their own files and in named worlds', () => {
  const outside = { ...level('A', 0, 0), layerInstances: null, externalRelPath: 'game/A.ldtkl' };
  const worlds = [
    { identifier: 'Over', levels: [outside] },
    { identifier: 'Under', levels: [level('B', 0, 0)] },
  ];
  const text = project([], { worlds });
  expect(cellsOf(text, { levels: 'Over', files: { 'game/A.ldtkl': JSON.stringify(level('A', 0, 0)) } })).toEqual([
    1, 0, 0,
  ]);
  expectNavError(() => parseLdtk(text, { levels: 'A' }), 'NOT_FOUND', 'game/A.ldtkl');
  expectNavError(() => parseLdtk(text), 'UNSUPPORTED', 'different worlds');
});

test.each([
  [[level('B', -1, -1)], { worldLayout: 'LinearVertical' }, 'UNSUPPORTED', 'linear world'],
  [[level('B', 8e6, 8e6)], {}, 'LIMIT_EXCEEDED', 'limit'],
])('levels that share no grid are refused (%#)', (others, more, code, cause) => {
  expectNavError(() => parseLdtk(project([level('A', 0, 0), ...others], more)), code, cause);
});

test.each([
  [{ layer: 'Walls' }, 'the map has "Ground"'],
  [{ levels: 'Z' }, 'the map has "A"'],
  [{ blocked: ['lava'] }, '"rock"'],
])('%j is answered with the names that exist', (options, cause) => {
  expectNavError(() => parseLdtk(project([level('A', 0, 0)]), options), 'NOT_FOUND', cause);
});

describeWithShared('projects saved by LDtk', () => {
  test.each(['Typical_TopDown_example', 'AutoLayers_2_stamps'])('%s has floor on exactly its empty cells', (name) => {
    const text = readData(`ldtk/${name}.ldtk`);
    const { grid, options } = parseLdtk(text);
    const mesh = navMeshFromGrid(grid, options);
    let area = 0;
    for (const { worldX, worldY, layerInstances } of JSON.parse(text).levels) {
      const { intGridCsv, __cWid: width } = layerInstances.find(({ __type }) => __type === 'IntGrid');
      const centreOf = (i) => ({ x: worldX + 16 * (i % width) + 8, y: worldY + 16 * Math.floor(i / width) + 8 });
      expect(intGridCsv.map((_, i) => (locate(mesh, centreOf(i)) < 0 ? 1 : 0))).toEqual(intGridCsv);
      area += 256 * intGridCsv.filter((value) => value === 0).length;
    }
    expect(floorArea(mesh)).toBe(area);
  });
});
