// What blocks in a Tiled map, by properties, classes and names. Maps are 3 x 3 tiles of 10 pixels unless they say so.
import { describe, expect, test } from 'vitest';
import { navMeshFromPolygons } from '../../src/geometry/index.js';
import { parseTiled } from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { floorArea } from '../support/mesh-validator.js';
import { objectLayer, tiledJson } from '../support/tiled-maps.js';

const says = (name, value, type = 'bool') => ({ properties: [{ name, type, value }] });
const SIZE = { tilewidth: 10, tileheight: 10 };
const BOX = { x: 10, y: 10, width: 10, height: 10 };
const Gid = { plain: 1, collides: 2, wall: 3, oldWall: 4, shaped: 5, crate: 6, fakeWall: 7 };
const TILES = [
  { id: 1, ...says('collides', true) },
  { id: 2, type: 'Wall' },
  { id: 3, class: 'collision' },
  { id: 4, objectgroup: { objects: [{ x: 0, y: 0, width: 5, height: 10 }] } },
  { id: 5, type: 'Crate' },
  { id: 6, type: 'Wall', ...says('solid', false) },
];

const mapOf = (layers, more = {}) =>
  tiledJson(layers, { width: 3, height: 3, ...SIZE, tilesets: [{ firstgid: 1, ...SIZE, tiles: TILES }], ...more });
const tiles = (name, data, more = {}) => {
  const side = Math.sqrt(data.length);
  return { type: 'tilelayer', name, width: side, height: side, data, ...more };
};
const middle = (name, gid, more = {}) => tiles(name, [0, 0, 0, 0, gid, 0, 0, 0, 0], more);
const things = (object, more = {}) => objectLayer('Things', [{ ...BOX, ...object }], more);
const areaOf = (text, options) => floorArea(navMeshFromPolygons(parseTiled(text, options)));

describe.each([[{}], [{ property: 'collides' }]])('with %j, the property of', (options) => {
  const group = (layer, more) => ({ type: 'group', name: 'Group', layers: [layer], ...more });

  test.each([
    ['a tile passes to its object', things({ gid: Gid.collides }), 800],
    ["an object outweighs its tile's", things({ gid: Gid.collides, ...says('collides', false) }), 900],
    ['a plain tile object counts', things({ gid: Gid.plain, ...says('collides', true) }), 800],
    ['a rectangle counts', things(says('collides', true)), 800],
    ['a layer counts', middle('A', Gid.plain, says('collides', true)), 800],
    ["an object outweighs its layer's", things(says('collides', false), says('collides', true)), 900],
    ['a group passes to its layers', group(things({}), says('collides', true)), 800],
    ['a template passes to its object', things({ template: 'solid.tj' }), 800],
    ["an object outweighs its template's", things({ template: 'solid.tj', ...says('collides', false) }), 900],
    ["a template outweighs its tile's", things({ template: 'open.tj', gid: Gid.collides }), 900],
    ["a template stays beside the object's others", things({ template: 'solid.tj', ...says('heavy', true) }), 800],
    ['a class passes to its tiles', middle('A', Gid.crate), 800],
    ["a tile's class passes to its object", things({ gid: Gid.crate }), 800],
    ["an object outweighs its class's", things({ type: 'Crate', ...says('collides', false) }), 900],
  ])('%s', (_, layer, area) => {
    const files = {
      'solid.tj': JSON.stringify({ object: says('collides', true) }),
      'open.tj': JSON.stringify({ object: says('collides', false) }),
    };
    const project = JSON.stringify({
      propertyTypes: [{ name: 'Crate', type: 'class', members: says('collides', true).properties }],
    });
    expect(areaOf(mapOf([layer]), { ...options, files, project })).toBe(area);
  });

  test("a layer outweighs its group's", () => {
    const layers = [middle('A', Gid.plain, says('collides', false)), things({ x: 0, y: 0, width: 1 })];
    expect(areaOf(mapOf([{ ...group(null, says('collides', true)), layers }]), options)).toBe(890);
  });
});

describe('by convention', () => {
  test.each([
    ['a layer named Collision Layer', middle('Collision Layer', Gid.plain), 800],
    ['a layer named wallTiles_2', middle('wallTiles_2', Gid.plain), 800],
    ['a layer of class collision', middle('A', Gid.plain, { class: 'collision' }), 800],
    ['an object layer of class wall', things({}, { class: 'wall' }), 800],
    ['an object of class wall', things({ type: 'wall' }), 800],
    ['an object of class collision, from Tiled 1.9', things({ class: 'collision' }), 800],
    ['a tile of class Wall', middle('A', Gid.wall), 800],
    ['a tile of class collision, from Tiled 1.9', middle('A', Gid.oldWall), 800],
    ['an object whose tile has the class', things({ gid: Gid.wall }), 800],
    ['a property isSolid', things(says('isSolid', true)), 800],
    ["a property's member", things(says('body', { collides: true }, 'class')), 800],
    ['an object that turns its shapes off', things({ gid: Gid.shaped, ...says('collides', false) }), 900],
    ['an object that opts out of its layer', things(says('solid', false), { name: 'Walls' }), 900],
    ['a wall that names its kind', things(says('wall', 'brick', 'string'), { name: 'Walls' }), 800],
    ['an empty layer of walls', middle('Walls', 0), 900],
  ])('%s', (_, layer, area) => {
    expect(areaOf(mapOf([layer]))).toBe(area);
  });

  test.each([
    ['only unused tiles are marked', middle('Blocks', Gid.plain)],
    ['a name says more', middle('Wall Shadows', Gid.plain)],
    ['a name says the opposite', middle('No Collision', Gid.plain)],
    ["an object's class replaces its tile's", things({ gid: Gid.wall, type: 'Poster' })],
    ["a tile's property outweighs its class", middle('A', Gid.fakeWall)],
    ['a property refers to object 1', things(says('wall', 1, 'object'))],
  ])('nothing is solid if %s', (_, layer) => {
    expectNavError(() => parseTiled(mapOf([layer])), 'NOT_FOUND', `name a layer ("${layer.name}")`);
  });

  test('TMX says the same', () => {
    const text = `<map orientation="orthogonal" width="3" height="3" tilewidth="10" tileheight="10">
      <objectgroup name="A" class="wall"><object x="0" y="0" width="1" height="1"/></objectgroup>
      <objectgroup name="B" class="7">
        <object type="wall" x="2" y="0" width="2" height="1"/>
        <object x="5" y="0" width="4" height="1"><properties><property name="body" type="class">
          <properties><property name="collides" type="bool" value="true"/></properties>
        </property></properties></object>
        <object x="10" y="0" width="8" height="1"/>
      </objectgroup></map>`;
    expect([areaOf(text), areaOf(text, { property: 'body.collides' })]).toEqual([893, 896]);
  });
});

test('floor that lies wholly under a wall is blocked', () => {
  const square = (reach) =>
    Array.from({ length: 25 }, (_, i) =>
      Number(Math.max(Math.abs((i % 5) - 2), Math.abs(Math.floor(i / 5) - 2)) <= reach),
    );
  const layers = [tiles('Ground', square(2)), tiles('Path', square(0)), tiles('Walls', square(1))];
  const level = parseTiled(mapOf(layers, { width: 5, height: 5 }), { floor: ['Ground', 'Path'], layers: 'Walls' });
  const mesh = navMeshFromPolygons(level);
  expect([floorArea(mesh), mesh.regionCount]).toEqual([1600, 1]);
});

test("an instance's shape replaces its template's, of whatever kind", () => {
  const points = [
    { x: 0, y: 0 },
    { x: 0, y: 30 },
    { x: 5, y: 30 },
  ];
  for (const object of [{ polygon: points }, { ellipse: true }, { gid: 1 }]) {
    const files = { 'a.tj': JSON.stringify({ object }) };
    const { holes, walls } = parseTiled(mapOf([things({ template: 'a.tj', polyline: points })]), {
      layers: 'Things',
      files,
    });
    expect([holes.length, walls.length]).toEqual([0, 1]);
  }
});

test('an infinite map with no tiles has its stated size, and as much more as its objects need', () => {
  const mapWith = (object) => mapOf([things(object, { name: 'Walls' })], { infinite: true });
  expect(areaOf(mapWith({}))).toBe(800);
  expect(areaOf(mapWith({ x: -15, y: 30 }))).toBe(50 * 40 - 100);
});

test('a tileset that no tile uses may be missing', () => {
  const tilesets = [
    { firstgid: 1, ...SIZE, tiles: TILES },
    { firstgid: 100, source: 'gone.tsx' },
  ];
  const text = mapOf([middle('A', Gid.collides)], { tilesets });
  for (const options of [{}, { property: 'collides' }, { files: {} }]) expect(areaOf(text, options)).toBe(800);
  expectNavError(() => parseTiled(text, { property: 'deep' }), 'NOT_FOUND', 'the map has "collides", "solid"');
  expectNavError(() => parseTiled(mapOf([middle('A', 100)], { tilesets })), 'NOT_FOUND', 'gone.tsx');
});
