import { readdirSync, readFileSync } from 'node:fs';
import { pipe } from 'bitecs';
import { encodeNavMesh, formatFixture, locate, tickCrowd } from 'bitnav';
import { describe, expect, test } from 'vitest';
import { contentsOf } from '../../src/demos/editor/contents.js';
import { nearestHandle, toPolygons, withoutPoint } from '../../src/demos/editor/drawing.js';
import { createNavMesh, edit, openBlankMap, openFile, redo, undo } from '../../src/demos/editor/editor.js';
import { bundledLibrary, loadSource, mapsIn, readDrawing } from '../../src/demos/editor/library.js';
import { changeRoute } from '../../src/demos/editor/map.js';
import { formatRecord, mapOfRecord, parseRecord } from '../../src/demos/editor/record.js';
import { createEditorWorld, followerSystem } from '../../src/demos/editor/world.js';
import { distance } from '../../src/demos/shared/points.js';
import { positionOf } from '../../src/demos/shared/roaming.js';
import { level, project } from '../support/ldtk-projects.js';
import { describeWithShared, readDataBytes } from '../support/shared.js';
import { objectLayer, tiledJson } from '../support/tiled-maps.js';
import { drawBox, dropFiles, pathOf, sampleEditor, sourceOf } from './editing.js';
import { play } from './play.js';

const testFile = (path) => ({ [path.split('/').at(-1)]: readFileSync(`testdata/${path}`) });
const sharedFile = (path) => ({ [path.split('/').at(-1)]: readDataBytes(path) });

async function choicesIn(files) {
  const { path, file, companions } = await sourceOf(files);
  return contentsOf(path, file, companions);
}

describe('editing', () => {
  test('a shape goes with its last needed point, and undo and redo retrace the edits', () => {
    const editor = sampleEditor();
    const { map } = editor;
    const first = map.drawing;
    const erase = (x, y) => edit(editor, withoutPoint(map.drawing, nearestHandle(map.drawing, { x, y }, 1)));
    erase(28, 25);
    expect(map.drawing.shapes).toHaveLength(first.shapes.length);
    erase(38, 23);
    expect(map.drawing.shapes).toHaveLength(first.shapes.length - 1);
    const last = map.drawing;
    for (let i = 0; i < 3; i++) undo(editor);
    expect(map.drawing).toBe(first);
    for (let i = 0; i < 3; i++) redo(editor);
    expect(map.drawing).toBe(last);
  });

  test.each(['far-away.json', 'surfaces/ramp.obj'])(
    'undo and redo of opening %s restore the whole map',
    async (path) => {
      const editor = sampleEditor();
      const sample = { ...editor.map };
      await dropFiles(editor, testFile(path));
      const opened = { ...editor.map };
      expect(opened).not.toEqual(sample);
      undo(editor);
      expect(editor.map).toEqual(sample);
      redo(editor);
      expect(editor.map).toEqual(opened);
    },
  );

  test('undo brings back an imported mesh that a drawing replaced', async () => {
    const editor = sampleEditor();
    await dropFiles(editor, testFile('surfaces/ramp.obj'));
    const { mesh } = editor.map;
    drawBox(editor, 'perimeter', 0, 0, 5, 5);
    createNavMesh(editor);
    expect(editor.map.mesh.triangleCount).toBe(2);
    drawBox(editor, 'hole', 1, 1, 1, 1);
    undo(editor);
    undo(editor);
    expect(editor.map.mesh).toBe(mesh);
  });

  test('the radius stays when an edit changes the size of the map', () => {
    const editor = sampleEditor();
    const { length } = pathOf(editor);
    drawBox(editor, 'perimeter', 400, 0, 100, 100);
    createNavMesh(editor);
    expect(editor.map.route.radius).toBe(1.2);
    expect(pathOf(editor).length).toBeCloseTo(length, 6);
  });

  test('the follower walks to the pointer', () => {
    const world = createEditorWorld(sampleEditor());
    world.switches.follower = true;
    world.pointer = { x: 95, y: 55 };
    play(world, pipe(followerSystem, tickCrowd), 15);
    expect(distance(positionOf(world, world.follower), world.pointer)).toBeLessThan(1.3);
  });
});

describe('opening files', () => {
  test('every bundled map opens with a path, and comes back the same from saved work', async () => {
    const library = bundledLibrary();
    const fixtures = readdirSync('testdata').filter((name) => name.endsWith('.json'));
    expect(mapsIn(library)).toEqual(expect.arrayContaining([...fixtures, 'tiled/dungeon.tmx', 'surfaces/ramp.obj']));
    for (const path of mapsIn(library)) {
      const editor = sampleEditor();
      openFile(editor, path, readDrawing(await loadSource(library, path)));
      expect(pathOf(editor).status, path).toBe('found');
      expect(pathOf(editor).length, path).toBeGreaterThan(0);
      const restored = mapOfRecord(parseRecord(formatRecord(editor.map, 0)));
      expect(Buffer.compare(encodeNavMesh(restored.mesh), encodeNavMesh(editor.map.mesh)), path).toBe(0);
      expect(restored.route, path).toEqual(editor.map.route);
    }
  });

  test.each([
    ['open.poly', '3 2 0 0\n1 0 0\n2 1 0\n3 0 1\n1 0\n1 1 2\n0', /open\.poly has no floor/],
    ['misspelt.json', '{ "perimiters": [[[0, 0], [1, 0], [0, 1]]], "holes": [] }', /misspelt\.json/],
    ['unrelated.json', '{ "version": 1, "name": "shop" }', /unrelated\.json/],
    ['rock.map', '##\n##', /rock\.map has no floor/],
  ])('%s is refused, and changes nothing', async (name, text, message) => {
    const editor = sampleEditor();
    const before = { ...editor.map };
    await expect(dropFiles(editor, { [name]: text })).rejects.toThrow(message);
    expect(editor.map).toEqual(before);
    expect(editor.history).toEqual([]);
  });

  test.each(['picture.png', 'picture.map', 'picture.json'])('the binary file %s is refused in words', async (name) => {
    const files = { [name]: readFileSync('docs/images/editor.png') };
    await expect(dropFiles(sampleEditor(), files)).rejects.toThrow(/^[ -[\]-~]*binary[ -[\]-~]*$/);
  });

  test.each([
    ['map.json', ({ drawing }) => formatFixture(toPolygons(drawing))],
    ['map.navmesh', ({ mesh }) => encodeNavMesh(mesh)],
  ])('an export as %s opens with the route that the map had, even one with no way', async (name, format) => {
    const editor = sampleEditor();
    changeRoute(editor.map, { goal: { x: 75, y: 12 }, radius: 3.9 });
    const { route } = editor.map;
    const file = format(editor.map);
    openBlankMap(editor);
    await dropFiles(editor, { [name]: file });
    expect(editor.map.route).toEqual(route);
  });

  test('an export from before an edit keeps the route too', async () => {
    const editor = sampleEditor();
    const { route, drawing } = editor.map;
    drawBox(editor, 'hole', 20, 62, 3, 3);
    createNavMesh(editor);
    await dropFiles(editor, { 'map.json': formatFixture(toPolygons(drawing)) });
    expect(editor.map.route).toEqual(route);
  });

  test('of files dropped together, the map is opened and finds its tileset', async () => {
    const editor = sampleEditor();
    const map = testFile('tiled/dungeon.tmx');
    await expect(dropFiles(editor, map)).rejects.toThrow(/dungeon\.tsx/);
    await dropFiles(editor, { ...testFile('tiled/dungeon.tsx'), ...map });
    expect(editor.map.name).toBe('dungeon.tmx');
  });

  test('a Tiled JSON map is told from its tileset, and offers its layers and properties', async () => {
    const tiles = [{ id: 0, properties: [{ name: 'hard', type: 'bool', value: true }] }];
    const tileset = JSON.stringify({ type: 'tileset', tilewidth: 8, tileheight: 8, tilecount: 1, tiles });
    const rocks = { type: 'tilelayer', name: 'Rocks', width: 3, height: 1, data: [0, 1, 0] };
    const map = JSON.stringify({
      ...{ orientation: 'orthogonal', width: 3, height: 1, tilewidth: 8, tileheight: 8 },
      layers: [{ type: 'group', name: 'Cave', layers: [rocks] }],
      tilesets: [{ firstgid: 1, source: '../tiles/a.json' }],
    });
    const files = { 'a.json': tileset, 'b.json': map };
    expect(await choicesIn(files)).toEqual({ kind: 'tiled', layers: ['Cave', 'Cave/Rocks'], properties: ['hard'] });
    for (const options of [{ layers: ['Cave/Rocks'] }, { property: 'hard' }]) {
      const editor = sampleEditor();
      await dropFiles(editor, files, options);
      expect(editor.map.mesh.regionCount).toBe(2);
    }
  });

  test('a .gltf finds its .bin, and offers the nodes that have a mesh', async () => {
    const corners = new Float32Array([0, 0, 0, 0, 0, 4, 4, 0, 0]);
    const scene = JSON.stringify({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0, 1, 2] }],
      nodes: [{ name: 'Yard', mesh: 0 }, { name: 'Island', mesh: 0, translation: [10, 0, 0] }, { name: 'Sun' }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [4, 0, 4] }],
      bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
      buffers: [{ uri: 'data/my%20level.bin', byteLength: corners.byteLength }],
    });
    const files = { 'my level.bin': corners, 'level.gltf': scene };
    expect(await choicesIn(files)).toEqual({ kind: 'surface', nodes: ['Yard', 'Island'] });
    const editor = sampleEditor();
    await dropFiles(editor, files);
    expect(editor.map.mesh.regionCount).toBe(2);
    await dropFiles(editor, files, { node: 'Island' });
    expect(editor.map.mesh.bounds).toMatchObject({ minX: 10, maxX: 14 });
  });

  test('an LDtk world offers each depth and each level, and each opens', async () => {
    const levels = [level('West', 0, 0), level('East', 24, 0), { ...level('Cellar', 0, 0), worldDepth: -1 }];
    const files = { 'world.ldtk': project(levels) };
    const { layers, levelSets } = await choicesIn(files);
    expect(layers).toEqual(['Ground']);
    const regions = {};
    for (const [label, names] of levelSets) {
      const editor = sampleEditor();
      await dropFiles(editor, files, { levels: names });
      regions[label] = editor.map.mesh.regionCount;
    }
    expect(regions).toEqual({ 'Depth -1': 1, 'Depth 0': 2, West: 1, East: 1, Cellar: 1 });
  });
});

describeWithShared('real files', () => {
  test.each([
    'triangle/la.poly',
    'triangle/A.poly',
    'ldtk/Typical_TopDown_example.ldtk',
    'ldtk/AutoLayers_2_stamps.ldtk',
    'movingai/den520d.map',
    'navmesh3d/level.nav.obj',
    'navmesh3d/level.nav.glb',
    'navmesh3d/dive.glb',
    'navmesh3d/yuka-house.glb',
  ])('%s opens with a path across much of it', async (path) => {
    const editor = sampleEditor();
    await dropFiles(editor, sharedFile(path));
    const { minX, maxX } = editor.map.mesh.bounds;
    expect(pathOf(editor)).toMatchObject({ status: 'found', startMoved: false });
    expect(pathOf(editor).length).toBeGreaterThan((maxX - minX) / 2);
  });

  test("the LDtk top-down sample's path runs through its rooms, not the space round them", async () => {
    const editor = sampleEditor();
    await dropFiles(editor, sharedFile('ldtk/Typical_TopDown_example.ldtk'));
    const { mesh, route } = editor.map;
    const region = mesh.regions[locate(mesh, route.source)];
    expect(mesh.regions.filter((other) => other === region).length).toBeGreaterThan(mesh.triangleCount / 2);
  });

  test('a .glb offers its nodes', async () => {
    const files = sharedFile('navmesh3d/level.nav.glb');
    const { nodes } = await choicesIn(files);
    const editor = sampleEditor();
    await dropFiles(editor, files, { node: nodes[0] ?? '' });
    expect(editor.map.mesh.triangleCount).toBeGreaterThan(500);
  });

  test('a TMX map offers the same layers as its JSON twin', async () => {
    const choices = await choicesIn(sharedFile('tiled/walls/map.tmx'));
    expect(choices.layers.length).toBeGreaterThan(1);
    expect(choices).toEqual(await choicesIn(sharedFile('tiled/walls/map.json')));
  });
});

test("a Tiled project that comes with a map gives its classes' properties", async () => {
  const rock = { type: 'Rock', x: 0, y: 0, width: 10, height: 10 };
  const size = { width: 3, height: 3, tilewidth: 10, tileheight: 10 };
  const propertyTypes = [{ name: 'Rock', members: [{ name: 'collides', type: 'bool', value: true }] }];
  const editor = sampleEditor();
  await dropFiles(editor, {
    'game.tiled-project': JSON.stringify({ propertyTypes }),
    'yard.tmj': tiledJson([objectLayer('Things', [rock])], size),
  });
  expect([5, 15].map((x) => locate(editor.map.mesh, { x, y: 5 }) >= 0)).toEqual([false, true]);
});
