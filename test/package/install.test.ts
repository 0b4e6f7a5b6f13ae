// The package as a new user meets it: installed in an empty folder, from its tarball and from a git URL.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { collectErrors, launchChromium } from '../support/browser.js';
import { ROOT, run, runTool } from './support.js';
import { buildWithVite, bundleForNode, ISOLATION, installTools, serveBuilt, TOOLS } from './tools.js';

vi.setConfig({ testTimeout: 300_000, hookTimeout: 900_000 });

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'bitnav-install-')));
const source = join(scratch, 'source');
const PLAYED = { sameThread: false, builds: 1, arrived: 40 };
let tarball = '';
let browser = null;

// Packing rebuilds dist/, which other tests are using, so it is done in a copy.
beforeAll(async () => {
  const skipped = ['.git', 'node_modules', 'dist', 'site'];
  cpSync(ROOT, source, { recursive: true, filter: (path) => !skipped.includes(relative(ROOT, path)) });
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--quiet', '-m', 'Copy');
  symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  tarball = join(source, (await run(source, 'npm', 'pack', '--silent')).trim().split('\n').at(-1));
  await installTools(join(scratch, 'tools'));
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true, force: true });
});

async function install(app, specifier) {
  cpSync(join(ROOT, 'test/package/app'), app, { recursive: true });
  await run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', specifier);
}

/** Opens a Vite server's page, and closes both when the test ends. */
async function open(server) {
  onTestFinished(() => server.close());
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.setDefaultTimeout(200_000);
  const errors = collectErrors(page);
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => 'game' in window);
  const call = (name, argument = undefined) =>
    page.evaluate(([key, value]) => window.game[key](value), [name, argument]);
  return { call, errors };
}

describe.each([
  ['tarball', () => tarball],
  ['git', () => `git+${pathToFileURL(source)}`],
])('installed from %s', (origin, specifier) => {
  const app = join(scratch, origin);
  const openBuilt = async (headers = {}) => {
    await buildWithVite(app);
    return open(await serveBuilt(app, headers));
  };
  let inNode = [];

  beforeAll(async () => {
    await install(app, specifier());
    inNode = JSON.parse(await run(app, 'node', 'node.js'));
  });

  test('a Node script runs the main job, with the same bits from either kernel', () => {
    expect(inNode[0]).toMatchObject({ ...PLAYED, kernel: 'wasm' });
    expect(inNode[1]).toEqual({ ...inNode[0], kernel: 'js' });
    expect(inNode[3]).toEqual({ threads: 2, hash: inNode[2].hash });
  });

  test('the bitnav command runs it', async () => {
    const map = join(ROOT, 'testdata/park.json');
    const output = await run(app, 'node_modules/.bin/bitnav', 'crowd', map, '--agents', '20', '--seconds', '5');
    expect(output).toMatch(/arriv/i);
  });

  test("Vite's build runs it in Chromium, worker included, with Node's bits from either kernel", async () => {
    const { call, errors } = await openBuilt();
    expect([await call('play', 'wasm'), await call('play', 'js')]).toEqual(inNode.slice(0, 2));
    // The page is not isolated, so it has one thread.
    expect(await call('playThrong', 2)).toEqual(inNode[2]);
    expect(errors).toEqual([]);
  });

  // Both installs hold the same files, so the rest is checked once.
  if (origin !== 'tarball') return;

  test.each(TOOLS)("with %s it runs in Chromium, worker and threads included, with Node's bits", async (_, serve) => {
    const { call, errors } = await open(await serve(app));
    expect(await call('play', 'wasm')).toEqual(inNode[0]);
    expect(await call('playThrong', 2)).toEqual(inNode[3]);
    expect(await call('readLevel')).toBe(1);
    expect(errors).toEqual([]);
  });

  test('bundled for Node, it still has its worker and threads', async () => {
    await bundleForNode(join(app, 'node.js'), join(scratch, 'server.mjs'));
    expect(JSON.parse(await run(scratch, 'node', 'server.mjs'))).toEqual(inNode);
  });

  test('every link in its pages leads to a file that it holds', () => {
    const folder = join(app, 'node_modules/bitnav');
    const pages = readdirSync(folder, { recursive: true }).filter((path) => /^(?:docs.)?[\w-]+\.md$/.test(path));
    const targets = pages.flatMap((page) =>
      Array.from(
        readFileSync(join(folder, page), 'utf8').matchAll(/]\((?!https?:)([\w./-]+\.\w+|[\w./-]+\/)[#)]/g),
        ([, link]) => join(dirname(page), link),
      ),
    );
    expect(targets).toContain(join('docs', 'editors.md'));
    expect(targets.filter((target) => !existsSync(join(folder, target)))).toEqual([]);
  });

  test('under a policy that allows workers only from its own files, the worker and threads start', async () => {
    const { call } = await openBuilt({
      ...ISOLATION,
      'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'",
    });
    expect(await call('playThrong', 2)).toEqual(inNode[3]);
    expect(await call('play', 'wasm')).toEqual(inNode[0]);
  });

  test('under a policy that forbids WebAssembly and workers, the crowd runs with the same bits', async () => {
    const { call } = await openBuilt({
      ...ISOLATION,
      'Content-Security-Policy': "script-src 'self'; worker-src 'none'",
    });
    expect(await call('playThrong', 2)).toEqual(inNode[2]);
    expect(await call('play', 'wasm')).toEqual({ ...inNode[0], kernel: 'js', sameThread: true });
  });

  test('in Chromium a burst of 1,000 snapshots ends on the last, even if a worker crashes', async () => {
    const { call } = await openBuilt();
    const last = { sameThread: false, generation: 1000, coalesced: 998, bounds: { minY: 20, maxY: 40 } };
    expect(await call('burst')).toMatchObject({ ...last, completed: 2, failed: 0 });
    expect(await call('burstWithCrash')).toMatchObject({ ...last, completed: 1, failed: 1 });
  });

  test.each([
    ['bundler', 'esnext'],
    ['nodenext', 'nodenext'],
  ])('types resolve under %s', async (resolution, module) => {
    const flags = ['--strict', '--noEmit', '--target', 'es2022', '--module', module, '--moduleResolution', resolution];
    expect(await runTool(app, 'tsc', ...flags, 'types.ts')).toBe('');
  });

  test('only bitnav/pixi needs PixiJS, and only bitnav needs bitecs', async () => {
    const load = (folder, entry) => run(folder, 'node', '--input-type=module', '-e', `import '${entry}'`);
    expect(existsSync(join(app, 'node_modules/pixi.js'))).toBe(false);
    await expect(load(app, 'bitnav/pixi')).rejects.toThrow("Cannot find package 'pixi.js'");

    const bare = join(scratch, 'bare');
    cpSync(app, bare, { recursive: true, filter: (path) => !path.endsWith('bitecs') });
    await expect(load(bare, 'bitnav')).rejects.toThrow("Cannot find package 'bitecs'");
    for (const entry of ['geometry', 'importers', 'worker']) await load(bare, `bitnav/${entry}`);
  });
});

test('publint finds nothing', async () => {
  expect(await runTool(scratch, 'publint', 'run', tarball, '--strict')).toContain('All good');
});

test('attw finds nothing', async () => {
  await expect(runTool(scratch, 'attw', tarball, '--profile', 'esm-only')).resolves.toContain('bitnav/worker');
});
