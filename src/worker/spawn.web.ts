import type { WorkerPort } from './port.js';

export function spawn(): WorkerPort {
  // Bundlers find the worker's file only if this stays one literal expression.
  return new Worker(new URL('./entry.web.js', import.meta.url), { type: 'module' });
}
