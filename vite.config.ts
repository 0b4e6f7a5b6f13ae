import { defineConfig } from 'vitest/config';

// The demos import `bitnav` by name, which package.json's exports resolve to the built dist/.
export default defineConfig({
  // Relative addresses, so that the site works from any sub-path.
  base: './',
  // PixiJS alone is near Vite's usual limit of 500 kB.
  build: { outDir: 'site', chunkSizeWarningLimit: 1000 },
  // Vite's scan would take Tiled's .tsx tilesets for TypeScript.
  optimizeDeps: {
    noDiscovery: true,
    include: ['pixi.js', 'pixi-viewport', '@rgrove/parse-xml'],
  },
  // Threads need cross-origin isolation. The preview server sends these too.
  server: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
  worker: { format: 'es' },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    benchmark: { include: ['bench/**/*.bench.ts'] },
    // Vitest's rewriting makes calls across modules about ten times slower, so the built package is left alone.
    server: { deps: { external: [/\/dist\//] } },
  },
});
