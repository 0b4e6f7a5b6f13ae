import { expect, test } from 'vitest';
import { findPath, navMeshFromTriangles } from '../../src/geometry/index.js';
import { parseObj } from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { floorArea } from '../support/mesh-validator.js';
import { describeWithShared, readData } from '../support/shared.js';
import { readTestdata } from '../support/testdata.js';

const CORNERS = 'v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n';

test.each([
  'f 1 2 3 4',
  'f 1/1 2/2 3/3 4/4',
  'vn 0 1 0\nf 1//1 2//1 3//1 4//1',
  'f -4 -3 -2 -1',
  'F\t1 2 \\\r\n 3 4 # quad',
])('reads %j', (face) => {
  expect([...parseObj(CORNERS + face).indices]).toEqual([0, 1, 2, 0, 2, 3]);
});

test('a concave face is covered exactly, from whichever corner it starts', () => {
  const outline = [
    [0, 0],
    [3, 0],
    [3, 3],
    [2, 3],
    [2, 1],
    [1, 1],
    [1, 3],
    [0, 3],
    [0, 1],
  ];
  for (let first = 0; first < outline.length; first++) {
    const face = outline.map((_, i) => ((first + i) % outline.length) + 1);
    const surface = parseObj(`${outline.map(([x, z]) => `v ${x} 5 ${z}\n`).join('')}f ${face.join(' ')}`);
    expect(floorArea(navMeshFromTriangles(surface))).toBe(7);
  }
});

test('the sample ramp leads to the deck above the yard', () => {
  const mesh = navMeshFromTriangles(parseObj(readTestdata('surfaces/ramp.obj')));
  const { status, length } = findPath(mesh, { x: 10, y: 2, z: 0 }, { x: 10, y: 2, z: 4 });
  expect([mesh.regionCount, floorArea(mesh), status]).toEqual([1, 176 + 48 + 88, 'found']);
  expect(length).toBeGreaterThan(30);
});

test.each([
  ['f 1 2 5', 'Line 5: a corner is "5"'],
  ['f 0 1 2', 'Line 5: a corner is "0"'],
  ['f 1 2', 'Line 5: the face has 2 corners'],
  ['f 1 3 2 4', 'Line 5: the face crosses itself'],
  ['v 1,5 0 0', 'Line 5: x is "1,5"'],
  ['v 1 2', 'Line 5: z is missing'],
  ['w 1 2 3', 'Line 5: "w" is no OBJ statement'],
  ['', 'no face'],
])('refuses %j', (line, cause) => {
  expectNavError(() => parseObj(CORNERS + line), 'INVALID_FILE', cause);
});

test('refuses free-form surfaces by name', () => {
  expectNavError(() => parseObj(`${CORNERS}cstype bspline`), 'UNSUPPORTED', 'cstype');
});

describeWithShared('a file saved by Blender', () => {
  test('has all its vertices and faces', () => {
    const { positions, indices } = parseObj(readData('navmesh3d/level.nav.obj'));
    expect([positions.length / 3, indices.length / 3, positions[0], indices.at(-1)]).toEqual([
      563, 552, -4.817864, 561,
    ]);
  });
});
