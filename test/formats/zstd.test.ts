import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findDecompressor } from '../../src/geometry/formats/tiled/decompress.js';
import { isZstdOfSize } from '../../src/geometry/formats/tiled/zstd-size.js';
import { parseTiled } from '../../src/importers.js';
import { expectNavError } from '../support/errors.js';
import { describeWithProgram } from '../support/programs.js';
import { packedData, tiledXml } from '../support/tiled-maps.js';

const block = (type, length, body, isLast) => {
  const header = (length << 3) | (type << 1) | Number(isLast);
  return [header & 255, (header >> 8) & 255, header >> 16, ...body];
};
/** A frame whose header states the 20 bytes of five tiles. */
const frame = (...blocks) => Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 20, ...blocks.flat()]);
/** No literals, and `count` sequences that each take 16 bits to repeat 65,539 bytes. */
const matches = (count, bits) => [0, 255, (count - 0x7f00) & 255, (count - 0x7f00) >> 8, 0x54, 0, 0, 52, ...bits, 1];
const last = (body) => block(2, body.length, body, true);

test.each([
  ['a run past its size', frame(block(1, 100_000, [1], true))],
  ['a run short of its size', frame(block(1, 16, [1], true))],
  ['matches of two billion bytes', frame(block(1, 4, [1], false), last(matches(0x7f00, Array(2 * 0x7f00).fill(0))))],
  ['more matches than it has bits for', frame(block(1, 4, [1], false), last(matches(0x17000, [])))],
  ['a second frame', Uint8Array.from([...frame(block(1, 20, [0], true)), ...frame(block(1, 20, [0], true))])],
])('a layer with %s is refused', (_, bytes) => {
  expectNavError(() => parseTiled(tiledXml(packedData('zstd', bytes))), 'INVALID_FILE', 'is damaged');
});

describeWithProgram('zstd', 'frames that zstd packs', () => {
  /** Runs of tiles, with few or many kinds: from one long match to nearly all literals. */
  const layers = fc
    .record({
      seed: fc.nat(),
      count: fc.constantFrom(1, 30, 900, 20_000, 150_000),
      kinds: fc.constantFrom(1, 3, 40, 5000),
      run: fc.constantFrom(1, 4, 200),
    })
    .map(({ seed, count, kinds, run }) => {
      let state = seed;
      const next = (below) => {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return Math.floor((state / 2 ** 32) * below);
      };
      const gids = new Uint32Array(count);
      for (let at = 0, end = 0; at < count; at = end) {
        end = at + 1 + next(run);
        gids.fill(next(kinds), at, end);
      }
      return Buffer.from(gids.buffer);
    });

  test('are measured to the byte, and unpack, whether or not they state their size', () => {
    fc.assert(
      fc.property(layers, fc.constantFrom('--fast', '-3', '-9', '-15'), fc.boolean(), (bytes, level, isStated) => {
        const flags = isStated ? [`--stream-size=${bytes.length}`, '--no-check'] : [];
        const packed = execFileSync('zstd', ['-c', level, ...flags], { input: bytes, maxBuffer: 1 << 24 });
        expect(isZstdOfSize(packed, bytes.length + 1)).toBe(false);
        expect(bytes.equals(findDecompressor('zstd')(packed, bytes.length))).toBe(true);
      }),
      { numRuns: 150 },
    );
  });
});
