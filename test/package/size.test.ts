import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { ROOT } from './support.js';

function listLargest(modules) {
  const largest = Object.entries(modules).sort(([, one], [, other]) => other.renderedLength - one.renderedLength);
  const lines = largest.slice(0, 20).map(([path, { renderedLength }]) => `${renderedLength} ${relative(ROOT, path)}`);
  return `The largest modules, in bytes before minifying:\n${lines.join('\n')}\n`;
}

async function bundle(file) {
  const rolldownOptions = { input: `${ROOT}test/package/bundles/${file}`, preserveEntrySignatures: 'strict' };
  const config = { root: ROOT, configFile: false, logLevel: 'warn', build: { write: false, rolldownOptions } };
  return (await build(config)).output;
}

test.each([
  ['crowd-bundle.js', 122_000],
  ['path-bundle.js', 39_000],
])('%s stays under %i bytes, minified and gzipped with its dependencies', async (file, limit) => {
  const output = await bundle(file);
  expect(output).toHaveLength(1);
  const size = gzipSync(output[0].code).length;
  expect(size).toBeGreaterThan(limit / 10);
  expect(size, listLargest(output[0].modules)).toBeLessThan(limit);
});

test.each([
  ['crowd-bundle.js', true],
  ['path-bundle.js', false],
  ['geometry-bundle.js', false],
  // The script of the crowd's threads names WebAssembly too.
  ['worker-bundle.js', false],
])('%s carries the kernel: %s', async (file, isCarried) => {
  const [{ code, modules }] = await bundle(file);
  const isKernel = ([path, { renderedLength }]) => path.includes('/dist/kernel/') && renderedLength > 0;
  expect([Object.entries(modules).some(isKernel), code.includes('WebAssembly')]).toEqual([isCarried, isCarried]);
});
