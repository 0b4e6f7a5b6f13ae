// Inputs for `triangulate`, and measures of its results.
import fc from 'fast-check';
import { expect } from 'vitest';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { cornersOf, ringArea } from './floor-oracle.js';
import { expectConstrainedDelaunay, halfEdgesOf } from './mesh-validator.js';

export const SQUARE = [0, 0, 10, 0, 10, 10, 0, 10];

export const pairsOf = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);

/** Closed rings, each a flat list of coordinates. */
export function loops(...rings) {
  const points = [];
  const segments = [];
  for (const ring of rings) {
    const [first, count] = [points.length / 2, ring.length / 2];
    for (let i = 0; i < count; i++) segments.push(first + i, first + ((i + 1) % count));
    points.push(...ring);
  }
  return { points, segments };
}

/** Up to 40 points with whole coordinates below `steps`, and random segments between them. */
export const scatter = (steps, maxSegments) =>
  fc.noBias(fc.nat()).map((seed) => {
    const random = createRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const count = 1 + below(40);
    return {
      points: Array.from({ length: 2 * count }, () => below(steps)),
      segments: Array.from({ length: 2 * below(maxSegments + 1) }, () => below(count)),
    };
  });

export const trianglesOf = (result) => cornersOf({ ...result, triangleCount: result.triangles.length / 3 });

export const piecesOf = ({ vertices, segments }) =>
  pairsOf(segments).map((pair) => pair.map((v) => ({ x: vertices[2 * v], y: vertices[2 * v + 1] })));

/** Of all triangles, or of those with this attribute. */
export const areaOf = (result, attribute?) =>
  trianglesOf(result)
    .filter((_, tri) => attribute === undefined || result.attributes[tri] === attribute)
    .reduce((sum, corners) => sum + ringArea(corners), 0);

/** Constrained Delaunay, with every listed piece an edge. */
export function expectSound(result) {
  const keyOf = ([a, b]) => Math.min(a, b) * result.vertices.length + Math.max(a, b);
  const fixed = new Set(pairsOf(result.segments).map(keyOf));
  const edges = new Set(halfEdgesOf(result.triangles).map(keyOf));
  expect([...fixed].filter((key) => !edges.has(key))).toEqual([]);
  expectConstrainedDelaunay(result, (_, from, to) => fixed.has(keyOf([from, to])));
}
