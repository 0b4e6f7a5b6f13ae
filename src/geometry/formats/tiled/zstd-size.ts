// Adds up what a zstd frame (RFC 8878) unpacks to, without unpacking it. The decompressor trusts the lengths in a
// frame, and a few bytes can state billions.

/** A table for finite state entropy: state -> its symbol, and how to find the next state. */
type StateTable = readonly { readonly symbol: number; readonly bitCount: number; readonly base: number }[];

/** One of the three numbers of a sequence: its literal length, its offset or its match length. */
interface Alphabet {
  /** Symbol -> how many bits follow it. Each symbol's range of values starts where that of the one before ends. */
  readonly extraBits: readonly number[];
  readonly least: number;
  readonly maxLog: number;
  /** The predefined distribution: how many states each symbol has, out of 2 ** `defaultLog`. */
  readonly defaults: readonly number[];
  readonly defaultLog: number;
}

const repeat = (value: number, count: number): number[] => Array(count).fill(value);
const upFrom = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);

/** Stands in a distribution for a symbol that is rarer than one state. */
const RARE = -1;

const ALPHABETS: readonly [literals: Alphabet, offsets: Alphabet, matches: Alphabet] = [
  {
    extraBits: [...repeat(0, 16), 1, 1, 1, 1, 2, 2, 3, 3, 4, ...upFrom(6, 11)],
    least: 0,
    maxLog: 9,
    defaults: [4, 3, ...repeat(2, 11), 1, 1, 1, ...repeat(2, 9), 3, 2, ...repeat(1, 5), ...repeat(RARE, 4)],
    defaultLog: 6,
  },
  {
    extraBits: upFrom(0, 32),
    least: 1,
    maxLog: 8,
    defaults: [...repeat(1, 6), 2, 2, 2, ...repeat(1, 15), ...repeat(RARE, 5)],
    defaultLog: 5,
  },
  {
    extraBits: [...repeat(0, 32), 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, ...upFrom(7, 10)],
    least: 3,
    maxLog: 9,
    defaults: [1, 4, 3, ...repeat(2, 6), ...repeat(1, 37), ...repeat(RARE, 7)],
    defaultLog: 6,
  },
];

const MAGIC = 0xfd2fb528;

const enum BlockType {
  Raw,
  Run,
  Compressed,
}

const enum TableMode {
  Predefined,
  Run,
  Described,
}

interface Cursor {
  readonly bytes: Uint8Array;
  /** Counted in bits. */
  at: number;
}

function ensure(condition: unknown): asserts condition {
  if (!condition) throw new RangeError('The zstd frame is damaged.');
}

const floorLog2 = (value: number): number => 31 - Math.clz32(value);

function peek({ bytes, at }: Cursor, bitCount: number): number {
  let value = 0;
  for (let bit = at + bitCount - 1; bit >= at; bit--) value = 2 * value + ((bytes[bit >>> 3] >> (bit & 7)) & 1);
  return value;
}

function skip(cursor: Cursor, bitCount: number): void {
  cursor.at += bitCount;
  ensure(cursor.at >= 0 && cursor.at <= 8 * cursor.bytes.length);
}

function read(cursor: Cursor, bitCount: number): number {
  const value = peek(cursor, bitCount);
  skip(cursor, bitCount);
  return value;
}

function readBackward(cursor: Cursor, bitCount: number): number {
  skip(cursor, -bitCount);
  return peek(cursor, bitCount);
}

/** The next `length` bytes, as a cursor of their own. */
function take(cursor: Cursor, length: number): Cursor {
  const start = cursor.at / 8;
  skip(cursor, 8 * length);
  return { bytes: cursor.bytes.subarray(start, start + length), at: 0 };
}

/** Whether `bytes` are one frame that unpacks to exactly `size` bytes. Throws for a damaged one. */
export function isZstdOfSize(bytes: Uint8Array, size: number): boolean {
  const frame = { bytes, at: 0 };
  const checksumBytes = readFrameHeader(frame);
  const tables: StateTable[] = [];
  let room = size;
  for (let isLast = false; !isLast && room >= 0; ) {
    isLast = read(frame, 1) === 1;
    const type = read(frame, 2);
    const length = read(frame, 21);
    ensure(type <= BlockType.Compressed);
    const block = take(frame, type === BlockType.Run ? 1 : length);
    room -= type === BlockType.Compressed ? measureBlock(block, tables, room) : length;
  }
  return room === 0 && frame.at / 8 + checksumBytes === bytes.length;
}

/** Gives the length of the checksum that ends the frame. */
function readFrameHeader(frame: Cursor): number {
  ensure(read(frame, 32) === MAGIC);
  const [dictionaryFlag, hasChecksum, , isSingleSegment, sizeFlag] = [2, 1, 2, 1, 2].map((bits) => read(frame, bits));
  take(frame, 1 - isSingleSegment + [0, 1, 2, 4][dictionaryFlag] + [isSingleSegment, 2, 4, 8][sizeFlag]);
  return 4 * hasChecksum;
}

/** A block's size is that of its literals and its matches. It stops adding once past `room`. */
function measureBlock(block: Cursor, tables: StateTable[], room: number): number {
  const literalCount = skipLiterals(block);
  const sequenceCount = readSequenceCount(block);
  ensure(literalCount + sequenceCount > 0);
  if (sequenceCount === 0) return literalCount;
  const [, ...modes] = [2, 2, 2, 2].map((bits) => read(block, bits));
  modes.reverse().forEach((mode, i) => {
    tables[i] = readTable(block, mode, ALPHABETS[i]) ?? tables[i];
    ensure(tables[i]);
  });

  // Sequences are read from the block's end, which its highest set bit marks.
  const stream = take(block, block.bytes.length - block.at / 8);
  ensure(stream.bytes.at(-1));
  stream.at = 8 * (stream.bytes.length - 1) + floorLog2(stream.bytes[stream.bytes.length - 1]);
  const [literals, offsets, matches] = ALPHABETS.map((alphabet, i) => openCoder(stream, alphabet, tables[i]));
  let literalsLeft = literalCount;
  let size = literalCount;
  for (let left = sequenceCount; left > 0 && size <= room; left--) {
    offsets.readValue();
    size += matches.readValue();
    literalsLeft -= literals.readValue();
    if (left > 1) for (const coder of [literals, matches, offsets]) coder.advance();
  }
  ensure(literalsLeft >= 0 && stream.at === 0);
  return size;
}

/** Gives the number of literals. */
function skipLiterals(block: Cursor): number {
  const type = read(block, 2);
  if (type >= BlockType.Compressed) {
    const sizeBits = [10, 10, 14, 18][read(block, 2)];
    const count = read(block, sizeBits);
    take(block, read(block, sizeBits));
    return count;
  }
  const count = read(block, 1) === 0 ? read(block, 5) : read(block, read(block, 1) === 0 ? 12 : 20);
  take(block, type === BlockType.Run ? 1 : count);
  return count;
}

function readSequenceCount(block: Cursor): number {
  const first = read(block, 8);
  if (first < 128) return first;
  return first < 255 ? 256 * (first - 128) + read(block, 8) : 0x7f00 + read(block, 16);
}

/** Null where the last block's table is used again. */
function readTable(block: Cursor, mode: number, alphabet: Alphabet): StateTable | null {
  if (mode === TableMode.Predefined) return buildTable(alphabet.defaults, alphabet.defaultLog);
  if (mode === TableMode.Run) return [{ symbol: read(block, 8), bitCount: 0, base: 0 }];
  if (mode !== TableMode.Described) return null;
  const log = 5 + read(block, 4);
  ensure(log <= alphabet.maxLog);
  const counts: number[] = [];
  for (let statesLeft = 1 << log; statesLeft > 0; ) {
    const count = readUpTo(block, statesLeft + 1) - 1;
    counts.push(count);
    statesLeft -= Math.abs(count);
    // A count of 0 is followed by the number of further zeros, in steps of up to 3.
    for (let zeros = count === 0 ? 3 : 0; zeros === 3 && counts.length <= alphabet.extraBits.length; ) {
      zeros = read(block, 2);
      counts.push(...repeat(0, zeros));
    }
    ensure(counts.length <= alphabet.extraBits.length);
  }
  skip(block, -block.at & 7);
  return buildTable(counts, log);
}

/** A number from 0 to `max`, in a code that spends a bit less on the smallest ones. */
function readUpTo(cursor: Cursor, max: number): number {
  const shortBits = floorLog2(max);
  const shortCount = (2 << shortBits) - 1 - max;
  const low = read(cursor, shortBits);
  return low < shortCount || read(cursor, 1) === 0 ? low : low + (1 << shortBits) - shortCount;
}

/** Rare symbols take the last states, and the others are scattered over the rest (RFC 8878, 4.1.1). */
function buildTable(counts: readonly number[], log: number): StateTable {
  const size = 1 << log;
  const symbols = repeat(0, size);
  let commonEnd = size;
  for (const [symbol, count] of counts.entries()) if (count === RARE) symbols[--commonEnd] = symbol;
  let state = 0;
  for (const [symbol, count] of counts.entries()) {
    for (let i = 0; i < count; i++) {
      symbols[state] = symbol;
      do state = (state + (size >> 1) + (size >> 3) + 3) % size;
      while (state >= commonEnd);
    }
  }
  const nextRank = counts.map(Math.abs);
  return symbols.map((symbol) => {
    const rank = nextRank[symbol]++;
    const bitCount = log - floorLog2(rank);
    return { symbol, bitCount, base: (rank << bitCount) - size };
  });
}

/** Reads the first state from `stream`, and then one alphabet's values. */
function openCoder(stream: Cursor, { extraBits, least }: Alphabet, table: StateTable) {
  const starts = [least];
  for (const [symbol, bits] of extraBits.entries()) starts.push(starts[symbol] + 2 ** bits);
  let state = table[readBackward(stream, floorLog2(table.length))];
  return {
    readValue: (): number => starts[state.symbol] + readBackward(stream, extraBits[state.symbol]),
    advance(): void {
      state = table[state.base + readBackward(stream, state.bitCount)];
    },
  };
}
