// The pool that a game holds. It outlives its crews.
import { checkInteger } from '../../geometry/primitives/checks.js';
import { type CrowdThreads, RUNNERS, type Runner } from '../../kernel/threads.js';
import { MAX_THREADS } from './board.js';
import { startCrew } from './crew.js';
import { createRunner, type Pool } from './runner.js';

/**
 * Starts threads that share the work of a tick; give them to `withCrowd`. `count` includes the game's own thread. They
 * change no result, one pool can serve many worlds, and idle ones neither use the processor nor keep Node running.
 * A browser needs cross-origin isolation, without which the result's `count` is 1.
 * @throws NavError `INVALID_ARGUMENT` unless `count` is from 1 to 64.
 */
export function createCrowdThreads(count: number): CrowdThreads {
  checkInteger(count, 'count', 1, MAX_THREADS);
  const canShare = typeof SharedArrayBuffer === 'function' && globalThis.crossOriginIsolated !== false;
  if (!canShare || count === 1) return register({ count: 1, ready: Promise.resolve(), dispose() {} }, null);

  let isDisposed = false;
  const pool: Pool = {
    count,
    crew: startCrew(count),
    // Shared memory does not prompt a thread to collect its garbage, so a helper lets go of it only by ending.
    release(crowd) {
      if (pool.crew.crowds.has(crowd)) replaceCrew(threads.count);
    },
  };

  function replaceCrew(size: number): void {
    pool.crew.dismiss();
    if (!isDisposed) pool.crew = startCrew(size);
  }

  async function start(): Promise<void> {
    await pool.crew.started;
    // A page that refuses `blob:` workers fails the first try.
    if (threads.count === 1) replaceCrew(count);
    await pool.crew.started;
  }

  const threads: CrowdThreads = {
    get count() {
      return 1 + pool.crew.helpers.size;
    },
    ready: start(),
    dispose() {
      isDisposed = true;
      pool.crew.dismiss();
    },
  };
  return register(threads, createRunner(pool));
}

function register(threads: CrowdThreads, runner: Runner | null): CrowdThreads {
  RUNNERS.set(threads, runner);
  return threads;
}
