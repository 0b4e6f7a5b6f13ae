import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format } from 'node:util';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { run } from '../../src/cli/run.js';
import { gltfOf, modelOf, QUAD } from '../support/gltf-files.js';
import { level, project } from '../support/ldtk-projects.js';
import { readTestdata, testdataPath } from '../support/testdata.js';

const ROOM = testdataPath('room.json');
let folder: string;
const inFolder = (name) => join(folder, name);

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'bitnav-'));
});
afterEach(() => {
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

async function bitnav(...words) {
  const printed = { log: '', error: '' };
  for (const stream of ['log', 'error']) {
    vi.spyOn(console, stream).mockImplementation((...parts) => {
      printed[stream] += `${format(...parts)}\n`;
    });
  }
  return { code: await run(words), out: printed.log, err: printed.error };
}

function save(name, text) {
  writeFileSync(inFolder(name), text);
  return inFolder(name);
}

test('the built program runs the default fixtures, and sets its exit code', () => {
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  const spawn = (...words) => spawnSync(process.execPath, ['dist/cli/main.js', ...words], { cwd, encoding: 'utf8' });
  expect(spawn('fixtures')).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/park.json +ok +19\d\d /),
  });
  expect(spawn('info', 'absent.map')).toMatchObject({
    status: 1,
    stderr: 'bitnav: Cannot read absent.map: no such file or directory.\n',
  });
});

test.each(['build', 'info', 'path', 'crowd', 'fixtures'])('%s has help', async (name) => {
  expect(await bitnav(name, '--help')).toMatchObject({
    code: 0,
    out: expect.stringContaining(`Usage: bitnav ${name}`),
  });
  expect((await bitnav('--help')).out).toContain(`  ${name} `);
});

test.each([
  [[], 'Usage'],
  [['bake'], 'no command "bake"'],
  [['info'], 'FILE is missing'],
  [['info', ROOM, 'more'], '"more" is one argument too many'],
  [['info', ROOM, '--fast'], 'no option "--fast"'],
  [['info', ROOM, '--layer', 'Walls'], '--layer is for tiled and ldtk files'],
  [['build', ROOM], '--output is missing'],
  [['build', ROOM, '-o', 'a.png'], 'ends in .navmesh or .svg or .ele'],
  [['path', ROOM, '--from', '1', '--to', '2,2'], '--from is "1"'],
  [['path', ROOM, '--from', '--to', '2,2'], '--from needs a value'],
  [['path', ROOM, '--from', '1,1', '--to', '2,2', '--radius', '-1'], '--radius is -1'],
  [['crowd', ROOM, '--agents', 'many'], '--agents is "many"'],
  [['crowd', ROOM, '--threads', '0'], '--threads is 0'],
])('a wrong command line exits with 2 (%#)', async (words, cause) => {
  expect(await bitnav(...words)).toEqual({ code: 2, out: '', err: expect.stringContaining(cause) });
});

test('fixtures goes on past a broken file, and a skipped one is no failure', async () => {
  save('a.json', '{ "perimeters": [');
  save('b.json', '{}');
  save('c.json', readTestdata('room.json'));
  const { code, out } = await bitnav('fixtures', '--testdata', folder, '-v');
  expect(code).toBe(1);
  expect(out).toMatch(/a.json +failed .*Line 1.*\nb.json +no_outer .*skipped.*\nc.json +ok +8 +1 .* ms .* 144\n/);
  expect((await bitnav('fixtures', '--testdata', inFolder('b.json'))).code).toBe(0);
});

describe('build', () => {
  test.each(['navmesh', 'ele'])('writes a .%s that info reads back', async (extension) => {
    const output = inFolder(`terrain.${extension}`);
    expect((await bitnav('build', testdataPath('terrain.json'), '-o', output)).code).toBe(0);
    expect((await bitnav('info', output)).out).toMatch(/regions +1\narea +1363\n.*area types +0, 1, 2, 3\n/s);
  });

  test("finds a map's own files beside it", async () => {
    await bitnav('build', testdataPath('tiled/dungeon.tmx'), '--area', 'Water=2', '-o', inFolder('a.svg'));
    expect(readFileSync(inFolder('a.svg'), 'utf8')).toContain('area-2');
  });

  test('leaves old files alone when it fails', async () => {
    save('a.ele', 'old');
    mkdirSync(inFolder('a.node'));
    expect(await bitnav('build', ROOM, '-o', inFolder('a.ele'))).toMatchObject({
      code: 1,
      err: expect.stringContaining('a folder'),
    });
    expect((await bitnav('build', save('bad.map', '..\n.'), '-o', inFolder('a.ele'))).err).toContain('bad.map: Line 2');
    expect([readFileSync(inFolder('a.ele'), 'utf8'), ...readdirSync(folder).sort()]).toEqual([
      'old',
      'a.ele',
      'a.node',
      'bad.map',
    ]);
  });

  test('never overwrites its input', async () => {
    const input = save('a.node', '3 2 0 0\n1 0 0\n2 1 0\n3 0 1\n');
    expect((await bitnav('build', input, '-o', inFolder('a.ele'))).err).toContain('would be overwritten');
  });
});

test('path prints the way, and takes negative coordinates', async () => {
  const { code, out } = await bitnav(
    'path',
    ROOM,
    '--from',
    '-2,4',
    '--to',
    '13,4',
    '--optimal',
    '--svg',
    inFolder('a.svg'),
  );
  expect(code).toBe(0);
  expect(out).toMatch(/status +found\nlength +13.245\n.* 0,4\n +6,3\n +10,3\n +13,4\n$/s);
  expect(readFileSync(inFolder('a.svg'), 'utf8')).toContain('class="path"');
});

describe('crowd', () => {
  test('everyone arrives, and a seed repeats its walk', async () => {
    const walk = async (seed, name) => {
      const words = ['--agents', '20', '--seconds', '40', '--radius', '0.2', '--seed', seed, '--svg', inFolder(name)];
      expect((await bitnav('crowd', testdataPath('islands.json'), '--speed', '4', ...words)).out).toMatch(
        /arrived +20 \(100%\).*tick +median/s,
      );
      return readFileSync(inFolder(name), 'utf8');
    };
    const first = await walk('1', 'a.svg');
    expect(await walk('1', 'b.svg')).toBe(first);
    expect(await walk('2', 'c.svg')).not.toBe(first);
  });

  test('threads change no step of the walk, and a small crowd is told that it has none', async () => {
    const map = save('field.map', `${'.'.repeat(80)}\n`.repeat(80));
    const walk = (agents, threads, name) =>
      bitnav('crowd', map, '--agents', agents, '--seconds', '0.1', '--threads', threads, '--svg', inFolder(name));
    await walk('3100', '1', 'one.svg');
    expect(await walk('3100', '2', 'two.svg')).toMatchObject({ err: '', out: expect.stringMatching(/threads +2\n/) });
    expect(readFileSync(inFolder('two.svg'), 'utf8')).toBe(readFileSync(inFolder('one.svg'), 'utf8'));
    expect((await walk('10', '2', 'few.svg')).err).toContain('one thread');
  });

  test('a small map takes as many as it has room for', async () => {
    const { code, err } = await bitnav(
      'crowd',
      save('a.map', '.....\n'.repeat(5)),
      '--agents',
      '10000',
      '--seconds',
      '1',
    );
    expect([code, err]).toEqual([0, expect.stringMatching(/room for 1\d agents of radius 0.3, not 10000/)]);
    expect(await bitnav('crowd', save('b.map', '##'))).toMatchObject({
      code: 1,
      err: expect.stringContaining('has no floor'),
    });
  });
});

test('build warns of what an .ele loses', async () => {
  const warning = async (map) => (await bitnav('build', testdataPath(map), '-o', inFolder('out.ele'))).err;
  expect(await warning('offices.json')).toContain("cannot hold the map's thin walls");
  expect(await warning('saved/ramp-with-ladder.navmesh')).toContain('heights and links');
  expect(await warning('room.json')).toBe('');
});

test('a glTF file finds its buffer beside it, and takes --node and --weld', async () => {
  const nodes = [{ mesh: 0 }, { name: 'Annex', mesh: 0, translation: [4.1, 0, 0] }];
  const model = modelOf(QUAD, { scenes: [{ nodes: [0, 1] }], nodes });
  save('my level.bin', model.bin);
  const file = save('level.gltf', gltfOf(model, 'my%20level.bin'));
  expect((await bitnav('info', file)).out).toMatch(/format +gltf.*regions +2/s);
  expect((await bitnav('info', file, '--weld', '0.2')).out).toMatch(/regions +1/);
  expect((await bitnav('info', file, '--node', 'Annex')).out).toMatch(/triangles +2/);
  expect(await bitnav('info', file, '--node', 'Hall')).toMatchObject({
    code: 1,
    err: expect.stringContaining('"Annex"'),
  });
  expect(await bitnav('info', ROOM, '--weld', '1')).toMatchObject({ code: 2, err: expect.stringContaining('--weld') });
});

test('--depth picks a storey of an LDtk world', async () => {
  const file = save('house.ldtk', project([level('Hall', 0, 0), { ...level('Cellar', 80, 0), worldDepth: -1 }]));
  expect((await bitnav('info', file, '--depth', '-1')).out).toMatch(/bounds +80,/);
  expect(await bitnav('info', file, '--depth', '0.5')).toMatchObject({
    code: 2,
    err: expect.stringContaining('--depth'),
  });
});

test("--project gives a Tiled object its class's properties", async () => {
  const layers = [
    { type: 'objectgroup', name: 'Things', objects: [{ type: 'Crate', x: 10, y: 10, width: 10, height: 10 }] },
  ];
  const size = { width: 3, height: 3, tilewidth: 10, tileheight: 10 };
  const map = save('yard.tmj', JSON.stringify({ ...size, orientation: 'orthogonal', tilesets: [], layers }));
  const members = [{ name: 'collides', type: 'bool', value: true }];
  const classes = save(
    'a.tiled-project',
    JSON.stringify({ propertyTypes: [{ name: 'Crate', type: 'class', members }] }),
  );
  expect((await bitnav('info', map, '--property', 'collides', '--project', classes)).out).toMatch(/area +800/);
});
