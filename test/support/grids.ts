import fc from 'fast-check';
import { createGrid } from '../../src/geometry/index.js';
import { createRandom } from '../../src/geometry/primitives/random.js';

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

/** Houses and round ponds (area type 2) strewn over a square, with a lattice of roads (type 1). */
export function countryGrid(side) {
  const random = createRandom(side);
  const strew = (cellsEach, least, most) =>
    Array.from({ length: (side * side) / cellsEach }, () =>
      [side, side, most - least, most - least].map((range, i) => range * random() + (i < 2 ? 0 : least)),
    );
  const ponds = strew(2000, 4, 12);
  const houses = strew(270, 1, 4);
  return paintGrid(side, side, (x, y) => {
    if ((x + 25) % 40 < 2 || (y + 20) % 40 < 2) return 2;
    if (houses.some(([atX, atY, width, height]) => Math.abs(x - atX) < width && Math.abs(y - atY) < height)) return 0;
    return ponds.some(([atX, atY, radius]) => Math.hypot(x - atX, y - atY) < radius) ? 3 : 1;
  });
}
