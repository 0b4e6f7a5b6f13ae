import { parentPort } from 'node:worker_threads';
import { serveNavWorker } from './serve.js';

if (parentPort) serveNavWorker(parentPort);
