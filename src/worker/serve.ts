import { checkPort, listen, type WorkerPort } from './port.js';
import { type Reply, type Request, runPlan } from './protocol.js';

/**
 * Answers a `NavWorker` from inside a worker of the game's own. Pass `self` in a browser, or `parentPort` in Node.
 * Other messages are left to the game.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function serveNavWorker(port: WorkerPort): void {
  checkPort(port, 'port');
  // V8 throws away its compiled typed-array code at a thread's first transfer. Now there is none to lose.
  structuredClone(null, { transfer: [new ArrayBuffer(1)] });
  const reply = (message: Reply) => port.postMessage(message, [...collectBuffers(message, new Set())]);
  listen(port, 'message', (message) => {
    const request = message as Request | undefined;
    if (!request?.bitnav) return;
    reply({ bitnav: request.bitnav });
    reply({ bitnav: request.bitnav, outcome: runPlan(request.plan) });
  });
}

function collectBuffers(value: unknown, buffers: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) return buffers.add(value.buffer as ArrayBuffer);
  if (typeof value === 'object' && value !== null)
    for (const part of Object.values(value)) collectBuffers(part, buffers);
  return buffers;
}
