import { Worker } from 'node:worker_threads';
import type { WorkerPort } from './port.js';

export function spawn(): WorkerPort {
  // A worker inherits the game's flags by default, and some, such as --input-type, stop it from loading.
  return new Worker(new URL('./entry.node.js', import.meta.url), { execArgv: [] });
}
