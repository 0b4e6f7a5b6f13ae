import type { WorkerPort } from './port.js';
import { serveCrowds } from './threads/helper.js';

serveCrowds(self as unknown as WorkerPort);
