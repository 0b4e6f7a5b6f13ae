import { createNavWorker, type NavWorker } from 'bitnav/worker';
import { type Control, columns, formatMs, stat } from '../shell/controls.js';
import type { Shell } from '../shell/demo.js';

/** A worker that ends with the demo. */
export function startWorker(shell: Shell): NavWorker {
  const worker = createNavWorker();
  worker.events.on('buildFailed', ({ error }) => shell.warn(error.message));
  shell.signal.addEventListener('abort', () => worker.dispose());
  return worker;
}

export function workerStats(worker: NavWorker): Control {
  return columns(130, [
    stat('Submitted', () => worker.stats().submitted),
    stat('Coalesced', () => worker.stats().coalesced),
    stat('In flight', () => worker.stats().inFlight),
    stat('Completed', () => worker.stats().completed),
    stat('Build time', () => formatMs(worker.stats().buildMs)),
  ]);
}
