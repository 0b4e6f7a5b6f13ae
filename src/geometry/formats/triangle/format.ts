// Writers for the files of Shewchuk's Triangle. Numbering starts at 1, and every number reads back exactly.
import type { TriangulateInput } from '../../cdt/types.js';
import { checkFinite, checkInteger, checkObject, isCoordinate, refuse } from '../../primitives/checks.js';

/** Cuts a flat list into rows of `width` numbers. */
function toRows(values: ArrayLike<number>, width: number, name: string): number[][] {
  const isList = Array.isArray(values) || ArrayBuffer.isView(values);
  if (!isList || values.length % width !== 0) refuse(name, values, `a flat array whose length divides by ${width}`);
  const rows: number[][] = [];
  for (let i = 0; i < values.length; i++) {
    if (!isCoordinate(values[i])) checkFinite(values[i], `${name}[${i}]`);
    if (i % width === 0) rows.push([]);
    rows[rows.length - 1].push(values[i]);
  }
  return rows;
}

function toVertexRows(values: ArrayLike<number>, width: number, name: string, vertexCount: number): number[][] {
  return toRows(values, width, name).map((row, i) =>
    row.map((vertex, j) => {
      checkInteger(vertex, `${name}[${width * i + j}]`, 0, vertexCount - 1);
      return vertex + 1;
    }),
  );
}

function addColumn(rows: number[][], column: ArrayLike<number>, name: string): void {
  const cells = toRows(column, 1, name);
  if (cells.length !== rows.length) refuse(`${name}.length`, cells.length, `${rows.length}`);
  for (const [i, row] of rows.entries()) row.push(cells[i][0]);
}

function formatBlock(rows: readonly number[][], ...header: number[]): string {
  return `${[rows.length, ...header].join(' ')}\n${rows.map((row, i) => `${i + 1} ${row.join(' ')}\n`).join('')}`;
}

/**
 * Writes x, y pairs as a `.node` file.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function formatNode(vertices: ArrayLike<number>): string {
  return formatBlock(toRows(vertices, 2, 'vertices'), 2, 0, 0);
}

/**
 * Writes what {@link triangulate} takes as a `.poly` file, vertices included.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function formatPoly(input: TriangulateInput): string {
  checkObject(input, 'input');
  const { points, segments = [], segmentMarkers, holes = [], regions = [] } = input;
  const pointRows = toRows(points, 2, 'input.points');
  const segmentRows = toVertexRows(segments, 2, 'input.segments', pointRows.length);
  if (segmentMarkers !== undefined) addColumn(segmentRows, segmentMarkers, 'input.segmentMarkers');
  const regionRows = toRows(regions, 4, 'input.regions');
  return [
    formatBlock(pointRows, 2, 0, 0),
    formatBlock(segmentRows, segmentMarkers ? 1 : 0),
    formatBlock(toRows(holes, 2, 'input.holes')),
    regionRows.length > 0 ? formatBlock(regionRows) : '',
  ].join('');
}

/**
 * Writes the triangles of a triangulation or a mesh as an `.ele` file, with their `attributes` unless all are 0.
 * {@link formatNode} writes the vertices that it refers to.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function formatEle(elements: { triangles: ArrayLike<number>; attributes?: ArrayLike<number> }): string {
  checkObject(elements, 'elements');
  const { triangles, attributes } = elements;
  const rows = toVertexRows(triangles, 3, 'elements.triangles', 0x7fffffff);
  if (attributes !== undefined) addColumn(rows, attributes, 'elements.attributes');
  const hasAttributes = rows.some((row) => row[3]);
  return hasAttributes
    ? formatBlock(rows, 3, 1)
    : formatBlock(
        rows.map((row) => row.slice(0, 3)),
        3,
        0,
      );
}
