import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  convexCells,
  createGrid,
  navMeshFromConvexPolygons,
  navMeshFromGrid,
  navMeshFromTriangles,
} from '../../src/geometry/index.js';
import {
  between,
  convexHolds,
  cornersOf,
  cross,
  distance,
  distanceToConvex,
  ringArea,
  sidesOf,
  wallsOf,
} from '../support/floor-oracle.js';
import { emptyMesh, latticeMeshes, meshOf } from '../support/lattice-meshes.js';
import { box, turned } from '../support/polygon-oracle.js';
import { at, roomOf } from '../support/rooms.js';
import { deckSurface } from '../support/surfaces.js';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const lengthOf = (segments) => sum(segments.map(([a, b]) => distance(a, b)));

function expectSound(mesh) {
  const { cells, crossings, cellOfTriangle } = convexCells(mesh);
  const corners = cornersOf(mesh);
  cells.forEach(({ ring, triangles, area }, cell) => {
    const own = corners.filter((_, tri) => cellOfTriangle[tri] === cell);
    expect(triangles.map((tri) => corners[tri])).toEqual(own);
    expect([area, ringArea(ring)]).toEqual(Array(2).fill(expect.closeTo(sum(own.map(ringArea)), 9)));
    expect(own.flat().every((corner) => distanceToConvex(ring, corner) < 1e-12)).toBe(true);
  });
  // Each stretch of a cell's outline is a wall or one side of a crossing, so no wall is lost inside a cell.
  const outlines = lengthOf(cells.flatMap(({ ring }) => sidesOf(ring)));
  expect(outlines).toBeCloseTo(lengthOf(wallsOf(mesh)) + 2 * sum(crossings.map(({ width }) => width)), 9);
  crossings.forEach(({ cells: [left, right], from, to, midpoint }, i) => {
    expect([cells[left].crossings.includes(i), cells[right].crossings.includes(i)]).toEqual([true, true]);
    expect(distance(midpoint, between(from, to, 0.5))).toBeLessThan(1e-12);
    expect(Math.max(...[left, right].map((cell) => distanceToConvex(cells[cell].ring, midpoint)))).toBeLessThan(1e-12);
    expect([left, right].map((cell) => Math.sign(cross(from, to, cells[cell].centroid)))).toEqual([1, -1]);
  });
  return { cells, crossings };
}

test.each([0, 0.25])('cells are convex, cover the floor and meet at their crossings, with jitter %d', (jitter) => {
  fc.assert(
    fc.property(latticeMeshes(jitter), (mesh) => void expectSound(mesh)),
    { numRuns: 50 },
  );
});

test('so do those of floors above one another', () => {
  const { cells } = expectSound(navMeshFromTriangles(deckSurface()));
  expect(cells.filter(({ ring }) => convexHolds(ring, at(5, 8.1)))).toHaveLength(2);
});

test('a convex floor is one cell, however finely it is cut', () => {
  expect(expectSound(roomOf()).cells.map(({ ring }) => ring.length)).toEqual([4]);
});

test('a room round a pillar is four cells in a loop', () => {
  const { cells, crossings } = expectSound(navMeshFromGrid(createGrid(3, 3, Uint8Array.of(1, 1, 1, 1, 0, 1, 1, 1, 1))));
  expect([cells.length, crossings.length]).toEqual([4, 4]);
});

test('a dent needs two cells, and a crossing may be at any angle', () => {
  const { crossings } = expectSound(meshOf([0, 0, 9, 1, 3, 4, -1, 9], [0, 1, 2, 0, 2, 3]));
  expect(crossings).toMatchObject([{ width: 5, midpoint: at(1.5, 2) }]);
});

test('area types stay apart', () => {
  const { cells } = expectSound(navMeshFromGrid(createGrid(2, 1, Uint8Array.of(1, 4))));
  expect(cells.map(({ areaType }) => areaType).sort()).toEqual([0, 3]);
});

test('an empty mesh has no cells', () => {
  expect(convexCells(emptyMesh())).toMatchObject({ cells: [], crossings: [] });
});

test('a tiled square is one cell, however it is turned', () => {
  const tiles = Array.from({ length: 100 }, (_, i) =>
    box(i % 10, (i % 10) + 1, Math.floor(i / 10), Math.floor(i / 10) + 1),
  );
  const mesh = navMeshFromConvexPolygons(tiles.map((tile) => turned(tile, 0.5)));
  expect(convexCells(mesh).cells).toHaveLength(1);
});
