// One life of a pool's helpers, with their own board.
import { spawn } from '#spawn';
import { listen, type WorkerPort } from '../port.js';
import { HELPER_SCRIPT } from '../scripts.js';
import { type Letter, MAX_CHUNKS, type Welcome, Word } from './board.js';
import { listTasks } from './undo.js';

/** A helper that has not started after this many is given up. They are counted, so a busy game uses up only one. */
const START_SECONDS = 10;

export interface Crew {
  readonly board: Int32Array;
  /** The threads that it began with, the game's included. */
  readonly count: number;
  /** Those that are starting or running. */
  readonly helpers: ReadonlyMap<WorkerPort, unknown>;
  /** The crowds whose memory they hold. */
  readonly crowds: ReadonlySet<number>;
  /** Resolves once all have started or failed. */
  readonly started: Promise<unknown>;
  /** A helper that is still starting reads it later. */
  welcome(letter: Welcome): void;
  dismiss(): void;
}

export function startCrew(count: number): Crew {
  const board = new Int32Array(new SharedArrayBuffer(4 * (Word.Claims + MAX_CHUNKS)));
  const helpers = new Map<WorkerPort, () => void>();
  const crowds = new Set<number>();
  const tasks = listTasks();
  const starts = Array.from({ length: count - 1 }, (_, i) =>
    startHelper(helpers, { board, thread: i + 1, count, tasks }),
  );

  function sendToEventLoop(): void {
    Atomics.add(board, Word.Letters, 1);
    Atomics.add(board, Word.Job, 1);
    Atomics.notify(board, Word.Job);
  }

  return {
    board,
    count,
    helpers,
    crowds,
    started: Promise.allSettled(starts),
    welcome(letter) {
      crowds.add(letter.crowd);
      for (const port of helpers.keys()) port.postMessage(letter, []);
      sendToEventLoop();
    },
    dismiss() {
      // A browser takes seconds to end a worker that is blocked.
      sendToEventLoop();
      for (const giveUp of helpers.values()) giveUp();
    },
  };
}

/** Until it dies it is among the `helpers`, with the call that ends it. */
function startHelper(helpers: Map<WorkerPort, () => void>, greeting: Letter): Promise<void> {
  return new Promise((resolve) => {
    const port = spawn(HELPER_SCRIPT);
    const settle = () => {
      clearInterval(timer);
      resolve();
    };
    const giveUp = () => {
      helpers.delete(port);
      port.terminate?.();
      settle();
    };
    let seconds = 0;
    const timer = setInterval(() => ++seconds === START_SECONDS && giveUp(), 1000);
    helpers.set(port, giveUp);
    listen(port, 'message', settle);
    for (const type of ['error', 'exit']) listen(port, type, giveUp);
    (port as { unref?(): void }).unref?.();
    port.postMessage(greeting, []);
  });
}
