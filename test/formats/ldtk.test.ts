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
  [[level('B', 28, 0)], {}, 'UNSUPPORTED', 'not on one grid'],
  [[{ ...level('B', 0, 0), worldDepth: 1 }], {}, 'UNSUPPORTED', 'different depths'],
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
