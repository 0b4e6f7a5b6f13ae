// A helper thread. It blocks on the board, and goes back to its event loop only to read letters.
import type { Kernel } from '../../kernel/exports.js';
import type { PhaseName } from '../../kernel/phases.js';
import { listen, type WorkerPort } from '../port.js';
import { changeClaim, claimOf, type Letter, Progress, runPhases, takeChunks, Word } from './board.js';

/** Waking takes longer than most gaps between the phases of a tick, so it stays awake this long after a job. */
const SPIN_MS = 0.4;

interface Helper {
  readonly board: Int32Array;
  readonly thread: number;
  readonly count: number;
  readonly phases: readonly PhaseName[];
  readonly crowds: Map<number, { kernel: Kernel; log: number }>;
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
      if ('memory' in letter) {
        const instance = new WebAssembly.Instance(letter.module, { env: { memory: letter.memory } });
        const kernel = instance.exports as unknown as Kernel;
        const { work, log } = letter.spaces[helper.thread - 1];
        kernel.useWorkspace(work, helper.thread);
        helper.crowds.set(letter.crowd, { kernel, log });
      } else helper.crowds.delete(letter.crowd);
    }
    workUntilLetter(helper);
  });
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

function work({ board, thread, count, phases: names, crowds }: Helper, job: number): void {
  const crowd = crowds.get(board[Word.Crowd]);
  if (!crowd) return;
  // These may belong to a later job, but then no claim succeeds.
  const [phases, undo, argument] = [board[Word.Phases], board[Word.Undo], board[Word.Argument]];
  const open = claimOf(job, 0, Progress.Open);
  const logging = claimOf(job, thread, Progress.Logging);
  const running = claimOf(job, thread, Progress.Running);
  takeChunks(board[Word.ChunkCount], thread, count, (chunk) => {
    if (!changeClaim(board, chunk, open, logging)) return false;
    if (undo !== 0) crowd.kernel.logChunk(chunk, undo, crowd.log, 0);
    if (!changeClaim(board, chunk, logging, running)) return false;
    runPhases(crowd.kernel, names, phases, chunk, argument);
    changeClaim(board, chunk, running, claimOf(job, thread, Progress.Done));
    Atomics.notify(board, Word.Claims + chunk);
    return true;
  });
}
