// The bytes of a crowd snapshot. docs/formats.md has the layout.
import { NavError } from '../../geometry/primitives/errors.js';
import { type Column, type Counts, namesOf, SCHEMA, type Tables, type TypeName } from './schema.js';

const MAGIC = 'BITNAVCS';
export const VERSION = 2;
/** The magic, the version, the checksum and the length of the directory. */
export const HEADER_BYTES = 20;
export const TYPES = { f64: Float64Array, f32: Float32Array, i32: Int32Array, u8: Uint8Array, i8: Int8Array };

const padded = (bytes: number) => 8 * Math.ceil(bytes / 8);
const asciiOf = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

function describeFormat() {
  const directory = asciiOf(JSON.stringify(SCHEMA));
  const start = new Uint8Array(padded(HEADER_BYTES + directory.length));
  start.set(asciiOf(MAGIC));
  new Uint32Array(start.buffer).set([VERSION, 0, directory.length], 2);
  start.set(directory, HEADER_BYTES);
  const tables = namesOf(SCHEMA).map((table) => ({
    table,
    columns: Object.entries(SCHEMA[table]).map(([name, type]) => ({ name, Type: TYPES[type as TypeName] })),
  }));
  return { start, tables, bodyAt: start.length + padded(4 * tables.length) };
}

let format: ReturnType<typeof describeFormat> | undefined;

function sizeOf(counts: Counts): number {
  format ??= describeFormat();
  let size = format.bodyAt;
  for (const { table, columns } of format.tables) {
    for (const { Type } of columns) size += padded(counts[table] * Type.BYTES_PER_ELEMENT);
  }
  return size;
}

function viewTables({ buffer, byteOffset }: Uint8Array, counts: Counts): Tables {
  format ??= describeFormat();
  const tables: Record<string, Record<string, Column>> = {};
  let at = byteOffset + format.bodyAt;
  for (const { table, columns } of format.tables) {
    tables[table] = {};
    for (const { name, Type } of columns) {
      tables[table][name] = new Type(buffer as ArrayBuffer, at, counts[table]);
      at += padded(counts[table] * Type.BYTES_PER_ELEMENT);
    }
  }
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

/** Of all after itself. Two chains, since each multiplication waits for the last. */
function checksumOf(bytes: Uint8Array): number {
  const words = wordsOf(bytes);
  let even = 1;
  let odd = 2;
  for (let i = 4; i + 1 < words.length; i += 2) {
    even = Math.imul(even ^ words[i], 0x9e3779b1);
    odd = Math.imul(odd ^ words[i + 1], 0x85ebca6b);
    even ^= even >>> 15;
    odd ^= odd >>> 15;
  }
  return Math.imul(even, 0xc2b2ae35) ^ odd ^ bytes.length;
}

/** Writes the checksum, and returns it. */
export function seal(bytes: Uint8Array): number {
  wordsOf(bytes)[3] = checksumOf(bytes);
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
export function openTables(given: Uint8Array): Tables {
  format ??= describeFormat();
  const { start, tables } = format;
  const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
  const words = wordsOf(bytes);
  if (words[3] !== checksumOf(bytes)) throw damaged('its checksum does not match');
  const expected = wordsOf(start);
  for (let i = 4; i < expected.length; i++) if (words[i] !== expected[i]) throw damaged('its list of columns differs');
  const counts = Object.fromEntries(tables.map(({ table }, i) => [table, words[expected.length + i]])) as Counts;
  if (sizeOf(counts) !== bytes.length) throw damaged(`its tables do not fill its ${bytes.length} bytes`);
  return viewTables(bytes, counts);
}

export function damaged(cause: string): NavError {
  return new NavError('INVALID_FILE', `The crowd snapshot is cut short or damaged: ${cause}.`);
}
