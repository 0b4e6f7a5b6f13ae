// What the mover knows of threads. They are made in src/worker/threads, which an app without them never loads.
import type { Mover } from './mover.js';
import type { PhaseName } from './phases.js';

/** From `createCrowdThreads` in `bitnav/worker`. */
export interface CrowdThreads {
  /** The threads that work on a tick, the game's own included. It falls if one fails to start, or dies. */
  readonly count: number;
  /** Resolves once all have started or failed. Ticks need not wait for it. */
  readonly ready: Promise<void>;
  /** Ends the helpers. Crowds go on, on the game's thread. */
  dispose(): void;
}

/** A column of a component, and the address of its mirror. */
export interface WatchedColumn {
  readonly values: Float64Array | Float32Array | Int32Array | Uint8Array;
  readonly mirror: number;
}

/** The mover's phases, and one that only threads run: see `screen.ts` there. */
export type Task = PhaseName | 'screenColumns';

/** Runs tasks over all chunks, or returns false and leaves them to the caller. It may move the mover's memory. */
export type Runner = (mover: Mover, tasks: readonly Task[], argument: number, chunkCount: number) => boolean;

/** With no more rows than this, handing out chunks costs more than it saves. */
export const FEW_ROWS = 3072;

export const RUNNERS = /* @__PURE__ */ new WeakMap<CrowdThreads, Runner | null>();
