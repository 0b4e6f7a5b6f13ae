import { expect, test } from 'vitest';
import { createGrid, gridToPolygons } from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { ringArea } from '../support/floor-oracle.js';
import { gridOf } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';

test('a grid is plain floor by default, and copies the cells that it is given', () => {
  expect([...createGrid(2, 1).cells]).toEqual([1, 1]);
  const cells = Uint8Array.of(0, 7);
  const grid = createGrid(1, 2, cells);
  cells[0] = 1;
  expect(grid).toEqual({ width: 1, height: 2, cells: Uint8Array.of(0, 7) });
});

test.each([
  [[-1, 2], 'INVALID_ARGUMENT', 'width is -1'],
  [[2, 1.5], 'INVALID_ARGUMENT', 'height is 1.5'],
  [[2, 1, '..'], 'INVALID_ARGUMENT', 'cells is ".."'],
  [[2, 2, [1, 1, 1]], 'INVALID_ARGUMENT', 'cells.length is 3; it must be 4'],
  [[2, 1, [1, NaN]], 'INVALID_ARGUMENT', 'cells[1] is NaN'],
  [[8193, 8192], 'LIMIT_EXCEEDED', '8193 by 8192'],
  [[0, 2 ** 40], 'LIMIT_EXCEEDED', 'a side'],
])('createGrid refuses %j', (args, code, cause) => {
  expectNavError(() => createGrid(...args), code, cause);
});

test("an outline has just its corners, in the game's units, unless collinear ones are kept", () => {
  const options = { cellSize: 16, origin: { x: -8, y: 4 } };
  expect(gridToPolygons(createGrid(3, 2), options)).toEqual({ perimeters: [box(-8, 40, 4, 36)], holes: [], areas: [] });
  expect(gridToPolygons(createGrid(3, 2), { keepCollinear: true }).perimeters[0]).toHaveLength(10);
});

test('an island is a perimeter, and a gap in an area is plain floor again', () => {
  const { perimeters, holes, areas } = gridToPolygons(gridOf('44444', '4###4', '4#2#4', '4###4', '44444'));
  expect([perimeters.map(ringArea), holes.map(ringArea)]).toEqual([[25, 1], [-9]]);
  expect(areas.map(({ ring, type }) => `${type}: ${Math.abs(ringArea(ring))}`)).toEqual(['4: 25', '0: 9', '2: 1']);
});
