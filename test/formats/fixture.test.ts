import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatFixture, navMeshFromPolygons, parseFixture } from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { expectSoundMesh, floorArea } from '../support/mesh-validator.js';
import { box, ringOf } from '../support/polygon-oracle.js';
import { readTestdata } from '../support/testdata.js';

test('polygons survive a round trip', () => {
  const polygons = {
    perimeters: [box(0, 0.1 + 0.2, -1e-7, 1e15)],
    holes: [box(1, 2, 1, 2)],
    walls: [ringOf(0, 0, 1, 1)],
    areas: [{ ring: box(2, 3, 2, 3), type: 5 }],
  };
  expect(parseFixture(formatFixture(polygons))).toEqual(polygons);
  expectNavError(() => formatFixture({ ...polygons, obstacles: polygons.holes }), 'INVALID_ARGUMENT', 'obstacles');
  expectNavError(
    () => formatFixture({ perimeters: [ringOf(0, NaN)] }),
    'INVALID_ARGUMENT',
    'polygons.perimeters[0][0].y',
  );
});

test('outer_polygon is the first perimeter, and unknown keys mean nothing', () => {
  const [outer, other] = [box(0, 1, 0, 1), box(2, 3, 0, 1)];
  expect(parseFixture(JSON.stringify({ perimeters: [other], outer_polygon: outer, name: 3 })).perimeters).toEqual([
    outer,
    other,
  ]);
  expect(parseFixture('{}')).toEqual({ perimeters: [], holes: [], walls: [], areas: [] });
});

test.each([
  ['{\n"holes": [[\n{"x": 1, "y": 2},\n{"x": "1", "y": 2}]]}', 'INVALID_FILE', 'Line 4: holes[0][1].x is the text "1"'],
  ['{"perimeters": [\n[{"x": 1}]]}', 'INVALID_FILE', 'Line 2: perimeters[0][0].y is missing'],
  ['{"perimeters": [[{"x": 1e999}]]}', 'INVALID_FILE', 'x is Infinity'],
  ['{\n"holes": [],\n}', 'INVALID_FILE', 'Line 3: JSON cannot go on with "}"'],
  ['{\n"holes": [', 'INVALID_FILE', 'Line 2: the JSON ends too soon'],
  ['[]', 'INVALID_FILE', 'the document is an array'],
  ['{"version": 2}', 'UNSUPPORTED', 'version is 2'],
])('refuses %j', (text, code, cause) => {
  expectNavError(() => parseFixture(text), code, cause);
});

test('a mistake after any valid JSON is placed on its own line', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
      const text = JSON.stringify(value, null, 1);
      const cause = `Line ${text.split('\n').length + 1}: JSON cannot go on with "?"`;
      expectNavError(() => parseFixture(`${text}\n?`), 'INVALID_FILE', cause);
    }),
  );
});

test('JSON that is nested very deep is refused like any other', () => {
  expectNavError(() => parseFixture('['.repeat(1e5)), 'INVALID_FILE', 'Line 1: the JSON ends too soon');
  const deep = `{\n"holes": 3,\n"notes": ${'['.repeat(1e5)}${']'.repeat(1e5)}}`;
  expectNavError(() => parseFixture(deep), 'INVALID_FILE', 'Line 2: holes is 3');
});

test.each([
  ['an image', Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0x49)],
  ['UTF-16 with no byte-order mark', Buffer.from('{"holes": []}', 'utf16le')],
])('%s is refused in words', (_, bytes) => {
  expectNavError(() => parseFixture(bytes), 'INVALID_FILE', 'holds binary data; it must be text, in UTF-8');
});

// Each area is worked out from the drawing.
test.each([
  ['room', 160 - 16, 1],
  ['gaps', 600 - 2 * 13, 1],
  ['offices', 792 - 8, 2],
  ['terrain', 1440 - 30 - 47, 1],
  ['islands', 1200 - 704 + 336 - 112 + 24 + 126, 4],
  ['spiral', 44 * 44, 1],
  ['untidy-rings', 120 + 32 + 60 - 12, 1],
  ['overlapping-holes', 384 - 46 - 9 - 12, 1],
  ['touching-corners', 256 - 64 - 8, 2],
  ['far-away', 352 - 32 - 15, 1],
])('testdata/%s.json has area %d in %d regions', (name, area, regions) => {
  const mesh = navMeshFromPolygons(parseFixture(readTestdata(`${name}.json`)));
  expectSoundMesh(mesh);
  expect(floorArea(mesh)).toBeCloseTo(area, 5);
  expect(mesh.regionCount).toBe(regions);
});
