import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    benchmark: { include: ['bench/**/*.bench.ts'] },
    // Vitest's rewriting makes calls across modules about ten times slower, so the built package is left alone.
    server: { deps: { external: [/\/dist\//] } },
  },
});
