import type { WorkerPort } from './port.js';
import type { WorkerScript } from './scripts.js';

/** Kept for the page's life, as a worker that dies is replaced. */
const blobUrls = new Map<WorkerScript, string>();
/** A Content Security Policy cannot be read, only run into. */
let areBlobsRefused = false;

/** If the page refuses `blob:` workers, the first one reports an `error`, and later calls start the script's file. */
export function spawn(script: WorkerScript): WorkerPort {
  if (areBlobsRefused) return script.startFile();
  const url = blobUrls.get(script) ?? URL.createObjectURL(new Blob([script.source], { type: 'text/javascript' }));
  blobUrls.set(script, url);
  try {
    const worker = new Worker(url);
    // What a running script throws comes as an ErrorEvent, and a failure to load as a plain one.
    worker.addEventListener('error', (event) => {
      areBlobsRefused ||= !(event instanceof ErrorEvent);
    });
    return worker;
  } catch {
    // Some browsers refuse at once.
    return script.startFile();
  }
}
