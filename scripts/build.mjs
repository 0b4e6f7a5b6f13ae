// Builds dist/ from scratch.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { buildKernel } from './build-kernel.mjs';

await buildKernel();
rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
