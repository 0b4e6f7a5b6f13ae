// The limit on the corners of a grid's outline. Counting them is far quicker than tracing them.
import { NavError } from '../primitives/errors.js';
import type { Field } from './field.js';

const MAX_CORNERS = 16_777_216;
/** Where cells of four area types meet. */
const MOST_AT_A_POINT = 4;

export function checkCornerCount(count: number): void {
  if (count <= MAX_CORNERS) return;
  throw new NavError(
    'LIMIT_EXCEEDED',
    `The grid's outline has more than ${MAX_CORNERS} corners, which is the limit; build a smaller part of it.`,
  );
}

export function checkFieldCorners(field: Field): void {
  if (MOST_AT_A_POINT * field.cells.length > MAX_CORNERS) checkCornerCount(countCorners(field, MAX_CORNERS));
}

/** The corners that tracing would list. It stops once there are more than `limit`. */
export function countCorners({ cells, stride }: Field, limit: number): number {
  let count = 0;
  for (let cell = stride + 1; cell < cells.length && count <= limit; cell++) {
    // The four cells round a point, in turn.
    const a = cells[cell];
    const b = cells[cell - 1];
    const c = cells[cell - stride - 1];
    const d = cells[cell - stride];
    if ((a === b && c === d) || (a === d && b === c)) continue;
    count += turnsAt(a, b, c, d) + turnsAt(b, c, d, a) + turnsAt(c, d, a, b) + turnsAt(d, a, b, c);
  }
  return count;
}

/** How many borders turn at a cell's corner: the floor's, and its area type's. */
function turnsAt(cell: number, beside: number, across: number, other: number): number {
  if (cell === 0) return 0;
  const floorTurns = isTurn(beside > 0, across > 0, other > 0);
  const areaTurns = cell > 1 && isTurn(beside === cell, across === cell, other === cell);
  return Number(floorTurns) + Number(areaTurns);
}

/** A corner is convex with both neighbours outside, and concave with only the cell across outside. */
function isTurn(beside: boolean, across: boolean, other: boolean): boolean {
  return beside === other && !(beside && across);
}
