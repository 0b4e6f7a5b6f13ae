// Follows the borders of a field's cells, with the inside on the left. Where two inside cells touch at a corner the
// border turns round its own cell, so regions are 4-connected, and a ring may touch itself or another but never cross.
import { withRoom } from '../primitives/arrays.js';
import { checkCornerCount, checkFieldCorners } from './corner-limit.js';
import type { Field } from './field.js';

/** Rings of cell corners, laid end to end. */
export interface Outline {
  /** Corner -> x, y. It has spare room past `cornerCount`. */
  coords: Float64Array;
  cornerCount: number;
  /** Ring r has the corners from `starts[r]` up to `starts[r + 1]`. */
  readonly starts: number[];
  /** Ring -> the cells that it encloses, negative round a hole. */
  readonly areas: number[];
  /** Ring -> the area type that it borders, or 0 for a border of the floor as a whole. */
  readonly types: number[];
}

/** The borders of the floor, and of each area type but plain floor. Only corners where a border turns are listed. */
export function traceOutline(field: Field): Outline {
  const { cells, stride } = field;
  checkFieldCorners(field);
  const outline = createOutline();
  const traced = new Uint8Array(cells.length);
  // Every ring runs along the low side of some cell.
  for (let cell = nextChange(field, stride); cell < cells.length; cell = nextChange(field, cell + 1)) {
    const value = cells[cell];
    if (cells[cell - stride] === 0 && (traced[cell] & Traced.Floor) === 0) traceRing(field, cell, 0, traced, outline);
    if (value > 1 && (traced[cell] & Traced.Area) === 0) traceRing(field, cell, value - 1, traced, outline);
  }
  return outline;
}

/** Which rings have run along a cell's low side. */
const enum Traced {
  Floor = 1,
  Area = 2,
}

/** The first cell from `start` on that differs from the one in the row before, or the number of cells. */
function nextChange({ cells, stride }: Field, start: number): number {
  let cell = start;
  while (cell < cells.length && cells[cell] === cells[cell - stride]) cell++;
  return cell;
}

function traceRing({ cells, stride }: Field, first: number, type: number, traced: Uint8Array, outline: Outline): void {
  const lowest = type + 1;
  const highest = type === 0 ? 255 : lowest;
  const mark = type === 0 ? Traced.Floor : Traced.Area;
  let cell = first;
  let x = (first % stride) - 1;
  let y = Math.floor(first / stride) - 1;
  let dx = 1;
  let dy = 0;
  let area = 0;
  do {
    addCorner(outline, x, y);
    const ahead = dx + dy * stride;
    const outward = dy - dx * stride;
    let turn = 0;
    while (turn === 0) {
      if (dx === 1) traced[cell] |= mark;
      x += dx;
      y += dy;
      area += x * dy;
      if (cells[cell + ahead] < lowest || cells[cell + ahead] > highest) {
        turn = 1;
      } else {
        cell += ahead;
        if (cells[cell + outward] >= lowest && cells[cell + outward] <= highest) turn = -1;
      }
    }
    if (turn < 0) cell += outward;
    const nextDx = turn > 0 ? 0 - dy : dy;
    dy = turn > 0 ? dx : 0 - dx;
    dx = nextDx;
  } while (cell !== first || dx !== 1);
  outline.starts.push(outline.cornerCount);
  outline.areas.push(area);
  outline.types.push(type);
}

export function createOutline(): Outline {
  return { coords: new Float64Array(1024), cornerCount: 0, starts: [0], areas: [], types: [] };
}

export function addCorner(outline: Outline, x: number, y: number): void {
  const corner = outline.cornerCount++;
  if (2 * corner === outline.coords.length) growOutline(outline);
  outline.coords[2 * corner] = x;
  outline.coords[2 * corner + 1] = y;
}

function growOutline(outline: Outline): void {
  checkCornerCount(outline.cornerCount);
  outline.coords = withRoom(outline.coords, 2 * outline.cornerCount);
}
