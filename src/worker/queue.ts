// At most one snapshot is with the worker, and at most one waits for it.
import { adoptPrepared } from '../geometry/paths/prepared.js';
import { closeTicket, dropTicket, type Ledger, startTicket, type Ticket } from './ledger.js';
import type { Plan } from './plan.js';
import type { WorkerPort } from './port.js';
import { type Reply, runPlan } from './protocol.js';
import { type Thread, watchThread } from './thread.js';

/** After this many deaths in a row, the fault lies with the snapshot or with the page. */
const MAX_DEATHS = 3;

export interface Job extends Ticket {
  readonly plan: Plan;
}

export interface Queue {
  readonly ledger: Ledger;
  readonly timeoutMs: number;
  /** Null when this thread does the building. */
  spawn: (() => WorkerPort) | null;
  thread: Thread | null;
  running: Job | null;
  waiting: Job | null;
  /** Workers lost since the last reply that ended a build. */
  deaths: number;
  /** Whether any worker has ever replied. */
  hasWorkers: boolean;
  /** The pending build on this thread. */
  timer?: ReturnType<typeof setTimeout>;
}

export function enqueue(queue: Queue, job: Job): void {
  dropTicket(queue.ledger, queue.waiting);
  queue.waiting = job;
  dispatch(queue);
}

function dispatch(queue: Queue): void {
  const job = queue.waiting;
  if (job === null || queue.running !== null) return;
  const thread = openThread(queue);
  if (thread === null) {
    // Later, so that a burst of snapshots still costs one build.
    queue.timer ??= setTimeout(() => buildHere(queue));
    return;
  }
  queue.waiting = null;
  queue.running = job;
  thread.send({ bitnav: job.generation, plan: job.plan });
}

export function openThread(queue: Queue): Thread | null {
  if (queue.thread !== null || queue.spawn === null) return queue.thread;
  try {
    queue.thread = watchThread(queue.spawn(), queue.timeoutMs, {
      onReply: (reply) => takeReply(queue, reply),
      onDeath: (cause) => replaceThread(queue, cause),
    });
  } catch (error) {
    giveUpOnWorkers(queue, String(error));
  }
  return queue.thread;
}

function giveUpOnWorkers(queue: Queue, cause: string): void {
  queue.spawn = null;
  console.warn(`bitnav could not start a worker (${cause}), so it builds on this thread.`);
}

function takeReply(queue: Queue, { bitnav: generation, outcome }: Reply): void {
  const job = queue.running;
  if (job?.generation !== generation) return;
  queue.hasWorkers = true;
  if (outcome === undefined) {
    startTicket(queue.ledger, job);
    return;
  }
  if ('mesh' in outcome) adoptPrepared(outcome.mesh, outcome.prepared);
  queue.running = null;
  queue.deaths = 0;
  dispatch(queue);
  closeTicket(queue.ledger, job, outcome);
}

function replaceThread(queue: Queue, cause: string): void {
  const job = queue.running;
  const isHopeless = ++queue.deaths >= MAX_DEATHS;
  queue.thread = queue.running = null;
  if (isHopeless && !queue.hasWorkers) giveUpOnWorkers(queue, cause);
  // A snapshot that keeps killing workers, as by using up their memory, must not be tried on the game's thread.
  const isRetried = queue.waiting === null && !(isHopeless && queue.hasWorkers);
  if (isRetried && job?.stage !== 'ended') queue.waiting = job;
  dispatch(queue);
  if (job !== null && !isRetried) closeTicket(queue.ledger, job, { message: `The worker died: ${cause}.` });
}

/** Builds the newest snapshot on this thread, unless it has ended already. */
export function buildHere(queue: Queue): void {
  const job = queue.waiting ?? queue.running;
  clearTimeout(queue.timer);
  queue.timer = undefined;
  queue.waiting = null;
  if (job === null || job.stage === 'ended' || job.generation < queue.ledger.newest) return;
  startTicket(queue.ledger, job);
  closeTicket(queue.ledger, job, runPlan(job.plan));
}

export function closeQueue(queue: Queue): void {
  dropTicket(queue.ledger, queue.running);
  dropTicket(queue.ledger, queue.waiting);
  clearTimeout(queue.timer);
  queue.thread?.stop();
  queue.spawn = queue.thread = queue.running = queue.waiting = queue.ledger.ready = null;
}
