// Starts and stops the helper threads.
import { spawn } from '#spawn';
import { checkInteger } from '../../geometry/primitives/checks.js';
import { type CrowdThreads, RUNNERS, type Task } from '../../kernel/threads.js';
import { listen, type WorkerPort } from '../port.js';
import { HELPER_SCRIPT } from '../scripts.js';
import { type Letter, MAX_CHUNKS, MAX_THREADS, Word } from './board.js';
import { createRunner } from './runner.js';
import { listUndos } from './undo.js';

/** A helper that has not started by then is given up. */
const START_MS = 10_000;

/**
 * Starts threads that share the work of a tick; give them to `withCrowd`. `count` includes the game's own thread. They
 * change no result, one pool can serve many worlds, and idle ones neither use the processor nor keep Node running.
 * A browser needs cross-origin isolation, without which the result's `count` is 1.
 * @throws NavError `INVALID_ARGUMENT` unless `count` is from 1 to 64.
 */
export function createCrowdThreads(count: number): CrowdThreads {
  checkInteger(count, 'count', 1, MAX_THREADS);
  const canShare = typeof SharedArrayBuffer === 'function' && globalThis.crossOriginIsolated !== false;
  const helpers = new Map<WorkerPort, () => void>();
  const starts: Promise<void>[] = [];
  let isDisposed = false;
  const threads: CrowdThreads = {
    get count() {
      return 1 + helpers.size;
    },
    get ready() {
      return Promise.all(starts).then(() => {});
    },
    dispose() {
      isDisposed = true;
      for (const giveUp of helpers.values()) giveUp();
    },
  };
  RUNNERS.set(threads, null);
  if (!canShare || count === 1) return threads;

  const board = new Int32Array(new SharedArrayBuffer(4 * (Word.Claims + MAX_CHUNKS)));
  const tasks = Object.keys(listUndos()) as Task[];
  let isStarted = false;
  for (let thread = 1; thread < count; thread++) {
    const start = () => startHelper(helpers, { board, thread, count, tasks });
    // A page that refuses `blob:` workers fails the first try.
    starts.push(start().then(async (isUp) => void (isUp || isDisposed || (await start()))));
  }
  threads.ready.then(() => {
    isStarted = true;
  });
  const post = (letter: Letter) => {
    for (const port of helpers.keys()) port.postMessage(letter, []);
  };
  RUNNERS.set(threads, createRunner({ board, count, post, isOpen: () => isStarted && helpers.size > 0 }));
  return threads;
}

/** Resolves to whether it started. Until it dies it is among the `helpers`, with the call that ends it. */
function startHelper(helpers: Map<WorkerPort, () => void>, greeting: Letter): Promise<boolean> {
  return new Promise<boolean>((resolve) => {
    const port = spawn(HELPER_SCRIPT);
    const settle = (isUp: boolean) => {
      clearTimeout(timer);
      resolve(isUp);
    };
    const giveUp = () => {
      helpers.delete(port);
      port.terminate?.();
      settle(false);
    };
    const timer = setTimeout(giveUp, START_MS);
    helpers.set(port, giveUp);
    listen(port, 'message', () => settle(true));
    for (const type of ['error', 'exit']) listen(port, type, giveUp);
    (port as { unref?(): void }).unref?.();
    port.postMessage(greeting, []);
  }).catch(() => false);
}
