// The same calls give the same bits in the engines of Chrome, Safari and Firefox, with either kernel.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT, run } from '../package/support.js';

/** Any change to the simulation or to the snapshot's columns changes it. Once released, that belongs in the changelog. */
const PINNED_HASH = 2239240825;

const folder = mkdtempSync(join(tmpdir(), 'bitnav-engines-'));
const file = join(folder, 'scene.js');
const playIn = async (engine) => (await run(folder, engine, file)).trim();
let inNode = '';

beforeAll(async () => {
  await build({ input: `${ROOT}test/crowd/pinned-scene.js`, output: { file, format: 'iife' } });
  inNode = await playIn(process.execPath);
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('the two kernels agree', () => expect(inNode).toMatch(/^wasm (\d+) js \1$/));

test('the hash is the pinned one', () => expect(Number(inNode.split(' ')[1])).toBe(PINNED_HASH));

for (const engine of ['jsc', 'js102']) {
  const isMissing = spawnSync(engine, ['-e', '0']).error !== undefined;
  test.skipIf(isMissing && process.env.CI !== 'true')(`${engine} agrees with Node`, async () => {
    expect(await playIn(engine)).toBe(inNode);
  });
}
