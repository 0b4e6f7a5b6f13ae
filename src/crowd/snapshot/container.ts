// The bytes of a crowd snapshot: named columns of numbers, so that a later release can add some. See docs/crowds.md.
import { NavError } from '../../geometry/primitives/errors.js';

const MAGIC = 'BITNAVCS';
const VERSION = 1;
/** The magic, the version, the checksum and the length of the directory. */
const HEADER_BYTES = 20;
const TYPES = { f64: Float64Array, f32: Float32Array, i32: Int32Array, u8: Uint8Array, i8: Int8Array };

type TypeName = keyof typeof TYPES;
export type Column = Float64Array | Float32Array | Int32Array | Uint8Array | Int8Array;
export type Columns = Map<string, Column>;

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** 32-bit FNV-1a, which can be continued from an earlier hash. */
export function hashBytes(bytes: Uint8Array, earlier = 0x811c9dc5): number {
  let hash = earlier;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

export function packColumns(columns: Columns): Uint8Array {
  const typeOf = (column: Column) => (Object.keys(TYPES) as TypeName[]).find((type) => column instanceof TYPES[type]);
  const entries = [...columns].map(([name, column]) => [name, typeOf(column), column.length]);
  const parts = [new TextEncoder().encode(JSON.stringify(entries)), ...[...columns.values()].map(bytesOf)];
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, HEADER_BYTES));
  let at = HEADER_BYTES;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  const header = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(MAGIC));
  header.setUint32(8, VERSION, true);
  header.setUint32(16, parts[0].length, true);
  header.setUint32(12, hashBytes(bytes.subarray(16)), true);
  return bytes;
}

export function unpackColumns(bytes: Uint8Array): Columns {
  if (bytes.length < HEADER_BYTES || new TextDecoder().decode(bytes.subarray(0, 8)) !== MAGIC) {
    throw new NavError('INVALID_FILE', `The bytes do not start with ${MAGIC}; give what saveCrowd returned.`);
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const version = header.getUint32(8, true);
  if (version !== VERSION) {
    throw new NavError('UNSUPPORTED', `The crowd snapshot has version ${version}; this release reads ${VERSION}.`);
  }
  if (header.getUint32(12, true) !== hashBytes(bytes.subarray(16))) throw damaged('its checksum does not match');

  let at = HEADER_BYTES + header.getUint32(16, true);
  const entries: [string, TypeName, number][] = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, at)));
  const columns: Columns = new Map();
  for (const [name, type, length] of entries) {
    const end = at + length * TYPES[type].BYTES_PER_ELEMENT;
    if (end > bytes.length) throw damaged(`column ${name} runs past byte ${bytes.length}`);
    const column = new TYPES[type](length);
    bytesOf(column).set(bytes.subarray(at, end));
    columns.set(name, column);
    at = end;
  }
  return columns;
}

export function columnOf(columns: Columns, name: string): Column {
  const column = columns.get(name);
  if (!column) throw damaged(`column ${name} is missing`);
  return column;
}

function damaged(cause: string): NavError {
  return new NavError('INVALID_FILE', `The crowd snapshot is cut short or damaged: ${cause}.`);
}
