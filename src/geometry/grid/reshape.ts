// The optional changes to an outline: staircases become diagonals, and straight walls keep their cell corners.
import type { Field } from './field.js';
import type { GridOptions } from './options.js';
import { addCorner, createOutline, type Outline } from './trace.js';

/** The outline as the options ask for it. */
export function reshapeOutline(outline: Outline, field: Field, options: Required<GridOptions>): Outline {
  const { smooth, keepCollinear } = options;
  if (!smooth && !keepCollinear) return outline;
  const reshaped = { ...createOutline(), areas: outline.areas, types: outline.types };
  for (let ring = 0; ring < outline.types.length; ring++) {
    const corners = outline.coords.subarray(2 * outline.starts[ring], 2 * outline.starts[ring + 1]);
    addRing(reshaped, smooth ? withoutSteps(corners, field) : corners, keepCollinear);
  }
  return reshaped;
}

/** Areas are cut just like the floor, so that no border between types runs on through a diagonal. */
function withoutSteps(corners: Float64Array, field: Field): number[] {
  const kept: number[] = [];
  for (let i = 0; i < corners.length; i += 2) {
    const [x, y] = [corners[i], corners[i + 1]];
    const neighbours = [(i + corners.length - 2) % corners.length, (i + 2) % corners.length];
    const dx = Math.sign(corners[neighbours[0]] + corners[neighbours[1]] - 2 * x);
    const dy = Math.sign(corners[neighbours[0] + 1] + corners[neighbours[1] + 1] - 2 * y);
    if (!isStep(field, (y + (dy + 1) / 2) * field.stride + x + (dx + 1) / 2, dx, dy)) {
      kept.push(x, y);
      continue;
    }
    // The diagonal ends one cell along each side. That is a corner already, unless a border between types runs on.
    for (const other of neighbours) {
      const [sideX, sideY] = [corners[other] - x, corners[other + 1] - y];
      if (Math.abs(sideX + sideY) > 1) kept.push(x + Math.sign(sideX), y + Math.sign(sideY));
    }
  }
  return kept;
}

/** Whether a cell is the notch of a staircase, is open in the direction (dx, dy), and has room to spare there. */
function isStep({ cells, stride }: Field, cell: number, dx: number, dy: number): boolean {
  const row = dy * stride;
  if (cells[cell] === 0 || cells[cell - dx] !== 0 || cells[cell - row] !== 0) return false;
  return [dx, row, dx + row, dx - row, row - dx].every((offset) => cells[cell + offset] !== 0);
}

/** Whether smoothing takes away a point of a cell, given in thirds of a side from its low corner. */
export function isCutAway(field: Field, cell: number, thirdsX: number, thirdsY: number): boolean {
  const dx = field.cells[cell - 1] === 0 ? 1 : -1;
  const dy = field.cells[cell - field.stride] === 0 ? 1 : -1;
  return dx * (thirdsX - 1.5) + dy * (thirdsY - 1.5) < 0 && isStep(field, cell, dx, dy);
}

/** Every side is level, upright or at 45 degrees, so it is a whole number of unit steps. */
function addRing(outline: Outline, corners: ArrayLike<number>, keepCollinear: boolean): void {
  const { length } = corners;
  const direction = (at: number) => Math.sign(corners[(at + 2) % length] - corners[at % length]);
  for (let i = 0; i < length; i += 2) {
    const [dx, dy] = [direction(i), direction(i + 1)];
    if (keepCollinear) {
      const [endX, endY] = [corners[(i + 2) % length], corners[(i + 3) % length]];
      for (let x = corners[i], y = corners[i + 1]; x !== endX || y !== endY; x += dx, y += dy) addCorner(outline, x, y);
    } else if (dx !== direction(i + length - 2) || dy !== direction(i + length - 1)) {
      addCorner(outline, corners[i], corners[i + 1]);
    }
  }
  outline.starts.push(outline.cornerCount);
}
