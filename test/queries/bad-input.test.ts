import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as geometry from '../../src/geometry/index.js';
import { emptyMesh } from '../support/lattice-meshes.js';
import { at, pinchedRoom } from '../support/rooms.js';
import { deckSurface } from '../support/surfaces.js';

const room = pinchedRoom();
const deck = geometry.navMeshFromTriangles(deckSurface());
const path = [at(0, 0), at(4, 0), at(4, 4)];
const CALLS = {
  locate: [deck, at(1, 1, 0)],
  nearestPoint: [deck, at(1, 1, 0)],
  heightAt: [deck, at(1, 1)],
  areaTypeAt: [room, at(1, 1)],
  trianglesInBox: [room, { minX: 0, minY: 0, maxX: 2, maxY: 2 }],
  hasLineOfSight: [room, at(1, 1), at(9, 1), { radius: 0.5 }],
  raycast: [room, at(1, 1), at(9, 9)],
  slide: [room, at(1, 1), at(9, 8), { radius: 0.5 }],
  nearestWall: [room, at(1, 1), { range: 5 }],
  visibilityPolygon: [room, at(1, 1), { range: 5 }],
  describeRegions: [room],
  outlineEdges: [room],
  convexCells: [room],
  createPointSampler: [room, { seed: 1, region: 0, near: at(1, 1), within: 2 }],
  createPathFollower: [path, { lookahead: 1, cornerBias: 0.5, arriveRadius: 0.1 }],
  followPath: [geometry.createPathFollower(path, { lookahead: 1 }), at(1, 1), 0.1],
  navMeshFromConvexPolygons: [[path], { weld: 0.01 }],
  navMeshFromTriangles: [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 2], up: 'y' }, { weld: 0.01 }],
};

const NUMBERS = [NaN, Infinity, -Infinity, 0, -1, 0.5, 5e-324, 1e-200, 1e15, -1e15, 1e300];
const OTHERS = [undefined, null, '1', true, 1n, Symbol(), [], {}, () => 0, new Array(4e9), emptyMesh()];

/** A copy with one value replaced, found by following `picks` down. Meshes and followers are replaced whole. */
function spoil(value, [pick, ...picks], odd) {
  if (pick === undefined || typeof value !== 'object' || value.bvh || value.lengths) return odd;
  const key = Object.keys(value)[pick % Object.keys(value).length];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: spoil(value[key], picks, odd) });
}

const holdsNaN = (value) =>
  Number.isNaN(value) || (typeof value === 'object' && value !== null && Object.values(value).some(holdsNaN));

test.each(Object.entries(CALLS))('%s gives a result with no NaN, or a NavError', (name, args) => {
  const picks = fc.array(fc.noBias(fc.nat(59)), { minLength: 1, maxLength: 4 });
  const odds = [...NUMBERS, ...OTHERS];
  const attempt = (spoilt) => {
    try {
      const result = Reflect.get(geometry, name)(...spoilt);
      return typeof result === 'function' ? result() : result;
    } catch (error) {
      if (error instanceof geometry.NavError) return null;
      throw error;
    }
  };
  fc.assert(
    fc.property(picks, fc.noBias(fc.nat(odds.length - 1)), (way, odd) => {
      expect(holdsNaN(attempt(spoil(args, way, odds[odd])))).toBe(false);
    }),
    { numRuns: 1000 },
  );
});
