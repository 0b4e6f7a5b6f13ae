import type { WorkerPort } from './port.js';
import { serveNavWorker } from './serve.js';

// The DOM's types take `self` for a window.
serveNavWorker(self as unknown as WorkerPort);
