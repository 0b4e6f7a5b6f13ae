// Readers for the files of Shewchuk's Triangle: see docs/formats.md.
import { show } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import {
  type Line,
  MAX_INT,
  readCoordinate,
  readInteger,
  readLines,
  readText,
  rejectFile,
  rejectLine,
  type TextFile,
  withFileName,
} from '../text.js';

/** A `.poly` or `.node` file, as {@link triangulate} takes it. Vertices are numbered from 0. */
export interface PolyFile {
  /** x, y for each vertex. */
  points: Float64Array;
  /** Two vertex numbers for each segment. */
  segments: Uint32Array;
  /** One for each segment, if the file has them. */
  segmentMarkers?: Int32Array;
  /** x, y for each hole's seed. */
  holes: Float64Array;
  /** x, y, attribute and largest triangle area (0 for no limit) for each region's seed. */
  regions: Float64Array;
  /** Set if a region has a largest area, which then counts only when refinement is asked for. */
  areasOnRequest?: boolean;
}

/** An `.ele` file with its vertices. */
export interface EleFile {
  /** x, y for each vertex. */
  vertices: Float64Array;
  /** Three vertex numbers for each triangle, from 0. */
  triangles: Uint32Array;
  /** Each triangle's first attribute, or 0. */
  attributes: Float64Array;
}

interface Row extends Line {
  readonly words: readonly string[];
}

interface Cursor {
  readonly lines: Iterator<Line, undefined>;
  lastLine: number;
}

interface Nodes {
  readonly points: Float64Array;
  /** The first vertex's number in the file: 0 or 1. */
  readonly base: number;
}

function openCursor(file: TextFile, name: string): Cursor {
  return { lines: readLines(readText(file, name), '#'), lastLine: 1 };
}

function nextRow(cursor: Cursor): Row | undefined {
  const line = cursor.lines.next().value;
  if (!line) return undefined;
  cursor.lastLine = line.number;
  return { text: line.text, number: line.number, words: splitWords(line) };
}

/** Spaces or commas part the numbers. In "2 4,5 0" the comma could as well be a decimal one, so that is refused. */
function splitWords(line: Line): string[] {
  if (/\d,\d/.test(line.text) && !line.text.includes('.') && line.text.split(/\s+/).length > 2) {
    rejectLine(line, `the comma in ${show(line.text)} may be a decimal one; write a point, or a space after it`);
  }
  return line.text.match(/[^\s,]+/g) ?? [];
}

function requireRow(cursor: Cursor, wanted: string): Row {
  return nextRow(cursor) ?? rejectFile(`Line ${cursor.lastLine}`, `the file ends before ${wanted}`);
}

/** Reads the rows that `header` counts. Nothing is sized by that count, which may be false. */
function readBlock(cursor: Cursor, header: Row | undefined, item: string, readRow: (row: Row) => void): void {
  const count = header ? readInteger(header, header.words[0], `the ${item} count`, 0, MAX_INT) : 0;
  for (let i = 0; i < count; i++) readRow(requireRow(cursor, `${item} ${i + 1} of ${count}`));
}

function requireEnd(cursor: Cursor): void {
  const row = nextRow(cursor);
  if (row) rejectLine(row, `${show(row.text)} is one line more than the counts allow`);
}

function pushPoint(row: Row, values: number[]): void {
  values.push(readCoordinate(row, row.words[1], 'x'), readCoordinate(row, row.words[2], 'y'));
}

function readVertexNumber(row: Row, column: number, { points, base }: Nodes): number {
  return readInteger(row, row.words[column], 'a vertex number', base, base + points.length / 2 - 1) - base;
}

function readNodes(cursor: Cursor): Nodes {
  const header = requireRow(cursor, 'the vertex count');
  const points: number[] = [];
  let base = 0;
  readBlock(cursor, header, 'vertex', (row) => {
    if (points.length === 0) {
      readInteger(header, header.words[1] ?? '2', 'the dimension', 2, 2);
      base = readInteger(row, row.words[0], "the first vertex's number", 0, 1);
    }
    const expected = base + points.length / 2;
    readInteger(row, row.words[0], "the vertex's number", expected, expected);
    pushPoint(row, points);
  });
  return { points: Float64Array.from(points), base };
}

function readNodeFile(nodeText: TextFile): Nodes {
  const cursor = openCursor(nodeText, 'nodeText');
  return withFileName('The .node file', () => readNodes(cursor));
}

/** Whether a `.poly` leaves its vertices to the `.node` file of the same name. */
export function needsNodeFile(text: string): boolean {
  return /^0+(?:[\s,]|$)/.test(readLines(text, '#').next().value?.text ?? '');
}

/**
 * Reads a `.poly` file, or a `.node` file alone, into what {@link triangulate} takes. Vertices' attributes and markers
 * are skipped.
 *
 * @param nodeText The `.node` file, for a `.poly` whose vertex count is 0.
 * @throws NavError `INVALID_FILE`, with the line; `NOT_FOUND` if `nodeText` is needed and not given.
 */
export function parsePoly(text: TextFile, nodeText?: TextFile): PolyFile {
  const cursor = openCursor(text, 'text');
  let nodes = readNodes(cursor);
  if (nodes.points.length === 0 && nodeText !== undefined) nodes = readNodeFile(nodeText);

  const segmentHeader = nextRow(cursor);
  const segments = readSegments(cursor, segmentHeader, nodes);
  const holes: number[] = [];
  const holeHeader =
    segmentHeader && segments.segments.length > 0 ? requireRow(cursor, 'the hole count') : nextRow(cursor);
  readBlock(cursor, checkCountRow(holeHeader, 'hole'), 'hole', (row) => pushPoint(row, holes));
  const regions: number[] = [];
  readBlock(cursor, checkCountRow(nextRow(cursor), 'region'), 'region', (row) => {
    pushPoint(row, regions);
    const [, , , attribute, maxArea = '0'] = row.words;
    regions.push(
      readCoordinate(row, attribute, 'the attribute'),
      Math.max(0, readCoordinate(row, maxArea, 'the area')),
    );
  });
  requireEnd(cursor);
  const hasAreas = regions.some((value, i) => i % 4 === 3 && value > 0);
  return {
    points: nodes.points,
    ...segments,
    holes: Float64Array.from(holes),
    regions: Float64Array.from(regions),
    ...(hasAreas && { areasOnRequest: true }),
  };
}

/** A row of data where a count belongs means that the block before is longer than it said. */
function checkCountRow(row: Row | undefined, item: string): Row | undefined {
  if (row && row.words.length > 2 && !Number.isNaN(Number(row.words[2]))) {
    rejectLine(row, `found ${show(row.text)} in place of the ${item} count; the count before may be too low`);
  }
  return row;
}

function readSegments(
  cursor: Cursor,
  header: Row | undefined,
  nodes: Nodes,
): Pick<PolyFile, 'segments' | 'segmentMarkers'> {
  checkCountRow(header, 'segment');
  const hasMarkers = header && readInteger(header, header.words[1] ?? '0', 'the number of markers', 0, 1) === 1;
  const segments: number[] = [];
  const markers: number[] = [];
  readBlock(cursor, header, 'segment', (row) => {
    if (nodes.points.length === 0) {
      throw new NavError(
        'NOT_FOUND',
        `Line ${row.number}: the vertex count is 0, so the .node file is needed as well.`,
      );
    }
    segments.push(readVertexNumber(row, 1, nodes), readVertexNumber(row, 2, nodes));
    if (hasMarkers) markers.push(readInteger(row, row.words[3] ?? '0', 'the marker', -MAX_INT - 1, MAX_INT));
  });
  return { segments: Uint32Array.from(segments), ...(hasMarkers && { segmentMarkers: Int32Array.from(markers) }) };
}

/**
 * Reads an `.ele` file and the `.node` file that holds its vertices. Of a six-node triangle, the corners are read.
 *
 * @throws NavError `INVALID_FILE`, with the line.
 */
export function parseEle(text: TextFile, nodeText: TextFile): EleFile {
  const cursor = openCursor(text, 'text');
  const nodes = readNodeFile(nodeText);
  const header = requireRow(cursor, 'the triangle count');
  const [, corners = '3', attributeCount = '0'] = header.words;
  const nodesEach = corners === '6' ? 6 : readInteger(header, corners, 'the number of corners', 3, 3);
  const hasAttributes = readInteger(header, attributeCount, 'the number of attributes', 0, MAX_INT) > 0;
  const triangles: number[] = [];
  const attributes: number[] = [];
  readBlock(cursor, header, 'triangle', (row) => {
    for (let column = 1; column <= 3; column++) triangles.push(readVertexNumber(row, column, nodes));
    attributes.push(hasAttributes ? readCoordinate(row, row.words[1 + nodesEach], 'the attribute') : 0);
  });
  requireEnd(cursor);
  return { vertices: nodes.points, triangles: Uint32Array.from(triangles), attributes: Float64Array.from(attributes) };
}
