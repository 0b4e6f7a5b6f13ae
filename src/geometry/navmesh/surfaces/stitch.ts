import { NavError } from '../../primitives/errors.js';
import { assembleNavMesh } from '../assemble.js';
import { WallMarker } from '../builders/polygons.js';
import type { NavMesh } from '../mesh.js';
import { findTwins } from '../twins.js';
import { addToBucket, bucketOf, createBuckets } from './buckets.js';
import { splitTJunctions } from './t-junctions.js';
import type { Cloud } from './weld.js';

export const MAX_COUNT = 16_000_000;

export function checkSize(count: number, what: string): void {
  if (count > MAX_COUNT) {
    throw new NavError('LIMIT_EXCEEDED', `The input has ${count} ${what}; the most is ${MAX_COUNT}.`);
  }
}

/** Makes a mesh of loose faces with positive area, whose corners are welded points of the cloud. */
export function stitchFaces(cloud: Cloud, faces: Uint32Array, hasHeights: boolean): NavMesh {
  const pointCount = cloud.points.length / 3;
  const distinct = dropRepeats(faces);
  const looseTwins = findTwins(distinct, pointCount);
  const corners = splitTJunctions(cloud, distinct, looseTwins);
  const twins = corners === distinct ? looseTwins : findTwins(corners, pointCount);
  const { vertices, heights, triangles } = dropUnusedPoints(cloud.points, corners);
  return assembleNavMesh({
    vertices,
    triangles,
    twins,
    markers: twins.map((twin) => (twin < 0 ? WallMarker.perimeter : 0)),
    areaTypes: new Uint8Array(triangles.length / 3),
    heights: hasHeights ? heights : null,
  });
}

/** A two-sided surface holds every face twice. */
function dropRepeats(faces: Uint32Array): Uint32Array {
  const distinct = new Uint32Array(faces.length);
  const seen = createBuckets(faces.length / 3);
  let count = 0;
  for (let edge = 0; edge < faces.length; edge += 3) {
    const a = faces[edge];
    const b = faces[edge + 1];
    const c = faces[edge + 2];
    const low = Math.min(a, b, c);
    const high = Math.max(a, b, c);
    const bucket = bucketOf(seen, low, a + b + c - low - high, high);
    let other = seen.first[bucket];
    while (other >= 0 && !(uses(distinct, other, a) && uses(distinct, other, b) && uses(distinct, other, c))) {
      other = seen.next[other];
    }
    if (other >= 0) continue;
    distinct[3 * count] = a;
    distinct[3 * count + 1] = b;
    distinct[3 * count + 2] = c;
    addToBucket(seen, bucket, count++);
  }
  return distinct.subarray(0, 3 * count);
}

function uses(faces: Uint32Array, face: number, point: number): boolean {
  return faces[3 * face] === point || faces[3 * face + 1] === point || faces[3 * face + 2] === point;
}

function dropUnusedPoints(points: Float64Array, corners: Uint32Array) {
  const vertexOf = new Int32Array(points.length / 3).fill(-1);
  const triangles = new Uint32Array(corners.length);
  let count = 0;
  for (let edge = 0; edge < corners.length; edge++) {
    if (vertexOf[corners[edge]] < 0) vertexOf[corners[edge]] = count++;
    triangles[edge] = vertexOf[corners[edge]];
  }
  const vertices = new Float64Array(2 * count);
  const heights = new Float64Array(count);
  for (let point = 0; point < vertexOf.length; point++) {
    const vertex = vertexOf[point];
    if (vertex < 0) continue;
    vertices[2 * vertex] = points[3 * point];
    vertices[2 * vertex + 1] = points[3 * point + 1];
    heights[vertex] = points[3 * point + 2];
  }
  return { vertices, heights, triangles };
}
