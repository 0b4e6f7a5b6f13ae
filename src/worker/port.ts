import { refuse } from '../geometry/primitives/checks.js';

/** Either end of a worker, in a browser or in Node: a `Worker`, `self` inside one, or `parentPort`. */
export interface WorkerPort {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  terminate?(): unknown;
}

interface Listenable {
  on?(type: string, listener: (value: unknown) => void): unknown;
  addEventListener?(type: string, listener: (event: Event) => void): unknown;
}

export function checkPort(value: unknown, name: string): asserts value is WorkerPort {
  const port = value as (WorkerPort & Listenable) | null | undefined;
  if (typeof port?.postMessage !== 'function' || typeof (port.on ?? port.addEventListener) !== 'function') {
    refuse(name, value, 'a Worker or a message port');
  }
}

/** Node hands a listener the value itself, and a browser wraps it in an event. */
export function listen(port: WorkerPort, type: string, listener: (value: unknown) => void): void {
  const target = port as Listenable;
  if (target.on) target.on(type, listener);
  else
    target.addEventListener?.(type, (event) => listener((event as MessageEvent).data ?? (event as ErrorEvent).message));
}
