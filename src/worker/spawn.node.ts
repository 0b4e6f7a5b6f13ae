import { Worker } from 'node:worker_threads';
import type { WorkerPort } from './port.js';
import type { WorkerScript } from './scripts.js';

export function spawn({ source }: WorkerScript): WorkerPort {
  const program = `import('node:worker_threads').then((threads) => threads.parentPort).then((self) => {\n${source}\n});`;
  // A worker inherits the game's flags by default, and some stop it from loading.
  return new Worker(program, { eval: true, execArgv: [] });
}
