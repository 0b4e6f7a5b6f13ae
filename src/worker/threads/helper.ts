// A helper thread. It blocks on the board, and goes back to its event loop only to read letters.
import type { Kernel } from '../../kernel/exports.js';
import type { Task } from '../../kernel/threads.js';
import { listen, type WorkerPort } from '../port.js';
import { changeClaim, claimOf, type Letter, Progress, runTasks, takeChunks, type Welcome, Word } from './board.js';
import { createScreen } from './screen.js';

/** Waking takes longer than most gaps between the phases of a tick, so it stays awake this long after a job. */
const SPIN_MS = 0.4;

interface Helper {
  readonly board: Int32Array;
  readonly thread: number;
  readonly count: number;
  readonly tasks: readonly Task[];
  readonly crowds: Map<number, ReturnType<typeof join>>;
  lettersRead: number;
}

export function serveCrowds(port: WorkerPort): void {
  let helper: Helper;
  listen(port, 'message', (message) => {
    const letter = message as Letter;
    if ('board' in letter) {
      helper = { ...letter, crowds: new Map(), lettersRead: 0 };
      port.postMessage('ready', []);
    } else {
      helper.lettersRead++;
      helper.crowds.set(letter.crowd, join(letter, helper.thread));
    }
    workUntilLetter(helper);
  });
  // It would wait for that letter for ever, and still be counted.
  listen(port, 'messageerror', () => {
    throw new Error("A bitnav helper could not read the crowd's memory.");
  });
}

function join(welcome: Welcome, thread: number) {
  const { module, memory, spaces } = welcome;
  const kernel = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernel;
  const { work, log } = spaces[thread - 1];
  kernel.useWorkspace(work, thread);
  return { ...kernel, screenColumns: createScreen(welcome, kernel, work), log };
}

function workUntilLetter(helper: Helper): void {
  const { board } = helper;
  for (;;) {
    const job = Atomics.load(board, Word.Job);
    if (Atomics.load(board, Word.Letters) > helper.lettersRead) return;
    work(helper, job);
    for (const end = performance.now() + SPIN_MS; Atomics.load(board, Word.Job) === job; ) {
      if (performance.now() > end) Atomics.wait(board, Word.Job, job);
    }
  }
}

function work({ board, thread, count, tasks, crowds }: Helper, job: number): void {
  const crowd = crowds.get(board[Word.Crowd]);
  if (!crowd) return;
  // These may belong to a later job, but then no claim succeeds.
  const [codes, undo, argument] = [board[Word.Tasks], board[Word.Undo], board[Word.Argument]];
  const open = claimOf(job, 0, Progress.Open);
  const logging = claimOf(job, thread, Progress.Logging);
  const running = claimOf(job, thread, Progress.Running);
  takeChunks(board[Word.ChunkCount], thread, count, (chunk) => {
    if (!changeClaim(board, chunk, open, logging)) return false;
    if (undo !== 0) crowd.logChunk(chunk, undo, crowd.log, 0);
    if (!changeClaim(board, chunk, logging, running)) return false;
    runTasks(crowd, tasks, codes, chunk, argument);
    changeClaim(board, chunk, running, claimOf(job, thread, Progress.Done));
    Atomics.notify(board, Word.Claims + chunk);
    return true;
  });
}
