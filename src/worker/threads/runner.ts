// The game's side of a job: it posts the phases, works on them too, and redoes what a helper fails to finish.
import { Bytes, Work } from '../../kernel/constants.js';
import { allocate, shareHeap } from '../../kernel/heap.js';
import { reserveFlood } from '../../kernel/mesh-copy.js';
import type { Mover } from '../../kernel/mover.js';
import { FEW_ROWS, type Runner } from '../../kernel/threads.js';
import {
  changeClaim,
  claimOf,
  Progress,
  progressOf,
  runTasks,
  type Space,
  TASK_BITS,
  type Tasks,
  takeChunks,
  threadOf,
  type Welcome,
  Word,
} from './board.js';
import type { Crew } from './crew.js';
import { createScreen } from './screen.js';
import { listTasks, listUndos } from './undo.js';

/** A chunk takes well under a millisecond. A helper that has held one this long has died or stalled. */
const PATIENCE_MS = 100;
/** After this long the helper has probably lost its core, and the game lets it have its own where it may sleep. */
const SPIN_MS = 0.3;

export interface Pool {
  /** No crew has more threads. */
  readonly count: number;
  crew: Crew;
  /** The game no longer holds the memory of the crowd with this number. */
  release(crowd: number): void;
}

/** A crowd in shared memory. It gets a new number when its memory moves. */
interface Member {
  readonly welcome: Welcome;
  readonly tasks: Tasks;
}

export function createRunner(pool: Pool): Runner {
  const { count } = pool;
  const undos = listUndos();
  const names = listTasks();
  const maySleep = canSleep(pool.crew.board);
  /** Null for a crowd that got no shared memory. */
  const members = new WeakMap<Mover, Member | null>();
  const departures = new FinalizationRegistry(pool.release);
  let crowds = 0;

  /** Moves the crowd to new shared memory. Whoever still holds the old one can do no harm. */
  function rehouse(mover: Mover, spaces: readonly Space[]): Tasks {
    const { heap, kernel, settings, watched } = mover;
    const module = shareHeap(heap);
    kernel.useWorkspace(mover.work, 0);
    heap.bytes.fill(0, settings.floodMarks, settings.floodMarks + count * settings.triangleCount);
    const memory = heap.memory as WebAssembly.Memory;
    const results = settings.listed;
    const tasks = { ...kernel, screenColumns: createScreen({ memory, watched, results }, kernel, mover.work) };
    const crowd = ++crowds;
    members.set(mover, module && { welcome: { crowd, module, memory, spaces, watched, results }, tasks });
    departures.register(memory, crowd);
    return tasks;
  }

  function admit(mover: Mover): void {
    const spaces = Array.from({ length: count - 1 }, () => allocate(mover.heap, { work: Work.Size, log: Bytes.Log }));
    mover.threadCount = count;
    reserveFlood(mover, mover.settings.triangleCount);
    rehouse(mover, spaces);
  }

  /** Waits for the helpers' chunks. Returns the claims of those that it had to take back, by chunk. */
  function collect(board: Int32Array, job: number, chunkCount: number): Map<number, number> | null {
    const start = performance.now();
    let taken: Map<number, number> | null = null;
    for (let chunk = 0; chunk < chunkCount; chunk++) {
      for (;;) {
        const claim = Atomics.load(board, Word.Claims + chunk);
        if (progressOf(claim) === Progress.Done) break;
        const waited = performance.now() - start;
        if (waited > PATIENCE_MS && changeClaim(board, chunk, claim, claimOf(job, 0, Progress.Done))) {
          taken ??= new Map();
          taken.set(chunk, claim);
        } else if (waited > SPIN_MS && maySleep) Atomics.wait(board, Word.Claims + chunk, claim, PATIENCE_MS / 4);
      }
    }
    return taken;
  }

  return (mover, list, argument, chunkCount) => {
    const { crew } = pool;
    if (mover.settings.rowCount <= FEW_ROWS || crew.helpers.size === 0) return false;
    if (!members.has(mover)) admit(mover);
    const member = members.get(mover);
    if (!member) return false;
    const { crowd, spaces } = member.welcome;
    if (!crew.crowds.has(crowd)) crew.welcome(member.welcome);

    const { board } = crew;
    const job = board[Word.Job] + 1;
    const codes = list.reduceRight((later, name) => (later << TASK_BITS) | (names.indexOf(name) + 1), 0);
    const undo = list.reduce((bits, name) => bits | undos[name], 0);
    const open = claimOf(job, 0, Progress.Open);
    board.set([crowd, codes, undo, argument, chunkCount], Word.Crowd);
    board.fill(open, Word.Claims, Word.Claims + chunkCount);
    Atomics.store(board, Word.Job, job);
    Atomics.notify(board, Word.Job);
    takeChunks(chunkCount, 0, crew.count, (chunk) => {
      if (!changeClaim(board, chunk, open, claimOf(job, 0, Progress.Done))) return false;
      runTasks(member.tasks, names, codes, chunk, argument);
      return true;
    });

    const unfinished = collect(board, job, chunkCount);
    if (unfinished === null) return true;
    const tasks = rehouse(mover, spaces);
    for (const [chunk, claim] of unfinished) {
      const { log } = spaces[threadOf(claim) - 1];
      if (progressOf(claim) === Progress.Running) mover.kernel.logChunk(chunk, undo, log, 1);
      runTasks(tasks, names, codes, chunk, argument);
    }
    return true;
  };
}

/** A browser's main thread may not. */
function canSleep(board: Int32Array): boolean {
  try {
    Atomics.wait(board, Word.Job, board[Word.Job] + 1);
    return true;
  } catch {
    return false;
  }
}
