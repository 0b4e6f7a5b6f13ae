export type { MapSnapshot, MeshBuild } from '../geometry/navmesh/builders/snapshot.js';
export type { CrowdThreads } from '../kernel/threads.js';
export type { NavWorkerEvents, NavWorkerStats } from './ledger.js';
export { createNavWorker, type NavWorker, type NavWorkerOptions } from './nav-worker.js';
export type { WorkerPort } from './port.js';
export { serveNavWorker } from './serve.js';
export { createCrowdThreads } from './threads/pool.js';
