import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as geometry from '../../src/geometry/index.js';
import * as importers from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { level, project } from '../support/ldtk-projects.js';
import { floorArea } from '../support/mesh-validator.js';
import { readTestdata } from '../support/testdata.js';
import { objectLayer, packedData, tiledJson, tiledXml, tileLayer, zstdFrame } from '../support/tiled-maps.js';

const {
  encodeNavMesh,
  findPath,
  formatEle,
  formatNode,
  formatPoly,
  NavError,
  nearestPoint,
  raycast,
  visibilityPolygon,
  withLinks,
} = geometry;
const { buildMap, readMap } = importers;

const POINTS = [0, 0, 4, 0, 4, 4, 0, 4];
const GIDS = new Uint8Array(Uint32Array.of(1, 0, 2, 0, 1).buffer);
const files = { 'dungeon.tsx': readTestdata('tiled/dungeon.tsx'), 'a.node': formatNode(POINTS) };
const load = (name, file) => buildMap(readMap(name, file, { files }));
const saved = (name) =>
  encodeNavMesh(withLinks(load(name, readTestdata(name)), [{ from: { x: 1, y: 1 }, to: { x: 15, y: 2 } }]));

const SAMPLES = [
  ['grid', 'a.map', 'type octile\nheight 2\nwidth 3\nmap\n..@\n...\n'],
  ['fixture', 'offices.json', readTestdata('offices.json')],
  ['tiled', 'dungeon.tmx', readTestdata('tiled/dungeon.tmx')],
  [
    'tiled',
    'a.json',
    tiledJson([tileLayer('Ground', [1, 0, 2, 0, 1]), objectLayer('Walls', [{ gid: 1, x: 20, y: 16 }])]),
  ],
  ['tiled', 'zlib.tmx', tiledXml(packedData('zlib', deflateSync(GIDS)))],
  ['tiled', 'gzip.tmx', tiledXml(packedData('gzip', gzipSync(GIDS)))],
  ['tiled', 'zstd.tmx', tiledXml(packedData('zstd', zstdFrame(GIDS)))],
  ['ldtk', 'a.ldtk', project([level('A', 0, 0), level('B', 0, 8)])],
  ['obj', 'ramp.obj', readTestdata('surfaces/ramp.obj')],
  ['poly', 'a.poly', formatPoly({ points: POINTS, segments: [0, 1, 1, 2, 2, 3, 3, 0], regions: [1, 1, 2, 0] })],
  ['ele', 'a.ele', formatEle({ triangles: [0, 1, 2, 0, 2, 3] })],
  ['navmesh', 'terrain.navmesh', saved('terrain.json')],
  ['navmesh', 'ramp.navmesh', saved('surfaces/ramp.obj')],
];

test.each(SAMPLES)('tells %s from %s, however the file was saved', (format, name, file) => {
  expect(readMap(name, file, { files }).format).toBe(format);
  const area = floorArea(load(name, file));
  expect(area).toBeGreaterThan(0);
  const resaved =
    typeof file === 'string' ? Buffer.from(`\ufeff\n${file}\n\n`.replaceAll('\n', ' \r\n'), 'utf16le') : file.buffer;
  expect(
    floorArea(
      load(
        name.replace(/\.\w+$/, (extension) => extension.toUpperCase()),
        resaved,
      ),
    ),
  ).toBe(area);
});

test('content tells the format where the name does not', () => {
  for (const [format, , file] of SAMPLES.filter(([format]) => !['obj', 'poly', 'ele'].includes(format))) {
    expect(readMap('map.txt', file, { files }).format).toBe(format);
  }
  expectNavError(() => readMap('a.png', '\x89PNG'), 'UNSUPPORTED', /^a\.png: .*bitnav reads \.navmesh/);
});

test('JSON of another kind is refused, not read as a fixture with no floor', () => {
  expectNavError(() => readMap('package.json', '{ "name": "game" }'), 'UNSUPPORTED', 'is no map');
  expect(readMap('empty.json', '{ "version": 1 }').format).toBe('fixture');
});

const place = fc.noBias(fc.nat());
const WORDS = ['', '-1', '0', '1', '7', '4294967295', '1e15', '1e999', '0.5', 'null', '[]', '{}', '""', 'NaN'];
const mutations = fc.oneof(
  place.map((at) => (bytes) => bytes.subarray(0, at % bytes.length)),
  fc.tuple(place, fc.noBias(fc.nat(255))).map(
    ([at, byte]) =>
      (bytes) =>
        bytes.with(at % bytes.length, byte),
  ),
  fc.tuple(place, fc.nat(40)).map(
    ([at, count]) =>
      (bytes) =>
        bytes.filter((_, i) => (i - (at % bytes.length)) >>> 0 > count),
  ),
  fc.tuple(place, fc.constantFrom(...WORDS)).map(([at, word]) => (bytes) => {
    const pieces = Buffer.from(bytes)
      .toString('latin1')
      .split(/(\d+|"\w+"(?!:))/);
    return new Uint8Array(Buffer.from(pieces.with((at | 1) % pieces.length, word).join(''), 'latin1'));
  }),
);

/** A mutated file may be another valid map, whose queries must still end with numbers. */
function expectUsable(mesh) {
  if (mesh.triangleCount === 0) return;
  const start = nearestPoint(mesh, { x: 1, y: 1 });
  const goal = { x: 40, y: 20 };
  const paths = [{}, { optimal: true }, { radius: 0.4 }].map((options) => findPath(mesh, start, goal, options).points);
  const points = [...paths.flat(), raycast(mesh, start, goal).point, ...visibilityPolygon(mesh, start)];
  expect(points.filter(({ x, y }) => !Number.isFinite(x + y))).toEqual([]);
}

test.each(SAMPLES)('a cut or mutated %s (%s) gives a usable mesh or a NavError that says where', (_, name, file) => {
  const original = new Uint8Array(Buffer.from(file));
  fc.assert(
    fc.property(mutations, (mutate) => {
      try {
        expectUsable(load(name, mutate(original)));
      } catch (error) {
        if (!(error instanceof NavError)) throw error;
        if (error.code === 'INVALID_FILE') expect(error.message).toMatch(/(?:line|byte|triangle) \d+/i);
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
});

const READERS_AND_WRITERS = Object.entries({ ...geometry, ...importers }).filter(([name]) =>
  /^(?:parse|format|..code)|ToSvg$|Map$/.test(name),
);

test.each(READERS_AND_WRITERS)('%s answers wrong arguments with a NavError', (_, call) => {
  const junk = fc.anything({ withTypedArray: true, withBigInt: true, withSparseArray: true, withNullPrototype: true });
  const keys = [
    'layers',
    'layer',
    'levels',
    'shapes',
    'floor',
    'areas',
    'blocked',
    'property',
    'files',
    'paths',
    'discs',
    'points',
    'triangles',
    'perimeters',
  ];
  const argument = fc.oneof(
    junk,
    fc.constantFrom(...SAMPLES.map(([, , file]) => file)),
    fc.dictionary(fc.constantFrom(...keys), junk, { maxKeys: 2 }),
  );
  let refusals = 0;
  fc.assert(
    fc.property(argument, argument, (first, second) => {
      try {
        call(first, second);
      } catch (error) {
        if (!(error instanceof NavError)) throw error;
        refusals++;
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
  expect(refusals).toBeGreaterThan(0);
});
