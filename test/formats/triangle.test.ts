import { expect, test } from 'vitest';
import { formatEle, formatNode, formatPoly, parseEle, parsePoly, triangulate } from '../../src/geometry/index.js';
import { buildMap, readMap } from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { floorArea } from '../support/mesh-validator.js';
import { describeWithShared, readData } from '../support/shared.js';

const NODE = '4 2 0 0\n1 0 0\n2 4 0\n3 4 4\n4 0 4\n';
const REST = '5 1\n1 1 2 7\n2 2 3 7\n3 3 4 7\n4 4 1 7\n5 1 3 0\n0\n1\n1 3 1 9 -1\n';
const SQUARE = {
  points: Float64Array.of(0, 0, 4, 0, 4, 4, 0, 4),
  segments: Uint32Array.of(0, 1, 1, 2, 2, 3, 3, 0, 0, 2),
  segmentMarkers: Int32Array.of(7, 7, 7, 7, 0),
  holes: new Float64Array(0),
  regions: Float64Array.of(3, 1, 9, 0),
};

test('a .poly reads alike whole, with its .node apart, and as written back', () => {
  expect(parsePoly(NODE + REST)).toEqual(SQUARE);
  expect(parsePoly(`# apart\n0 2 0 0\n\n${REST}`, NODE)).toEqual(SQUARE);
  expect(parsePoly(formatPoly(SQUARE))).toEqual(SQUARE);
  expectNavError(() => parsePoly(`0 2 0 0\n${REST}`), 'NOT_FOUND', '.node file');
});

test.each([',', ', ', ' ,\t'])('%j may part the numbers', (comma) => {
  const parted = (text) => text.replaceAll(' ', comma);
  expect(parsePoly(parted(NODE + REST))).toEqual(SQUARE);
  const files = { 'a.node': parted(NODE) };
  expect(readMap('a.poly', parted(`0 2 0 0\n${REST}`), { files }).poly).toEqual(SQUARE);
  expect([...parseEle(parted('1 3 0\n1 1 2 3'), files['a.node']).triangles]).toEqual([0, 1, 2]);
});

test('a comma may part x from y alone', () => {
  expect([...parsePoly('2 2 0 0\n1 0.5,1.5\n2 3,4').points]).toEqual([0.5, 1.5, 3, 4]);
});

test("a region's area limit counts only when refinement is asked for", () => {
  const map = readMap('a.poly', NODE + REST.replace('9 -1', '9 0.1'));
  expect(buildMap(map).triangleCount).toBe(2);
  expect(buildMap(map, { keepHull: true, conforming: false }).triangleCount).toBe(2);
  expect(triangulate(map.poly).attributes).toHaveLength(2);
  for (const options of [{ maxArea: Infinity }, { maxArea: 100 }, { minAngle: 20 }, { conforming: true }]) {
    expect(buildMap(map, options).areaTypes.filter((type) => type === 9).length).toBeGreaterThanOrEqual(8 / 0.1);
  }
  const { points, segments, regions } = map.poly;
  expect(triangulate({ points, segments, regions }).attributes.length).toBeGreaterThan(8 / 0.1);
});

test('numbering may start at 0', () => {
  expect([...parsePoly('2 2 0 0\n0 0 0\n1 1 1\n1 0\n0 1 0\n0').segments]).toEqual([1, 0]);
});

test('as a mesh, segments are walls and attributes are area types', () => {
  const mesh = buildMap(readMap('a.poly', `0 2 0 0\n${REST}`, { files: { 'a.node': NODE } }));
  expect([mesh.regionCount, [...mesh.areaTypes].sort(), [...mesh.markers].sort()]).toEqual([
    2,
    [0, 9],
    [1, 1, 7, 7, 7, 7],
  ]);
});

test('triangles, attributes and awkward numbers survive .ele and .node', () => {
  const { vertices, triangles, attributes } = triangulate({
    ...SQUARE,
    points: SQUARE.points.map((value) => value + 1e-7 / 3),
  });
  expect(parseEle(formatEle({ triangles, attributes }), formatNode(vertices))).toEqual({
    vertices,
    triangles,
    attributes,
  });
  expect(formatEle({ triangles: [0, 1, 2], attributes: [0] })).toBe('1 3 0\n1 1 2 3\n');
});

test('an .ele makes a mesh in either winding', () => {
  const mesh = buildMap(readMap('a.ele', '2 3 0\n1 1 2 3\n2 1 4 3', { files: { 'a.node': NODE } }));
  expect([mesh.regionCount, floorArea(mesh)]).toEqual([1, 16]);
});

test.each([
  ['2000000000 2 0 0\n1 0 0', 'Line 2: the file ends before vertex 2 of 2000000000'],
  [NODE.replace('4 2', '3 2'), 'Line 5: found "4 0 4" in place of the segment count'],
  [NODE.replace('4 2', '4 3'), 'Line 1: the dimension is "3"'],
  [NODE.replace('3 4 4', '5 4 4'), 'Line 4: the vertex\'s number is "5"; it must be 3'],
  [NODE.replace('2 4 0', '2 4,5 0'), 'Line 3: the comma in "2 4,5 0" may be a decimal one'],
  [`${NODE}1 0\n1 1 5\n0`, 'Line 7: a vertex number is "5"; it must be a whole number from 1 to 4'],
  [`${NODE}1 0\n1 1 2`, 'Line 7: the file ends before the hole count'],
  [`${NODE}${REST}2 1 3 1`, 'Line 15: "2 1 3 1" is one line more'],
])('refuses a broken .poly (%#)', (text, cause) => {
  expectNavError(() => parsePoly(text), 'INVALID_FILE', cause);
});

describeWithShared("Triangle's samples", () => {
  const { cases } = JSON.parse(readData('triangle/expected.json'));

  test.each(cases)(
    '$file $switches gives its figures',
    ({ file, switches, vertices, segments = 0, holes = 0, triangles, area }) => {
      const map = readMap(file, readData(`triangle/${file}`));
      const { poly } = map;
      expect([poly.points, poly.segments, poly.holes].map(({ length }) => length / 2)).toEqual([
        vertices,
        segments,
        holes,
      ]);
      const mesh = buildMap(map, { keepHull: switches === '-pc' });
      expect(mesh.triangleCount).toBe(triangles);
      expect(floorArea(mesh)).toBeCloseTo(area, 7);
    },
  );
});
