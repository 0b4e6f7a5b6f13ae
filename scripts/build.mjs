// Builds dist/ from scratch.
import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { buildKernel } from './build-kernel.mjs';
import { buildWorkers } from './build-workers.mjs';

await buildKernel();
await buildWorkers();
rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
