import { once } from 'node:events';
import { createRequire, syncBuiltinESMExports } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld, removeEntity } from 'bitecs';
import { afterEach, expect, test, vi } from 'vitest';
import { createRandom } from '../../src/geometry/primitives/random.js';
import {
  hashCrowd,
  pushAgent,
  restoreCrowd,
  saveCrowd,
  setGoal,
  setNavMesh,
  tickCrowd,
  withCrowd,
} from '../../src/index.js';
import { Bytes } from '../../src/kernel/constants.js';
import { allocate } from '../../src/kernel/heap.js';
import { createCrowdThreads } from '../../src/worker/index.js';
import { listUndos } from '../../src/worker/threads/undo.js';
import { ROOT, run } from '../package/support.js';
import { crowdOn, floorWith, motionOf, spawn } from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

const COUNT = 4500;
const TICKS = 24;
const pillars = Array.from({ length: 64 }, (_, i) => [10 + 12 * (i % 8), 10 + 12 * (i >> 3)]);
const mesh = floorWith({ perimeters: [box(0, 110, 0, 110)], holes: pillars.map(([x, y]) => box(x, x + 3, y, y + 3)) });

const workerThreads = createRequire(import.meta.url)('node:worker_threads');
const { Worker } = workerThreads;
const pools = [];

afterEach(() => {
  for (const pool of pools.splice(0)) pool.dispose();
  workerThreads.Worker = Worker;
  syncBuiltinESMExports();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** `prelude` runs in each helper before its own program. */
async function startPool(count, prelude = '') {
  workerThreads.Worker = class extends Worker {
    constructor(program, options) {
      super(`${prelude};\n${program}`, options);
    }
  };
  syncBuiltinESMExports();
  const pool = createCrowdThreads(count);
  pools.push(pool);
  await pool.ready;
  return pool;
}

function throng(options = {}) {
  const random = createRandom(7);
  const world = crowdOn(mesh, { capacity: COUNT + 1, searchBudget: 50_000, ...options });
  for (let i = 0; i < COUNT; i++) {
    const [x, y] = [110 * random(), 110 * random()];
    const goal = i % 5 === 0 ? undefined : { x: x + 8 * random() - 4, y: y + 8 * random() - 4 };
    spawn(world, x, y, { radius: 0.2 + 0.5 * random() ** 4, turnRate: i % 9 === 0 ? 3 : undefined, goal });
  }
  return world;
}

/** One tick, after the writes, pushes, orders and deaths that a game might make before it. */
function playTick(world, tick) {
  const { Position, MaxSpeed, Avoidance } = world.crowd.components;
  const eid = 1 + ((tick * 977) % 4000);
  Position.x[eid] += 0.1;
  MaxSpeed.value[eid + 1] = 3;
  Avoidance.priority[eid + 2] = 1;
  pushAgent(world, eid + 3, { x: 9, y: -4 });
  setGoal(world, eid + 4, { x: 55, y: 55 });
  removeEntity(world, COUNT - tick);
  tickCrowd(world, 1 / 30);
}

/** It pauses now and then, so that helpers read their letters even on a busy machine. */
async function playAll(world, from = 0, to = TICKS) {
  for (let tick = from; tick < to; tick++) {
    playTick(world, tick);
    if (tick % 6 === 0) await sleep(20);
  }
  return [hashCrowd(world), motionOf(world)];
}

let alone = null;
const playedAlone = () => (alone ??= playAll(throng()));

test.each([1, 2, 3, 8])('%i threads give the bits of one', async (count) => {
  const threads = await startPool(count);
  expect(threads.count).toBe(count);
  expect(await playAll(throng({ threads }))).toEqual(await playedAlone());
});

test("threads see writes to the game's own arrays", async () => {
  const own = () => ({ Position: { x: new Float32Array(COUNT + 1), y: new Float32Array(COUNT + 1) } });
  const [one, two] = [undefined, await startPool(2)].map((threads) => throng({ threads, components: own() }));
  expect(await playAll(two)).toEqual(await playAll(one));
});

test('one pool serves two worlds, a snapshot moves between them, and they go on after it is disposed of', async () => {
  const threads = await startPool(2);
  const [first, second] = [throng({ threads }), throng({ threads })];
  await playAll(first, 0, 8);
  restoreCrowd(second, saveCrowd(first));
  for (const world of [second, first]) await playAll(world, 8, 16);
  threads.dispose();
  expect(threads.count).toBe(1);
  const [hash] = await playedAlone();
  for (const world of [first, second]) expect((await playAll(world, 16))[0]).toBe(hash);
});

test('helpers follow a crowd to a larger mesh, for which its memory grows', async () => {
  const posts = Array.from({ length: 900 }, (_, i) => [2 + 3.6 * (i % 30), 2 + 3.6 * Math.floor(i / 30)]);
  const holes = posts.map(([x, y]) => box(x, x + 0.4, y, y + 0.4));
  const larger = floorWith({ perimeters: [box(0, 110, 0, 110)], holes });
  const threads = await startPool(3);
  const results = [];
  for (const world of [throng(), throng({ threads })]) {
    await playAll(world, 0, 2);
    const before = world.crowd.mover.heap.bytes.length;
    setNavMesh(world, larger);
    expect(world.crowd.mover.heap.bytes.length).toBeGreaterThan(before);
    results.push(await playAll(world, 2, 8));
  }
  expect(results[1]).toEqual(results[0]);
  expect(threads.count).toBe(3);
});

test('every phase gives the same result when it is undone and run again', async () => {
  const world = throng();
  const { log } = allocate(world.crowd.mover.heap, { log: Bytes.Log });
  const undos = listUndos();
  world.crowd.mover.runner = ({ kernel }, tasks, argument, chunkCount) => {
    if (tasks[0] === 'screenColumns') return false;
    const undo = tasks.reduce((bits, task) => bits | undos[task], 0);
    for (let chunk = 0; chunk < chunkCount; chunk++) {
      for (const isBack of [0, 1]) {
        kernel.logChunk(chunk, undo, log, isBack);
        for (const task of tasks) kernel[task](chunk, argument);
      }
    }
    return true;
  };
  expect(await playAll(world)).toEqual(await playedAlone());
});

/** Makes a helper do `fault` when it has run a chunk and not yet said so, after its first few. */
const beforeFinishing = (fault) => `
  const exchange = Atomics.compareExchange;
  let chunks = 0;
  Atomics.compareExchange = (board, at, from, to) => {
    if ((to & 3) === 3 && ++chunks % 5 === 0) {
      require('node:worker_threads').parentPort.postMessage('fault');
      ${fault};
    }
    return exchange(board, at, from, to);
  }`;

test.each([
  ['dies', 'process.exit(1)', 1],
  ['throws', 'throw new Error("broken")', 1],
  ['stalls', 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150)', 2],
])('a helper that %s in mid-chunk changes no bit', async (_, fault, countAfter) => {
  let faults = false;
  // Or a collection could replace the helper before its death is known.
  vi.spyOn(FinalizationRegistry.prototype, 'register').mockReturnValue();
  process.once('worker', (worker) => worker.on('message', (message) => (faults ||= message === 'fault')));
  const threads = await startPool(2, beforeFinishing(fault));
  const world = throng({ threads });
  expect(await playAll(world)).toEqual(await playedAlone());
  await vi.waitFor(() => expect([faults, threads.count]).toEqual([true, countAfter]));
});

test('a helper that is terminated between ticks changes no bit', async () => {
  const started = once(process, 'worker');
  const threads = await startPool(3);
  const [helper] = await started;
  const world = throng({ threads });
  await playAll(world, 0, 8);
  await helper.terminate();
  expect(threads.count).toBe(2);
  expect(await playAll(world, 8)).toEqual(await playedAlone());
});

test('the memory of worlds that are dropped is freed, and idle helpers sleep', async () => {
  const program = `import { addEntity, createWorld } from 'bitecs';
    import { addAgent, createGrid, navMeshFromGrid, tickCrowd, withCrowd } from 'bitnav';
    import { createCrowdThreads } from 'bitnav/worker';
    import { setTimeout as sleep } from 'node:timers/promises';
    const threads = createCrowdThreads(2);
    function playMatch() {
      const world = withCrowd(createWorld(), navMeshFromGrid(createGrid(64, 64)), { capacity: 100_000, threads });
      for (let i = 0; i < 3200; i++) addAgent(world, addEntity(world), { x: i % 64, y: i >> 6, radius: 0.3, maxSpeed: 1 });
      tickCrowd(world, 1 / 60);
      return world.crowd.mover.heap.used;
    }
    const sizes = [];
    let worldBytes = 0;
    for (let match = 0; match < 12; match++) {
      worldBytes = playMatch();
      await sleep(50);
      gc();
      await sleep(50);
      sizes.push(process.memoryUsage.rss());
    }
    await sleep(500);
    const before = process.cpuUsage();
    await sleep(500);
    const keptWorlds = (process.memoryUsage.rss() - sizes[1]) / worldBytes;
    console.log(JSON.stringify({ keptWorlds, idleMs: process.cpuUsage(before).user / 1000, count: threads.count }));`;
  const output = await run(ROOT, process.execPath, '--expose-gc', '--input-type=module', '-e', program);
  const { keptWorlds, idleMs, count } = JSON.parse(output);
  expect(keptWorlds).toBeLessThan(3);
  expect(idleMs).toBeLessThan(50);
  expect(count).toBe(2);
});

test('a helper that cannot start is not counted', async () => {
  expect((await startPool(3, 'throw new Error("no start")')).count).toBe(1);
});

test('without cross-origin isolation the crowd has one thread', async () => {
  vi.stubGlobal('crossOriginIsolated', false);
  const threads = await startPool(4);
  expect(threads.count).toBe(1);
  expect(await playAll(throng({ threads }))).toEqual(await playedAlone());
});

test('threads do not keep Node running', async () => {
  const program = `import { createCrowdThreads } from 'bitnav/worker';
    const threads = createCrowdThreads(3);
    await threads.ready;
    console.log(threads.count);`;
  expect(await run(ROOT, process.execPath, '--input-type=module', '-e', program)).toBe('3\n');
});

test('bad counts and pools are refused', () => {
  for (const count of [0, 1.5, 65, undefined]) expect(() => createCrowdThreads(count)).toThrow(/count/);
  expect(() => withCrowd(createWorld(), mesh, { threads: 2 })).toThrow(/createCrowdThreads/);
});
