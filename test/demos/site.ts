// Builds and serves the demo site, and works it as a visitor does: by its labels and with the mouse.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { build, preview } from 'vite';
import { collectErrors, launchChromium } from '../support/browser.js';

export const PATIENCE_MS = 60_000;

export async function serveSite() {
  const outDir = mkdtempSync(join(tmpdir(), 'bitnav-site-'));
  await build({ logLevel: 'warn', build: { outDir, emptyOutDir: true } });
  const server = await preview({ base: '/some/sub/path/', build: { outDir }, preview: { port: 0 } });
  const url = server.resolvedUrls?.local[0] ?? '';
  const browser = await launchChromium();
  return {
    /** `before` is a script that runs ahead of the site's own. */
    async open(demo: string, { before = '', ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 900, height: 560 }, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      if (before) await context.addInitScript(before);
      const page = await context.newPage();
      const errors = collectErrors(page);
      page.on('console', (message) => {
        if (message.text().includes('PixiJS')) errors.push(message.text());
      });
      page.on('request', (request) => {
        // The worker's script is a blob, which the page made itself.
        const isOwn = [url, 'blob:'].some((start) => request.url().startsWith(start));
        if (!isOwn) errors.push(`${request.url()} is outside the site`);
      });
      await page.goto(`${url}#${demo}`);
      await page.locator('#panel section, #alert:not(:empty)').first().waitFor();
      return { page, errors };
    },
    async close() {
      await browser.close();
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

export async function readText(page: Page, label: string): Promise<string> {
  return (await page.getByRole('status', { name: label, exact: true }).textContent()) ?? '';
}

export async function readNumber(page: Page, label: string): Promise<number> {
  return Number.parseFloat((await readText(page, label)).replaceAll(',', ''));
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).click();
}

export function choose(page: Page, name: string): Promise<void> {
  return page.getByRole('radio', { name, exact: true }).check();
}

/** The mouse in the game's units, calibrated from the coordinates in the canvas's corner. Make another after a zoom. */
export async function mouseOnMap(page: Page) {
  async function probe(x: number): Promise<number[]> {
    await page.mouse.move(x, 100);
    return ((await page.locator('.coordinates').textContent()) ?? '').split(',').map(Number);
  }
  const [left, top] = await probe(100);
  const zoom = 260 / ((await probe(360))[0] - left);
  const pixelOf = (x: number, y: number): [number, number] => [100 + (x - left) * zoom, 100 + (y - top) * zoom];
  return {
    zoom,
    pixelOf,
    move: (x: number, y: number) => page.mouse.move(...pixelOf(x, y)),
    click: (x: number, y: number, button: 'left' | 'right' = 'left') => page.mouse.click(...pixelOf(x, y), { button }),
    async drag(fromX: number, fromY: number, toX: number, toY: number, button: 'left' | 'right' = 'left') {
      await page.mouse.move(...pixelOf(fromX, fromY));
      await page.mouse.down({ button });
      await page.mouse.move(...pixelOf(toX, toY), { steps: 3 });
      await page.mouse.up({ button });
    },
  };
}

/** How many pixels of the canvas have nearly this colour. */
export async function countPixels(page: Page, color: number): Promise<number> {
  const png = await page.screenshot({ clip: (await page.locator('#stage').boundingBox()) ?? undefined });
  return page.evaluate(
    async ({ base64, wanted }) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context?.drawImage(image, 0, 0);
      const bytes = context?.getImageData(0, 0, image.width, image.height).data ?? [];
      let count = 0;
      for (let at = 0; at < bytes.length; at += 4) {
        if (wanted.every((channel, i) => Math.abs(bytes[at + i] - channel) < 24)) count++;
      }
      return count;
    },
    { base64: png.toString('base64'), wanted: [color >> 16, (color >> 8) & 0xff, color & 0xff] },
  );
}
