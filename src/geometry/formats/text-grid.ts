import { createGrid, type Grid } from '../grid/grid.js';
import { show } from '../primitives/checks.js';
import { type Line, MAX_INT, readInteger, readLines, readText, rejectFile, rejectLine, type TextFile } from './text.js';

const FLOOR = '.GSgs';
const BLOCKED = '#@OTWotw';
const HEADER_LINE = /^(type|height|width)\s+(\S+)$/i;

interface Size {
  width: number;
  height: number;
}

/**
 * Reads a grid from a Moving AI `.map`, or from bare rows. `.`, `G` and `S` are floor; `#`, `@`, `O`, `T` and `W` are
 * blocked. The first row is y = 0. Blank lines, indentation and letter case mean nothing.
 *
 * @throws NavError `INVALID_FILE`, with the line, for a ragged or empty map, an unknown character or a header that
 * disagrees with the rows; `LIMIT_EXCEEDED` for a grid that {@link createGrid} refuses.
 */
export function parseGrid(text: TextFile): Grid {
  const source = readText(text, 'text');
  const declared = readHeader(readLines(source));
  const { width, height } = measureRows(source, declared);
  const grid = createGrid(width, height);
  let y = 0;
  for (const row of readRows(source, declared !== null)) readCells(row, grid.cells.subarray(width * y, width * ++y));
  return grid;
}

/** The size that a Moving AI header states, or null where the text starts with a row. */
function readHeader(lines: Iterable<Line>): Size | null {
  const size: Partial<Size> = {};
  let last: Line | undefined;
  for (const line of lines) {
    const [, word, value] = HEADER_LINE.exec(line.text) ?? [];
    if (word === undefined) {
      if (last === undefined) return null;
      if (!isMapLine(line)) rejectLine(line, `found ${show(line.text)}; the header must end with the line "map"`);
      const { width, height } = size;
      if (width !== undefined && height !== undefined) return { width, height };
      rejectLine(line, `the header gives no ${width === undefined ? 'width' : 'height'}`);
    }
    const key = word.toLowerCase();
    if (key === 'width' || key === 'height') size[key] = readInteger(line, value, `the ${key}`, 0, MAX_INT);
    last = line;
  }
  if (last !== undefined) rejectLine(last, 'the file ends before the line "map"');
  return rejectFile('Line 1', 'the map is empty; it must hold rows of "." and "#"');
}

function isMapLine(line: Line): boolean {
  return line.text.toLowerCase() === 'map';
}

function* readRows(source: string, hasHeader: boolean): Generator<Line> {
  let inHeader = hasHeader;
  for (const line of readLines(source)) {
    if (inHeader) inHeader = !isMapLine(line);
    else yield line;
  }
}

/** Checks the rows against the header before anything is allocated, so that a false header costs nothing. */
function measureRows(source: string, declared: Size | null): Size {
  let width = declared?.width;
  let height = 0;
  let last: Line = { text: '', number: 1 };
  for (last of readRows(source, declared !== null)) {
    width ??= last.text.length;
    if (last.text.length !== width) {
      const reason = declared ? `the header's width is ${width}` : `the first row has ${width}`;
      rejectLine(last, `row ${height} has ${last.text.length} cells, but ${reason}; rows must be equally long`);
    }
    height++;
  }
  if (declared && height !== declared.height) {
    rejectLine(last, `the map ends after ${height} rows, but the header's height is ${declared.height}`);
  }
  return { width: width ?? 0, height };
}

function readCells(row: Line, cells: Uint8Array): void {
  for (let x = 0; x < cells.length; x++) {
    const symbol = row.text[x];
    if (symbol === '.') continue;
    if (symbol === '@' || BLOCKED.includes(symbol)) cells[x] = 0;
    else if (!FLOOR.includes(symbol)) {
      rejectLine(row, `cell ${x} is ${show(symbol)}; it must be floor (. G S) or blocked (# @ O T W)`);
    }
  }
}
