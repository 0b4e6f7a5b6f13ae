// Where Tiled draws the cells and objects of each orientation. All lengths are pixels, with y down.
import { show } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { asInteger, asString, type Field, failAt, get, rejectField } from '../json.js';
import { checkLimit, MAX_INT } from '../text.js';
import { MAX_POINTS, mapShape, rectangle, type Shape } from './shapes.js';

/** The cells from `left` and `top` up to, but not including, `right` and `bottom`. */
export interface CellRange {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Lattice {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  /** Of the box round a cell. */
  readonly cellSize: Point;
  /** The bottom left corner of the box round a cell, on which a tile's image stands. */
  cornerOf(column: number, row: number): Point;
  /** One ring round all of the cells. A staggered lattice takes a part of a cell for the whole. */
  outline(cells: CellRange): Shape;
  /** Where a position that an object states is drawn. */
  project(point: Point): Point;
  /** The column and row at a pixel, with fractions. On a staggered lattice they may be out by one. */
  cellAt(pixel: Point): Point;
}

const MAX_CELL_SIZE = 1e5;

export function readLattice(map: Field): Lattice {
  const orientation = get(map, 'orientation');
  const name = asString(orientation);
  const readSize = (key: string, min: number) => asInteger(get(map, key), min, MAX_CELL_SIZE);
  const readCellSize = (min: number) => ({ x: readSize('tilewidth', min), y: readSize('tileheight', min) });
  if (name === 'orthogonal') return orthogonalLattice(readCellSize(1));
  if (name === 'isometric') return isometricLattice(readCellSize(1), asInteger(get(map, 'height'), 0, MAX_INT));
  if (name === 'staggered' || name === 'hexagonal') return staggeredLattice(map, name, readCellSize(2));
  return failAt(orientation, 'UNSUPPORTED', `is ${show(name)}; use orthogonal, isometric, staggered or hexagonal`);
}

function orthogonalLattice(cellSize: Point): Lattice {
  const { x: width, y: height } = cellSize;
  return {
    orientation: 'orthogonal',
    cellSize,
    cornerOf: (column, row) => ({ x: column * width, y: (row + 1) * height }),
    outline: ({ left, top, right, bottom }) => rectangle(left * width, top * height, right * width, bottom * height),
    project: (point) => point,
    cellAt: ({ x, y }) => ({ x: x / width, y: y / height }),
  };
}

/** Columns run down to the right and rows down to the left, from a top corner that leaves room for `rowCount` rows. */
export function isometricLattice(cellSize: Point, rowCount: number): Lattice {
  const { x: width, y: height } = cellSize;
  const originX = Math.floor((rowCount * width) / 2);
  const fromCells = ({ x, y }: Point) => ({ x: originX + ((x - y) * width) / 2, y: ((x + y) * height) / 2 });
  return {
    orientation: 'isometric',
    cellSize,
    cornerOf: (column, row) => fromCells({ x: column + 0.5, y: row + 1.5 }),
    outline: ({ left, top, right, bottom }) => mapShape(rectangle(left, top, right, bottom), fromCells),
    // Objects are measured along the two axes, in units of which a cell's side holds its height.
    project: ({ x, y }) => fromCells({ x: x / height, y: y / height }),
    cellAt: ({ x, y }) => ({ x: y / height + (x - originX) / width, y: y / height - (x - originX) / width }),
  };
}

function readChoice(field: Field, choices: readonly [usual: string, other: string]): string {
  const choice = asString(field, choices[0]);
  return choices.includes(choice) ? choice : rejectField(field, choices.join(' or '));
}

/** Lines of hexagons, every other one shifted by half a cell. A staggered map's diamonds have two sides of length 0. */
interface Stagger {
  /** A cell's size along its line. */
  readonly pitch: number;
  /** How far its tip stands out across the line. */
  readonly tip: number;
  /** From one line to the next: a tip and a side. */
  readonly spacing: number;
  /** The remainder, on division by 2, of the lines that are shifted. */
  readonly shiftedParity: number;
}

const transpose = ({ x, y }: Point): Point => ({ x: y, y: x });

function staggeredLattice(map: Field, orientation: 'staggered' | 'hexagonal', statedSize: Point): Lattice {
  // All is worked out for lines that are rows, and transposed if they are columns.
  const orient = readChoice(get(map, 'staggeraxis'), ['y', 'x']) === 'y' ? (point: Point) => point : transpose;
  const { x: breadth, y: depth } = orient(statedSize);
  const side = orientation === 'hexagonal' ? asInteger(get(map, 'hexsidelength'), 0, depth, 0) : 0;
  // Tiled builds a cell from halves and tips of whole pixels, so it may be a pixel smaller than stated.
  const pitch = breadth & ~1;
  const tip = (depth - side) >> 1;
  const cellSize = orient({ x: pitch, y: 2 * tip + side });
  const shiftedParity = readChoice(get(map, 'staggerindex'), ['odd', 'even']) === 'odd' ? 1 : 0;
  const stagger = { pitch, tip, spacing: tip + side, shiftedParity };
  return {
    orientation,
    cellSize,
    cornerOf(column, row) {
      const cell = orient({ x: column, y: row });
      const { x, y } = orient({ x: startOf(stagger, cell.x, cell.y), y: cell.y * stagger.spacing });
      return { x, y: y + cellSize.y };
    },
    outline(cells) {
      const [left, top] = [cells.left, cells.top].map(Math.floor);
      const [right, bottom] = [cells.right, cells.bottom].map(Math.ceil);
      checkLimit('The map', 4 * (right - left + (bottom - top)), MAX_POINTS, 'points');
      const points = traceRows(stagger, orient({ x: left, y: top }), orient({ x: right, y: bottom }));
      return { points: points.map(orient), closed: true };
    },
    project: (point) => point,
    cellAt(pixel) {
      const { x, y } = orient(pixel);
      return orient({ x: x / pitch, y: y / stagger.spacing });
    },
  };
}

/** The x of a cell's left side. */
function startOf({ pitch, shiftedParity }: Stagger, column: number, row: number): number {
  return (column + ((row & 1) === shiftedParity ? 0.5 : 0)) * pitch;
}

/** The jagged ring round the cells from `first` up to `end`, clockwise from the top left. */
function traceRows(stagger: Stagger, first: Point, end: Point): Point[] {
  const { pitch, tip, spacing } = stagger;
  const points: Point[] = [];
  const visit = (column: number, row: number, halves: number, down: number) => {
    const point = { x: startOf(stagger, column, row) + (halves * pitch) / 2, y: row * spacing + down };
    const last = points.at(-1);
    if (last?.x !== point.x || last.y !== point.y) points.push(point);
  };
  for (let column = first.x; column < end.x; column++) {
    visit(column, first.y, 1, 0);
    visit(column, first.y, 2, tip);
  }
  for (let row = first.y; row < end.y; row++) {
    visit(end.x, row, 0, tip);
    visit(end.x, row, 0, spacing);
  }
  for (let column = end.x - 1; column >= first.x; column--) {
    visit(column, end.y - 1, 1, spacing + tip);
    visit(column, end.y - 1, 0, spacing);
  }
  for (let row = end.y - 1; row >= first.y; row--) {
    visit(first.x, row, 0, spacing);
    visit(first.x, row, 0, tip);
  }
  return points;
}
