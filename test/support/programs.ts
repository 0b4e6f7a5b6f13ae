import { spawnSync } from 'node:child_process';
import { describe } from 'vitest';

/** Runs tests that compare with another program. Without it they are skipped, and fail under `CI=true`. */
export function describeWithProgram(program, name, body) {
  const isMissing = spawnSync('which', [program]).status !== 0;
  describe.skipIf(isMissing && process.env.CI !== 'true')(`${name} (needs ${program})`, body);
}
