// Other people's data and the referee lie beside the checkout, and are never committed.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, test } from 'vitest';

export const sharedPath = (path) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
export const hasShared = existsSync(sharedPath('data'));
export const readData = (path) => readFileSync(sharedPath(`data/${path}`), 'utf8');
export const readDataBytes = (path) => new Uint8Array(readFileSync(sharedPath(`data/${path}`)));

export const GRID_MAPS = [
  'arena',
  'den520d',
  'brc202d',
  'Aurora',
  'battleground',
  'AR0500SR',
  'Berlin_0_256',
  'maze512-2-5',
  'random512-20-0',
  '32room_000',
];

/** Like `describe`. Where the data is absent the body does not run: a test skips in its place, or fails in CI. */
export function describeWithShared(name, body) {
  if (hasShared) return describe(name, body);
  return test.skipIf(process.env.CI !== 'true')(`${name} (needs ../shared)`, () => {
    throw new Error(`${sharedPath('data')} is missing`);
  });
}
