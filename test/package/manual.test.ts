import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readPublicApi } from '../../scripts/public-api.mjs';
import { ROOT, run, runTool } from './support.js';

const compilerOptions = {
  strict: true,
  noEmit: true,
  checkJs: true,
  skipLibCheck: true,
  target: 'es2023',
  module: 'nodenext',
  moduleDetection: 'force',
  types: ['node'],
};

/** A throwaway project in which `bitnav` is the built package. */
function createProject() {
  const folder = mkdtempSync(join(tmpdir(), 'bitnav-manual-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/bitnav'));
  for (const name of ['bitecs', 'pixi.js', '@types']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name));
  }
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module' }));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  return folder;
}

test("the manual's ts blocks and the examples compile", async () => {
  const folder = createProject();
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  const pages = [...readdirSync(ROOT), ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`)];
  let blocks = 0;
  for (const page of pages.filter((file) => file.endsWith('.md'))) {
    const text = readFileSync(join(ROOT, page), 'utf8');
    for (const { 1: code, index } of text.matchAll(/^ *```(?:ts|typescript)\r?$([\s\S]*?)^ *```/gm)) {
      // Padded, so that an error names the page and its line there.
      writeFileSync(
        join(folder, `${basename(page)}.${++blocks}.ts`),
        text.slice(0, index).replace(/[^\n]/g, '') + code,
      );
    }
  }
  expect(blocks).toBeGreaterThan(10);
  expect(await runTool(folder, 'tsc')).toBe('');
});

test('each recipe prints what the manual says', async () => {
  const folder = createProject();
  const page = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8');
  const recipes = [...page.matchAll(/^```ts\n([\s\S]*?)^```\n\n```text\n([\s\S]*?)^```/gm)];
  expect(recipes).toHaveLength(page.match(/^## /gm).length);
  for (const [i, [, code]] of recipes.entries()) writeFileSync(join(folder, `${i}.ts`), code);
  expect(await runTool(folder, 'tsc', '--noEmit', 'false')).toBe('');
  for (const [i, [, , output]] of recipes.entries()) {
    expect((await run(folder, process.execPath, `${i}.js`)).trim()).toBe(output.trim());
  }
});

test('every export has a doc comment, and none is marked internal', () => {
  const exports = readPublicApi(ROOT).entries.flatMap((entry) => entry.exports);
  const namesOf = (list) => [...new Set(list.map(({ name }) => name))];
  expect(namesOf(exports)).toEqual(expect.arrayContaining(['findPath', 'NavMesh', 'parseTiled', 'createNavWorker']));
  expect(namesOf(exports.filter(({ doc }) => !/\w/.test(doc) || doc.includes('@internal')))).toEqual([]);
});
