// Wavefront OBJ: the vertices and faces.
import { triangulate } from '../cdt/triangulate.js';
import type { FileSurface } from '../navmesh/surfaces/from-triangles.js';
import { show } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';
import { orient } from '../primitives/predicates.js';
import { addToTally, createTally, precisionOf } from './decimals.js';
import {
  checkLimit,
  type Line,
  parseDecimal,
  readCoordinate,
  readLines,
  readText,
  rejectFile,
  rejectLine,
  type TextFile,
} from './text.js';

const MAX_FACE_CORNERS = 4096;
const IGNORED = /^(?:v[tnp]|[ogslp]|mg|mtllib|usemtl|maplib|usemap|lod|bevel|[cd]_interp|shadow_obj|trace_obj)$/;
const FREE_FORM = /^(?:cstype|deg|bmat|step|curv2?|surf|parm|trim|hole|scrv|sp|end|con|[cs]tech)$/;

/**
 * Reads the faces of an OBJ file, whichever object or group they are in. Faces of more than three corners are cut into
 * triangles, concave ones too. Normals, textures, materials, lines and points are skipped.
 *
 * @throws NavError `INVALID_FILE`, with the line; `UNSUPPORTED` for curves and free-form surfaces; `LIMIT_EXCEEDED` for
 * a face of more than 4,096 corners.
 */
export function parseObj(text: TextFile): FileSurface {
  const positions: number[] = [];
  const indices: number[] = [];
  const tally = createTally();
  let lastLine = 1;
  for (const line of readStatements(readText(text, 'text'))) {
    const [first, ...words] = line.text.split(/\s+/);
    const keyword = first.toLowerCase();
    lastLine = line.number;
    if (keyword === 'v') {
      for (let axis = 0; axis < 3; axis++) {
        positions.push(readCoordinate(line, words[axis], 'xyz'[axis]));
        addToTally(tally, words[axis]);
      }
    } else if (keyword === 'f') {
      for (const vertex of cutFace(line, readFace(line, words, positions.length / 3), positions)) indices.push(vertex);
    } else if (FREE_FORM.test(keyword)) {
      throw new NavError(
        'UNSUPPORTED',
        `Line ${line.number}: ${show(first)} is free-form geometry; export a polygon mesh.`,
      );
    } else if (!IGNORED.test(keyword)) rejectLine(line, `${show(first)} is no OBJ statement, such as "v" or "f"`);
  }
  if (indices.length === 0) rejectFile(`Line ${lastLine}`, 'the file ends with no face ("f")');
  const precision = precisionOf(tally, positions, indices);
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices), precision };
}

/** A backslash joins a line to the next. */
function* readStatements(text: string): Generator<Line> {
  let head = '';
  let start = 0;
  for (const line of readLines(text, '#')) {
    start ||= line.number;
    if (line.text.endsWith('\\')) head += `${line.text.slice(0, -1)} `;
    else {
      yield { text: (head + line.text).trim(), number: start };
      head = '';
      start = 0;
    }
  }
  if (start > 0) rejectFile(`Line ${start}`, 'the file ends after a backslash');
}

function readFace(line: Line, words: readonly string[], vertexCount: number): number[] {
  if (words.length < 3) rejectLine(line, `the face has ${words.length} corners; it needs 3 or more`);
  checkLimit(`Line ${line.number}`, words.length, MAX_FACE_CORNERS, 'corners');
  return words.map((word) => {
    const number = parseDecimal(word.split('/', 1)[0]);
    const vertex = number < 0 ? vertexCount + number : number - 1;
    if (!(Number.isInteger(vertex) && vertex >= 0 && vertex < vertexCount)) {
      rejectLine(line, `a corner is ${show(word)}; it must number one of the ${vertexCount} vertices above, from 1`);
    }
    return vertex;
  });
}

/** The face's corners as 2D points, seen along the axis from which it looks largest, and counter-clockwise. */
function flatten(face: readonly number[], positions: readonly number[]): number[] {
  const offset = (corner: number, axis: number) =>
    positions[3 * face[corner] + (axis % 3)] - positions[3 * face[0] + (axis % 3)];
  const views = [0, 1, 2].map((axis) => {
    const view = { axis, area: 0, size: 0 };
    for (let i = 2; i < face.length; i++) {
      const area = offset(i - 1, axis + 1) * offset(i, axis + 2) - offset(i - 1, axis + 2) * offset(i, axis + 1);
      view.area += area;
      view.size += Math.abs(area);
    }
    return view;
  });
  const { axis, area } = views.reduce((best, view) => (view.size > best.size ? view : best));
  const [u, v] = area > 0 ? [axis + 1, axis + 2] : [axis + 2, axis + 1];
  return face.flatMap((vertex) => [positions[3 * vertex + (u % 3)], positions[3 * vertex + (v % 3)]]);
}

/** Triangles that cover the face and are wound as it is. */
function cutFace(line: Line, face: readonly number[], positions: readonly number[]): readonly number[] {
  if (face.length === 3) return face;
  const points = flatten(face, positions);
  const [x, y] = points;
  let fanCovers = true;
  for (let i = 2; i + 2 < points.length && fanCovers; i += 2) {
    fanCovers = orient(x, y, points[i], points[i + 1], points[i + 2], points[i + 3]) > 0;
  }
  if (fanCovers) return face.slice(2).flatMap((vertex, i) => [face[0], face[i + 1], vertex]);

  const segments = face.flatMap((_, corner) => [corner, (corner + 1) % face.length]);
  const { triangles } = triangulate({ points, segments });
  if (triangles.some((corner) => corner >= face.length)) rejectLine(line, 'the face crosses itself');
  return Array.from(triangles, (corner) => face[corner]);
}
