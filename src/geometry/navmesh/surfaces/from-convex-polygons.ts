import { checkArray, checkObject, checkPoint, isCoordinate } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import type { Ring } from '../../primitives/point.js';
import type { NavMesh } from '../mesh.js';
import { checkSize, stitchFaces } from './stitch.js';
import {
  type Cloud,
  createCloud,
  distSqBetween,
  FLOAT64_ROUNDING,
  turnOf,
  type WeldOptions,
  weldPoints,
} from './weld.js';

/**
 * A flat mesh of convex polygons, in either winding, joined wherever their edges overlap, even in part. Polygons of no
 * area are left out. Polygons whose insides overlap are not merged: `navMeshFromPolygons` does that.
 * @throws NavError `INVALID_ARGUMENT`, also for a ring that is not convex; `LIMIT_EXCEEDED` past 16 million points
 */
export function navMeshFromConvexPolygons(rings: readonly Ring[], options: WeldOptions = {}): NavMesh {
  checkArray(rings, 'rings');
  checkObject(options, 'options');
  const cloud = createCloud(readPoints(rings), FLOAT64_ROUNDING, options);
  const standIns = weldPoints(cloud);
  const faces: number[] = [];
  let start = 0;
  rings.forEach(({ length }, i) => {
    const dent = cutIntoFaces(cloud, standIns.subarray(start, start + length), faces);
    if (dent >= 0) {
      const advice = 'split the ring, or use navMeshFromPolygons';
      throw new NavError('INVALID_ARGUMENT', `rings[${i}] is not convex at point ${dent}; ${advice}.`);
    }
    start += length;
  });
  return stitchFaces(cloud, Uint32Array.from(faces), false);
}

function readPoints(rings: readonly Ring[]): Float64Array {
  let count = 0;
  for (let i = 0; i < rings.length; i++) {
    checkArray(rings[i], `rings[${i}]`);
    count += rings[i].length;
  }
  checkSize(count, 'points');
  const points = new Float64Array(3 * count);
  for (let i = 0, at = 0; i < rings.length; i++) {
    for (let j = 0; j < rings[i].length; j++, at += 3) {
      const point = rings[i][j];
      if (!isCoordinate(point?.x) || !isCoordinate(point.y)) checkPoint(point, `rings[${i}][${j}]`);
      points[at] = point.x;
      points[at + 1] = point.y;
    }
  }
  return points;
}

/**
 * Cuts a chord across the ring, then keeps raising a triangle from each chord to the corner farthest beyond it. Corners
 * within the weld distance of a chord are passed over, so nearly straight sides give no slivers; a neighbour that needs
 * one brings it back as a T-junction. Returns the place in the ring of a corner that is not convex, or -1.
 */
function cutIntoFaces({ points, weld }: Cloud, ring: Uint32Array, faces: number[]): number {
  if (ring.length < 3) return -1;
  const at = (i: number) => ring[i % ring.length];
  const first = findHighest(0, ring.length, (i) => distSqBetween(points, ring[0], ring[i]));
  const second = findHighest(first, first + ring.length, (i) => distSqBetween(points, ring[first], at(i)));
  const winding = ring.reduce((sum, point, i) => sum + turnOf(points, ring[0], point, at(i + 1)), 0) < 0 ? -1 : 1;

  const chords = [first, second, second, first + ring.length];
  while (chords.length > 0) {
    const [from, to] = chords.splice(-2);
    if (to - from < 2) continue;
    const bulgeOf = (i: number) => winding * turnOf(points, at(from), at(i), at(to));
    const slack = weld * Math.sqrt(distSqBetween(points, at(from), at(to)));
    const deepest = findHighest(from + 1, to, (i) => -bulgeOf(i));
    // Welding may have moved the corner one way and the chord the other.
    if (bulgeOf(deepest) < -2 * slack) return deepest % ring.length;
    const apex = findHighest(from + 1, to, bulgeOf);
    if (bulgeOf(apex) <= slack) continue;
    faces.push(at(apex), at(winding > 0 ? to : from), at(winding > 0 ? from : to));
    chords.push(from, apex, apex, to);
  }
  return -1;
}

/** The first number from `start` up to `end` with the highest score. */
function findHighest(start: number, end: number, scoreOf: (i: number) => number): number {
  let best = start;
  let bestScore = -Infinity;
  for (let i = start; i < end; i++) {
    const score = scoreOf(i);
    if (score <= bestScore) continue;
    best = i;
    bestScore = score;
  }
  return best;
}
