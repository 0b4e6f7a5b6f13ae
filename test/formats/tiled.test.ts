import { dirname } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { locate, navMeshFromPolygons } from '../../src/geometry/index.js';
import { parseTiled } from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { floorArea } from '../support/mesh-validator.js';
import { describeWithShared, readData } from '../support/shared.js';
import { objectLayer, packedData, TILESET, tiledJson, tiledXml, tileLayer, zstdFrame } from '../support/tiled-maps.js';

const spanOf = (values) => [Math.min(...values), Math.max(...values)];
/** Each ring's [min x, max x, min y, max y]. */
const boxesOf = (rings) => rings.map((ring) => [...spanOf(ring.map(({ x }) => x)), ...spanOf(ring.map(({ y }) => y))]);
const holesOf = (text, options) => boxesOf(parseTiled(text, options).holes);
const areaOf = (polygons) => floorArea(navMeshFromPolygons(polygons));

const FLIPPED = [1, 0x80000001, 0x40000001, 0x20000001, 0xa0000001];
const FLIPPED_BYTES = new Uint8Array(Uint32Array.from(FLIPPED).buffer);

test.each([
  ['JSON', tiledJson([tileLayer('Walls', FLIPPED)])],
  ['CSV', tiledXml(`<data encoding="csv">\n${FLIPPED}\n</data>`)],
  ['XML elements', tiledXml(`<data>${FLIPPED.map((gid) => `<tile gid="${gid}"/>`).join('')}</data>`)],
  ['base64', tiledXml(packedData('', FLIPPED_BYTES))],
  ['zlib', tiledXml(packedData('zlib', deflateSync(FLIPPED_BYTES)))],
  ['gzip', tiledXml(packedData('gzip', gzipSync(FLIPPED_BYTES)))],
  ['zstd', tiledXml(packedData('zstd', zstdFrame(FLIPPED_BYTES)))],
])('collision shapes follow their flipped tiles, in %s', (_, text) => {
  expect(holesOf(text, { shapes: true })).toEqual([
    [0, 4, 0, 8],
    [28, 32, 0, 8],
    [32, 36, 8, 16],
    [48, 56, 0, 4],
    [72, 80, 0, 4],
  ]);
  expect(areaOf(parseTiled(text))).toBe(1120);
});

describe('what blocks', () => {
  const text = tiledJson([
    tileLayer('Ground', [3, 2, 3, 3, 1]),
    tileLayer('Walls', [0, 0, 4, 1, 0], { visible: false }),
  ]);

  test.each([
    [{ layers: 'Walls' }, [[32, 64, 0, 16]]],
    [{ property: 'deep' }, [[16, 32, 0, 16]]],
    [{ shapes: 'Ground' }, [[64, 68, 0, 8]]],
    [
      { layers: ['Walls'], shapes: ['Walls'] },
      [
        [48, 52, 0, 8],
        [32, 48, 0, 16],
      ],
    ],
    [
      {},
      [
        [64, 68, 0, 8],
        [48, 52, 0, 8],
        [32, 48, 0, 16],
      ],
    ],
    [{ shapes: false }, []],
  ])('with %j', (options, holes) => {
    expect(holesOf(text, options)).toEqual(holes);
  });

  test('layers can be floor and areas', () => {
    const { perimeters, areas } = parseTiled(text, { floor: 'Walls', areas: { Ground: 7 } });
    expect(boxesOf(perimeters)).toEqual([[32, 64, 0, 16]]);
    expect(areas.map(({ ring, type }) => [type, ...boxesOf([ring])])).toEqual([[7, [0, 80, 0, 16]]]);
  });

  test('a missing name is answered with those that exist', () => {
    expectNavError(() => parseTiled(text, { layers: 'Wall' }), 'NOT_FOUND', '"Wall"; the map has "Ground", "Walls"');
    expectNavError(() => parseTiled(text, { property: 'solid' }), 'NOT_FOUND', 'the map has "deep"');
    const unmarked = tiledJson([tileLayer('Ground', [0, 0, 0, 0, 0])], { tilesets: [] });
    expectNavError(() => parseTiled(unmarked), 'NOT_FOUND', 'name a layer ("Ground")');
  });
});

test('exactly the cells with tiles are blocked, with no crack, whatever the offset', () => {
  const cells = fc.array(fc.constantFrom(0, 4), { minLength: 20, maxLength: 20 });
  fc.assert(
    fc.property(cells, fc.constantFrom(0, 0.1, -1 / 3), (data, offsetx) => {
      const layers = [tileLayer('Walls', data, { offsetx }), tileLayer('Floor', Array(20).fill(4), { offsetx })];
      const mesh = navMeshFromPolygons(
        parseTiled(tiledJson(layers, { height: 4 }), { layers: 'Walls', floor: 'Floor' }),
      );
      const blocked = data.map((_, i) => locate(mesh, { x: 16 * (i % 5) + 8, y: 16 * Math.floor(i / 5) + 8 }) < 0);
      expect(blocked).toEqual(data.map(Boolean));
      expect(floorArea(mesh)).toBeCloseTo(256 * data.filter((gid) => gid === 0).length, 8);
    }),
  );
});

describe('objects', () => {
  const read = (object, tileset = {}, options = { layers: 'Things' }) =>
    parseTiled(
      tiledJson([objectLayer('Things', [object])], { tilesets: [{ firstgid: 1, ...TILESET, ...tileset }] }),
      options,
    );

  test('turn clockwise about their corner, exactly at right angles', () => {
    expect(boxesOf(read({ x: 10, y: 2, width: 6, height: 3, rotation: 90 }).holes)).toEqual([[7, 10, 2, 8]]);
    fc.assert(
      fc.property(fc.double({ min: -720, max: 720, noNaN: true }), (rotation) => {
        const [[, corner]] = read({ x: 0, y: 0, width: 1, height: 1, rotation }).holes;
        expect(corner.x).toBeCloseTo(Math.cos((rotation * Math.PI) / 180), 13);
        expect(corner.y).toBeCloseTo(Math.sin((rotation * Math.PI) / 180), 13);
      }),
    );
  });

  test.each([
    ['ellipse', Math.PI * 15 * 5],
    ['capsule', Math.PI * 25 + 200],
  ])('a ring encloses each %s closely', (kind, area) => {
    const polygons = read({ x: 10, y: 3, width: 30, height: 10, [kind]: true });
    expect(boxesOf(polygons.holes)).toEqual([[10, 40, 3, 13]]);
    expect((1280 - areaOf(polygons)) / area).toBeGreaterThan(1);
    expect((1280 - areaOf(polygons)) / area).toBeLessThan(1.01);
  });

  test('polylines are walls, and points and text are nothing', () => {
    const polyline = [
      { x: 0, y: 0 },
      { x: 0, y: 16 },
    ];
    expect(navMeshFromPolygons(read({ x: 9, y: 0, polyline })).regionCount).toBe(2);
    expect(read({ x: 9, y: 1, point: true })).toMatchObject({ holes: [], walls: [] });
    expect(read({ x: 9, y: 1, width: 5, height: 5, text: { text: 'Hi' } }).holes).toEqual([]);
  });

  test.each([
    [{ gid: 1 }, {}, [100, 104, 84, 92]],
    [{ gid: 0x80000001, width: 32, height: 64 }, {}, [124, 132, 36, 68]],
    [{ gid: 1, rotation: 90 }, {}, [108, 116, 100, 104]],
    [{ gid: 1 }, { objectalignment: 'center' }, [92, 96, 92, 100]],
    [{ gid: 1 }, { objectalignment: 'topright', tileoffset: { x: 1, y: 2 } }, [85, 89, 102, 110]],
  ])('a tile placed as %j from a tileset with %j', (object, tileset, box) => {
    expect(boxesOf(read({ x: 100, y: 100, ...object }, tileset, { shapes: true }).holes)).toEqual([box]);
  });
});

test('groups pass on their offsets and stand for their layers', () => {
  const inner = {
    type: 'group',
    name: 'Inner',
    offsetx: 2,
    layers: [tileLayer('Rocks', [4, 0, 0, 0, 0], { offsety: 3 })],
  };
  const text = tiledJson([{ type: 'group', name: 'Outer', offsetx: 5, offsety: 1, layers: [inner] }]);
  for (const layers of ['Rocks', 'Inner', 'Outer/Inner/Rocks'])
    expect(holesOf(text, { layers })).toEqual([[7, 23, 4, 20]]);
});

test('a tall tile stands on the bottom of its cell, unless it is drawn at the size of the grid', () => {
  const mapOf = (more) =>
    tiledJson([tileLayer('A', [0, 1, 0, 0, 0])], { tilesets: [{ firstgid: 1, ...TILESET, tileheight: 32, ...more }] });
  expect(holesOf(mapOf({}))).toEqual([[16, 20, -16, -8]]);
  expect(holesOf(mapOf({ tilerendersize: 'grid' }))).toEqual([[16, 20, 0, 4]]);
});

test('external files are found from the file that names them, and only when needed', () => {
  const layers = [
    tileLayer('Walls', [1, 0, 0, 0, 0]),
    objectLayer('Things', [{ template: 'kit/post.tj', x: 40, y: 16 }]),
  ];
  const text = tiledJson(layers, { tilesets: [{ firstgid: 1, source: 'sets\\a.tsj' }] });
  const template = JSON.stringify({ tileset: { firstgid: 9, source: '../sets/a.tsj' }, object: { gid: 9 } });
  const files = { 'sets/a.tsj': JSON.stringify(TILESET), 'kit/post.tj': template };
  const byName = new Map([
    ['a.tsj', files['sets/a.tsj']],
    ['post.tj', template],
  ]);
  for (const source of [files, (path) => files[path], byName]) {
    expect(holesOf(text, { files: source })).toEqual([
      [0, 4, 0, 8],
      [40, 44, 0, 8],
    ]);
  }
  expect(holesOf(text, { layers: 'Walls' })).toEqual([[0, 16, 0, 16]]);
  expectNavError(() => parseTiled(text), 'NOT_FOUND', 'the tileset "sets/a.tsj", so pass it in options.files');
  expectNavError(() => parseTiled(text, { files: () => '\n{' }), 'INVALID_FILE', 'sets/a.tsj, line 2');
});

test('refuses an unknown orientation by name', () => {
  expectNavError(
    () => parseTiled(tiledJson([], { orientation: 'oblique' })),
    'UNSUPPORTED',
    'Line 2: orientation is "oblique"',
  );
});

describe('hostile files', () => {
  const zeros = new Uint8Array(1 << 25);
  const wrongChecksum = (packed, fromEnd) => packed.map((byte, i) => (i === packed.length - fromEnd ? byte ^ 1 : byte));

  test.each([
    ['a zlib bomb', 'zlib', deflateSync(zeros)],
    ['a gzip bomb', 'gzip', gzipSync(zeros)],
    ['too few tiles', 'zlib', deflateSync(FLIPPED_BYTES.subarray(4))],
    ['a wrong Adler-32', 'zlib', wrongChecksum(deflateSync(FLIPPED_BYTES), 1)],
    ['a wrong CRC-32', 'gzip', wrongChecksum(gzipSync(FLIPPED_BYTES), 5)],
    ['a zstd frame of another size', 'zstd', zstdFrame(FLIPPED_BYTES.subarray(4))],
  ])('%s is damaged data', (_, compression, bytes) => {
    expectNavError(
      () => parseTiled(tiledXml(packedData(compression, bytes))),
      'INVALID_FILE',
      'Line 6: data of <layer> is damaged',
    );
  });

  test('entities are never expanded', () => {
    const text = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>\n<map orientation="&b;"/>';
    expectNavError(() => parseTiled(text), 'INVALID_FILE', /Line 2: .*entity/);
  });

  test.each([
    ['a huge layer', tiledJson([tileLayer('Walls', [], { width: 1e5, height: 1e5 })])],
    ['deep XML', `<map>${'<group>'.repeat(1e5)}${'</group>'.repeat(1e5)}</map>`],
    [
      'deep groups',
      tiledJson([0]).replace(/\[\s*0\s*]/, `${'[{"type":"group","layers":'.repeat(1e4)}[]${'}]'.repeat(1e4)}`),
    ],
  ])('%s is past a limit', (_, text) => {
    expectNavError(() => parseTiled(text), 'LIMIT_EXCEEDED', /limit|nested/);
  });
});

describeWithShared('maps saved by Tiled', () => {
  const read = (path, options = {}) =>
    parseTiled(readData(`tiled/${path}`), { ...options, files: (file) => readData(`tiled/${dirname(path)}/${file}`) });
  const countTiles = (data) => data.filter(Boolean).length;

  test.each([{}, { layers: 'walls' }, { property: 'isOpaque' }, { shapes: true }, { floor: 'navmesh' }])(
    'old JSON and TMX agree with %j',
    (options) => {
      expect(read('walls/map.json', options)).toEqual(read('walls/map.tmx', options));
    },
  );

  test('the floor is what the walls or the drawn rectangles leave', () => {
    const [, walls, drawn] = JSON.parse(readData('tiled/walls/map.json')).layers;
    expect(areaOf(read('walls/map.tmx', { layers: 'walls' }))).toBe(625 * (900 - countTiles(walls.data)));
    expect(areaOf(read('walls/map.tmx', { property: 'isOpaque' }))).toBe(
      625 * walls.data.filter((gid) => gid === 0 || gid > 7).length,
    );
    expect(areaOf(read('walls/map.tmx', { floor: 'navmesh' }))).toBe(
      drawn.objects.reduce((sum, { width, height }) => sum + width * height, 0),
    );
  });

  test('an infinite map is the same from arrays and from zlib', () => {
    const polygons = read('infinite/orthogonal-infinite.tmx');
    expect(read('infinite/orthogonal-infinite.tmj')).toEqual(polygons);
    const [{ chunks }] = JSON.parse(readData('tiled/infinite/orthogonal-infinite.tmj')).layers;
    const ground = read('infinite/orthogonal-infinite.tmx', { floor: 'Ground' });
    expect(areaOf(ground)).toBe(256 * countTiles(chunks.flatMap(({ data }) => data)));
    expect(boxesOf(polygons.perimeters)).toEqual(boxesOf([ground.perimeters.flat()]));
  });

  test.each([
    ['city/example-city.tmx', {}, 1600 * 1600],
    ['city/example-city-zlib.tmx', {}, 1600 * 1600],
    ['shapes/maps/orthogonal/finite.tmx', {}, 320 * 320],
    ['zlib-json/map.json', {}, 256 * 192],
  ])('%s builds, with some of it blocked', (path, options, whole) => {
    const area = areaOf(read(path, options));
    expect(area).toBeGreaterThan(0);
    expect(area).toBeLessThan(whole);
  });

  test('flipped tiles fill their cells', () => {
    expect(boxesOf(read('flipped/tiled_flipped.tmx', { layers: 'Tile Layer 1' }).holes)).toEqual([[0, 64, 0, 64]]);
  });
});

test('a fence on a tile stays a wall when its layer is given an area type', () => {
  const polyline = [
    { x: 8, y: 0 },
    { x: 8, y: 16 },
  ];
  const tilesets = [{ ...TILESET, firstgid: 1, tiles: [{ id: 0, objectgroup: { objects: [{ polyline }] } }] }];
  const text = tiledJson([tileLayer('Grass', [2, 1, 2, 0, 0])], { tilesets });
  expect(navMeshFromPolygons(parseTiled(text, { shapes: true, areas: { Grass: 1 } })).regionCount).toBe(2);
});
