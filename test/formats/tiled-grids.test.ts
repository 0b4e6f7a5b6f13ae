// Every orientation, against the pixels that Tiled itself draws.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { locate, navMeshFromPolygons } from '../../src/geometry/index.js';
import { parseTiled } from '../../src/importers.js';
import { floorArea } from '../support/mesh-validator.js';
import { drawPng } from '../support/png.js';
import { describeWithProgram } from '../support/programs.js';
import { objectLayer, tiledJson, tileLayer } from '../support/tiled-maps.js';

const [WIDTH, HEIGHT, SIDE] = [64, 32, 12];
const [COLUMNS, ROWS] = [5, 4];
const ring = (...values) => values.flatMap((x, i) => (i % 2 ? [] : [{ x, y: values[i + 1] }]));
const DIAMOND = ring(32, 0, 64, 16, 32, 32, 0, 16);

const staggers = (orientation, cellOf) =>
  ['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].map((staggerindex) => [
      `${orientation}, ${staggerindex} ${staggeraxis}`,
      { orientation, staggeraxis, staggerindex, hexsidelength: SIDE },
      cellOf[staggeraxis],
    ]),
  );

/** A name, the map's fields, and the outline of a cell in its box. */
const GRIDS = [
  ['orthogonal', { orientation: 'orthogonal' }, ring(0, 0, 64, 0, 64, 32, 0, 32)],
  ['isometric', { orientation: 'isometric' }, DIAMOND],
  ...staggers('staggered', { x: DIAMOND, y: DIAMOND }),
  ...staggers('hexagonal', {
    x: ring(26, 0, 38, 0, 64, 16, 38, 32, 26, 32, 0, 16),
    y: ring(32, 0, 64, 10, 64, 22, 32, 32, 0, 22, 0, 10),
  }),
];

const SIZE = { width: COLUMNS, height: ROWS, tilewidth: WIDTH, tileheight: HEIGHT };
const cellsOf = (gid) => Array(COLUMNS * ROWS).fill(gid);

function isInside(points, x, y) {
  const crosses = (a, b) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  return points.filter((point, i) => crosses(points.at(i - 1), point)).length % 2 === 1;
}

const areaInside = (points) =>
  Math.abs(points.reduce((sum, b, i) => sum + points.at(i - 1).x * b.y - b.x * points.at(i - 1).y, 0)) / 2;

test('3 x 3 isometric tiles round a wall are one diamond less another', () => {
  const walls = { type: 'tilelayer', name: 'Walls', width: 3, height: 3, data: [0, 0, 0, 0, 4, 0, 0, 0, 0] };
  const level = parseTiled(tiledJson([walls], { ...SIZE, orientation: 'isometric', width: 3, height: 3 }));
  expect(level.perimeters).toEqual([ring(96, 0, 192, 48, 96, 96, 0, 48)]);
  expect(level.holes).toEqual([ring(96, 32, 128, 48, 96, 64, 64, 48)]);
  expect(floorArea(navMeshFromPolygons(level))).toBe(8192);
});

// The tmxrasterizer of Tiled 1.8 is no oracle here: it draws these off its own grid, which 1.10.1 mended.
test.each([
  [32, 15, 23, 31],
  [33, 17, 25, 33],
  [33, 16, 24, 32],
])('hexagons %i across with a side of %i are %i apart, and their shapes stay on them', (size, side, spacing, drawn) => {
  for (const axis of ['x', 'y']) {
    const tiles = [{ id: 0, objectgroup: { objects: [{ x: 0, y: size - 2, width: 2, height: 2 }] } }];
    const text = tiledJson(
      [{ type: 'tilelayer', name: 'A', width: 11, height: 11, data: Array(121).fill(0).with(120, 1) }],
      {
        ...{ orientation: 'hexagonal', staggeraxis: axis, hexsidelength: side, width: 11, height: 11 },
        ...{ tilewidth: size, tileheight: size, tilesets: [{ firstgid: 1, tilewidth: size, tileheight: size, tiles }] },
      },
    );
    const boundsOf = (options) => navMeshFromPolygons({ perimeters: parseTiled(text, options).holes }).bounds;
    const { minX, minY, maxX, maxY } = boundsOf({ layers: 'A' });
    expect(axis === 'x' ? [minX, maxX] : [minY, maxY]).toEqual([10 * spacing, 10 * spacing + drawn]);
    expect(boundsOf({ shapes: true })).toMatchObject({ minX, maxY });
  }
});

describe.each(GRIDS)('%s', (_, fields, cell) => {
  test('each wall takes one cell of floor, also in a chunk at negative coordinates', () => {
    const walls = fc.array(fc.constantFrom(0, 4), { minLength: COLUMNS * ROWS, maxLength: COLUMNS * ROWS });
    fc.assert(
      fc.property(walls, fc.boolean(), (data, infinite) => {
        const layerOf = (name, gids) =>
          tileLayer(
            name,
            gids,
            infinite ? { chunks: [{ x: -3, y: -1, width: COLUMNS, height: ROWS, data: gids }] } : {},
          );
        const text = tiledJson([layerOf('Ground', cellsOf(4)), layerOf('Walls', data)], {
          ...SIZE,
          ...fields,
          infinite,
        });
        const area = areaInside(cell) * data.filter((gid) => gid === 0).length;
        for (const options of [{}, { floor: 'Ground', layers: 'Walls' }]) {
          expect(floorArea(navMeshFromPolygons(parseTiled(text, options)))).toBe(area);
        }
      }),
      { numRuns: 30 },
    );
  });
});

describeWithProgram('tmxrasterizer', 'as Tiled draws it', () => {
  const folder = mkdtempSync(join(tmpdir(), 'bitnav-tiled-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  /** A tileset of one tile, whose image shows `points`. */
  function tilesetOf(points, height, more = {}) {
    writeFileSync(
      join(folder, 'tile.png'),
      drawPng(WIDTH, height, (x, y) => isInside(points, x, y)),
    );
    const image = { image: 'tile.png', imagewidth: WIDTH, imageheight: height, columns: 1, tilecount: 1 };
    return { firstgid: 1, name: 'Set', tilewidth: WIDTH, tileheight: height, ...image, ...more };
  }

  /** Gives the map's image as rows of booleans, true where anything is drawn. */
  function rasterize(text) {
    const [map, image] = [join(folder, 'map.json'), join(folder, 'map.ppm')];
    writeFileSync(map, text);
    execFileSync('tmxrasterizer', [map, image], {
      env: { ...process.env, QT_QPA_PLATFORM: 'offscreen' },
      stdio: 'pipe',
    });
    const bytes = readFileSync(image);
    const [width, height] = bytes.toString('latin1', 0, 30).split(/\s+/).slice(1, 3).map(Number);
    const pixels = bytes.subarray(-3 * width * height);
    return Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => pixels[3 * (y * width + x)] > 0),
    );
  }

  /** Every pixel must agree with the rings, unless an edge passes within `slack` pixels. */
  function expectDrawn(text, rings, slack = 1) {
    const mesh = navMeshFromPolygons({ perimeters: rings });
    const isCovered = (x, y) => locate(mesh, { x, y }) >= 0;
    const steps = [0, -0.5, 0.5, -1, 1].map((share) => share * slack);
    const agreesNear = (x, y, isDrawn) => steps.some((dx) => steps.some((dy) => isCovered(x + dx, y + dy) === isDrawn));
    const image = rasterize(text);
    expect(image.flat().filter(Boolean).length).toBeGreaterThan(500);
    const wrong = image.flatMap((row, y) =>
      row.flatMap((isDrawn, x) => (agreesNear(x + 0.5, y + 0.5, isDrawn) ? [] : [`${x},${y}`])),
    );
    expect(wrong.slice(0, 10)).toEqual([]);
  }

  describe.each(GRIDS)('%s', (_, fields, cell) => {
    const mapOf = (layer, tileset) =>
      tiledJson([{ visible: true, opacity: 1, ...layer }], { ...SIZE, ...fields, tilesets: [tileset] });
    const WEDGE = ring(8, 6, 50, 14, 20, 40);
    const shaped = (object) => ({ tiles: [{ id: 0, objectgroup: objectLayer('', [{ x: 0, y: 0, ...object }]) }] });

    test('the floor and the walls are its cells', () => {
      const full = mapOf(tileLayer('Walls', cellsOf(1)), tilesetOf(cell, HEIGHT));
      expectDrawn(full, parseTiled(full).perimeters);
      const some = mapOf(tileLayer('Walls', [...'11010110000111100101'].map(Number)), tilesetOf(cell, HEIGHT));
      expectDrawn(some, parseTiled(some).holes);
    });

    test('collision shapes follow tall tiles, however they are flipped or turned', () => {
      const flips = Array.from({ length: 16 }, (_, bits) => bits * 2 ** 28 + 1);
      const tileset = tilesetOf(WEDGE, 48, { tileoffset: { x: 3, y: -2 }, ...shaped({ polygon: WEDGE }) });
      const text = mapOf(tileLayer('Rocks', [0, 0, ...flips, 0, 0]), tileset);
      expectDrawn(text, parseTiled(text).holes, 1.5);
    });

    test('tile objects stand where they are put', () => {
      const objects = [
        { gid: 1, x: 50, y: 60, width: 64, height: 48 },
        { gid: 0x80000001, x: 120, y: 50, width: 96, height: 36, rotation: 30 },
      ].map((object) => ({ visible: true, ...object }));
      const text = mapOf(objectLayer('Rocks', objects), tilesetOf(WEDGE, 48, shaped({ polygon: WEDGE })));
      expectDrawn(text, parseTiled(text).holes, 1.5);
    });

    test('other objects cover their outlines', () => {
      const objects = [
        { x: 10, y: 8, width: 40, height: 24 },
        // On an isometric map Tiled draws an ellipse's box as well.
        { x: 90, y: 10, width: 50, height: 30, ellipse: fields.orientation !== 'isometric', rotation: 20 },
        { x: 60, y: 40, polygon: WEDGE, rotation: 15 },
      ].map((object) => ({ visible: true, ...object }));
      const text = mapOf(objectLayer('Walls', objects, { color: '#ffffff' }), tilesetOf(cell, HEIGHT));
      // Tiled strokes them, and puts a dot on a polygon's first point.
      const { holes } = parseTiled(text);
      const [{ x, y }] = holes[2];
      expectDrawn(text, [...holes, ring(x - 4, y - 4, x + 4, y - 4, x + 4, y + 4, x - 4, y + 4)], 3.5);
    });
  });
});

test("the shapes of a tileset with an isometric grid lie on the cell at the image's foot", () => {
  const tiles = [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, width: HEIGHT, height: HEIGHT }] } }];
  const grid = { orientation: 'isometric', width: WIDTH, height: HEIGHT };
  const tilesets = [{ firstgid: 1, tilewidth: WIDTH, tileheight: 80, grid, tiles }];
  const text = tiledJson([tileLayer('A', cellsOf(0).with(7, 1))], { ...SIZE, orientation: 'isometric', tilesets });
  expect(parseTiled(text, { shapes: true }).holes).toEqual(parseTiled(text, { layers: 'A' }).holes);
});
