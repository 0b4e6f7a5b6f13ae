import type { Emitter } from 'mitt';
import { spawn } from '#spawn';
import type { MapSnapshot, MeshBuilder } from '../geometry/navmesh/builders/snapshot.js';
import { checkBoolean, checkInteger, checkObject } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import { closeTicket, createLedger, type NavWorkerEvents, type NavWorkerStats, openTicket } from './ledger.js';
import { createPlan } from './plan.js';
import { checkPort, type WorkerPort } from './port.js';
import { failureOf } from './protocol.js';
import { buildHere, closeQueue, enqueue, openThread, type Queue } from './queue.js';
import { BUILDER_SCRIPT } from './scripts.js';

/** The longest delay that `setTimeout` takes. */
const MAX_TIMEOUT_MS = 0x7fff_ffff;

/** Options of {@link createNavWorker}. */
export interface NavWorkerOptions {
  /**
   * A worker whose script calls `serveNavWorker`, or a function that makes one, which is called again if it dies.
   * `dispose` terminates it. Default: the library's own, which also replaces a single worker that dies.
   */
  worker?: WorkerPort | (() => WorkerPort);
  /** Builds on the game's thread, in a later task or the next `pollSwap`. Default: only if no worker will start. */
  sameThread?: boolean;
  /** A worker that takes more milliseconds than this over one build counts as dead. Default 120,000. */
  timeoutMs?: number;
}

/** Builds meshes off the game's thread. */
export interface NavWorker extends MeshBuilder {
  readonly events: Emitter<NavWorkerEvents>;
  /** Whether builds run on the game's thread, by choice or because no worker would start. */
  readonly sameThread: boolean;
  /** A copy of the counts so far. */
  stats(): NavWorkerStats;
  /** Stops the worker, and drops what is in flight or not yet handed over. A second call does nothing. */
  dispose(): void;
}

/**
 * Starts a Web Worker in a browser, or a worker thread in Node. It keeps Node running only during a build.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function createNavWorker(options: NavWorkerOptions = {}): NavWorker {
  const queue = createQueue(options);
  const { ledger } = queue;
  let isDisposed = false;
  openThread(queue);

  const handOver = () => {
    const build = ledger.ready;
    ledger.ready = null;
    return build;
  };
  const forceSwap = () => {
    buildHere(queue);
    return handOver();
  };
  return {
    events: ledger.events,
    get sameThread() {
      return !isDisposed && queue.spawn === null;
    },
    submit(snapshot) {
      if (isDisposed) throw new NavError('INVALID_STATE', 'The worker is disposed; make another with createNavWorker.');
      return submit(queue, snapshot);
    },
    pollSwap: () => (queue.spawn === null ? forceSwap() : handOver()),
    forceSwap,
    stats: () => ({ ...ledger.stats }),
    dispose() {
      isDisposed = true;
      closeQueue(queue);
    },
  };
}

const spawnBuilder = (): WorkerPort => spawn(BUILDER_SCRIPT);

function createQueue(options: NavWorkerOptions): Queue {
  checkObject(options, 'options');
  const { worker = spawnBuilder, sameThread = false, timeoutMs = 120_000 } = options;
  if (typeof worker !== 'function') checkPort(worker, 'options.worker');
  checkBoolean(sameThread, 'options.sameThread');
  checkInteger(timeoutMs, 'options.timeoutMs', 1, MAX_TIMEOUT_MS);
  const unused = typeof worker === 'function' ? [] : [worker];
  const spawnNext = typeof worker === 'function' ? worker : () => unused.pop() ?? spawnBuilder();
  return {
    ledger: createLedger(),
    timeoutMs,
    spawn: sameThread ? null : spawnNext,
    thread: null,
    running: null,
    waiting: null,
    deaths: 0,
    hasWorkers: false,
  };
}

function submit(queue: Queue, snapshot: MapSnapshot): number {
  const ticket = openTicket(queue.ledger);
  try {
    enqueue(queue, { ...ticket, plan: createPlan(snapshot) });
  } catch (error) {
    // Like every event, it comes after `submit` has returned. It displaces no good snapshot.
    queueMicrotask(() => closeTicket(queue.ledger, ticket, failureOf(error)));
  }
  return ticket.generation;
}
