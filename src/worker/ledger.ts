// Counts and reports how each submission ends, and holds the newest mesh until the game takes it.
import type { Emitter } from 'mitt';
import { createEmitter } from '../components/emitter.js';
import type { MeshBuild } from '../geometry/navmesh/builders/snapshot.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Outcome } from './protocol.js';

/** What `worker.events` reports. A listener that throws is logged, and the other listeners still run. */
export type NavWorkerEvents = {
  /** Followed by `buildCompleted` or `buildFailed`. A coalesced snapshot has no events. */
  buildStarted: { generation: number };
  /** The mesh is ready for `pollSwap`. */
  buildCompleted: MeshBuild;
  /** `error` is a `NavError` for a bad snapshot. The last good mesh stays. */
  buildFailed: { generation: number; error: Error };
};

/** Always `submitted = completed + coalesced + failed + inFlight`. */
export interface NavWorkerStats {
  submitted: number;
  /** Never built, since a newer snapshot or `dispose` came first. */
  coalesced: number;
  /** Being built, or waiting. */
  inFlight: number;
  completed: number;
  failed: number;
  /** Milliseconds that the last completed build took. */
  buildMs: number;
}

/** A submission's place in the ledger. */
export interface Ticket {
  readonly generation: number;
  stage: 'waiting' | 'started' | 'ended';
}

export interface Ledger {
  readonly events: Emitter<NavWorkerEvents>;
  readonly stats: NavWorkerStats;
  /** The newest build, until it is handed over. */
  ready: MeshBuild | null;
  /** The highest generation that has been `ready`. An older one that ends later is never handed over. */
  newest: number;
}

export function createLedger(): Ledger {
  const stats = { submitted: 0, coalesced: 0, inFlight: 0, completed: 0, failed: 0, buildMs: 0 };
  return { events: createEmitter(), stats, ready: null, newest: 0 };
}

export function openTicket({ stats }: Ledger): Ticket {
  stats.inFlight++;
  return { generation: ++stats.submitted, stage: 'waiting' };
}

export function startTicket(ledger: Ledger, ticket: Ticket): void {
  if (ticket.stage !== 'waiting') return;
  ticket.stage = 'started';
  emit(ledger, 'buildStarted', { generation: ticket.generation });
}

export function dropTicket({ stats }: Ledger, ticket: Ticket | null): void {
  if (ticket === null || ticket.stage === 'ended') return;
  ticket.stage = 'ended';
  stats.inFlight--;
  stats.coalesced++;
}

export function closeTicket(ledger: Ledger, ticket: Ticket, outcome: Outcome): void {
  startTicket(ledger, ticket);
  if (ticket.stage === 'ended') return;
  const { stats } = ledger;
  const { generation } = ticket;
  ticket.stage = 'ended';
  stats.inFlight--;
  if ('message' in outcome) {
    const { code, message } = outcome;
    stats.failed++;
    emit(ledger, 'buildFailed', { generation, error: code ? new NavError(code, message) : new Error(message) });
    return;
  }
  const build = { mesh: outcome.mesh, generation, buildMs: outcome.buildMs };
  stats.completed++;
  stats.buildMs = build.buildMs;
  if (generation > ledger.newest) {
    ledger.newest = generation;
    ledger.ready = build;
  }
  emit(ledger, 'buildCompleted', build);
}

/** mitt's own `emit` stops at the first listener that throws. */
function emit<Type extends keyof NavWorkerEvents>({ events }: Ledger, type: Type, event: NavWorkerEvents[Type]): void {
  const callAll = (key: Type | '*', ...args: unknown[]) => {
    for (const listener of [...(events.all.get(key) ?? [])]) {
      try {
        (listener as (...args: unknown[]) => void)(...args);
      } catch (error) {
        console.error(`A listener of ${type} threw:`, error);
      }
    }
  };
  callAll(type, event);
  callAll('*', type, event);
}
