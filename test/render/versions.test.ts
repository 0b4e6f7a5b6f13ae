// The debug view in Chromium, on the oldest PixiJS that the package declares and on the one that it is developed with.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';

const { peerDependencies } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
let browser = null;

beforeAll(async () => {
  browser = await launchChromium();
}, 120_000);
afterAll(() => browser?.close());

describe.each(['pixi-oldest', 'pixi.js'])('on %s', (pixi) => {
  let page = null;

  beforeAll(async () => {
    const { output } = await build({
      input: fileURLToPath(new URL('page.js', import.meta.url)),
      resolve: { alias: { 'pixi.js': pixi } },
      output: { format: 'esm', codeSplitting: false },
      write: false,
    });
    page = await browser.newPage();
    await page.addScriptTag({ type: 'module', content: output[0].code });
    await page.waitForFunction(() => 'scenes' in window);
  }, 120_000);

  if (pixi === 'pixi-oldest') {
    test('the version is the first of the declared range', async () => {
      expect(`^${await page.evaluate(() => window.scenes.version)}`).toBe(peerDependencies['pixi.js']);
    });
  }

  test('removed agents are no longer drawn', async () => {
    expect(await page.evaluate(() => window.scenes.removeAgents())).toEqual([
      [true, true, true],
      [true, true, false],
      [true, false, false],
      [false, false, false],
    ]);
  });

  test.each(['lost', 'restored', 'redrawn'])('destroy frees everything once the context is %s', async (moment) => {
    expect(await page.evaluate((when) => window.scenes.destroyAfterLoss(when), moment)).toBe(true);
  });
});
