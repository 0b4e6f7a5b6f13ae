import fc from 'fast-check';
import { createGrid } from '../../src/geometry/index.js';

/** `#` is blocked, `.` is plain floor, and a digit is floor of that area type. */
export const gridOf = (...rows) =>
  createGrid(
    rows[0].length,
    rows.length,
    [...rows.join('')].map((cell) => (cell === '#' ? 0 : cell === '.' ? 1 : Number(cell) + 1)),
  );

export const paintGrid = (width, height, valueAt) =>
  createGrid(
    width,
    height,
    new Uint8Array(width * height).map((_, i) => Number(valueAt(i % width, Math.floor(i / width)))),
  );

/** Noise of several densities, some of it with area types. */
export const noisyGrids = fc
  .tuple(
    fc.noBias(fc.integer({ min: 1, max: 14 })),
    fc.noBias(fc.integer({ min: 1, max: 14 })),
    fc.constantFrom([0, 1], [0, 1, 1, 1], [0, 1, 1, 1, 1, 1, 1, 1], [0, 1, 2, 255], [0, 1, 2, 2, 2, 2, 2, 2, 3]),
  )
  .chain(([width, height, values]) =>
    fc
      .array(fc.noBias(fc.constantFrom(...values)), { minLength: width * height, maxLength: width * height })
      .map((cells) => createGrid(width, height, cells)),
  );

/** The 4-connected pieces of floor, as lists of cell numbers. */
export function piecesOf({ width, cells }) {
  const left = new Set([...cells.keys()].filter((cell) => cells[cell] > 0));
  const pieces = [];
  for (const first of left) {
    const piece = [first];
    left.delete(first);
    for (const cell of piece) {
      const beside = [cell % width > 0 ? cell - 1 : -1, (cell + 1) % width > 0 ? cell + 1 : -1];
      piece.push(...[...beside, cell - width, cell + width].filter((other) => left.delete(other)));
    }
    pieces.push(piece);
  }
  return pieces;
}
