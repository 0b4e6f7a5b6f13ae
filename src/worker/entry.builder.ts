import type { WorkerPort } from './port.js';
import { serveNavWorker } from './serve.js';

// The DOM's types take `self` for a window. In Node, `spawn` makes it the port to the game's thread.
serveNavWorker(self as unknown as WorkerPort);
