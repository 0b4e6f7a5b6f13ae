import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasLineOfSight, navMeshFromTriangles, raycast } from '../../src/geometry/index.js';
import {
  between,
  convexHolds,
  cornersOf,
  cross,
  distance,
  distanceBetweenSegments,
  distanceToFloor,
  distanceToSegment,
  segmentsCross,
  wallsOf,
} from '../support/floor-oracle.js';
import { coarsePoints, emptyMesh, finePoints, latticeMeshes } from '../support/lattice-meshes.js';
import { at, DISTORTIONS, distort, pillarRoom, pinchedRoom, screenedRoom } from '../support/rooms.js';
import { deckSurface } from '../support/surfaces.js';

const pairsOf = (points) => fc.array(fc.tuple(points, points), { minLength: 30, maxLength: 30 });

/**
 * How far a ray gets on a lattice, as a share of its length, or -1 from off the floor. It is the limit of lines that
 * touch nothing: at each half step of the ray, a thread passes just left or just right of it and must cross no wall.
 */
function slowReach(mesh, a, b) {
  const [walls, floor] = [wallsOf(mesh), cornersOf(mesh)];
  const length = distance(a, b);
  const beside = (share, side, shift) => {
    const { x, y } = between(a, b, share + shift / length);
    return at(x - (side * 1e-7 * (b.y - a.y)) / length, y + (side * 1e-7 * (b.x - a.x)) / length);
  };
  const isOpen = (p, q) => !walls.some((wall) => segmentsCross(wall, [p, q]));
  const isFloor = (p) => floor.some((tri) => convexHolds(tri, p));
  if (distanceToFloor(mesh, a) > 0) return -1;
  const meetings = walls.map(([p, q]) => cross(p, q, a) / (cross(p, q, a) - cross(p, q, b)));
  const stops = [...new Set([0, 1, ...meetings.filter((share) => share > 0 && share < 1)])].sort((p, q) => p - q);
  let sides = [-1, 1].filter((side) => isFloor(beside(0, side, 1e-5)));
  for (const [i, stop] of stops.entries()) {
    if (stop === 1) break;
    if (i > 0) sides = sides.filter((side) => isOpen(beside(stop, side, -1e-5), beside(stop, side, 1e-5)));
    if (sides.length === 0) return stop;
    if (isOpen(beside(stop, -1, 1e-5), beside(stop, 1, 1e-5))) sides = [-1, 1];
  }
  return 1;
}

test.each(DISTORTIONS)('rays through vertices and along walls agree with the oracle under %j', (distortion) => {
  fc.assert(
    fc.property(latticeMeshes(), pairsOf(coarsePoints), (exact, pairs) => {
      const { mesh, place } = distort(exact, distortion);
      for (const [a, b] of pairs.filter(([a, b]) => distance(a, b) > 0)) {
        const reach = slowReach(exact, a, b);
        const { status, fraction, point } = raycast(mesh, place(a), place(b));
        expect(status).toBe(reach < 0 ? 'outside' : reach < 1 ? 'hit' : 'clear');
        expect(fraction).toBeCloseTo(Math.max(0, reach), 6);
        expect(distance(point, place(between(a, b, fraction))) / distortion.scale).toBeLessThan(1e-6);
        expect(hasLineOfSight(mesh, place(a), place(b))).toBe(reach === 1);
      }
    }),
    { numRuns: 60 },
  );
});

test('a hit gives the normal and marker of a wall at that point, facing the ray', () => {
  fc.assert(
    fc.property(latticeMeshes(0.25), pairsOf(finePoints), (mesh, pairs) => {
      const walls = wallsOf(mesh);
      const markers = mesh.markers.filter((marker) => marker !== 0);
      for (const [a, b] of pairs) {
        const { status, point, normal, marker } = raycast(mesh, a, b);
        if (status !== 'hit') continue;
        const i = walls.findIndex((wall) => distanceToSegment(point, wall) < 1e-12 && cross(...wall, a) > 0);
        expect(marker).toBe(markers[i]);
        expect(cross(...walls[i], at(point.x + normal.x, point.y + normal.y))).toBeCloseTo(distance(...walls[i]), 9);
      }
    }),
  );
});

test('a disc is in sight exactly when it keeps its radius from every wall', () => {
  fc.assert(
    fc.property(latticeMeshes(0.25), pairsOf(finePoints), (mesh, pairs) => {
      const walls = wallsOf(mesh);
      for (const [a, far] of pairs) {
        const b = between(a, far, 0.4);
        const clearance = Math.min(...walls.map((wall) => distanceBetweenSegments(wall, [a, b])));
        const fits = clearance > 0 && distanceToFloor(mesh, a) === 0;
        expect(hasLineOfSight(mesh, a, b, { radius: clearance })).toBe(fits);
        expect(hasLineOfSight(mesh, a, b, { radius: clearance + 1e-9 })).toBe(false);
      }
    }),
  );
});

describe('known rooms', () => {
  test('a ray stops at a corner that it meets head-on', () => {
    const { status, point, fraction } = raycast(pillarRoom(), at(1, 1), at(9, 9));
    expect([status, point.x, point.y, fraction]).toEqual(['hit', ...[4, 4, 0.375].map((n) => expect.closeTo(n, 12))]);
  });

  test('sight runs along walls, but not through a touch or a thin wall', () => {
    expect(hasLineOfSight(pillarRoom(), at(0, 4), at(10, 4))).toBe(true);
    expect(hasLineOfSight(pillarRoom(), at(4, 4), at(4, 4))).toBe(true);
    expect(hasLineOfSight(pillarRoom(), at(4, 4), at(6, 6))).toBe(false);
    expect(hasLineOfSight(pinchedRoom(), at(4, 6), at(6, 4))).toBe(false);
    expect(hasLineOfSight(pinchedRoom(), at(0, 5), at(10, 5))).toBe(false);
    expect(hasLineOfSight(screenedRoom(), at(4, 3), at(6, 3))).toBe(false);
    expect(hasLineOfSight(screenedRoom(), at(4, 7), at(6, 7))).toBe(true);
  });

  test('floors above one another are apart', () => {
    const mesh = navMeshFromTriangles(deckSurface());
    expect(hasLineOfSight(mesh, at(2, 8, 0), at(8, 8, 4))).toBe(false);
    expect(hasLineOfSight(mesh, at(2, 8, 4), at(18, 8, 2), { radius: 2 })).toBe(true);
    expect(hasLineOfSight(mesh, at(5, 2, 0), at(5, 8, 0), { radius: 2 })).toBe(true);
    expect(raycast(mesh, at(2, 8, 0), at(30, 8)).point).toEqual(at(10, 8, 0));
    expect(raycast(mesh, at(2, 8, 4), at(30, 8)).point).toEqual(at(20, 8, 2));
  });

  test('an empty mesh has nothing in sight', () => {
    expect(hasLineOfSight(emptyMesh(), at(0, 0), at(0, 0))).toBe(false);
    expect(raycast(emptyMesh(), at(0, 0), at(1, 0)).status).toBe('outside');
  });
});
