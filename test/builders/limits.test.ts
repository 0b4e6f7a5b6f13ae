import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkTangle } from '../../src/geometry/cdt/crossing-limit.js';
import { createDelaunay } from '../../src/geometry/cdt/delaunay.js';
import { countCorners } from '../../src/geometry/grid/corner-limit.js';
import { createField } from '../../src/geometry/grid/field.js';
import { readGridOptions } from '../../src/geometry/grid/options.js';
import { traceOutline } from '../../src/geometry/grid/trace.js';
import { createGrid, navMeshFromGrid, navMeshFromPolygons } from '../../src/geometry/index.js';
import { inCircle } from '../../src/geometry/primitives/predicates.js';
import { expectNavError } from '../support/errors.js';
import { noisyGrids } from '../support/grids.js';
import { ringOf } from '../support/polygon-oracle.js';

test('counting corners agrees with tracing them', () => {
  fc.assert(
    fc.property(noisyGrids, (grid) => {
      const field = createField(grid, readGridOptions(grid, {}));
      expect(countCorners(field, Infinity)).toBe(traceOutline(field).cornerCount);
    }),
    { numRuns: 300 },
  );
});

test('a checkerboard of 4,096 cells a side is refused', () => {
  const grid = createGrid(4096, 4096);
  for (let i = 0; i < grid.cells.length; i++) grid.cells[i] = (i + (i >> 12)) & 1;
  expectNavError(() => navMeshFromGrid(grid), 'LIMIT_EXCEEDED', '16777216 corners');
});

/** Level and upright lines, each as x0, y0, x1, y1, of which every two unlike ones cross. */
const plaid = (rows, columns) => [
  ...Array.from({ length: rows }, (_, y) => [-1, y, columns, y]),
  ...Array.from({ length: columns }, (_, x) => [x, -1, x, rows]),
];

test('crossings are counted without being made, and the limit is exact', () => {
  const check = (lines) => {
    const { cdt, vertexOf } = createDelaunay(new Float64Array(lines.flat()), inCircle);
    checkTangle(cdt, vertexOf);
  };
  expect(() => check(plaid(1024, 2048))).not.toThrow();
  expectNavError(() => check(plaid(1025, 2048)), 'LIMIT_EXCEEDED', '2097152 times');
});

test('walls that cross too often are refused', () => {
  const walls = plaid(1500, 1500).map((line) => ringOf(...line));
  expectNavError(() => navMeshFromPolygons({ perimeters: [], walls }), 'LIMIT_EXCEEDED', '2097152 times');
});
