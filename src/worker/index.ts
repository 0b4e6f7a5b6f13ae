export type { MapSnapshot, MeshBuild } from '../geometry/navmesh/builders/snapshot.js';
export type { NavWorkerEvents, NavWorkerStats } from './ledger.js';
export { createNavWorker, type NavWorker, type NavWorkerOptions } from './nav-worker.js';
export type { WorkerPort } from './port.js';
export { serveNavWorker } from './serve.js';
