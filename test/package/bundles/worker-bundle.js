export { createNavWorker } from 'bitnav/worker';
