// Real worker threads. They run the built package, so `npm run build` comes first.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createGrid, navMeshFromGrid, navMeshFromPolygons, paintCells, withLinks } from '../../src/geometry/index.js';
import { graphOf, variants } from '../../src/geometry/paths/graphs.js';
import { createNavWorker, serveNavWorker } from '../../src/worker/index.js';
import { expectNavError } from '../support/errors.js';
import { floorArea } from '../support/mesh-validator.js';
import { box } from '../support/polygon-oracle.js';

const BUILT = new URL('../../dist/worker/index.js', import.meta.url).href;

/** A game's own worker, which runs `script` and then serves. */
const ownWorker = (script = '') =>
  new Worker(
    `const { parentPort } = require('node:worker_threads');
     import('${BUILT}').then(({ serveNavWorker }) => { ${script}; serveNavWorker(parentPort); });`,
    { eval: true },
  );

function start(options = {}) {
  const worker = createNavWorker(options);
  const log = [];
  worker.events.on('*', (type, event) => log.push({ type, ...event }));
  onTestFinished(() => worker.dispose());
  const drain = async () => {
    await vi.waitUntil(() => worker.stats().inFlight === 0, { timeout: 60_000, interval: 2 });
    const { submitted, completed, coalesced, failed } = worker.stats();
    const count = (type) => log.filter((event) => event.type === type).length;
    expect(completed + coalesced + failed).toBe(submitted);
    expect(['buildStarted', 'buildCompleted', 'buildFailed'].map(count)).toEqual([
      completed + failed,
      completed,
      failed,
    ]);
  };
  return { worker, log, drain };
}

const floorOf = (width) => ({ grid: createGrid(width, 1) });

afterEach(() => vi.restoreAllMocks());

describe.each([
  ['the default worker', () => ({})],
  ["the game's worker", () => ({ worker: ownWorker() })],
  ['the same thread', () => ({ sameThread: true })],
])('with %s', (name, options) => {
  test('gives the meshes that the builders give, and hands each over once', async () => {
    const { worker, drain } = start(options());
    const grid = createGrid(12, 9);
    paintCells(grid, { x: 5, y: 4, radius: 2 });
    const gridOptions = { cellSize: 16, origin: { x: -8, y: 4 }, smooth: true };
    const links = [{ from: { x: 1, y: 5 }, to: { x: 9, y: 5 }, cost: 2, twoWay: true }];
    const polygons = {
      perimeters: [box(0, 10, 0, 10)],
      holes: [box(4, 6, 4, 6)],
      walls: [box(1, 2, 1, 2).slice(1)],
      areas: [{ ring: box(0, 3, 0, 10), type: 4 }],
      obstacles: [box(7, 8, 7, 8)],
    };
    expect(worker.pollSwap()).toBeNull();
    for (const [snapshot, mesh] of [
      [{ grid, options: gridOptions, links }, navMeshFromGrid(grid, gridOptions)],
      [{ polygons, links }, navMeshFromPolygons(polygons)],
    ]) {
      const generation = worker.submit(snapshot);
      await drain();
      expect(worker.pollSwap()).toEqual({ mesh: withLinks(mesh, links), generation, buildMs: worker.stats().buildMs });
      expect(worker.pollSwap()).toBeNull();
    }
    expect(worker.sameThread).toBe(name === 'the same thread');
  });

  test('a burst of 1,000 edits of one grid ends on the last, in at most two builds', async () => {
    const { worker, drain } = start(options());
    const grid = createGrid(50, 40);
    for (let i = 0; i < 1000; i++) {
      paintCells(grid, { x: i % 50, y: i / 50 });
      worker.submit({ grid });
    }
    grid.cells.fill(0);
    await drain();
    const { mesh, generation } = worker.pollSwap();
    expect([generation, floorArea(mesh)]).toEqual([1000, 1000]);
    expect(worker.stats().completed).toBeLessThanOrEqual(2);
  });

  test('a listener that throws is logged, and the others and later builds go on', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    const { worker, drain } = start(options());
    worker.events.on('buildStarted', () => expect.unreachable('thrown on purpose'));
    worker.events.on('buildCompleted', () => expect.unreachable('thrown on purpose'));
    worker.events.on('buildCompleted', ({ generation }) => generation === 1 && worker.submit(floorOf(5)));
    worker.submit(floorOf(2));
    await drain();
    expect(floorArea(worker.pollSwap().mesh)).toBe(5);
    expect(logged).toHaveBeenCalledTimes(4);
  });

  test.each([1, 2])('forceSwap builds the newest of %i at once, and no late reply follows it', async (count) => {
    const { worker, drain } = start(options());
    for (let width = 1; width <= count; width++) worker.submit(floorOf(width));
    expect(worker.forceSwap()).toMatchObject({ mesh: navMeshFromGrid(createGrid(count, 1)), generation: count });
    expect(worker.forceSwap()).toBeNull();
    await drain();
    expect(worker.pollSwap()).toBeNull();
    worker.submit(floorOf(7));
    await drain();
    expect(floorArea(worker.pollSwap().mesh)).toBe(7);
  });

  test('dispose drops what is in flight, and refuses more', async () => {
    const { worker, drain } = start(options());
    worker.submit(floorOf(1));
    worker.submit(floorOf(2));
    worker.dispose();
    await drain();
    expect(worker.stats()).toMatchObject({ submitted: 2, coalesced: 2 });
    expect([worker.pollSwap(), worker.forceSwap()]).toEqual([null, null]);
    expectNavError(() => worker.submit(floorOf(1)), 'INVALID_STATE', 'disposed');
  });
});

test.each([
  [null, 'snapshot is null'],
  [{}, '`grid` or `polygons`'],
  [{ grid: { width: 2, height: 2, cells: [1] } }, 'grid.cells.length is 1'],
  [{ ...floorOf(1), options: { cellSize: NaN } }, 'options.cellSize is NaN'],
  [{ polygons: { perimeters: [[{ x: 0, y: () => 0 }]] } }, 'perimeters[0][0].y is a function'],
  [{ ...floorOf(1), links: [{ from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, cost: -1 }] }, 'links[0].cost is -1'],
  [{ ...floorOf(1), links: [{ from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, cost() {} }] }, 'links[0].cost is a function'],
  [{ ...floorOf(1), costProfiles: [[0]] }, 'costProfiles[0][0] is 0'],
])('bad snapshot %# fails with its cause, and the last good mesh stays', async (snapshot, cause) => {
  const { worker, log, drain } = start({ sameThread: true });
  worker.submit(floorOf(2));
  worker.submit(floorOf(3));
  const generation = worker.submit(snapshot);
  await drain();
  const failure = log.find(({ type }) => type === 'buildFailed');
  expect(failure).toMatchObject({ generation, error: { name: 'NavError', code: 'INVALID_ARGUMENT' } });
  expect(failure.error.message).toContain(cause);
  expect(floorArea(worker.pollSwap().mesh)).toBe(3);
});

test('a snapshot that fails in the worker keeps its error code', async () => {
  const { worker, log, drain } = start();
  const nested = Array.from({ length: 9000 }, (_, i) => box(-i - 1, i + 1, -i - 1, i + 1));
  worker.submit({ polygons: { perimeters: nested } });
  await drain();
  expect(log.at(-1)).toMatchObject({ type: 'buildFailed', error: { name: 'NavError', code: 'LIMIT_EXCEEDED' } });
});

test('the graph that a cost profile needs comes with the mesh, and is the one that this thread would build', async () => {
  const { worker, drain } = start();
  const [grid, costs] = [createGrid(3, 1, [1, 2, 1]), [1, Infinity]];
  worker.submit({ grid, costProfiles: [costs] });
  await drain();
  const { mesh } = worker.pollSwap();
  const [{ graph }] = variants.get(mesh.bvh);
  expect(graphOf(mesh, costs)).toBe(graph);
  expect(graph).toEqual(graphOf(navMeshFromGrid(grid), costs));
});

describe('a worker that dies', () => {
  const DIE_IN_BUILD = `parentPort.on('message', ({ bitnav }) => { parentPort.postMessage({ bitnav }); process.exit(7); })`;

  test.each([
    ['exits', DIE_IN_BUILD, 1],
    ['exits with a snapshot waiting', DIE_IN_BUILD, 3],
    ['throws', `throw new Error('out of order')`, 1],
  ])('and %s is replaced, and the newest snapshot is built', async (_how, script, count) => {
    const scripts = [script];
    const { worker, drain } = start({ worker: () => ownWorker(scripts.pop()) });
    for (let width = 1; width <= count; width++) worker.submit(floorOf(width));
    await drain();
    expect(worker.sameThread).toBe(false);
    expect(floorArea(worker.pollSwap().mesh)).toBe(count);
  });

  test('in silence is replaced after the timeout', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const { worker, drain } = start({ worker: ownWorker('return'), timeoutMs: 50_000 });
    worker.submit(floorOf(4));
    vi.advanceTimersByTime(50_000);
    vi.useRealTimers();
    await drain();
    expect(floorArea(worker.pollSwap().mesh)).toBe(4);
  });

  test("while idle is replaced by the library's own", async () => {
    const own = ownWorker();
    const { worker, drain } = start({ worker: own });
    await own.terminate();
    worker.submit(floorOf(4));
    await drain();
    expect([worker.sameThread, floorArea(worker.pollSwap().mesh)]).toEqual([false, 4]);
  });

  test("of one snapshot again and again fails it, and spares the game's thread", async () => {
    const scripts = [DIE_IN_BUILD, DIE_IN_BUILD, DIE_IN_BUILD];
    const { worker, log, drain } = start({ worker: () => ownWorker(scripts.pop()) });
    worker.submit(floorOf(1));
    await drain();
    expect(log.at(-1).error.message).toBe('The worker died: it exited with code 7.');
    worker.submit(floorOf(2));
    await drain();
    expect([worker.sameThread, floorArea(worker.pollSwap().mesh)]).toEqual([false, 2]);
  });

  test.each([
    ['cannot be made', () => expect.unreachable('workers are forbidden')],
    ['never loads', () => ownWorker(`throw new Error('no script')`)],
  ])('or %s leaves the building to this thread, with a warning', async (_how, spawn) => {
    const warned = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { worker, drain } = start({ worker: spawn });
    worker.submit(floorOf(6));
    await drain();
    expect([worker.sameThread, floorArea(worker.pollSwap().mesh)]).toEqual([true, 6]);
    expect(warned).toHaveBeenCalledOnce();
  });
});

test("the game's own messages share its worker, and dispose ends it", async () => {
  const own = ownWorker(`parentPort.on('message', (text) => text === 'ping' && parentPort.postMessage('pong'))`);
  const { worker, drain } = start({ worker: own });
  own.postMessage('ping');
  expect(await once(own, 'message')).toEqual(['pong']);
  worker.submit(floorOf(2));
  await drain();
  expect(worker.stats().completed).toBe(1);
  worker.dispose();
  await once(own, 'exit');
});

test("the mesh's arrays are transferred, not copied", async () => {
  const own = ownWorker(`
    const post = parentPort.postMessage.bind(parentPort);
    parentPort.postMessage = (message, transfer) => {
      post(message, transfer);
      const mesh = message.outcome?.mesh;
      if (mesh) post([mesh.vertices.length, mesh.twins.length, mesh.graph.twins.length]);
    }`);
  const { worker } = start({ worker: own });
  const lengthsLeft = new Promise((resolve) => own.on('message', (message) => message.length && resolve(message)));
  worker.submit(floorOf(2));
  expect(await lengthsLeft).toEqual([0, 0, 0]);
});

test.each([
  ['after dispose', `worker.events.on('buildCompleted', worker.dispose)`, '1'],
  ['after dispose in mid-build', 'worker.dispose()', '0'],
  ['once an undisposed worker is idle', '', '1'],
])('Node exits %s', (_when, ending, completed) => {
  const script = `
    import { createNavWorker } from '${BUILT}';
    const worker = createNavWorker();
    worker.submit({ grid: { width: 1, height: 1, cells: [1] } });
    process.on('exit', () => console.log(worker.sameThread + ' ' + worker.stats().completed));
    ${ending}`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { timeout: 60_000 });
  expect(String(output)).toBe(`false ${completed}\n`);
});

test('bad options are refused', () => {
  expectNavError(() => createNavWorker(null), 'INVALID_ARGUMENT', 'options is null');
  expectNavError(() => createNavWorker({ worker: {} }), 'INVALID_ARGUMENT', 'options.worker');
  expectNavError(() => createNavWorker({ sameThread: 1 }), 'INVALID_ARGUMENT', 'options.sameThread');
  expectNavError(() => createNavWorker({ timeoutMs: NaN }), 'INVALID_ARGUMENT', 'options.timeoutMs');
  expectNavError(() => serveNavWorker(null), 'INVALID_ARGUMENT', 'port is null');
});
