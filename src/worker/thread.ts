import { checkPort, listen, type WorkerPort } from './port.js';
import type { Reply, Request } from './protocol.js';

/** One life of a worker. After it dies or is stopped, it reports nothing more. */
export interface Thread {
  send(request: Request): void;
  stop(): void;
}

export interface ThreadListeners {
  onReply(reply: Reply): void;
  onDeath(cause: string): void;
}

export function watchThread(port: WorkerPort, timeoutMs: number, { onReply, onDeath }: ThreadListeners): Thread {
  checkPort(port, 'the worker');
  let isAlive = true;
  let watchdog: ReturnType<typeof setTimeout> | undefined;
  const stop = () => {
    isAlive = false;
    clearTimeout(watchdog);
    port.terminate?.();
  };
  const die = (cause: string) => {
    if (!isAlive) return;
    stop();
    onDeath(cause);
  };

  listen(port, 'message', (message) => {
    const reply = message as Reply | undefined;
    if (!isAlive || !reply?.bitnav) return;
    if (reply.outcome) clearTimeout(watchdog);
    onReply(reply);
  });
  listen(port, 'error', (error) => die(String(error ?? 'its script did not load')));
  listen(port, 'messageerror', () => die('its reply could not be read'));
  listen(port, 'exit', (code) => die(`it exited with code ${code}`));
  // An idle worker does not keep Node running. During a build, the watchdog does.
  (port as { unref?(): void }).unref?.();

  const send = (request: Request) => {
    port.postMessage(request, []);
    // A browser does not report a worker that was terminated, so silence is the only sign.
    watchdog = setTimeout(() => die(`it gave no answer in ${timeoutMs} ms`), timeoutMs);
  };
  return { send, stop };
}
