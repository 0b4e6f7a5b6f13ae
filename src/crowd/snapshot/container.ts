// The bytes of a crowd snapshot. docs/formats.md has the layout.
import { NavError } from '../../geometry/primitives/errors.js';
import { scramble } from '../../geometry/primitives/random.js';
import type { Mover } from '../../kernel/mover.js';
import { type Column, type Counts, namesOf, SCHEMA, type Tables, type TypeName } from './schema.js';

const MAGIC = 'BITNAVCS';
export const VERSION = 2;
/** The magic, the version, the checksum and the length of the directory. */
export const HEADER_BYTES = 20;
export const TYPES = { f64: Float64Array, f32: Float32Array, i32: Int32Array, u8: Uint8Array, i8: Int8Array };
/** Of the scratch area's ten. */
const PIECE_COLUMNS = 9;

const padded = (bytes: number) => 8 * Math.ceil(bytes / 8);
const asciiOf = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

function describeFormat() {
  const directory = asciiOf(JSON.stringify(SCHEMA));
  const start = new Uint8Array(padded(HEADER_BYTES + directory.length));
  start.set(asciiOf(MAGIC));
  new Uint32Array(start.buffer).set([VERSION, 0, directory.length], 2);
  start.set(directory, HEADER_BYTES);
  const tables = namesOf(SCHEMA).map((table) => {
    const columns = Object.entries(SCHEMA[table]).map(([name, type]) => {
      const Type = TYPES[type as TypeName];
      return { name, Type, width: Type.BYTES_PER_ELEMENT };
    });
    return { table, columns, empty: Object.fromEntries(columns.map(({ name, Type }) => [name, new Type(0)])) };
  });
  const empty = Object.fromEntries(tables.map(({ table, empty }) => [table, empty]));
  return { start, tables, empty, bodyAt: start.length + padded(4 * tables.length) };
}

let format: ReturnType<typeof describeFormat> | undefined;

function sizeOf(counts: Counts): number {
  format ??= describeFormat();
  let size = format.bodyAt;
  for (const { table, columns } of format.tables) {
    const count = counts[table];
    if (count !== 0) for (const { width } of columns) size += padded(count * width);
  }
  return size;
}

/** A rollback uses the same buffers again and again, and most tables stay where they were. */
const lastViews = /* @__PURE__ */ new WeakMap<ArrayBufferLike, Record<string, Record<string, Column>>>();

function viewTables({ buffer, byteOffset }: Uint8Array, counts: Counts): Tables {
  format ??= describeFormat();
  const last = lastViews.get(buffer) ?? format.empty;
  // Copies of the empty tables keep their shapes, where objects built key by key would be slow to read.
  const tables: Record<string, Record<string, Column>> = { ...format.empty };
  let at = byteOffset + format.bodyAt;
  for (const { table, columns } of format.tables) {
    const count = counts[table];
    if (count === 0) continue;
    const first = last[table][columns[0].name];
    const isSame = first.byteOffset === at && first.length === count;
    const views = isSame ? last[table] : { ...tables[table] };
    for (const { name, Type, width } of columns) {
      if (!isSame) views[name] = new Type(buffer as ArrayBuffer, at, count);
      at += padded(count * width);
    }
    tables[table] = views;
  }
  lastViews.set(buffer, tables);
  return tables as Tables;
}

/** Zeroed tables, at the start of `into` if it is long enough and starts on a multiple of 8 bytes. */
export function createTables(counts: Counts, into?: Uint8Array): { bytes: Uint8Array; tables: Tables } {
  format ??= describeFormat();
  const size = sizeOf(counts);
  const fits = into !== undefined && into.length >= size && into.byteOffset % 8 === 0;
  const bytes = fits ? into.subarray(0, size).fill(0) : new Uint8Array(size);
  bytes.set(format.start);
  wordsOf(bytes).set(
    format.tables.map(({ table }) => counts[table]),
    format.start.length >> 2,
  );
  return { bytes, tables: viewTables(bytes, counts) };
}

function wordsOf({ buffer, byteOffset, length }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length >> 2);
}

/** Of all after itself. The bytes pass through the mover's scratch area, a piece at a time. */
function checksumOf({ heap, kernel, settings }: Mover, bytes: Uint8Array): number {
  const { scratch, columnBytes } = settings;
  const chains = heap.ints.subarray(scratch >> 2, (scratch >> 2) + 4);
  chains.set([1, 2, 3, 4]);
  for (let at = 16; at < bytes.length; at += PIECE_COLUMNS * columnBytes) {
    const piece = bytes.subarray(at, at + PIECE_COLUMNS * columnBytes);
    heap.bytes.set(piece, scratch + 16);
    heap.bytes.fill(0, scratch + 16 + piece.length, scratch + 32 + piece.length);
    kernel.mixWords(piece.length);
  }
  return chains.reduce((hash, chain) => scramble(hash ^ chain), bytes.length) | 0;
}

/** Writes the checksum, and returns it. */
export function seal(mover: Mover, bytes: Uint8Array): number {
  wordsOf(bytes)[3] = checksumOf(mover, bytes);
  return wordsOf(bytes)[3] >>> 0;
}

export function versionOf(bytes: Uint8Array): number {
  if (bytes.length < HEADER_BYTES || [...MAGIC].some((letter, i) => letter.charCodeAt(0) !== bytes[i])) {
    throw new NavError('INVALID_FILE', `The bytes do not start with ${MAGIC}; give what saveCrowd returned.`);
  }
  const version = new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true);
  if (version >= 1 && version <= VERSION) return version;
  throw new NavError('UNSUPPORTED', `The crowd snapshot has version ${version}; this release reads 1 to ${VERSION}.`);
}

/** The tables are views of the bytes, or of an aligned copy. */
export function openTables(mover: Mover, given: Uint8Array): Tables {
  format ??= describeFormat();
  const { start, tables } = format;
  const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
  const words = wordsOf(bytes);
  if (words[3] !== checksumOf(mover, bytes)) throw damaged('its checksum does not match');
  if (!startsWith(bytes, start)) throw damaged('its list of columns differs');
  const counts = Object.fromEntries(tables.map(({ table }, i) => [table, words[(start.length >> 2) + i]])) as Counts;
  if (sizeOf(counts) !== bytes.length) throw damaged(`its tables do not fill its ${bytes.length} bytes`);
  return viewTables(bytes, counts);
}

/** From the directory on. It compares eight bytes at a time, which is safe as text makes no NaN. */
function startsWith(bytes: Uint8Array, start: Uint8Array): boolean {
  if (bytes.length < start.length) return false;
  const count = start.length >> 3;
  const [given, expected] = [new Float64Array(bytes.buffer, bytes.byteOffset, count), new Float64Array(start.buffer)];
  for (let i = 2; i < count; i++) if (given[i] !== expected[i]) return false;
  return true;
}

export function damaged(cause: string): NavError {
  return new NavError('INVALID_FILE', `The crowd snapshot is cut short or damaged: ${cause}.`);
}
