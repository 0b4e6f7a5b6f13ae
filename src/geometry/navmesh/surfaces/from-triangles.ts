import {
  checkFinite,
  checkInteger,
  checkNonNegative,
  checkObject,
  isCoordinate,
  refuse,
} from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import type { NavMesh } from '../mesh.js';
import { checkSize, stitchFaces } from './stitch.js';
import {
  type Cloud,
  createCloud,
  distSqBetween,
  FLOAT32_ROUNDING,
  FLOAT64_ROUNDING,
  turnOf,
  type WeldOptions,
  weldPoints,
} from './weld.js';

/** A designed 3D surface, as a three.js geometry or an OBJ file holds it. */
export interface Surface {
  /** Three coordinates for each vertex, in the game's units. */
  positions: ArrayLike<number>;
  /** Three vertex numbers for each face, in either winding. Default: the vertices, three at a time. */
  indices?: ArrayLike<number>;
  /** The axis of height. With `'y'`, the default, 3D (x, y, z) is the mesh's point `{ x, y: z, z: y }`. */
  up?: 'y' | 'z';
  /** How far rounding may have moved a coordinate, such as 0.0005 for three decimals. The default `weld` allows for it. */
  precision?: number;
}

/** A surface from a file, as {@link navMeshFromTriangles} takes it. */
export interface FileSurface {
  /** x, y, z for each vertex, on the file's own axes. */
  positions: Float64Array;
  /** Three vertex numbers for each triangle, from 0. */
  indices: Uint32Array;
  /** How far the file's rounding may have moved a coordinate. */
  precision?: number;
}

/**
 * A mesh with heights, on which every face is floor. Vertices are welded, T-junctions are joined, and floors may lie
 * above one another. Faces that are upright, repeated or of no area are left out.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` past 16 million vertices or faces
 */
export function navMeshFromTriangles(surface: Surface, options: WeldOptions = {}): NavMesh {
  checkObject(surface, 'surface');
  checkObject(options, 'options');
  const { positions, indices, up = 'y', precision = 0 } = surface;
  checkNonNegative(precision, 'precision');
  if (up !== 'y' && up !== 'z') refuse('up', up, "'y' or 'z'");
  checkTriples(positions, 'positions', 'vertices');
  if (indices !== undefined) checkTriples(indices, 'indices', 'faces');
  else if (positions.length % 9 !== 0) refuse('positions.length', positions.length, 'a multiple of 9 with no indices');

  const rounding = positions instanceof Float32Array ? FLOAT32_ROUNDING : FLOAT64_ROUNDING;
  const cloud = createCloud(readPoints(positions, up), rounding, options, precision);
  const standIns = weldPoints(cloud);
  const faces = indices === undefined ? standIns : readFaces(indices, standIns);
  const floor = keepFloor(cloud, faces);
  if (floor.length === 0 && surface.up === undefined) {
    const withZUp = { ...cloud, points: readPoints(positions, 'z') };
    if (keepFloor(withZUp, faces).length > 0) {
      throw new NavError('INVALID_ARGUMENT', "With y up, every face is upright; set the up axis to 'z'.");
    }
  }
  return stitchFaces(cloud, floor, true);
}

function checkTriples(list: ArrayLike<number>, name: string, what: string): void {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) refuse(name, list, 'an array or typed array of numbers');
  if (list.length % 3 !== 0) refuse(`${name}.length`, list.length, 'a multiple of 3');
  checkSize(list.length / 3, what);
}

function readPoints(positions: ArrayLike<number>, up: 'y' | 'z'): Float64Array {
  const points = new Float64Array(positions.length);
  const shifts = up === 'y' ? [0, 1, -1] : [0, 0, 0];
  for (let i = 0; i < points.length; i++) {
    if (!isCoordinate(positions[i])) checkFinite(positions[i], `positions[${i}]`);
    points[i + shifts[i % 3]] = positions[i];
  }
  return points;
}

function readFaces(indices: ArrayLike<number>, standIns: Uint32Array): Uint32Array {
  const faces = new Uint32Array(indices.length);
  for (let i = 0; i < faces.length; i++) {
    const index = indices[i];
    if (typeof index !== 'number' || standIns[index] === undefined) {
      checkInteger(index, `indices[${i}]`, 0, standIns.length - 1);
    }
    faces[i] = standIns[index];
  }
  return faces;
}

/** The faces that can be stood on, each wound to a positive area. */
function keepFloor(cloud: Cloud, faces: Uint32Array): Uint32Array {
  const turns = new Float64Array(faces.length / 3);
  let usualTurn = 0;
  for (let face = 0; face < turns.length; face++) {
    turns[face] = turnOf(cloud.points, faces[3 * face], faces[3 * face + 1], faces[3 * face + 2]);
    usualTurn += turns[face];
  }
  const floor = new Uint32Array(faces.length);
  let size = 0;
  for (let face = 0; face < turns.length; face++) {
    const turn = turns[face];
    const a = faces[3 * face];
    const b = faces[3 * face + (turn > 0 ? 1 : 2)];
    const c = faces[3 * face + (turn > 0 ? 2 : 1)];
    // A sliver that is wound against the rest is folded over its neighbours, which meet at a T-junction without it.
    const isFolded = turn * usualTurn <= 0;
    if (isSliver(cloud, a, b, c, Math.abs(turn)) && (isFolded || isUpright(cloud, a, b, c, Math.abs(turn)))) continue;
    floor[size++] = a;
    floor[size++] = b;
    floor[size++] = c;
  }
  return floor.subarray(0, size);
}

/** Whether the face is no wider than the weld distance, seen from above. */
function isSliver({ points, weld }: Cloud, a: number, b: number, c: number, doubleArea: number): boolean {
  const longestSq = Math.max(distSqBetween(points, a, b), distSqBetween(points, b, c), distSqBetween(points, c, a));
  return doubleArea * doubleArea <= weld * weld * longestSq;
}

/** Whether the face rises more than a hundred times as far as it runs. */
function isUpright({ points }: Cloud, a: number, b: number, c: number, doubleArea: number): boolean {
  const riseB = points[3 * b + 2] - points[3 * a + 2];
  const riseC = points[3 * c + 2] - points[3 * a + 2];
  const normalX = (points[3 * b + 1] - points[3 * a + 1]) * riseC - (points[3 * c + 1] - points[3 * a + 1]) * riseB;
  const normalY = (points[3 * c] - points[3 * a]) * riseB - (points[3 * b] - points[3 * a]) * riseC;
  return Math.sqrt(normalX * normalX + normalY * normalY) > 100 * doubleArea;
}
