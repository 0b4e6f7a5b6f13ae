// SOAK_SECONDS=3600 plays an hour of game time.
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { hashCrowd, restoreCrowd, saveCrowd } from 'bitnav';
import { createCrowdThreads } from 'bitnav/worker';
import { expect, onTestFinished, test } from 'vitest';
import { shareHeap } from '../../dist/kernel/heap.js';
import { listFaults, playTick, startGame, TICKS_PER_SECOND } from '../support/soak-game.js';

const SECONDS = Number(process.env.SOAK_SECONDS ?? 6);
/** In radii. */
const WALL_TOLERANCE = 0.01;
const MEMORY_SAMPLES = 12;
/** Buffers grow by steps, and all through a short run the engine is still compiling. */
const MEMORY_SLACK = SECONDS < 60 ? 12e6 : 4e6;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

function measureMemory(...games) {
  // Buffers are freed after the collection that finds them.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return games.reduce((sum, { world }) => sum + world.crowd.mover.heap.used, heapUsed + arrayBuffers);
}

/** Plays some ticks that never happened, and takes them back. */
function mispredict(game, tick, count) {
  const bytes = saveCrowd(game.world, { map: true });
  const state = structuredClone(game.state);
  for (let i = 0; i < count; i++) playTick(game, tick + i, -2 - tick - i);
  restoreCrowd(game.world, bytes);
  game.state = state;
}

test(`${SECONDS} s of everything, with threads and rollbacks and without`, { timeout: 0 }, async () => {
  const threads = createCrowdThreads(2);
  onTestFinished(threads.dispose);
  await threads.ready;
  const [plain, rolling] = [startGame(), startGame({ threads })];
  const memory = [];
  for (let second = 1, tick = 0; second <= SECONDS; second++) {
    for (; tick < second * TICKS_PER_SECOND; tick++) {
      if (tick % 23 === 22) mispredict(rolling, tick, 1 + (tick % 4));
      playTick(plain, tick);
      playTick(rolling, tick);
      expect(listFaults(plain, WALL_TOLERANCE), `tick ${tick}`).toEqual([]);
    }
    expect(hashCrowd(rolling.world), `second ${second}`).toBe(hashCrowd(plain.world));
    expect(plain.world.crowd.stats.awake, `second ${second}`).toBeGreaterThan(100);
    await yieldToEvents();
    if (second < ((memory.length + 1) * SECONDS) / MEMORY_SAMPLES) continue;
    memory.push(measureMemory(plain, rolling));
    if (process.env.SOAK_SECONDS) console.log(`${second} s: ${(memory.at(-1) / 1e6).toFixed(1)} MB`);
  }
  expect(memory.at(-1)).toBeLessThan(Math.max(...memory.slice(0, memory.length / 2)) + MEMORY_SLACK);
  expect(threads.count).toBe(2);
});

test('nothing holds on to memory that a phase has left, as one does after a helper stalls', () => {
  const [plain, moving] = [startGame(), startGame()];
  const { mover } = moving.world.crowd;
  mover.runner = () => {
    const left = mover.heap.bytes;
    shareHeap(mover.heap);
    mover.kernel.useWorkspace(mover.work, 0);
    left.fill(0xff);
    return false;
  };
  for (let tick = 0; tick < 3; tick++) {
    mispredict(moving, tick, 1);
    for (const game of [plain, moving]) playTick(game, tick);
  }
  expect(hashCrowd(moving.world)).toBe(hashCrowd(plain.world));
});
