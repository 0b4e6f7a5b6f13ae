import { serveNavWorker } from 'bitnav/worker';

serveNavWorker(self);
