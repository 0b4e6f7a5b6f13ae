import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  decodeNavMesh,
  encodeNavMesh,
  findPath,
  navMeshFromPolygons,
  navMeshFromTriangles,
  withLinks,
} from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { emptyMesh, latticeMeshes, meshOf } from '../support/lattice-meshes.js';
import { floorArea } from '../support/mesh-validator.js';
import { box } from '../support/polygon-oracle.js';
import { describeWithShared, readData, readDataBytes } from '../support/shared.js';
import { deckSurface } from '../support/surfaces.js';
import { testdataPath } from '../support/testdata.js';

function expectRoundTrip(mesh) {
  const { graph: _loadedGraph, ...loaded } = decodeNavMesh(encodeNavMesh(mesh));
  const { graph: _graph, ...saved } = mesh;
  expect(loaded).toEqual(saved);
}

test('meshes with thin walls and point touches survive a round trip, as does an empty one', () => {
  fc.assert(fc.property(latticeMeshes(0.2), expectRoundTrip), { numRuns: 30 });
  expectRoundTrip(emptyMesh());
});

test('area types, heights and links survive a round trip', () => {
  const areas = [{ ring: box(1, 3, 1, 3), type: 254 }];
  expectRoundTrip(navMeshFromPolygons({ perimeters: [box(0, 9, 0, 9)], areas }));
  const deck = navMeshFromTriangles(deckSurface());
  const places = Array.from({ length: deck.triangleCount }, (_, tri) => ({
    x: deck.centroids[2 * tri],
    y: deck.centroids[2 * tri + 1],
    z: deck.heights[deck.triangles[3 * tri]],
  }));
  const links = places.map((from, i) => ({
    from,
    to: places[i + 1] ?? { x: -99, y: 0 },
    cost: i,
    twoWay: i % 2 === 0,
  }));
  expectRoundTrip(withLinks(deck, links));
});

test('files that release 0.1.0 saved still open', () => {
  const open = (name) => decodeNavMesh(readFileSync(testdataPath(`saved/${name}.navmesh`)));
  const terrain = open('terrain');
  expect(floorArea(terrain)).toBeCloseTo(1363, 9);
  expect(new Set(terrain.areaTypes)).toEqual(new Set([0, 1, 2, 3]));
  const ramp = open('ramp-with-ladder');
  const { points, cost } = findPath(ramp, { x: 10, y: 2, z: 4 }, { x: 10, y: 1, z: 0 });
  expect([points[0].z, points.at(-1).z, cost]).toEqual([4, 0, 1 + 5]);
});

const square = () => encodeNavMesh(meshOf([0, 0, 4, 0, 4, 4, 0, 4], [0, 1, 2, 0, 2, 3]));
/** The table's row for a section, and its body, in the file above. */
const row = (type) => 16 + 24 * (type - 1);
const body = (view, type) => view.getUint32(row(type) + 8, true);

function edited(edit) {
  const bytes = square();
  edit(new DataView(bytes.buffer));
  return bytes;
}

test('a file loads from any alignment, and the mesh keeps none of its bytes', () => {
  const padded = Buffer.concat([Buffer.alloc(3), square()]);
  const mesh = decodeNavMesh(padded.subarray(3));
  padded.fill(0);
  expect(encodeNavMesh(mesh)).toEqual(square());
  expect(decodeNavMesh(square().buffer).triangleCount).toBe(2);
});

test.each([4, 5, 6])('section %i is skipped under an unknown type, and worked out', (type) => {
  expect(encodeNavMesh(decodeNavMesh(edited((view) => view.setUint32(row(type), 77, true))))).toEqual(square());
});

test.each([
  ['Byte 0: wrong magic', (view) => view.setUint8(0, 0)],
  ['table of sections runs past the end', (view) => view.setUint32(12, 0xffffffff, true)],
  ['VERTICES is missing', (view) => view.setUint32(row(2), 77, true)],
  ['VERTICES appears twice', (view) => view.setUint32(row(3), 2, true)],
  ['TRIANGLES runs to byte', (view) => view.setUint32(row(3) + 12, 1, true)],
  ['VERTICES has a length of 64, but META needs', (view) => view.setUint32(body(view, 1), 0xffffffff, true)],
  ['Byte 216: a coordinate is NaN', (view) => view.setFloat64(body(view, 2) + 8, NaN, true)],
  ['vertex 4 is out of range', (view) => view.setUint32(body(view, 3), 4, true)],
  ['triangle 0 is flat or wound clockwise', (view) => view.setUint32(body(view, 3), 1, true)],
  ['neighbour 2 is out of range', (view) => view.setUint32(body(view, 4), 2, true)],
  ['must share that edge', (view) => view.setUint32(body(view, 4), 1, true)],
  ['name each other', (view) => view.setUint32(body(view, 4) + 4, 0xffffffff, true)],
  ['open from its other side', (view) => view.setInt32(body(view, 5) + 4, 9, true)],
])('refuses: %s', (cause, edit) => {
  expectNavError(() => decodeNavMesh(edited(edit)), 'INVALID_FILE', cause);
});

test('refuses another version, and every cut', () => {
  expectNavError(() => decodeNavMesh(edited((view) => view.setUint32(8, 2, true))), 'UNSUPPORTED', 'version is 2');
  const bytes = square();
  for (let length = 0; length < bytes.length; length++) {
    expectNavError(() => decodeNavMesh(bytes.subarray(0, length)), 'INVALID_FILE', /^Byte \d+/);
  }
});

describeWithShared('files written by rsnav', () => {
  const samples = Object.entries(JSON.parse(readData('navmesh-v1/expected.json')).files);
  const pointOf = ([x, y]) => ({ x, y });

  test.each(samples)('%s loads with its figures and paths', (name, expected) => {
    const mesh = decodeNavMesh(readDataBytes(`navmesh-v1/${name}`));
    const countWalls = (isWanted) =>
      mesh.twins.reduce((sum, twin, edge) => sum + (twin < 0 && isWanted(edge) ? (twin === -1 ? 1 : 0.5) : 0), 0);
    expect(expected).toMatchObject({
      vertices: mesh.vertices.length / 2,
      triangles: mesh.triangleCount,
      regions: mesh.regionCount,
      area: floorArea(mesh),
      wallEdges: countWalls(() => true),
      boundaryEdges: countWalls((edge) => mesh.twins[edge] === -1),
    });
    for (const [tag, count] of Object.entries(expected.wallEdgesByTag)) {
      expect(countWalls((edge) => mesh.markers[edge] === Number(tag))).toBe(count);
    }
    for (const { start, goal, result, length } of expected.paths) {
      const path = findPath(mesh, pointOf(start), pointOf(goal), { optimal: true });
      expect(path.status).toBe(result === 'ok' ? 'found' : 'partial');
      // rsnav's own paths are not always the shortest.
      if (result === 'ok') expect(path.length / length).toSatisfy((share) => share > 0.95 && share < 1 + 1e-12);
    }
  });

  test.each(['square-hole', 'two-regions', 'interior-wall'])('%s is written back as rsnav wrote it', (name) => {
    const original = readDataBytes(`navmesh-v1/${name}.navmesh`);
    const written = encodeNavMesh(decodeNavMesh(original));
    const [ours, theirs] = [written, original].map(({ buffer }) => new DataView(buffer));
    const infoStart = body(theirs, 6);
    expect(written.subarray(0, infoStart)).toEqual(original.subarray(0, infoStart));
    // Areas and centroids may round differently.
    for (let at = infoStart; at < original.length; at += 28) {
      for (const field of [0, 8, 16])
        expect(ours.getFloat64(at + field, true)).toBeCloseTo(theirs.getFloat64(at + field, true), 12);
      expect(ours.getUint32(at + 24, true)).toBe(theirs.getUint32(at + 24, true));
    }
  });
});

test('queries end on a loaded floor that winds twice round a vertex', () => {
  const rim = Array.from({ length: 9 }, (_, i) => [(4 * Math.PI * i) / 9, 2 + (i % 4)]);
  const coords = [0, 0, ...rim.flatMap(([angle, reach]) => [reach * Math.cos(angle), reach * Math.sin(angle)])];
  const mesh = decodeNavMesh(
    encodeNavMesh(
      meshOf(
        coords,
        rim.flatMap((_, i) => [0, 1 + i, 1 + ((i + 1) % 9)]),
      ),
    ),
  );
  for (let tri = 0; tri < mesh.triangleCount; tri++) {
    const goal = { x: mesh.centroids[2 * tri], y: mesh.centroids[2 * tri + 1] };
    for (const options of [{}, { optimal: true }, { radius: 0.1 }]) {
      expect(findPath(mesh, { x: 0.5, y: 0.1 }, goal, options).length).toBeLessThan(20);
    }
  }
});
