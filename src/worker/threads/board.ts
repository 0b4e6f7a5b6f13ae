// The words through which the game's thread hands out chunks. A chunk goes to whoever claims it first, so the game
// never waits for a helper that has not begun one.
import type { Task, WatchedColumn } from '../../kernel/threads.js';

/** Places on the board. */
export const enum Word {
  /** The number of the present job. Helpers sleep on it. */
  Job,
  /** How many letters have been posted to each helper. */
  Letters,
  Crowd,
  /** The job's tasks, as `TASK_BITS` for each, and what they need logged. */
  Tasks,
  Undo,
  Argument,
  ChunkCount,
  /** A word for each chunk, from a cache line of their own. */
  Claims = 16,
}

export const enum Progress {
  Open,
  /** The helper has changed nothing yet. */
  Logging,
  Running,
  Done,
}

export const MAX_THREADS = 64;
export const TASK_BITS = 5;
/** Enough for the greatest capacity. */
export const MAX_CHUNKS = 2048;

/** What the game posts to a helper. */
export type Letter = { board: Int32Array; thread: number; count: number; tasks: readonly Task[] } | Welcome;

/** All that a helper needs to work on a crowd. */
export interface Welcome {
  crowd: number;
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  spaces: readonly Space[];
  watched: readonly (WatchedColumn | null)[];
  /** Where screening leaves its results. */
  results: number;
}

export type Tasks = Record<Task, (chunk: number, argument: number) => void>;

/** The addresses of a helper's own memory. */
export interface Space {
  work: number;
  log: number;
}

/** It holds the job, so that a helper that is late cannot claim a chunk of a later one. */
export function claimOf(job: number, thread: number, progress: Progress): number {
  return (job << 8) | (thread << 2) | progress;
}

export function threadOf(claim: number): number {
  return (claim >> 2) & (MAX_THREADS - 1);
}

export function progressOf(claim: number): Progress {
  return claim & 3;
}

/** Returns whether the chunk had the claim `from`. */
export function changeClaim(board: Int32Array, chunk: number, from: number, to: number): boolean {
  return Atomics.compareExchange(board, Word.Claims + chunk, from, to) === from;
}

/**
 * Offers every chunk to `take`, which says whether it got it. Each thread starts on a stretch of its own, whose rows its
 * cache still holds, and then helps with the others from their far ends.
 */
export function takeChunks(chunkCount: number, thread: number, count: number, take: (chunk: number) => boolean): void {
  let chunk = Math.floor((thread * chunkCount) / count);
  while (chunk < chunkCount && take(chunk)) chunk++;
  for (chunk = chunkCount - 1; chunk >= 0; chunk--) take(chunk);
}

export function runTasks(tasks: Tasks, names: readonly Task[], codes: number, chunk: number, argument: number): void {
  for (; codes !== 0; codes >>>= TASK_BITS) tasks[names[(codes & ((1 << TASK_BITS) - 1)) - 1]](chunk, argument);
}
