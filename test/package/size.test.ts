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

test.each([
  ['crowd-bundle.js', 85_000],
  ['path-bundle.js', 35_000],
])('%s stays under %i bytes, minified and gzipped with its dependencies', async (file, limit) => {
  const rolldownOptions = { input: `${ROOT}test/package/bundles/${file}`, preserveEntrySignatures: 'strict' };
  const config = { root: ROOT, configFile: false, logLevel: 'warn', build: { write: false, rolldownOptions } };
  const { output } = await build(config);
  expect(output).toHaveLength(1);
  const size = gzipSync(output[0].code).length;
  expect(size).toBeGreaterThan(limit / 10);
  expect(size, listLargest(output[0].modules)).toBeLessThan(limit);
});
