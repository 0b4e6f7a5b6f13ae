// A layer's size is known beforehand, so unpacking stops there, however much the stream holds.
import { Gunzip, Unzlib } from 'fflate';
import { decompress as unzstd } from 'fzstd';
import { isZstdOfSize } from './zstd-size.js';

/** Deflate grows by at most this factor. */
const MAX_DEFLATE_RATIO = 1032;
const SLICE_BYTES = 4096;

/** Gives exactly `size` bytes, or null where the stream holds more, fewer or damaged ones. May also throw for those. */
type Decompressor = (packed: Uint8Array, size: number) => Uint8Array | null;

function inflate(stream: Gunzip | Unzlib, packed: Uint8Array, size: number): Uint8Array | null {
  if (size > packed.length * MAX_DEFLATE_RATIO) return null;
  const bytes = new Uint8Array(size);
  let filled = 0;
  stream.ondata = (piece) => {
    if (filled + piece.length <= size) bytes.set(piece, filled);
    filled += piece.length;
  };
  for (let at = 0; at < packed.length && filled <= size; at += SLICE_BYTES) {
    stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  }
  return filled === size ? bytes : null;
}

// fflate skips the checksums, without which a damaged stream would pass for other tiles.
function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) {
    crc ^= bytes[i];
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

function readTrailer(packed: Uint8Array, fromEnd: number, littleEndian: boolean): number {
  return new DataView(packed.buffer, packed.byteOffset).getUint32(packed.length - fromEnd, littleEndian);
}

function unpackZlib(packed: Uint8Array, size: number): Uint8Array | null {
  const bytes = inflate(new Unzlib(), packed, size);
  return bytes && adler32(bytes) === readTrailer(packed, 4, false) ? bytes : null;
}

function unpackGzip(packed: Uint8Array, size: number): Uint8Array | null {
  const bytes = inflate(new Gunzip(), packed, size);
  return bytes && crc32(bytes) === readTrailer(packed, 8, true) ? bytes : null;
}

/** Given a buffer, fzstd allocates none of its own, whatever window the stream asks for. */
function unpackZstd(packed: Uint8Array, size: number): Uint8Array | null {
  return isZstdOfSize(packed, size) ? unzstd(packed, new Uint8Array(size)) : null;
}

/** The decompressor for a layer's `compression`, if it is one that Tiled writes. */
export function findDecompressor(compression: string): Decompressor | undefined {
  if (compression === 'zlib') return unpackZlib;
  if (compression === 'gzip') return unpackGzip;
  if (compression === 'zstd') return unpackZstd;
  return compression === '' ? (packed, size) => (packed.length === size ? packed : null) : undefined;
}
