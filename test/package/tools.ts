// The tools with which users serve a game, each with no setting but where its files are.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import * as vite8 from 'vite';
import { run } from './support.js';

// These are no dependencies of the project, where an older Vite would take over the `vite` command.
const VERSIONS = { vite5: 'npm:vite@5.4.21', vite7: 'npm:vite@7.3.8', webpack: '5.114.4', esbuild: '0.28.2' };
const tools = { vite8 };

export async function installTools(folder) {
  const names = Object.keys(VERSIONS);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: VERSIONS }));
  writeFileSync(join(folder, 'index.mjs'), names.map((name) => `export * as ${name} from '${name}';`).join('\n'));
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund');
  Object.assign(tools, await import(pathToFileURL(join(folder, 'index.mjs')).href));
}

const LOOPBACK = { host: '127.0.0.1', port: 0 };

/** Cross-origin isolation, which threads need. */
export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const viteConfig = (app) => ({ root: app, configFile: false, logLevel: 'warn' });

export const buildWithVite = (app, vite = vite8) => vite.build(viteConfig(app));

/** Serves the app's `dist` folder. */
export const serveBuilt = (app, headers = {}) =>
  vite8.preview({ ...viteConfig(app), preview: { ...LOOPBACK, headers } });

async function serveSource(app, vite) {
  const server = { ...LOOPBACK, headers: ISOLATION };
  return (await vite.createServer({ ...viteConfig(app), optimizeDeps: { force: true }, server })).listen();
}

async function buildWithWebpack(app) {
  const output = { path: join(app, 'dist'), filename: 'page.js', clean: true };
  const stats = await promisify(tools.webpack.default)({
    mode: 'production',
    context: app,
    entry: './page.js',
    output,
  });
  if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
  cpSync(join(app, 'index.html'), join(app, 'dist/index.html'));
}

async function buildWithEsbuild(app) {
  await tools.esbuild.build({
    absWorkingDir: app,
    entryPoints: ['page.js'],
    bundle: true,
    outdir: 'dist',
    logLevel: 'error',
  });
  cpSync(join(app, 'index.html'), join(app, 'dist/index.html'));
}

/** Bundles a Node script into one file. */
export const bundleForNode = (input, outfile) =>
  tools.esbuild.build({
    entryPoints: [input],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    logLevel: 'error',
  });

const buildAndServe = (build) => async (app) => {
  await build(app);
  return serveBuilt(app, ISOLATION);
};

/** A tool's name, and the function that starts an isolated server for the app in a folder. */
export const TOOLS = [
  ...[5, 7, 8].flatMap((major) => [
    [`Vite ${major}'s dev server`, (app) => serveSource(app, tools[`vite${major}`])],
    [`Vite ${major}'s build`, buildAndServe((app) => buildWithVite(app, tools[`vite${major}`]))],
  ]),
  ['webpack 5', buildAndServe(buildWithWebpack)],
  ['esbuild', buildAndServe(buildWithEsbuild)],
];
