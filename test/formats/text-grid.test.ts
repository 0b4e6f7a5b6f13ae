import { expect, test } from 'vitest';
import { parseGrid } from '../../src/geometry/formats/text-grid.js';
import { expectNavError } from '../support/errors.js';
import { readScenarios } from '../support/scenarios.js';
import { describeWithShared, GRID_MAPS, readData } from '../support/shared.js';

const MAP = 'type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n';
const GRID = { width: 4, height: 2, cells: Uint8Array.of(1, 1, 1, 0, 0, 0, 0, 1) };

test.each([
  ['a Moving AI map', MAP],
  ['bare rows', '...#\n###.'],
  ['indented rows among blank lines', '\n\t...#  \n\n\t###.\n  '],
  ['CRLF after a byte-order mark', `\ufeff${MAP.replaceAll('\n', '\r\n')}`],
  ['CR alone', MAP.replaceAll('\n', '\r')],
  ['mixed line ends', MAP.replace('\n', '\r')],
  ['upper case', MAP.toUpperCase()],
  ['lower case', MAP.toLowerCase()],
  ['width before height', 'type octile\nwidth\t4\nheight  2\nmap\n...@\n@@@.'],
  ['UTF-8 bytes', Buffer.from(MAP)],
  ['UTF-16 bytes', Buffer.from(`\ufeff${MAP}`, 'utf16le')],
  ['big-endian UTF-16 bytes', Buffer.from(`\ufeff${MAP}`, 'utf16le').swap16()],
])('reads %s', (_, text) => {
  expect(parseGrid(text)).toEqual(GRID);
});

test.each([
  ['...\n\n..\n', 'Line 3: row 1 has 2 cells, but the first row has 3'],
  [MAP.replace('OTW.', 'OTW..'), "Line 6: row 1 has 5 cells, but the header's width is 4"],
  [MAP.replace('height 2', 'height 2000000000'), "Line 6: the map ends after 2 rows, but the header's height is 2000"],
  [`${MAP}....`, 'Line 7: the map ends after 3 rows'],
  [MAP.replace('width 4', 'width four'), 'Line 3: the width is "four"'],
  [MAP.replace('width 4\n', ''), 'Line 3: the header gives no width'],
  [MAP.replace('map\n', ''), 'Line 4: found ".GS@"'],
  ['type octile\nheight 2', 'Line 2: the file ends before'],
  ['..\n.x', 'Line 2: cell 1 is "x"'],
  [' \n', 'the map is empty'],
])('refuses %j', (text, cause) => {
  expectNavError(() => parseGrid(text), 'INVALID_FILE', cause);
});

describeWithShared('Moving AI maps', () => {
  test.each(GRID_MAPS)('every scenario of %s starts and ends on floor', (name) => {
    const { width, cells } = parseGrid(readData(`movingai/${name}.map`));
    const ends = readScenarios(name).flatMap(({ start, goal }) => [start, goal]);
    expect(ends.length).toBeGreaterThanOrEqual(320);
    expect(ends.filter(({ x, y }) => cells[Math.floor(y) * width + Math.floor(x)] !== 1)).toEqual([]);
  });
});
