import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clearCells, createGrid, paintCells } from '../../src/index.js';
import { expectNavError } from '../support/errors.js';
import { distanceToSegment } from '../support/floor-oracle.js';
import { paintGrid, piecesOf } from '../support/grids.js';

const SIDE = 12;
const quarters = (min, max) => fc.noBias(fc.integer({ min: 4 * min, max: 4 * max })).map((n) => n / 4);
const points = (min, max) => fc.record({ x: quarters(min, max), y: quarters(min, max) });
const centreOf = ({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });

function expectPaints(shape, holds) {
  const grid = createGrid(SIDE, SIDE);
  const expected = paintGrid(SIDE, SIDE, (x, y) => (holds(x + 0.5, y + 0.5) ? 7 : 1));
  const count = expected.cells.filter((cell) => cell === 7).length;
  expect([paintCells(grid, shape, 7), grid, paintCells(grid, shape, 7)]).toEqual([count, expected, 0]);
  expect([clearCells(grid, shape), grid]).toEqual([count, createGrid(SIDE, SIDE)]);
}

test('cells, discs and rectangles paint the cells whose centres they hold, on or off the grid', () => {
  fc.assert(
    fc.property(points(-4, 16), quarters(0, 8), quarters(0, 8), (at, width, height) => {
      const centre = centreOf(at);
      expectPaints(at, (x, y) => x === centre.x && y === centre.y);
      expectPaints({ ...at, radius: width }, (x, y) => (x - centre.x) ** 2 + (y - centre.y) ** 2 <= width ** 2);
      expectPaints({ ...at, width, height }, (x, y) => x >= at.x && x < at.x + width && y >= at.y && y < at.y + height);
    }),
  );
});

test('a line is one unbroken piece of the fewest cells, close to the segment', () => {
  fc.assert(
    fc.property(points(0, 11), points(0, 11), (from, to) => {
      const grid = paintGrid(SIDE, SIDE, () => 0);
      const [a, b] = [from, to].map(centreOf);
      expect(clearCells(grid, { from, to })).toBe(1 + Math.abs(a.x - b.x) + Math.abs(a.y - b.y));
      const [piece, ...others] = piecesOf(grid);
      const centres = piece.map((cell) => centreOf({ x: cell % SIDE, y: cell / SIDE }));
      expect([centres, others]).toEqual([expect.arrayContaining([a, b]), []]);
      for (const centre of centres) expect(distanceToSegment(centre, [a, b])).toBeLessThan(0.71);
    }),
  );
});

test('a huge shape costs only the grid, and bad input is refused', () => {
  const grid = createGrid(3, 3);
  expect(paintCells(grid, { x: 0, y: 0, radius: 1e15 })).toBe(9);
  expect(clearCells(grid, { from: { x: 1, y: -1e15 }, to: { x: 1, y: 1e15 } })).toBe(3);
  expectNavError(() => paintCells(grid, { x: NaN, y: 0 }), 'INVALID_ARGUMENT', 'shape.x');
  expectNavError(() => paintCells(grid, { x: 0, y: 0, width: 2 }), 'INVALID_ARGUMENT', 'shape.height');
  expectNavError(() => paintCells(grid, { x: 0, y: 0, height: 2 }), 'INVALID_ARGUMENT', 'shape.width');
  expectNavError(() => paintCells(grid, { x: 0, y: 0 }, 256), 'INVALID_ARGUMENT', 'value');
  expectNavError(() => clearCells(null, { x: 0, y: 0 }), 'INVALID_ARGUMENT', 'grid');
});
