// A phase in JavaScript, since the kernel cannot address components. It only reads them, so a stray helper harms none.
import { Limit, Work } from '../../kernel/constants.js';
import type { Kernel } from '../../kernel/exports.js';
import type { Welcome } from './board.js';

/**
 * For each chunk of ids, the phase leaves at `results` a bit for each of the wanted columns that differs from its
 * mirror. A column that is not in shared memory always counts as different.
 */
export function createScreen(
  { memory, watched, results }: Pick<Welcome, 'memory' | 'watched' | 'results'>,
  kernel: Kernel,
  work: number,
) {
  const ints = new Int32Array(memory.buffer);
  const copy = new Uint8Array(memory.buffer, work + Work.Walls);
  const columns = watched.map(
    (column) =>
      column && {
        bytes: new Uint8Array(column.values.buffer),
        chunkBytes: Limit.Chunk * column.values.BYTES_PER_ELEMENT,
        mirror: column.mirror,
      },
  );
  const differs = (column: (typeof columns)[number], chunk: number) => {
    if (column === null) return true;
    const start = chunk * column.chunkBytes;
    const piece = column.bytes.subarray(start, start + column.chunkBytes);
    copy.set(piece);
    return kernel.differs(copy.byteOffset, column.mirror + start, piece.length) !== 0;
  };
  return (chunk: number, wanted: number) => {
    let changed = 0;
    for (let i = 0; i < columns.length; i++) if (wanted & (1 << i) && differs(columns[i], chunk)) changed |= 1 << i;
    ints[(results >> 2) + chunk] = changed;
  };
}
