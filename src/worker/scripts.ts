// What the library's own workers run. Each `entry.NAME.ts` is bundled by the build into the text `NAME_SOURCE`.
import { BUILDER_SOURCE, HELPER_SOURCE } from './sources.generated.js';

/** A worker's program, in the two forms from which `spawn` can start it. */
export interface WorkerScript {
  /** The entry with all that it imports. No bundler can lose a string, as several lose a worker's file. */
  readonly source: string;
  /** For pages that allow workers only from files. Bundlers find the file only by one literal expression. */
  startFile(): Worker;
}

export const BUILDER_SCRIPT: WorkerScript = {
  source: BUILDER_SOURCE,
  startFile: () => new Worker(new URL('./entry.builder.js', import.meta.url), { type: 'module' }),
};

export const HELPER_SCRIPT: WorkerScript = {
  source: HELPER_SOURCE,
  startFile: () => new Worker(new URL('./entry.helper.js', import.meta.url), { type: 'module' }),
};
